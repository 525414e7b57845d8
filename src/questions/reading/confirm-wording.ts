import type { Field } from '../request.js';
import { hasDoubt, hasNegation, isAboutStopping } from './doubt.js';
import { phraseOf, phrases, wordsOf } from './normalize.js';
import { yesOrNo } from './yes-no.js';

// What a confirm's own prompt and labels do to the meaning of a reply.

/** With "it" after them, these ask a question or wave one away: "is it", "forget it", "drop it". */
const NOT_AN_ORDER = phrases(`
  is, isnt, are, was, were, do, does, did, has, have, had, can, could, should, shall, will, would, may, must, got, get,
  forget, leave, drop, scrap, watch, see, doubt, the, a, an, i, we, you, this, that, all, not, too`);

const OBJECTS = ['', ' it', ' them'];
const ASKING =
  /^(?:(?:should|shall|can|may|do) (?:i|we)|(?:do you want|would you like)(?: me)? to|(?:is it )?(?:ok|okay|ready) to) /;

/** With "No, keep it" for true, or a prompt that asks "keep or delete?", a bare yes or no could be either side. */
export function hasCrossedLabels({ prompt, confirmText = '', cancelText = '' }: Field): boolean {
  const sideOf = (label: string): boolean | null =>
    yesOrNo(label, 'en', { isAboutStopping: true }) ??
    yesOrNo(wordsOf(label)[0] ?? '', 'en', { isAboutStopping: true });
  if (sideOf(cancelText) === true) return true;
  if (sideOf(confirmText) !== null) return sideOf(confirmText) === false;
  const [verb] = wordsOf(confirmText);
  if (verb !== undefined && verb === wordsOf(cancelText)[0]) return true;
  const asked = wordsOf(prompt);
  const isEitherOr = ['or', verb, wordsOf(cancelText)[0]].every((word) => word && asked.includes(word));
  return (
    hasNegation(wordsOf(confirmText).slice(0, 2).join(' ')) ||
    (isEitherOr && yesOrNo(confirmText, 'en') !== true)
  );
}

/** To "Do you object?", "fine" and "go ahead" are not a yes. */
export function asksForObjection({ prompt }: Field): boolean {
  return /\b(?:you (?:object|mind)|any (?:objection|concern|problem|issue|reason)s?|anything (?:else|wrong))\b/i.test(
    prompt,
  );
}

/** True if "continue" or "reject" may mean the opposite here, as in "Abort the migration?". */
export function turnsVerbsRound({ prompt, confirmText = '', cancelText = '' }: Field): boolean {
  const isCancelAGo = yesOrNo(wordsOf(cancelText)[0] ?? '', 'en') === true;
  // "Approve or reject?" offers both, and turns nothing round.
  return (
    isCancelAGo ||
    isAboutStopping(`${phraseOf(prompt).replace(/\b(?:approve|accept|allow) or \w+/, '')} ${confirmText}`)
  );
}

/** The labels that the asker wrote, and the verb of each side where it cannot belong to the other. */
export function ownPhrases({ prompt, confirmText = '', cancelText = '' }: Field): Map<string, boolean> {
  const own = new Map<string, boolean>();
  const sides = [
    [confirmText, cancelText, true],
    [cancelText, confirmText, false],
  ] as const;
  for (const [label, other, value] of sides) {
    const phrase = phraseOf(label);
    if (phrase === '' || phrase === phraseOf(other)) continue;
    own.set(phrase, value);
    const order = phraseOf(label.replace(/^(?:yes|no) ?[,:!.–—-] /i, ''));
    const verb = verbOf(order, other);
    if (verb === undefined) continue;
    for (const object of OBJECTS) {
      // A bare "cancel" may be aimed at the question, not be short for "Cancel subscription".
      if (object !== '' || !value || !isAboutStopping(verb)) own.set(verb + object, value);
      if (value) own.set(`dont ${verb}${object}`, false).set(`do not ${verb}${object}`, false);
    }
  }
  const question = prompt.split(/[.!:\n] /).at(-1) ?? '';
  const verb = verbOf(phraseOf(question.replace(/\?$/, '')).replace(ASKING, ''), cancelText);
  if (verb && confirmText === '' && !isAboutStopping(verb)) {
    for (const object of OBJECTS) {
      // The prompt's first word may be a noun, so alone it says nothing.
      if (object !== '') own.set(verb + object, true);
      own
        .set(`yes ${verb}${object}`, true)
        .set(`dont ${verb}${object}`, false)
        .set(`do not ${verb}${object}`, false);
    }
  }
  return own;
}

/** The first word of an order such as "Delete branches", if it can stand for the whole. */
function verbOf(order: string, otherSide: string): string | undefined {
  const [verb = '', ...rest] = order.split(' ');
  // "Turn off" and "Roll back" are not "turn" and "roll".
  const isWhole = !rest.some((word) => /^(?:off|back|out|down|up|away)$/.test(word)) && !hasDoubt(order);
  const isShared = wordsOf(otherSide).includes(verb) && !hasNegation(otherSide.replace(/^no\W/i, ''));
  const isOwn =
    /^\p{L}{3,}$/u.test(verb) &&
    !NOT_AN_ORDER.has(verb) &&
    (rest.length === 0 || yesOrNo(verb, 'en') === null);
  return isOwn && isWhole && !isShared ? verb : undefined;
}
