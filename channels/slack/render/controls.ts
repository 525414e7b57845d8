import type { Button, KnownBlock } from '@slack/types';
import {
  asksSecret,
  type Copy,
  defaultOf,
  type Field,
  fieldsOf,
  isCancelable,
  isRequired,
  menuOf,
} from '../../../src/channel/index.js';
import { controlOf, isChoice, labelsFit } from './inputs.js';
import { button, LIMITS, label } from './text.js';

/** The block of a message's own input. */
export const ANSWER_BLOCK = 'answer';
const MAX_BUTTONS = 5;
/** Slack's clients cut a button's label at about this length. */
const READABLE_BUTTON = 30;
const MAX_INLINE_JSON = 3000;

/** Slack's inputs are not for secrets, and hold only so much text. */
export function needsPage({ question: { request }, draft }: Copy): boolean {
  const fields = fieldsOf(request);
  const prefilled = [...fields.map(({ defaultValue }) => defaultValue), ...Object.values(draft.values)];
  return (
    asksSecret(request) ||
    prefilled.some((value) => typeof value === 'string' && value.length > LIMITS.typed) ||
    fields.some(({ validation }) => (validation?.minLength ?? 0) > LIMITS.typed)
  );
}

/** Whoever holds the link can answer, so in a channel it is handed only to members who ask for it. */
export function pageButton(copy: Copy, isPrivate = !copy.shared): Button {
  const how = isPrivate ? { action_id: 'follow', url: copy.pageUrl } : {};
  return button('page', 'Answer on the page', copy.id, { style: 'primary', ...how });
}

export function dismissButtons({ id, shared, question: { request } }: Copy): Button[] {
  if (!isCancelable(request)) return [];
  const whom = shared ? 'for everyone in this channel' : 'for you';
  const confirm = {
    title: label('Dismiss this question?', 100),
    text: label(`It closes ${whom}, and no answer is recorded.`, 300),
    confirm: label('Dismiss', 30),
    deny: label('Keep it', 30),
  };
  return [
    button('dismiss', (request.type !== 'confirm' && request.cancelText) || 'Dismiss', id, { confirm }),
  ];
}

/** The controls of an open question. Only a button records anything, so a slip in a list does no harm. */
export function controlsOf(copy: Copy): { input?: KnownBlock; buttons: Button[] } {
  const {
    id,
    question: { request },
  } = copy;
  const dismiss = dismissButtons(copy);
  if (needsPage(copy)) return { buttons: [pageButton(copy), ...dismiss] };
  const open = (text: string): Button => button('open', text, id, { style: 'primary' });
  if (request.type === 'form') return { buttons: [open('Fill in the form'), ...dismiss] };

  const rest = [...(isRequired(request) ? [] : [button('skip', 'Skip', id)]), ...dismiss];
  const withNote = button('open', 'Answer with a note', id);
  const picks = picksOf(request, id);
  if (picks.length > 0)
    return {
      buttons: [...picks, isChoice(request) ? withNote : button('open', 'Another answer', id), ...rest],
    };
  const input = inlineInputOf(request);
  if (!input) return { buttons: [open('Answer'), ...rest] };
  const submit = button('submit', (request.type !== 'confirm' && request.confirmText) || 'Submit', id, {
    style: 'primary',
  });
  return { input, buttons: [submit, withNote, ...rest] };
}

function picksOf(field: Field, copyId: string): Button[] {
  const menu = menuOf(field);
  const isReadable = labelsFit(menu, field.type === 'confirm' ? LIMITS.button : READABLE_BUTTON);
  if (field.type === 'multiselect' || menu.length > MAX_BUTTONS || !isReadable) return [];
  const offered = defaultOf(field);
  return menu.map((item, index) =>
    button(`pick:${index}`, item.label, copyId, item.value === offered ? { style: 'primary' } : {}),
  );
}

function inlineInputOf(field: Field): KnownBlock | null {
  if (!isChoice(field) && field.type !== 'date') return null;
  const element = controlOf(field, defaultOf(field));
  if (JSON.stringify(element).length > MAX_INLINE_JSON) return null;
  return { type: 'input', block_id: ANSWER_BLOCK, label: label('Your answer', LIMITS.label), element };
}
