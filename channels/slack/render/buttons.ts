import type { Button, KnownBlock } from '@slack/types';
import {
  asksSecret,
  type Card,
  type Copy,
  defaultOf,
  fieldsOf,
  fileFieldsOf,
  isChoice,
  type Link,
  translator,
} from '../../../src/channel/index.js';
import { controlOf, labelsFit } from './inputs.js';
import { button, LIMITS, label } from './text.js';

/** The block of a message's own input. */
export const ANSWER_BLOCK = 'answer';
const MAX_INLINE_JSON = 3000;

/** Slack's inputs are not for secrets, cannot sign anyone in, and hold only so much text. */
export function needsPage({ question: { request, signIn }, draft }: Copy): boolean {
  const fields = fieldsOf(request);
  const prefilled = [...fields.map(({ defaultValue }) => defaultValue), ...Object.values(draft.values)];
  return (
    signIn ||
    asksSecret(request) ||
    // A modal is not told when a file is chosen.
    fileFieldsOf(request).some(({ id }) => fields.some(({ when }) => when?.field === id)) ||
    prefilled.some((value) => typeof value === 'string' && value.length > LIMITS.typed) ||
    fields.some(({ validation }) => (validation?.minLength ?? 0) > LIMITS.typed)
  );
}

/** A room's card has no link, so there the button hands it to a member who asks. */
export function pageButton(card: Card): Button {
  const how = card.link && { action_id: 'follow', url: card.link.url };
  return button('page', translator(card)('action.page'), card.copyId ?? '', { style: 'primary', ...how });
}

/** Opens the page of a list of questions. */
export function reviewButton({ label, url }: Link): Button {
  return button('follow', label, 'review', { url });
}

export function buttonsOf(card: Card, actions = card.actions): Button[] {
  const t = translator(card);
  const confirm = {
    title: label(t('slack.dismissTitle'), 100),
    text: label(t('slack.dismissText', { where: card.link ? 'direct' : 'room' }), 300),
    confirm: label(t('action.dismiss'), 30),
    deny: label(t('slack.keep'), 30),
  };
  return actions.map(({ id, label, style }) =>
    id === 'page'
      ? pageButton(card)
      : button(id, label, card.copyId ?? '', {
          ...(style && { style }),
          ...(id === 'dismiss' && { confirm }),
        }),
  );
}

/** The controls of a copy's own message. Only a button records anything, so a slip in a list does no harm. */
export function controlsOf(card: Card, copy: Copy): { input?: KnownBlock; buttons: Button[] } {
  const { request } = copy.question;
  const t = translator(card);
  const only = (ids: RegExp): Button[] =>
    buttonsOf(
      card,
      card.actions.filter(({ id }) => ids.test(id)),
    );
  if (copy.closure) return { buttons: buttonsOf(card) };
  if (needsPage(copy)) return { buttons: [pageButton(card), ...only(/^(?:ask|dismiss)$/)] };
  if (request.type === 'form' || (only(/^pick:/).length > 0 && labelsFit(card.choices)))
    return { buttons: buttonsOf(card) };

  const element = (isChoice(request) || request.type === 'date') && controlOf(request, defaultOf(request), t);
  if (!element || JSON.stringify(element).length > MAX_INLINE_JSON) return { buttons: only(/^(?!pick:)/) };
  const submit = (request.type !== 'confirm' && request.confirmText) || t('slack.submit');
  return {
    input: {
      type: 'input',
      block_id: ANSWER_BLOCK,
      label: label(t('slack.yourAnswer'), LIMITS.label),
      element,
    },
    buttons: [
      button('submit', submit, copy.id, { style: 'primary' }),
      button('open', t('action.withNote'), copy.id),
      ...only(/^(?:always|page|skip|ask|dismiss)$/),
    ],
  };
}
