import type { ViewResponseAction } from '@slack/bolt';
import {
  type Card,
  type Copy,
  type Field,
  type FormValue,
  fieldsOf,
  message,
  own,
  type Problem,
  type Translator,
  translator,
  wordsOfProblem,
} from '../../../src/channel/index.js';
import type { Slack } from '../client.js';
import { deliveryErrorOf } from '../errors.js';
import { incomingFile } from '../files.js';
import { postNotice } from '../post.js';
import { isNumeric } from '../render/inputs.js';
import { renderNotice } from '../render/message.js';
import {
  blockIdOf,
  filledIn,
  NOTE_BLOCK,
  renderModal,
  renderWindow,
  shownFor,
  type Ticket,
  ticketSchema,
} from '../render/modal.js';
import { cut } from '../render/text.js';
import { refreshHome } from './home.js';
import { inputIn, type View, valueIn } from './payloads.js';

const MAX_ERROR = 500;

/** A modal's inputs, read against its question. */
interface Filling {
  fields: Field[];
  /** Of the fields that the modal shows. */
  entered: FormValue;
  /** Of all fields, whether shown or not. */
  values: FormValue;
  /** What was entered calls for other fields than those shown. */
  isOutdated: boolean;
}

function ticketOf(view: View): Ticket {
  return ticketSchema.parse(JSON.parse(view.private_metadata ?? ''));
}

function fillingOf(copy: Copy, { shown }: Ticket, view: View): Filling {
  const { request } = copy.question;
  const fields = fieldsOf(request).filter((_, index) => shown.includes(index));
  const entered = Object.fromEntries(
    fields.flatMap((field) => {
      const input = inputIn(view.state, blockIdOf(field));
      if (field.type === 'file') return [[field.id, own(copy.draft.values, field.id) ?? null]];
      return input ? [[field.id, valueIn(field, input)]] : [];
    }),
  );
  const values = filledIn(copy, entered);
  return { fields, entered, values, isOutdated: shownFor(request, values).join() !== shown.join() };
}

async function saveDraft(
  { host }: Slack,
  from: string,
  copy: Copy,
  { entered, values }: Filling,
): Promise<void> {
  // Looking at a form's defaults is not progress.
  if (JSON.stringify(values) === JSON.stringify(filledIn(copy))) return;
  // An empty input is not a skip until the form is submitted.
  const kept = Object.entries({ ...copy.draft.values, ...entered }).filter(
    ([id, value]) => (value !== null && String(value) !== '') || own(copy.draft.values, id) === null,
  );
  await host.emit({ from, place: from, copyId: copy.id, kind: 'draft', values: Object.fromEntries(kept) });
}

/** A form's input changed, or its modal was closed. */
export async function onFormChange(slack: Slack, user: string, view: View, isOpen: boolean): Promise<void> {
  const ticket = ticketOf(view);
  try {
    const copy = await slack.host.inbox.get(ticket.copyId, user);
    if (copy?.question.request.type !== 'form' || copy.closure) return;
    const filling = fillingOf(copy, ticket, view);
    if (isOpen && filling.isOutdated) {
      const redrawn = renderModal(copy, filling.values, ticket.isFromHome);
      slack.later(() => slack.api.views.update({ view_id: view.id, view: redrawn }));
    }
    await saveDraft(slack, user, copy, filling);
  } catch (error) {
    slack.warn('a draft could not be saved', error);
    if (isOpen) return;
    const card = slack.host.notStored();
    await postNotice(slack, user, user, { ...card, text: translator(card)('slack.draftLost') });
  }
}

/** What to acknowledge a submission with. An empty acknowledgement closes the modal, so it follows only a stored answer. */
export async function onSubmit(
  slack: Slack,
  user: string,
  view: View,
  isLate: () => boolean,
): Promise<ViewResponseAction | undefined> {
  try {
    return await submit(slack, user, view, isLate);
  } catch (error) {
    slack.warn('a submission could not be handled', error);
    const card = slack.host.notStored();
    const { code = '', retryable = true } = deliveryErrorOf(error) ?? {};
    return failedSubmission(retryable ? card.text : translator(card)('slack.refused', { code }));
  }
}

/** The modal stays open with all that was entered. The note is the input beside the submit button. */
export function failedSubmission(why: string): ViewResponseAction {
  return { response_action: 'errors', errors: { [NOTE_BLOCK]: why } };
}

async function submit(
  slack: Slack,
  user: string,
  view: View,
  isLate: () => boolean,
): Promise<ViewResponseAction | undefined> {
  const ticket = ticketOf(view);
  let told: Card | undefined;
  const respond = async (card: Card): Promise<void> => {
    if (isLate()) throw new Error('The modal has been answered already.');
    told = card;
  };
  const showTold = (): ViewResponseAction =>
    told
      ? { response_action: 'update', view: renderWindow(renderNotice(told).blocks, translator(told)) }
      : failedSubmission(slack.host.notStored().text);
  const origin = { from: user, place: ticket.asksBackAt ?? user, copyId: ticket.copyId, respond };
  // A modal may have stood open for long, so membership is not taken from a kept page.
  const fresh = { ...origin, isFresh: true };
  const copy = await slack.host.open(fresh);
  if (!copy) return showTold();
  const note = inputIn(view.state, NOTE_BLOCK)?.value ?? undefined;
  if (ticket.asksBackAt) {
    const result = await slack.host.emit({ ...origin, kind: 'message', text: note ?? '' });
    // Words that were not passed on stay in the modal.
    const why = result?.kind !== 'ambiguous' && result && 'message' in result && result.message;
    return why ? failedSubmission(cut(why, MAX_ERROR)) : showTold();
  }
  const t = translator(copy);
  const filling = fillingOf(copy, ticket, view);
  if (filling.isOutdated && !copy.closure) {
    // A field that the person has not seen must be neither skipped nor defaulted for them.
    await saveDraft(slack, user, copy, filling);
    const why = t('form.fieldsChanged');
    return { response_action: 'update', view: renderModal(copy, filling.values, ticket.isFromHome, why) };
  }

  const { request } = copy.question;
  const whole = Object.fromEntries(filling.fields.map(({ id }) => [id, own(filling.entered, id) ?? null]));
  const value = request.type === 'form' ? whole : own(whole, request.id);
  const chosen = filling.fields.flatMap((field) =>
    (inputIn(view.state, blockIdOf(field))?.files ?? []).map(
      (file) => [field.id, incomingFile(slack, file)] as const,
    ),
  );
  const result = await slack.host.emit({
    ...origin,
    kind: 'value',
    value,
    comment: note,
    files: Object.fromEntries(chosen),
  });
  if (ticket.isFromHome) refreshHome(slack, user);
  if (result?.kind === 'accepted' || result?.kind === 'vote-counted') return undefined;
  if (result && 'problems' in result)
    return { response_action: 'errors', errors: errorsOf(result.problems, filling, t) };
  return result?.kind === 'forbidden' && !told ? failedSubmission(result.message) : showTold();
}

/** Slack shows an error only under an input, so one that names no field goes under the first. */
function errorsOf(problems: Problem[], { fields, entered }: Filling, t: Translator): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const problem of problems) {
    const field = fields.find((each) => each.id === problem.field) ?? fields[0];
    const isUnreadNumber = field && isNumeric(field) && typeof own(entered, field.id) === 'string';
    const words = isUnreadNumber ? message('slack.plainNumber') : wordsOfProblem(problem);
    errors[field ? blockIdOf(field) : NOTE_BLOCK] ??= cut(t.write(words), MAX_ERROR);
  }
  return errors;
}
