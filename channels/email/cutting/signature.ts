import { plain } from './introductions.js';
import {
  afterClosing,
  isGreeting,
  isOwnName,
  kindOfLine,
  looksLikeName,
  mayBeAnswer,
  type Writer,
} from './signature-lines.js';

/**
 * How the broker will read the words. It asks again when a `choice` (or number or date) has a stray line,
 * but takes a `line` of text or `prose` as it stands, so there any doubt must be raised here.
 */
export type Expected = 'choice' | 'line' | 'prose';

const MOST_SIGNATURE_LINES = 20;
const DELIMITER = /^--$/;
const POSTSCRIPT = /^(?:p\.? ?s|n\.? ?b|btw|edit|update|but|also|actually)\b/i;

/** The lines without greeting and signature. Null where a line may be either signature or answer. */
export function withoutSignature(lines: string[], writer: Writer, expected: Expected): string[] | null {
  const filled = lines.flatMap((line, at) => (plain(line) === '' ? [] : [{ at, text: plain(line) }]));
  const greets = expected !== 'prose' && filled.length > 1 && isGreeting(filled[0]?.text ?? '');
  const body = greets ? filled.slice(1) : filled;
  const start = body[0]?.at ?? 0;

  for (let index = Math.max(0, body.length - MOST_SIGNATURE_LINES); index < body.length; index += 1) {
    const { at } = body[index] ?? { at: 0 };
    const before = body[index - 1];
    const tail = body.slice(index).map(({ text }) => text);
    const place = !before ? 'first' : before.at < at - 1 && !before.text.endsWith(':') ? 'apart' : 'joined';
    const verdict = judge(tail, place, writer, expected);
    if (verdict === 'signature') return lines.slice(start, at);
    if (verdict === 'doubtful') return null;
  }
  return lines.slice(start);
}

type Verdict = 'signature' | 'doubtful' | 'words';

/** Whether these lines, which run to the end of the mail, are a signature. */
function judge(
  tail: string[],
  place: 'first' | 'apart' | 'joined',
  writer: Writer,
  expected: Expected,
): Verdict {
  const [first = ''] = tail;
  if (expected === 'choice' && mayBeAnswer(first, writer)) return 'words';
  const isDelimited = DELIMITER.test(first);
  const { hasClosing, rest } = afterClosings(isDelimited ? tail.slice(1) : tail);
  const [name, ...block] = rest;
  // A last "Thank you!" belongs to a paragraph that the person wrote, and may be all that they wrote.
  if (name === undefined)
    return isDelimited || (expected !== 'prose' && place !== 'first') ? 'signature' : 'words';

  const kinds = block.map((line) => (isOwnName(line, writer) ? 'name' : kindOfLine(line, writer)));
  if (kindOfLine(name, writer) === 'role') kinds.push('role');
  const hasDetails = kinds.includes('role') || kinds.includes('contact');
  const isRecognised = !kinds.includes(null) && (hasDetails || !kinds.includes('words'));
  const isAnnounced = isDelimited || hasClosing || /^[–—~]|^-\p{L}|^\/\//u.test(name);
  const isNamed =
    isOwnName(name, writer) ||
    (isAnnounced && hasDetails && looksLikeName(name, writer)) ||
    (isDelimited && /role|contact/.test(kindOfLine(name, writer) ?? ''));

  if (expected === 'choice')
    return isNamed && isRecognised && (place !== 'first' || isAnnounced) ? 'signature' : 'words';
  if (!isNamed) {
    // "Thanks for asking" is a sentence, where "Thanks," and "Thanks, Bob" sign off.
    const signsOff = hasClosing && place !== 'first' && /^(?:\p{Lu}\S*)?$/u.test(afterClosing(first) ?? '');
    return isDelimited || (signsOff && expected === 'line') ? 'doubtful' : 'words';
  }
  if (isAnnounced) {
    if (block.some((line) => POSTSCRIPT.test(line))) return expected === 'prose' ? 'words' : 'doubtful';
    return isRecognised || isDelimited ? 'signature' : 'doubtful';
  }
  // With nothing to announce it, the writer's name may be the answer, or head a postal address.
  if (kinds.includes('role') && isRecognised) return place === 'first' ? 'doubtful' : 'signature';
  if (place === 'first' && expected === 'line' && hasDetails) return 'doubtful';
  if (place !== 'apart') return 'words';
  if (expected === 'line') return isRecognised && hasDetails ? 'signature' : 'doubtful';
  return hasDetails ? 'doubtful' : 'words';
}

/** Skips lines such as "Thanks," and "Best regards". In "Thanks, Ann" the name is left. */
function afterClosings(lines: string[]): { hasClosing: boolean; rest: string[] } {
  const count = lines.findIndex((line) => afterClosing(line) !== '' && !DELIMITER.test(line));
  if (count < 0) return { hasClosing: true, rest: [] };
  const name = afterClosing(lines[count] ?? '');
  const rest = name ? [name, ...lines.slice(count + 1)] : lines.slice(count);
  return { hasClosing: count > 0 || name !== null, rest: rest.filter((line) => !/^[-_=]{2,}$/.test(line)) };
}
