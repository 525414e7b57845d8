import { type MenuItem, menuOf } from '../model/menu.js';
import type { Field } from '../model/request.js';
import { type Attempt, unclear, understood } from './attempt.js';
import { holdsCourtesy, mayAddressSomeone, withoutCourtesy } from './courtesy.js';
import { hasDoubt, reasonFor } from './doubt.js';
import { withoutFraming } from './framing.js';
import { ambiguity, exactItems, itemsByKey, labelled } from './menu-names.js';
import { fold, phraseOf } from './normalize.js';
import { numberInWords } from './numerals.js';
import { shortNameFinder } from './short-names.js';
import { after, anyOf, isPhrase } from './vocabulary.js';
import { yesOrNo } from './yes-no.js';

const THE = new RegExp(`^${anyOf('the')} `, 'u');

export function readChoice(field: Field, text: string, locale: string): Attempt {
  const menu = menuOf(field);
  if (isAddress(menu, text)) return unclear('reAsk.greeting');
  const unframed = withoutFraming(field, text);
  const found = firstFound(
    () => itemsNamed(menu, text, locale),
    () => itemsNamed(menu, unframed, locale),
    () => labelled(menu, withoutSubject(field, unframed)),
    () => byYesOrNo(menu, text, locale),
    () => byRestatement(menu, text, locale),
  );
  if (found.length > 1) return ambiguity(menu, found);
  if (found[0]) return understood(found[0].value);
  return unclear(reasonFor(text, 'reAsk.notAnOption'));
}

/** A label that is itself a greeting, such as "Hello World", addresses nobody. */
export function isAddress(menu: MenuItem[], text: string): boolean {
  return (
    mayAddressSomeone(text) &&
    !menu.some(({ label }) => holdsCourtesy(label) && phraseOf(text).startsWith(phraseOf(label)))
  );
}

function firstFound(...ways: (() => MenuItem[])[]): MenuItem[] {
  for (const way of ways) {
    const found = way();
    if (found.length > 0) return found;
  }
  return [];
}

/** "Which plan?" may be answered with "the free plan". */
function withoutSubject({ prompt }: Field, reply: string): string {
  const subject = /^(?:which|what)( \p{L}+)/u.exec(fold(prompt))?.[1];
  return subject && reply.endsWith(subject) ? reply.slice(0, -subject.length).replace(/^the /, '') : reply;
}

/** "Deny" is the option "No, deny", since that label only says the same thing twice. */
function byRestatement(menu: MenuItem[], text: string, locale: string): MenuItem[] {
  const verbs = menu.flatMap((item) =>
    restates(item.label, locale) ? { item, label: item.label.replace(/^.*?, /, '') } : [],
  );
  return labelled(verbs, text).map(({ item }) => item);
}

function restates(label: string, locale: string): boolean {
  return label.includes(', ') && yesOrNo(label, locale) !== null;
}

/** "Yep" is the option "Yes" or "Yes, approve", unless another option is a yes too. */
function byYesOrNo(menu: MenuItem[], text: string, locale: string): MenuItem[] {
  const said = yesOrNo(text, locale, { turnsVerbsRound: true });
  const word = said ? 'yes' : 'no';
  const items = said === null ? [] : menu.filter(({ label }) => after(label, word, locale) !== null);
  return items.some(({ label }) => isPhrase(label, word, locale) || restates(label, locale)) ? items : [];
}

/** Every item that the reply could mean. */
export function itemsNamed(menu: MenuItem[], text: string, locale: string): MenuItem[] {
  const reply = withoutCourtesy(text);
  const byShortName = shortNameFinder(menu);
  const byName = (name: string): MenuItem[] => {
    const exact = exactItems(menu, name);
    return exact.length > 0 ? exact : byShortName(name);
  };
  return firstFound(
    () => exactItems(menu, text),
    () => itemsByKey(menu, reply, locale),
    () => byShortName(reply),
    () =>
      menu[0]?.key === 'A' && numberInWords(reply, locale) !== null
        ? byName(String(numberInWords(reply, locale)))
        : [],
    () => (THE.test(reply) ? byName(reply.replace(THE, '').replace(/ (?:one|option)$/, '')) : []),
    () => byKeyAndName(menu, reply, byName),
  );
}

/** A line copied from the menu, such as "2) Garden Hall". The key and the name must agree. */
function byKeyAndName(menu: MenuItem[], reply: string, byName: (name: string) => MenuItem[]): MenuItem[] {
  const [, key = '', name = ''] =
    /^((?:option |#)?[a-z\d]{1,3})(?:[.):,]? (?:- )?|\))(.+)$/.exec(reply) ?? [];
  const [keyed] = itemsByKey(menu, key);
  const named = keyed ? byName(name.replace(/ \((?:recommended|default)\)$/, '')) : [];
  // "2 days" is a quantity of its own, and not the second item, "30 days".
  const isQuantity =
    menu[0]?.key === '1' && /\p{Nd}/u.test(keyed?.label ?? '') && !/^\d+(?:\)| \()/.test(reply);
  const isLoose = isQuantity || (named.length > 1 && (hasDoubt(name) || !/\p{L}/u.test(name)));
  if (!keyed || named.length === 0 || (isLoose && exactItems(menu, name).length === 0)) return [];
  return named.includes(keyed) ? [keyed] : [keyed, ...named];
}
