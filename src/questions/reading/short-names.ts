import type { MenuItem } from '../menu.js';
import { hasDoubt, isAboutStopping } from './doubt.js';
import { phraseOf, phrases } from './normalize.js';
import { yesOrNo } from './yes-no.js';

/** Words that name nothing by themselves. */
const FILLERS = phrases(`
  the, a, an, and, of, to, for, in, on, at, by, with, from, it, its, this, that, them, these, one, all, any, both, i, me,
  my, we, our, you, your, is, are, be, do, use, go, get, just, other, some, something, good, great, fine, right, well,
  done, got, see, now, please, thanks, hi, hello, back, skip, default, option, der, die, das, le, la, les, el, los, de`);

/** What may come before a name without changing what choosing it means. */
const NEUTRAL_START = /^(?:(?:use|using|the|a|an|in|on|at|by|via|as) )+/;

/**
 * Finds the items that a part of a label, or an option's value, could mean. A part must keep the label's sense:
 * "Rooftop" is "Rooftop Café", but "deploy" is not "Do not deploy" and "tests" is not "Skip tests".
 */
export function shortNameFinder(menu: MenuItem[]): (name: string) => MenuItem[] {
  const entries = menu.map((item) => ({
    item,
    label: phraseOf(item.label),
    value: phraseOf(String(item.value)),
  }));
  return (text) => {
    const name = phraseOf(text);
    if (name === '' || /[:;]-?\(/.test(text)) return [];
    const holders = entries.filter(
      ({ label, value }) => ` ${label} `.includes(` ${name} `) || (value === name && isWordy(name)),
    );
    const [only] = holders;
    if (!only) return [];
    if (holders.length > 1) return isWordy(name) || /^\d+$/.test(name) ? holders.map(({ item }) => item) : [];
    const isClear =
      name === phraseOf(only.item.label.split(/[,(]| [-–—] /)[0] ?? '') ||
      (isPlain(name) && (isValue(only, name) || isPartOf(only.item, only.label, name)));
    // "Test" may be short for "Testing" as well as for "Test suite".
    const hasRival = entries.some(
      (other) => other !== only && ` ${other.label}`.includes(` ${name}`) && isWordy(name) && name !== 'no',
    );
    return isClear && !hasRival ? [only.item] : [];
  };
}

function isWordy(name: string): boolean {
  return /\p{L}.*\p{L}/u.test(name);
}

function isPlain(name: string): boolean {
  return (
    !hasDoubt(name) &&
    yesOrNo(name, 'en', { isAboutStopping: true }) === null &&
    !name.split(' ').every((word) => FILLERS.has(word))
  );
}

/** People are shown labels, so a value counts only where the label does not use the word in another sense. */
function isValue(
  { item, label, value }: { item: MenuItem; label: string; value: string },
  name: string,
): boolean {
  return (
    value === name &&
    isWordy(name) &&
    typeof item.value === 'string' &&
    !hasDoubt(label) &&
    !isAboutStopping(label)
  );
}

function isPartOf(item: MenuItem, label: string, name: string): boolean {
  if (hasDoubt(label) || / free\b/.test(label)) return false;
  // "2" is "2 weeks", but not "2 to 5" or "2 million".
  if (!isWordy(name))
    return (
      item.key > '9' &&
      /^\S+ (?!thousand|million|billion|k$|m$)\p{L}+$/u.test(label) &&
      label.startsWith(`${name} `)
    );
  if (`${label} `.startsWith(`${name} `) || `${label.replace(NEUTRAL_START, '')} `.startsWith(`${name} `))
    return true;
  // Any part of a proper name will do. In an instruction, the verb that was left out may be the point.
  const isProperName = !/(?:^|\s)(?!(?:and|of|the|de)\b)\p{Ll}/u.test(item.label);
  return (
    isProperName &&
    !isAboutStopping(label) &&
    !/^(?:delete|remove|drop|discard|ignore|exclude|avoid|keep|leave|undo|revert|replace|close|end|kill)\b/.test(
      label,
    )
  );
}
