import { z } from 'zod';

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

const DIGITS = ['zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

/** The emoji that can be an answer, for a message whose blocks do not give their characters. */
const EMOJI = new Map([
  ...Object.entries({
    '+1': '👍',
    thumbsup: '👍',
    '-1': '👎',
    thumbsdown: '👎',
    white_check_mark: '✅',
    heavy_check_mark: '✔️',
    ballot_box_with_check: '☑️',
    ok: '🆗',
    ok_hand: '👌',
    100: '💯',
    x: '❌',
    heavy_multiplication_x: '✖️',
    negative_squared_cross_mark: '❎',
    no_entry: '⛔',
    no_entry_sign: '🚫',
    pray: '🙏',
    slightly_smiling_face: '🙂',
  }),
  ...DIGITS.map((name, digit) => [name, `${digit}\ufe0f\u20e3`] as const),
]);

const emojiSchema = z.object({
  type: z.literal('emoji'),
  name: z.string(),
  unicode: z
    .string()
    .regex(/^1?[0-9a-f]{4}(-1?[0-9a-f]{4})*$/)
    .nullable()
    .catch(null),
});
const parentSchema = z.object({ elements: z.array(z.unknown()) });

/** A message's blocks say which of its shortcodes are emoji, and give their characters. */
function emojiIn(node: unknown): [string, string][] {
  const emoji = emojiSchema.safeParse(node).data;
  if (!emoji) return parentSchema.safeParse(node).data?.elements.flatMap(emojiIn) ?? [];
  const codePoints = emoji.unicode?.split('-').map((hex) => Number.parseInt(hex, 16));
  const character = codePoints ? String.fromCodePoint(...codePoints) : EMOJI.get(emoji.name);
  return character ? [[emoji.name, character]] : [];
}

/** What the person typed, from Slack's wire format, and without their mention of the app. */
export function decode(text: string, blocks: unknown, botUser: string): string {
  const emoji = Array.isArray(blocks) ? new Map(blocks.flatMap(emojiIn)) : EMOJI;
  const withEmoji = (words: string): string =>
    words.replace(/:([\w+-]+):(?::skin-tone-\d:)?/g, (code, name: string, at: number) => {
      // "12:100:3" and "a:x:b" hold no emoji.
      const isWithinWord =
        /[\p{L}\p{N}]/u.test(words[at - 1] ?? '') && /[\p{L}\p{N}]/u.test(words[at + code.length] ?? '');
      return isWithinWord ? code : (emoji.get(name) ?? code);
    });
  const parts = text.split(/<([^<>]*)>/);
  const isMention = (index: number): boolean => parts[index]?.split('|')[0] === `@${botUser}`;
  const pieceOf = (part: string, index: number): string => {
    if (index % 2 === 1) return isMention(index) ? '' : unwrap(part);
    const words = withEmoji(part);
    return isMention(index - 1) ? words.replace(/^(?:[,:](?= |$))? ?/, '') : words;
  };
  return parts
    .map(pieceOf)
    .join('')
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity)
    .trim();
}

function unwrap(wrapped: string): string {
  const [target = '', ...rest] = wrapped.split('|');
  const label = rest.join('|');
  if (/^[@#]/.test(target)) return label ? target.charAt(0) + label : target;
  if (target.startsWith('!')) return label || `@${target.slice(1)}`;
  const bare = target.replace(/^(?:https?:\/\/|mailto:|tel:)/, '');
  if (!label) return /^https?:/.test(target) ? target : bare;
  if (isShortened(label, target)) return target;
  // Slack wraps what it takes for an address. A link that the person put behind other words keeps both.
  return label === bare || label === target || target.startsWith('tel:') ? label : `${label} (${target})`;
}

/** Slack labels a long pasted address with its start and an ellipsis. */
function isShortened(label: string, target: string): boolean {
  const fromHost = (url: string): string => url.replace(/^(?:https?:\/\/)?(?:www\.)?/, '');
  const [start = '', ...rest] = fromHost(label).split(/\[?…/);
  return rest.length > 0 && start.includes('.') && fromHost(target).startsWith(start);
}
