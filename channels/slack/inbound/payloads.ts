import { z } from 'zod';
import {
  type Field,
  type FieldValue,
  isChoice,
  isRequired,
  menuOf,
  own,
} from '../../../src/channel/index.js';
import { sharedFileSchema } from '../files.js';
import { INPUT_ACTION, inDigits, isNumeric } from '../render/inputs.js';

// The parts of Slack's payloads that the channel reads.

const id = z.object({ id: z.string() });
const option = z.object({ value: z.string() });

const inputSchema = z.object({
  value: z.string().nullish(),
  selected_date: z.string().nullish(),
  selected_option: option.nullish(),
  selected_options: z.array(option).nullish(),
  files: z.array(sharedFileSchema).nullish(),
});
type Input = z.infer<typeof inputSchema>;

const stateSchema = z.object({ values: z.record(z.string(), z.record(z.string(), inputSchema)) });
type State = z.infer<typeof stateSchema>;

const viewSchema = z.object({
  id: z.string(),
  type: z.string().optional(),
  private_metadata: z.string().optional(),
  state: stateSchema.optional(),
});
export type View = z.infer<typeof viewSchema>;

export const viewEventSchema = z.object({ user: id, view: viewSchema });

export const actionSchema = z.object({
  user: id,
  trigger_id: z.string().default(''),
  channel: id.optional(),
  container: z
    .object({ message_ts: z.string(), thread_ts: z.string(), is_ephemeral: z.boolean() })
    .partial()
    .optional(),
  state: stateSchema.optional(),
  view: viewSchema.optional(),
  actions: z.tuple([z.object({ action_id: z.string(), value: z.string().nullish() })], z.unknown()),
});
export type Action = z.infer<typeof actionSchema>;

const attachmentSchema = z
  .object({ is_share: z.boolean(), blocks: z.array(z.object({ type: z.string() })) })
  .partial();

/** A new message in a member's name. Classic bots, edits, deletions and notices of joining do not match. */
export const typedSchema = z.object({
  type: z.string(),
  subtype: z.enum(['thread_broadcast', 'file_share']).optional(),
  bot_id: z.string().nullish(),
  app_id: z.string().nullish(),
  bot_profile: z.object({ user_id: z.string().nullish() }).nullish(),
  edited: z.undefined().optional(),
  user: z.string(),
  channel: z.string(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  text: z.string().default(''),
  blocks: z.unknown().optional(),
  files: z.array(sharedFileSchema).optional(),
  attachments: z.array(attachmentSchema.catch({})).optional(),
});
export type Typed = z.infer<typeof typedSchema>;

/** Whether a part of the message is outside its text. A link's preview is not, since the text has the link. */
export function hasEnclosure({ files = [], attachments = [] }: Typed): boolean {
  return (
    files.length > 0 ||
    attachments.some(({ is_share, blocks }) => is_share || blocks?.some(({ type }) => type === 'table'))
  );
}

export const authorizationsSchema = z.object({
  authorizations: z.array(z.object({ user_id: z.string(), is_bot: z.boolean().optional() })).catch([]),
});

export function inputIn(state: State | undefined, blockId: string): Input | undefined {
  return own(state?.values, blockId)?.[INPUT_ACTION];
}

/** The values of all that is ticked in a message. */
export function tickedIn(state: State | undefined): string[] {
  return Object.keys(state?.values ?? {}).flatMap((blockId) =>
    (inputIn(state, blockId)?.selected_options ?? []).map(({ value }) => value),
  );
}

/** What a control holds, as the field's type. Whatever does not fit is left for the broker to refuse. */
export function valueIn(field: Field, input: Input): FieldValue {
  if (isChoice(field)) {
    const menu = menuOf(field);
    const chosen = input.selected_options ?? (input.selected_option ? [input.selected_option] : []);
    const values = chosen.map(({ value }) => {
      const item = /^\d+$/.test(value) ? menu[Number(value)] : undefined;
      if (!item) throw new RangeError('Slack sent an option that was not offered.');
      return item.value;
    });
    if (field.type !== 'multiselect') return values[0] ?? null;
    return values.length > 0 || isRequired(field) ? values : null;
  }
  const text = (input.selected_date ?? input.value)?.trim() || null;
  if (text && field.type === 'textarea') return input.value ?? null;
  return text && isNumeric(field) ? (exactNumber(text) ?? text) : text;
}

/** Null unless the text is plain digits, all of which a number can keep. */
function exactNumber(text: string): number | null {
  if (!/^[-+]?(\d+(\.\d*)?|\.\d+)$/.test(text)) return null;
  const significant = (digits: string): string => digits.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  return significant(inDigits(Number(text))) === significant(text) ? Number(text) : null;
}
