// Compiled by ../package.test.ts, and never run.
import { expectTypeOf } from 'vitest';
import type { Askwire, FormValue, InputRequest, Result } from '../../../src/sdk/index.js';

declare const askwire: Askwire;
declare function answer<T>(result: Promise<Result<T>>): T;
const prompt = 'Well?';

expectTypeOf(answer(askwire.ask({ type: 'confirm', prompt }))).toEqualTypeOf<boolean>();
expectTypeOf(answer(askwire.ask({ type: 'date', prompt }))).toEqualTypeOf<string>();
expectTypeOf(
  answer(askwire.ask({ type: 'slider', prompt, validation: { min: 1, max: 5 } })),
).toEqualTypeOf<number>();
expectTypeOf(
  answer(askwire.ask({ type: 'select', prompt, options: ['a', { value: 2, label: 'Two' }] })),
).toEqualTypeOf<'a' | 2>();
expectTypeOf(answer(askwire.ask({ type: 'multiselect', prompt, options: ['a', 'b'] }))).toEqualTypeOf<
  ('a' | 'b')[]
>();

declare const names: string[];
expectTypeOf(answer(askwire.ask({ type: 'select', prompt, options: names }))).toEqualTypeOf<string>();

declare const required: boolean;
expectTypeOf(answer(askwire.ask({ type: 'number', prompt, validation: { required: false } }))).toEqualTypeOf<
  number | null
>();
expectTypeOf(answer(askwire.ask({ type: 'number', prompt, validation: { required } }))).toEqualTypeOf<
  number | null
>();
expectTypeOf(answer(askwire.ask({ type: 'textarea', prompt }))).toEqualTypeOf<string | null>();
expectTypeOf(
  answer(askwire.ask({ type: 'textarea', prompt, validation: { required: true } })),
).toEqualTypeOf<string>();

const form = {
  type: 'form',
  prompt,
  fields: [
    { id: 'format', type: 'select', prompt, options: ['csv', 'pdf'] },
    { id: 'notes', type: 'textarea', prompt },
    { id: 'pages', type: 'number', prompt, when: { field: 'format', equals: 'pdf' } },
  ],
} as const;
type Filled = { format: 'csv' | 'pdf'; notes: string | null; pages?: number };
expectTypeOf(answer(askwire.ask(form))).toEqualTypeOf<Filled>();

askwire.collect(form, {
  check(values) {
    expectTypeOf(values).toEqualTypeOf<Filled>();
    if (values.pages === 0) return { pages: 'At least one.' };
  },
});
// @ts-expect-error The form has no such field.
askwire.collect(form, { check: () => ({ colour: 'No.' }) });
expectTypeOf(answer(askwire.collect({ workflow: 'review' }))).toEqualTypeOf<FormValue>();

declare const parsed: InputRequest;
expectTypeOf<null>().toExtend<ReturnType<typeof anyAnswer>>();
const anyAnswer = () => answer(askwire.ask(parsed));

const result = await askwire.ask({ type: 'confirm', prompt });
// @ts-expect-error A dismissal or a timeout has no value.
result.value;
// @ts-expect-error There is no such type.
askwire.ask({ type: 'colour', prompt });

const [agreed, count] = await askwire.askAll([
  { type: 'confirm', prompt },
  { request: { type: 'number', prompt }, context: 'For the invoice' },
]);
expectTypeOf(agreed).toEqualTypeOf<Result<boolean>>();
expectTypeOf(count).toEqualTypeOf<Result<number>>();
expectTypeOf(await askwire.askAll(names.map((id) => ({ type: 'confirm', id, prompt })))).toEqualTypeOf<
  Result<boolean>[]
>();
