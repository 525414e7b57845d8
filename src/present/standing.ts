import type { Translator } from '../messages/index.js';
import { parseDuration } from '../model/duration.js';
import type { Question } from '../model/question.js';
import type { Remember } from '../model/standing.js';
import { withoutCodeMarks } from '../reading/codes.js';

/** Every channel shows a line of this length whole. */
const LONGEST_ON_CARD = 250;
const UNSEEN = /(?![\n\t ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** What a channel might drop, merge or respell. */
const FRAGILE = /[^\p{L}\p{M}\p{N} -~]|\p{Default_Ignorable_Code_Point}|(?<= ) |^ | $/gu;

function escaped(char: string): string {
  return char === '\n' ? '\\n' : `\\u{${char.codePointAt(0)?.toString(16)}}`;
}

/** For a page, which keeps lines and spaces. Nothing in it is invisible. */
export function scopeOnPage(scope: string): string {
  return scope.replace(UNSEEN, escaped);
}

/** The scope as one line that no channel alters: as it is, or else in quotes with escapes. */
function scopeAsLine(scope: string): string {
  const safe = (text: string): string => {
    const kept = text.replace(FRAGILE, escaped);
    return withoutCodeMarks(kept) === kept ? kept : kept.replaceAll('#', escaped);
  };
  const isPlain = safe(scope) === scope && !scope.startsWith('"');
  return isPlain ? scope : `"${safe(scope.replace(/["\\]/g, '\\$&'))}"`;
}

/** Null if the line is too long. Then only a page can offer it, since nobody may allow what they have seen a part of. */
export function scopeOnCard(scope: string): string | null {
  const line = scopeAsLine(scope);
  return line.length <= LONGEST_ON_CARD ? line : null;
}

export function lengthOf(remember: Remember): { duration: number } {
  return { duration: parseDuration(remember.for) ?? 0 };
}

/** The lines of a card that say what ALWAYS would allow. A terminal has room for any scope. */
export function describeOffer({ remember, owner = '' }: Question, t: Translator, hasRoom = false): string[] {
  if (!remember) return [];
  const scope = (hasRoom ? scopeAsLine : scopeOnCard)(remember.scope);
  const length = lengthOf(remember);
  return scope === null
    ? [t('standing.onPage', { length })]
    : [t('standing.offer', { owner, length }), t('standing.scope', { scope })];
}
