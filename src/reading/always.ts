import type { Field } from '../model/request.js';
import { isWord } from './commands.js';
import { hasFrown } from './doubt.js';
import { isLabel } from './read-reply.js';

/** True if the whole reply is ALWAYS, and nothing casts doubt on it. A button of that name comes first. */
export function isAlways(field: Field, text: string, locale: string): boolean {
  return (
    isWord(text, 'ALWAYS', locale) &&
    !/[?？¿…]|\.\./.test(text) &&
    !hasFrown(text) &&
    !isLabel(field, text, locale)
  );
}
