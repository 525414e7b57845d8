import { CATALOGUES } from '../messages/catalogues/index.js';
import { afterWord, spellingsOf } from './commands.js';
import { fold } from './normalize.js';

const ONE_WORD = /\bhand-?over\b/i;
const LEAD = /^[:,]? ?(?:(?:to|an|a|para) )?@?/;
const SPELLINGS = Object.keys(CATALOGUES).map((language) => ({
  language,
  words: spellingsOf('HAND_OVER', language),
}));

/** A folded name, with and without a "to" or an @ before it. */
export function namesIn(folded: string): string[] {
  return [folded, folded.replace(LEAD, '')];
}

/** What follows HAND OVER, in any language, as the folded names that it could be. Null for any other reply. */
export function readHandOver(typed: string): string[] | null {
  const text = typed.replace(ONE_WORD, 'hand over');
  const start = fold(text.slice(0, 100));
  for (const { language, words } of SPELLINGS) {
    const rest = words.some((word) => start.includes(word)) ? afterWord(text, 'HAND_OVER', language) : null;
    if (rest !== null) return namesIn(rest);
  }
  return null;
}
