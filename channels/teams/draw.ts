import type { Action, CardElement, IAdaptiveCard, IExecuteAction } from '@microsoft/teams.cards';
import {
  byteLength,
  type Card,
  type Copy,
  fieldsOf,
  lines,
  oneLine,
  readEntries,
  shorten,
  startingEntries,
  translator,
  wordsOfProblem,
} from '../../src/channel/index.js';
import { listed } from './digest.js';
import { type Filling, inputOf, listing } from './inputs.js';
import { label, paragraphs } from './text.js';

export const CARD_TYPE = 'application/vnd.microsoft.card.adaptive';
/** The verbs that are no action of the presenter's, and the inputs that are no field. */
export const VERBS = {
  answer: 'card:answer',
  message: 'card:message',
  approve: 'card:approve',
  refuse: 'card:refuse',
};
export const INPUTS = { note: 'note', message: 'message' };

/** Teams advises 80 KB for a whole message, and counts it in UTF-16. */
const MOST_BYTES = 78_000;
/** Teams shows no more than this of one set. */
const MOST_ACTIONS = 6;
/** How long each text may be, until the card fits. */
const ROOMS = [MOST_BYTES / 2, 12_000, 4000, 1000];
const LAST_ROOM = 200;
const LONGEST_LABEL = 80;
const SMALL = { isSubtle: true, size: 'Small' } as const;
const STYLES = { primary: 'positive', danger: 'destructive' } as const;

/** A card that Teams takes. Long texts give way first, and then all that is asked, which the page then has. */
export function draw(card: Card, copy: Copy | null, filling?: Filling): IAdaptiveCard {
  for (const room of ROOMS) {
    const drawn = wrap(bodyOf(card.list ? card : within(card, room), copy, filling));
    if (isSmallEnough(drawn)) return drawn;
  }
  const bare = {
    description: '',
    context: '',
    quote: '',
    answer: '',
    choices: [],
    rows: [],
    hints: [],
    others: [],
  };
  const text = shorten(oneLine(card.text), LAST_ROOM);
  return wrap(bodyOf(withPage(within({ ...card, ...bare, text, actions: [] }, LAST_ROOM)), null));
}

export function fits(card: Card): boolean {
  return isSmallEnough(wrap(bodyOf(card, null)));
}

function isSmallEnough(drawn: IAdaptiveCard): boolean {
  const json = JSON.stringify(drawn);
  return Math.max(2 * json.length, byteLength(json)) <= MOST_BYTES;
}

function wrap(body: CardElement[]): IAdaptiveCard {
  return { type: 'AdaptiveCard', version: '1.5', msteams: { width: 'full' }, body };
}

function within(card: Card, room: number): Card {
  const parts = ['title', 'text', 'description', 'context', 'quote', 'answer'] as const;
  const cut = { ...card, others: card.others.map((other) => within(other, Math.ceil(room / 4))) };
  for (const part of parts) cut[part] = shorten(card[part], room);
  return parts.some((part) => cut[part] !== card[part]) ? withPage(cut) : cut;
}

/** Says that there is more. A room's card has no link, so there a button sends each member their own. */
function withPage(card: Card): Card {
  const t = translator(card);
  const more = t('link.inPrivate');
  const needsButton = card.copyId && !card.link && !card.actions.some(({ id }) => id === 'page');
  return {
    ...card,
    facts: [more, ...card.facts.filter((fact) => fact !== more)],
    actions: needsButton ? [...card.actions, { id: 'page', label: t('action.page') }] : card.actions,
  };
}

