import type { InputBlock, KnownBlock, ModalView } from '@slack/types';
import { z } from 'zod';
import {
  askedFields,
  type Copy,
  defaultOf,
  type Field,
  type FormValue,
  fieldsOf,
  type InputRequest,
  isRequired,
  own,
} from '../../../src/channel/index.js';
import { controlOf, isChoice, mayBeEmpty } from './inputs.js';
import { toMrkdwn } from './markdown.js';
import { fits, LIMITS, label, lines, mrkdwn, plain, section, sections, smallPrint } from './text.js';
import { answerOf, byline, factsOf, hintsOf, listingOf, PART, promptOf } from './wording.js';

export const ANSWER_MODAL = 'answer';
export const NOTE_BLOCK = 'note';
const MAX_BLOCKS = 100;
/** Under Slack's 250 kB for a view. */
const MAX_BYTES = 230_000;

/** What a modal carries to its submission. `shown` holds the positions of the fields that it has inputs for. */
export const ticketSchema = z.object({
  copyId: z.string(),
  shown: z.array(z.int()),
  isFromHome: z.boolean(),
});
export type Ticket = z.infer<typeof ticketSchema>;

export function blockIdOf(field: Field): string {
  return `field:${field.id}`;
}

/** What each field holds: what was entered, else the person's draft, else its default. Null is empty. */
export function filledIn({ question: { request }, draft }: Copy, entered: FormValue = {}): FormValue {
  const given = { ...draft.values, ...entered };
  return Object.fromEntries(
    fieldsOf(request).map((field) => {
      const value = own(given, field.id);
      return [field.id, value === undefined ? (defaultOf(field) ?? null) : value];
    }),
  );
}

/** The positions of the fields to show, given what each holds. */
export function shownFor(request: InputRequest, values: FormValue): number[] {
  if (request.type !== 'form') return [0];
  // An empty optional field counts as skipped. An empty required one is just not answered yet.
  const decided = request.fields.filter((field) => own(values, field.id) !== null || !isRequired(field));
  const entered = Object.fromEntries(decided.map(({ id }) => [id, own(values, id) ?? null]));
  return askedFields(request, entered).map((field) => request.fields.indexOf(field));
}

export function renderModal(copy: Copy, values: FormValue, isFromHome: boolean, notice?: string): ModalView {
  const { request, context } = copy.question;
  const isForm = request.type === 'form';
  const shown = shownFor(request, values);
  const fields = fieldsOf(request).filter((_, index) => shown.includes(index));
  const [contextStart, ...moreContext] = toMrkdwn(context ?? '', LIMITS.section);
  const ticket: Ticket = { copyId: copy.id, shown, isFromHome };
  const submit = request.type !== 'confirm' && request.confirmText;
  return {
    type: 'modal',
    callback_id: ANSWER_MODAL,
    private_metadata: JSON.stringify(ticket),
    title: label(isForm ? 'Fill in the form' : 'Answer', LIMITS.title),
    submit: label(submit && fits(submit, LIMITS.title) ? submit : 'Submit', LIMITS.title),
    close: label(isForm ? 'Finish later' : 'Close', LIMITS.title),
    notify_on_close: isForm,
    blocks: [
      ...(notice ? [section(mrkdwn(`*${notice}*`))] : []),
      ...introOf(copy),
      ...(contextStart ? [section(mrkdwn(contextStart))] : []),
      ...(moreContext.length > 0
        ? [smallPrint(plain('The context goes on, under “Show everything”.', PART))]
        : []),
      ...(isForm ? sections(request.helpText ?? '') : []),
      ...fields.flatMap((field) => inputOf(request, field, values)),
      {
        type: 'input',
        block_id: NOTE_BLOCK,
        optional: true,
        label: label('Note for the agent', LIMITS.label),
        element: controlOf({ id: NOTE_BLOCK, type: 'textarea', prompt: '' }, undefined),
      },
    ],
  };
}

function introOf(copy: Copy): KnownBlock[] {
  const { request } = copy.question;
  const prompt = fits(request.prompt, LIMITS.section)
    ? [section(promptOf(request, LIMITS.section))]
    : sections(request.prompt);
  return [byline(copy), ...prompt, ...sections(request.description ?? '')];
}

function inputOf(request: InputRequest, field: Field, values: FormValue): KnownBlock[] {
  const isForm = request.type === 'form';
  const title = isForm ? field.prompt : 'Your answer';
  const hint = lines(isForm && field.description, hintsOf(field));
  const isDecisive = fieldsOf(request).some(({ when }) => when?.field === field.id);
  const input: InputBlock = {
    type: 'input',
    block_id: blockIdOf(field),
    label: plain(title, LIMITS.label),
    optional: mayBeEmpty(field),
    element: controlOf(field, own(values, field.id), isDecisive),
    ...(hint && fits(hint, LIMITS.label) && { hint: plain(hint, LIMITS.label) }),
    // Each reported change saves the draft, and may bring or remove other fields.
    ...(isForm && (isDecisive || isChoice(field) || field.type === 'date') && { dispatch_action: true }),
  };
  const overflow = [title, hint].filter((text) => !fits(text, LIMITS.label));
  return [input, ...sections(lines(...overflow, listingOf(field)))];
}

/** All that a message had to cut. */
export function renderDetails(copy: Copy): ModalView {
  const { request, context } = copy.question;
  const { listing, hints } = factsOf(request, true);
  const all = [
    ...introOf(copy),
    ...sections(lines(listing, hints)),
    ...sections(answerOf(copy) && `Answer:\n${answerOf(copy)}`),
    ...toMrkdwn(context ?? '', LIMITS.section).map((piece) => section(mrkdwn(piece))),
  ];
  let bytes = 0;
  const blocks = all.slice(0, MAX_BLOCKS - 1).filter((block) => {
    bytes += Buffer.byteLength(JSON.stringify(block));
    return bytes <= MAX_BYTES;
  });
  if (blocks.length < all.length)
    blocks.push(
      section(mrkdwn(`*Slack can show no more.* The rest is on <${copy.pageUrl}|the answer page>.`)),
    );
  return renderNotice(blocks);
}

export function renderNotice(blocks: KnownBlock[]): ModalView {
  return {
    type: 'modal',
    title: label('Question', LIMITS.title),
    close: label('Close', LIMITS.title),
    blocks,
  };
}
