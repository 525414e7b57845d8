import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Field } from '../../src/model/request.js';
import { readEntries, startingEntries } from '../../src/reading/entries.js';

const field = (more: Partial<Field>): Field => ({ id: 'x', type: 'number', prompt: 'How many?', ...more });

test('a default that is left as it is reads back as itself, in any locale', () => {
  const number = fc.oneof(
    fc.double({ min: -1e15, max: 1e15, noNaN: true }),
    fc.integer({ min: -999_999, max: 999_999 }).map((whole) => whole / 1000),
  );
  const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'ar');
  fc.assert(
    fc.property(number, locales, locales, (defaultValue, shownIn, locale) => {
      const request = field({ defaultValue });
      expect(readEntries(request, startingEntries(request, {}, shownIn), locale).checked).toEqual({
        ok: true,
        value: defaultValue + 0,
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['de', '2,5'],
  ['pt-BR', '2,5'],
  ['de-CH', '2.5'],
  ['ja', '2.5'],
])('a default is shown with the decimal mark of %s', (locale, shown) => {
  expect(startingEntries(field({ defaultValue: 2.5 }), {}, locale)).toEqual({ 'field.x': [shown] });
});

test.each([
  [' 1,200 ', 'en', 1200],
  ['1.200,5', 'de', 1200.5],
  ['−３', 'en', -3],
  ['', 'en', null],
  ['1.500', 'en', undefined],
  ['0x10', 'en', undefined],
  ['1 or 2', 'en', undefined],
  ['9007199254740993', 'en', undefined],
])('%j in an optional number box (%s) is %j', (text, locale, value) => {
  const { checked } = readEntries(field({ validation: { required: false } }), { 'field.x': [text] }, locale);
  expect(checked.ok ? checked.value : undefined).toBe(value);
});

test('a multiselect with nothing ticked is empty where that is allowed, and null where it is optional', () => {
  const read = (validation: Field['validation']) =>
    readEntries(field({ type: 'multiselect', options: [{ value: 1, label: 'a' }], validation }), {}, 'en')
      .checked;
  expect([read({ min: 0 }), read({ required: false }), read({})]).toMatchObject([
    { value: [] },
    { value: null },
    { ok: false },
  ]);
});