function bodyOf(card: Card, copy: Copy | null, filling?: Filling): CardElement[] {
  const t = translator(card);
  const isMain = card.kind === 'question' || card.kind === 'closure' || card.list === 'digest';
  // No input takes a file, so there the button stays, and leads to the page.
  const hasInputs =
    copy &&
    card.actions.some(({ id }) => id === 'open') &&
    fieldsOf(copy.question.request).every(({ type }) => type !== 'file');
  const hasPicks = card.actions.some(({ id }) => id.startsWith('pick:'));
  const isListed = (hasPicks || !hasInputs) && card.choices.some(({ isOnButton }) => !isOnButton);
  // Where every answer has a button, only the note needs an input.
  const isOnButtons = hasInputs && hasPicks && ['confirm', 'select'].includes(copy.question.request.type);
  const inputs = isOnButtons ? [noteOf(card, '')] : hasInputs ? inputsOf(card, copy, filling) : [];
  const actions = card.actions
    .filter(({ id }) => !(id === 'open' && hasInputs) && !(id === 'page' && card.link))
    .map((action) => buttonOf(card, action));
  if (card.link && (card.link.lead || isMain || card.facts.includes(t('link.inPrivate'))))
    actions.push({ type: 'Action.OpenUrl', title: card.link.label, url: card.link.url });
  const ticked = [
    execute(card, t('digest.approveTicked'), VERBS.approve),
    execute(card, t('digest.refuseTicked'), VERBS.refuse),
  ];
  const advice = [...card.hints, ...card.facts, card.instruction, (card.list && card.link?.lead) || ''];
  return [
    ...paragraphs(oneLine(card.heading), SMALL),
    ...paragraphs(oneLine(card.title), isMain ? { weight: 'Bolder', size: 'Medium' } : { isSubtle: true }),
    ...apart(card.description),
    ...apart(card.context, /^(?:```|~~~)/m.test(card.context)),
    ...card.attachments.flatMap(({ label: file, url }) =>
      paragraphs(oneLine(t('file.attached', { file })), {
        color: 'Accent',
        selectAction: { type: 'Action.OpenUrl', url },
      }),
    ),
    ...paragraphs(card.text),
    ...apart(card.quote),
    ...paragraphs(card.answer, { weight: 'Bolder' }),
    ...(isListed ? listing(card.choices) : []),
    ...card.others.map(
      (other): CardElement =>
        card.list ? listed(other) : { type: 'Container', separator: true, items: bodyOf(other, null) },
    ),
    ...sets(card.others.some(({ canTick }) => canTick) ? ticked : []),
    ...paragraphs(lines(...advice.map(oneLine)), SMALL),
    ...inputs,
    ...sets(actions),
  ];
}

function buttonOf(card: Card, { id, label: title, style }: Card['actions'][number]): Action {
  const t = translator(card);
  if (id !== 'ask')
    return { ...execute(card, id === 'open' ? t('action.page') : title, id), style: style && STYLES[style] };
  const body: CardElement[] = [
    { type: 'Input.Text', id: INPUTS.message, label: t('page.message'), isMultiline: true },
    ...sets([execute(card, t('page.sendMessage'), VERBS.message)]),
  ];
  return { type: 'Action.ShowCard', title, card: { type: 'AdaptiveCard', body } };
}

/** It is never folded away, since a button sends only the inputs of its own card. */
function noteOf(card: Card, value: string): CardElement {
  const t = translator(card);
  return { type: 'Input.Text', id: INPUTS.note, label: `${t('page.comment')} ${t('page.optional')}`, value };
}

/** The inputs and their button, which carries the positions of the fields that it was shown with. */
function inputsOf(
  card: Card,
  { question: { request }, draft, locale }: Copy,
  given?: Filling,
): CardElement[] {
  const t = translator(card);
  const filling = given ?? {
    entries: startingEntries(request, draft.values, locale),
    note: '',
    problems: [],
  };
  const { fields } = readEntries(request, filling.entries, locale);
  const general = filling.problems.filter(({ field }) => !fields.some(({ id }) => id === field));
  const title = (request.type !== 'confirm' && request.confirmText) || t('page.send');
  const shown = fields.map((field) => fieldsOf(request).indexOf(field)).join();
  return [
    ...fields.flatMap((field) => inputOf(field, field === request, filling, t)),
    noteOf(card, filling.note),
    ...paragraphs(oneLine(t.write(general.map(wordsOfProblem))), { color: 'Attention' }),
    ...sets([{ ...execute(card, title, VERBS.answer, { shown }), style: 'positive' }]),
  ];
}

/** An agent's own lines stand in a box, so that they cannot pass for askwire's. */
function apart(text: string, isCode = false): CardElement[] {
  const items = paragraphs(text, isCode ? { fontType: 'Monospace', size: 'Small' } : {});
  return items.length > 0 ? [{ type: 'Container', style: 'emphasis', items }] : [];
}

function execute({ copyId }: Card, title: string, verb: string, more: object = {}): IExecuteAction {
  return {
    type: 'Action.Execute',
    title: label(shorten(title, LONGEST_LABEL)),
    verb,
    data: { copyId, ...more },
  };
}

function sets(actions: Action[]): CardElement[] {
  return Array.from({ length: Math.ceil(actions.length / MOST_ACTIONS) }, (_, index) => ({
    type: 'ActionSet',
    actions: actions.slice(index * MOST_ACTIONS, (index + 1) * MOST_ACTIONS),
  }));
}
