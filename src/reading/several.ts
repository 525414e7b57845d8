import { codesIn, splitCode } from './codes.js';
import { isOnlyCourtesy, withoutCourtesy } from './courtesy.js';
import { withoutSignature } from './signature.js';
import { isPhrase, type Part, tokensOf } from './vocabulary.js';

// Replies that answer several questions at once. Which questions those are is for the caller to find out.

/** One line of such a reply: `D3 Z8 yes`. */
export interface CodedLine {
  codes: string[];
  text: string;
  /** As in a `CodedReply`. */
  hasDoubtfulSign: boolean;
  /** It was one part of a line such as `D3 yes, Z8 no`. */
  sharesLine?: true;
}

const LONGEST_REPLY = 20_000;
const LONGEST_ALL = 100;
const BETWEEN_CODES = /^(?:[&+/;、と]|(?:and|und|et|y|e)(?=\s))\s*/iu;
const DASH_BETWEEN = /\d\s*\p{Pd}\s*#? ?[a-z]\d/iu;
const BEFORE_CODE = /(?<![\p{Script=Latin}\p{N}#＃])(?=[#＃]?[a-zａ-ｚ][\d０-９])/iu;
const AFTER_ANSWER = /[,;.、。]$/u;
const BARE: Part[] = ['yes', 'yesAlone', 'no'];
const LONGEST_SHARED_LINE = 1000;

/** Null unless every line starts with a code, and there are several in all. A greeting or a signature is no line. */
export function readCodedLines(reply: string): CodedLine[] | null {
  if (reply.length > LONGEST_REPLY) return null;
  const lines: CodedLine[] = [];
  for (const written of withoutSignature(reply).split(/[\r\n\u2028\u2029]+/)) {
    const line = readLine(written);
    if (line) lines.push(...(partsOf(written) ?? [line]));
    else if (!isOnlyCourtesy(written)) return null;
  }
  return lines.flatMap(({ codes }) => codes).length > 1 ? lines : null;
}

/** The parts of `D3 yes, Z8 no`. Null unless there are several, and each ends in a bare yes or no. */
function partsOf(written: string): CodedLine[] | null {
  if (written.length > LONGEST_SHARED_LINE) return null;
  const parts: CodedLine[] = [];
  let part = '';
  const pieces = written.trim().split(BEFORE_CODE);
  for (const [index, piece] of pieces.entries()) {
    part += piece;
    const line = readLine(part.trimEnd().replace(AFTER_ANSWER, ''));
    if (line?.text === '' && index < pieces.length - 1) continue;
    if (!line || !BARE.some((each) => isPhrase(line.text, each))) return null;
    // In "K7 yes, A4 no", the rest may be a condition.
    if (line.codes.some((code) => codesIn(code).length === 0)) return null;
    parts.push({ ...line, sharesLine: true });
    part = '';
  }
  return parts.length > 1 ? parts : null;
}

function readLine(written: string): CodedLine | null {
  const codes: string[] = [];
  // `K7-D5` may mean all from one to the other, so it has no answer that can be trusted.
  const isRange = (): boolean => codes.length > 1 && DASH_BETWEEN.test(written.normalize('NFKC'));
  let rest = { text: written, hasDoubtfulSign: false };
  for (;;) {
    const coded = splitCode(
      codes.length > 0 ? rest.text.replace(BETWEEN_CODES, '') : rest.text,
      (code) => code !== '',
    );
    if (!coded) return codes.length > 0 ? { codes, ...rest, ...(isRange() && { text: '' }) } : null;
    codes.push(coded.code);
    rest = { text: coded.text, hasDoubtfulSign: coded.hasDoubtfulSign };
  }
}

/** "All good" and "all right" are no orders, so only these parts count. */
const SIDES: [parts: Part[], value: boolean][] = [
  [['yes', 'yesAlone', 'allow', 'toApprove'], true],
  [['no', 'reject', 'toRefuse'], false],
];

/** True for `ALL YES` or "yes to all", false for `ALL NO`, in any language. Null for any other reply. */
export function readAll(reply: string): boolean | null {
  const text = withoutSignature(reply);
  if (text.length > LONGEST_ALL) return null;
  const words = tokensOf(withoutCourtesy(text));
  for (let cut = 1; cut < words.length; cut += 1) {
    const [start, end] = [words.slice(0, cut).join(' '), words.slice(cut).join(' ')];
    const answer = isPhrase(start, 'all') ? end : isPhrase(end, 'all') || isPhrase(end, 'toAll') ? start : '';
    const side = SIDES.find(([parts]) => parts.some((part) => isPhrase(answer, part)));
    if (side) return side[1];
  }
  return null;
}

/** True for `MORE`, in any language. */
export function asksForMore(reply: string): boolean {
  const text = withoutSignature(reply);
  return text.length <= LONGEST_ALL && isPhrase(withoutCourtesy(text), 'more');
}
