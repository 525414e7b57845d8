import { menuOf } from '../menu.js';
import type { Field } from '../request.js';
import { type Attempt, quote, unclear, understood } from './attempt.js';
import { withoutCourtesy } from './courtesy.js';
import { hasNegation, isAboutStopping, reasonFor } from './doubt.js';
import { ambiguity, exactItems, itemsByKey } from './menu-names.js';
import { phraseOf, wordsOf } from './normalize.js';
import { yesOrNo } from './yes-no.js';

const LONGEST_REPLY = 500;

export function readConfirm(field: Field, text: string, locale: string): Attempt {
  const menu = menuOf(field);
  const reply = text.trim();
  const isShort = reply.length <= LONGEST_REPLY + menu.reduce((total, { label }) => total + label.length, 0);
  if (isShort) {
    const exact = exactItems(menu, reply);
    const found = exact.length > 0 ? exact : itemsByKey(menu, withoutCourtesy(reply));
    if (found.length > 1) return ambiguity(menu, found);
    if (found[0]) return understood(found[0].value);
  }
  if (hasCrossedLabels(field)) {
    const [yes, no] = menu.map(({ key, label }) => `${key} for ${quote(label)}`);
    return unclear('That does not say which of the two you mean.', `Reply ${yes} or ${no}.`);
  }
  const options = {
    isAboutStopping: isAboutStopping(`${field.prompt} ${field.confirmText ?? ''}`),
    labels: ownPhrases(field),
  };
  const said = yesOrNo(reply, locale, options);
  if (said !== null) return understood(said);

  const [, head = '', comment = ''] = /^([^:：]{1,60})[:：](.*)$/s.exec(reply) ?? [];
  const opening = /\p{L}.*\p{L}|\d/su.test(comment.slice(0, 100)) ? yesOrNo(head, locale, options) : null;
  if (opening === false && !takesItBack(comment, locale))
    return { kind: 'value', value: false, comment: comment.trim() };
  // No list of words can tell a remark from a condition ("yes: staging first"), so a yes takes no comment.
  const advice = 'Reply YES or NO alone, or NO: and your reason.';
  if (opening === true)
    return unclear('A yes with a note may be a condition, so nothing was recorded.', advice);
  return unclear(reasonFor(reply.slice(0, LONGEST_REPLY), 'That is not a plain yes or no.'), advice);
}

/** With "No, keep it" for true or "Yes, delete it" for false, a bare yes or no could be either button. */
export function hasCrossedLabels({ confirmText = '', cancelText = '' }: Field): boolean {
  const sideOf = (label: string): boolean | null =>
    yesOrNo(label, 'en', { isAboutStopping: true }) ??
    yesOrNo(wordsOf(label)[0] ?? '', 'en', { isAboutStopping: true });
  const isNegative = sideOf(confirmText) === false || hasNegation(wordsOf(confirmText).slice(0, 2).join(' '));
  return (isNegative && sideOf(confirmText) !== true) || sideOf(cancelText) === true;
}

/** The labels that the asker wrote, and the verb of each where it cannot belong to the other. */
function ownPhrases({ confirmText = '', cancelText = '' }: Field): Map<string, boolean> {
  const own = new Map<string, boolean>();
  for (const [label, other, value] of [
    [confirmText, cancelText, true],
    [cancelText, confirmText, false],
  ] as const) {
    const phrase = phraseOf(label);
    if (phrase === '' || phrase === phraseOf(other)) continue;
    own.set(phrase, value);
    const verb = /^(?:yes |no )?(\p{L}{3,})(?: (?:it|them|this|these|that))?$/u.exec(phrase)?.[1];
    const isVerb = verb !== undefined && (!phrase.startsWith('no ') || /^no[,:!.]/i.test(label));
    if (!isVerb || hasNegation(verb) || phraseOf(other).includes(verb)) continue;
    for (const object of ['', ' it', ' them']) own.set(verb + object, value);
  }
  return own;
}

/** "No: go ahead" and "no: wait, yes" are not refusals with a reason. */
function takesItBack(comment: string, locale: string): boolean {
  const clauses = comment.slice(0, LONGEST_REPLY).split(/[,.;!\n]|\b(?:actually|i mean)\b/i);
  const isYes = (clause: string | undefined): boolean => yesOrNo(clause ?? '', locale) === true;
  return (
    isYes(clauses.findLast((clause) => clause.trim() !== '')) ||
    /^(?:problem|idea|worries|objections?)$/.test(phraseOf(clauses[0] ?? ''))
  );
}
