import { holdsMarker } from '../markers.js';
import { withoutBoilerplate } from './boilerplate.js';
import { htmlToText } from './html-text.js';
import { type Original, withoutQuotes } from './quotes.js';
import { type Expected, withoutSignature } from './signature.js';
import { wordsOf } from './signature-lines.js';

export type { Expected };

export interface Setting extends Original {
  expected: Expected;
  /** What the writer is called: their display name, the first part of their address, their registered name. */
  writer: string;
  /** The domain of their address. */
  domain?: string;
  /** The question's own words. */
  topic: string;
}

export type Cut = { kind: 'text'; text: string } | { kind: 'unreadable'; message: string };

/** Far more than an answer and any quote of our mail. */
const LONGEST_TEXT = 500_000;
const MOST_LINES = 20_000;
const LONGEST_HTML = 10_000_000;

const ADVICE = 'Reply with only your answer, above the quoted mail.';
const REASONS = {
  long: 'That mail is too long to read.',
  empty: 'That mail has no answer outside the quoted mail and the signature.',
  mixed: 'Your words could not be told apart from the quoted mail, so nothing was recorded.',
  signature: 'It is not clear where your answer ends and your signature starts, so nothing was recorded.',
  garbled: 'Some characters in that mail could not be decoded, so nothing was recorded.',
};

/** The person's own words in a reply: without quoted mail, signature and what their client added. */
export function cutReply(body: { text?: string; html?: string }, setting: Setting): Cut {
  const source = textOf(body);
  if (source === null || source.length > LONGEST_TEXT) return unreadable('long');
  const lines = source.replace(/^\ufeff/, '').split(/\r\n|[\r\n\u2028]/);
  if (lines.length > MOST_LINES) return unreadable('long');

  const unquoted = withoutQuotes(lines, setting);
  if (!unquoted) return unreadable('mixed');
  const writer = {
    names: wordsOf(setting.writer),
    domain: (setting.domain ?? '').replaceAll('-', '').split('.').slice(0, -1),
    topics: new Set(wordsOf(setting.topic)),
  };
  const own = withoutSignature(withoutBoilerplate(unquoted), writer, setting.expected);
  if (!own) return unreadable('signature');

  const words = own
    .map((line) => line.trimEnd())
    .join('\n')
    .trim();
  if (words === '') return unreadable('empty');
  if (holdsOurMail(words, setting)) return unreadable('mixed');
  return words.includes('\ufffd') ? unreadable('garbled') : { kind: 'text', text: words };
}

/** The text part, unless the HTML strikes words out: the text part then shows them as if they stood. */
function textOf({ text = '', html = '' }: { text?: string; html?: string }): string | null {
  const hasText = /\S/.test(text);
  if (hasText && !/<(?:s|del|strike)[\s>]|line-through/i.test(html)) return text;
  const seen = html.length > LONGEST_HTML ? null : htmlToText(html);
  return hasText && seen !== null && !/^(?!>).*~~/m.test(seen) ? text : seen;
}

/** What is left of a quote in a form that was not recognised: a marker, or our address in its headers. */
function holdsOurMail(words: string, { senders }: Setting): boolean {
  const lower = words.toLowerCase();
  const isQuoted = (address: string): boolean =>
    ['<', 'mailto:', ': '].some((mark) => lower.includes(mark + address));
  return holdsMarker(words) || senders.some((sender) => sender.includes('@') && isQuoted(sender));
}

function unreadable(reason: keyof typeof REASONS): Cut {
  return { kind: 'unreadable', message: `${REASONS[reason]} ${ADVICE}` };
}
