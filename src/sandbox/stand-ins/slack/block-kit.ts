import { z } from 'zod';
import { byteLength } from '../../../model/text.js';

// The part of Block Kit that the stand-in takes, with Slack's limits. Anything else is refused.

const string = (max: number): z.ZodString => z.string().min(1).max(max);
const plain = (max: number) =>
  z.strictObject({ type: z.literal('plain_text'), text: string(max), emoji: z.boolean().optional() });
const text = (max: number) =>
  z.union([
    plain(max),
    z.strictObject({ type: z.literal('mrkdwn'), text: string(max), verbatim: z.boolean().optional() }),
  ]);

const option = z.strictObject({ text: plain(75), value: string(75), description: plain(75).optional() });
const options = (max: number) => z.array(option).min(1).max(max);
const control = { action_id: string(255) };
const field = { ...control, placeholder: plain(150).optional() };
const typed = {
  ...field,
  dispatch_action_config: z
    .strictObject({ trigger_actions_on: z.array(z.enum(['on_enter_pressed', 'on_character_entered'])) })
    .optional(),
};
const menu = {
  ...field,
  options: options(100).optional(),
  option_groups: z
    .array(z.strictObject({ label: plain(75), options: options(100) }))
    .min(1)
    .max(100)
    .optional(),
};
const one = { initial_option: option.optional() };
const many = { initial_options: z.array(option).min(1).optional() };
const decimal = z.string().regex(/^-?\d+(\.\d+)?$/);

const button = z.strictObject({
  ...control,
  type: z.literal('button'),
  text: plain(75),
  value: string(2000).optional(),
  url: string(3000).optional(),
  style: z.enum(['primary', 'danger']).optional(),
  confirm: z
    .strictObject({ title: plain(100), text: text(300), confirm: plain(30), deny: plain(30) })
    .optional(),
});
const pickers = [
  z.strictObject({ type: z.literal('static_select'), ...menu, ...one }),
  z.strictObject({ type: z.literal('radio_buttons'), ...control, options: options(10), ...one }),
  z.strictObject({ type: z.literal('checkboxes'), ...control, options: options(10), ...many }),
  z.strictObject({ type: z.literal('datepicker'), ...field, initial_date: z.iso.date().optional() }),
] as const;
const input = z.discriminatedUnion('type', [
  ...pickers,
  z.strictObject({ type: z.literal('file_input'), action_id: z.string(), max_files: z.int().min(1).max(10) }),
  z.strictObject({ type: z.literal('multi_static_select'), ...menu, ...many }),
  z.strictObject({
    type: z.literal('plain_text_input'),
    ...typed,
    initial_value: z.string().max(3000).optional(),
    multiline: z.boolean().optional(),
    min_length: z.int().min(0).max(3000).optional(),
    max_length: z.int().min(1).max(3000).optional(),
  }),
  z.strictObject({
    type: z.literal('number_input'),
    ...typed,
    is_decimal_allowed: z.boolean(),
    initial_value: decimal.optional(),
    min_value: decimal.optional(),
    max_value: decimal.optional(),
  }),
]);
const action = z.discriminatedUnion('type', [button, ...pickers]);

const named = { block_id: string(255).optional() };
const block = z.discriminatedUnion('type', [
  z.strictObject({ ...named, type: z.literal('divider') }),
  z.strictObject({ ...named, type: z.literal('header'), text: plain(150) }),
  z.strictObject({
    ...named,
    type: z.literal('section'),
    text: text(3000),
    fields: z.array(text(2000)).min(1).max(10).optional(),
    accessory: action.optional(),
  }),
  z.strictObject({ ...named, type: z.literal('context'), elements: z.array(text(3000)).min(1).max(10) }),
  z.strictObject({ ...named, type: z.literal('actions'), elements: z.array(action).min(1).max(25) }),
  z.strictObject({
    ...named,
    type: z.literal('input'),
    label: plain(2000),
    hint: plain(2000).optional(),
    element: input,
    optional: z.boolean().optional(),
    dispatch_action: z.boolean().optional(),
  }),
]);

export type Block = z.infer<typeof block>;
export type Control = z.infer<typeof input> | z.infer<typeof button>;
export type Option = z.infer<typeof option>;

export function controlsOf(each: Block): Control[] {
  if (each.type === 'actions') return each.elements;
  if (each.type === 'input') return [each.element];
  return each.type === 'section' && each.accessory ? [each.accessory] : [];
}

export function optionsOf(each: Control): Option[] {
  const groups = 'option_groups' in each ? (each.option_groups ?? []) : [];
  return ('options' in each && each.options) || groups.flatMap((group) => group.options);
}

export function initialOptionsOf(each: Control): Option[] {
  if ('initial_options' in each) return each.initial_options ?? [];
  return 'initial_option' in each && each.initial_option ? [each.initial_option] : [];
}

function isDistinct(names: (string | undefined)[]): boolean {
  const given = names.filter((name) => name !== undefined);
  return new Set(given).size === given.length;
}

function hasSoundOptions(each: Control): boolean {
  const offered = optionsOf(each);
  if (each.type.endsWith('static_select') && offered.length === 0) return false;
  const isOffered = (initial: Option): boolean =>
    JSON.stringify(offered.find(({ value }) => value === initial.value)) === JSON.stringify(initial);
  return isDistinct(offered.map(({ value }) => value)) && initialOptionsOf(each).every(isOffered);
}

const blocks = (max: number, isModal: boolean) =>
  z
    .array(block)
    .max(max)
    .refine((all) => isDistinct(all.map((each) => each.block_id)), 'block_id already exists')
    .refine(
      (all) => all.every((each) => isDistinct(controlsOf(each).map(({ action_id }) => action_id))),
      'action_id already exists',
    )
    .refine(
      (all) => all.flatMap(controlsOf).every(hasSoundOptions),
      'options must be distinct, and hold the initial ones',
    )
    .refine(
      (all) => isModal || all.flatMap(controlsOf).every(({ type }) => type !== 'number_input'),
      'number_input is for modals only',
    );

export const messageBlocksSchema = blocks(50, false);

const view = { callback_id: string(255).optional(), private_metadata: z.string().max(3000).optional() };
const fits = (each: object): boolean => byteLength(JSON.stringify(each)) <= 250_000;

export const modalSchema = z
  .strictObject({
    ...view,
    type: z.literal('modal'),
    title: plain(24),
    submit: plain(24).optional(),
    close: plain(24).optional(),
    notify_on_close: z.boolean().optional(),
    blocks: blocks(100, true),
  })
  .refine((each) => each.submit || each.blocks.every(({ type }) => type !== 'input'), 'inputs need submit')
  .refine(fits, 'view_too_large');
export type ModalView = z.infer<typeof modalSchema>;

export const homeSchema = z
  .strictObject({ ...view, type: z.literal('home'), blocks: blocks(100, false) })
  .refine(fits, 'view_too_large');
export type HomeView = z.infer<typeof homeSchema>;
