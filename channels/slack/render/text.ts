import type { Button, ContextBlock, MrkdwnElement, PlainTextElement, SectionBlock } from '@slack/types';
import { type Abilities, byteLength, MAX_FILE_BYTES, oneLine } from '../../../src/channel/index.js';

/** The most that a message shows of any one part. */
export const PART = 1800;

export const CAN: Abilities = {
  buttons: 5,
  edit: true,
  forms: 'native',
  maxText: PART,
  files: { maxBytes: 2 * MAX_FILE_BYTES },
};

export const LIMITS = {
  section: 3000,
  label: 2000,
  placeholder: 150,
  option: 75,
  button: 75,
  title: 24,
  typed: 3000,
  boxes: 10,
  options: 100,
} as const;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
/** Control characters, and those that change the direction of writing and so can disguise what follows. */
const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that Slack shows as it is, with no mention or link in it. */
export function escaped(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(UNSAFE, '\ufffd')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');
}

/** For mrkdwn, which has no escape for its own marks. Between zero-width spaces, one starts and ends nothing. */
export function unmarked(text: string): string {
  return escaped(text).replace(/(?<![\p{L}\p{N}])[*_~]|[*_~](?![\p{L}\p{N}])|`/gu, '\u200b$&\u200b');
}

/** The longest start of Slack text within the limit that splits no entity, link or character. */
function startOf(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return text
    .slice(0, limit)
    .replace(/&[a-z]{0,3}$|[\ud800-\udbff]$/, '')
    .replace(/<[^<>]*$/, '');
}

export function cut(text: string, limit: number): string {
  return text.length <= limit ? text : `${startOf(text, limit - 1)}…`;
}

/** For a message's own `text`, whose limit Slack counts in UTF-8 bytes. */
export function excerpt(text: string, bytes: number): string {
  const whole = escaped(text);
  if (byteLength(whole) <= bytes) return whole;
  const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(bytes - byteLength('…')));
  return `${startOf(whole, read)}…`;
}

/** Slack text in pieces within the limit, broken at line ends where there are any. */
export function piecesOf(text: string, limit: number): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest; ) {
    const start = startOf(rest, limit) || rest.slice(0, limit);
    const lineEnd = start.length < rest.length ? start.lastIndexOf('\n') : -1;
    const piece = lineEnd > limit * 0.9 ? start.slice(0, lineEnd + 1) : start;
    pieces.push(piece);
    rest = rest.slice(piece.length);
  }
  return pieces.filter((piece) => piece.trim());
}

export function fits(text: string, limit: number): boolean {
  return escaped(text).length <= limit;
}

export function plain(text: string, limit: number): PlainTextElement {
  return literal(cut(escaped(text), limit));
}

export function label(text: string, limit: number): PlainTextElement {
  return plain(oneLine(text), limit);
}

function literal(text: string): PlainTextElement {
  // Slack refuses an empty text.
  return { type: 'plain_text', text: text.trim() ? text : '…', emoji: false };
}

/** Takes text that is already escaped. */
export function mrkdwn(text: string): MrkdwnElement {
  return { type: 'mrkdwn', text, verbatim: true };
}

export function section(text: PlainTextElement | MrkdwnElement): SectionBlock {
  return { type: 'section', text };
}

/** All of a text, in as many sections as it takes. */
export function sections(text: string): SectionBlock[] {
  return piecesOf(escaped(text), LIMITS.section).map((piece) => section(literal(piece)));
}

export function smallPrint(...elements: (PlainTextElement | MrkdwnElement)[]): ContextBlock {
  return { type: 'context', elements };
}

export function button(actionId: string, text: string, value: string, more?: Partial<Button>): Button {
  return { type: 'button', action_id: actionId, text: label(text, LIMITS.button), value, ...more };
}
