import type { InputBlock, KnownBlock, ModalView } from '@slack/types';
import { z } from 'zod';
import {
  askedFields,
  type Card,
  type Copy,
  defaultOf,
  describeValue,
  type Field,
  type FormValue,
  fieldsOf,
  type InputRequest,
  isChoice,
  isRequired,
  lines,
  own,
  presentCopy,
  presentField,
  type Translator,
  translator,
} from '../../../src/channel/index.js';
import { controlOf, listingOf, mayBeEmpty } from './inputs.js';
import { toMrkdwn } from './markdown.js';
import { attachmentsOf, byline, present, promptOf } from './message.js';
import { CAN, fits, LIMITS, label, mrkdwn, PART, plain, section, sections, smallPrint } from './text.js';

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
  /** Set where the modal holds a message for the agent, and no answer. */
  asksBackAt: z.string().optional(),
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
  const t = translator(copy);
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
    title: label(t(isForm ? 'slack.formTitle' : 'slack.answerTitle'), LIMITS.title),
    submit: label(submit && fits(submit, LIMITS.title) ? submit : t('slack.submit'), LIMITS.title),
    close: label(t(isForm ? 'slack.finishLater' : 'slack.close'), LIMITS.title),
    notify_on_close: isForm,
    blocks: present(
      notice && section(mrkdwn(`*${notice}*`)),
      ...introOf(presentCopy(copy, CAN), copy),
      contextStart && section(mrkdwn(contextStart)),
      moreContext.length > 0 &&
        smallPrint(plain(t('slack.moreContext', { button: t('slack.showAll') }), PART)),
      ...fields.flatMap((field) => inputOf(request, field, values, t)),
      {
        type: 'input',
        block_id: NOTE_BLOCK,
        optional: true,
        label: label(t('slack.note'), LIMITS.label),
        element: controlOf({ id: NOTE_BLOCK, type: 'textarea', prompt: '' }, undefined, t),
      },
    ),
  };
}

function introOf(card: Card, copy: Copy): KnownBlock[] {
  const { title, description } = card;
  const prompt = fits(title, LIMITS.section) ? [section(promptOf(title, LIMITS.section))] : sections(title);
  return [byline(card, copy), ...prompt, ...sections(description), ...attachmentsOf(card)];
}

function inputOf(request: InputRequest, field: Field, values: FormValue, t: Translator): KnownBlock[] {
  const isForm = request.type === 'form';
  const title = isForm ? field.prompt : t('slack.yourAnswer');
  const parts = presentField(field, CAN, t);
  // A file input cannot be filled in, so the draft's file is named, and stands unless another is chosen.
  const kept = field.type === 'file' && own(values, field.id);
  const hint = lines(
    isForm && lines(field.description, field.helpText),
    ...parts.hints,
    !!kept && t('file.attached', { file: describeValue(field, kept, t) }),
  );
  const isDecisive = fieldsOf(request).some(({ when }) => when?.field === field.id);
  const input: InputBlock = {
    type: 'input',
    block_id: blockIdOf(field),
    label: plain(title, LIMITS.label),
    optional: mayBeEmpty(field) || Boolean(kept),
    element: controlOf(field, own(values, field.id), t, isDecisive),
    ...(hint && fits(hint, LIMITS.label) && { hint: plain(hint, LIMITS.label) }),
    // Each reported change saves the draft, and may bring or remove other fields.
    ...(isForm &&
      field.type !== 'file' &&
      (isDecisive || isChoice(field) || field.type === 'date') && { dispatch_action: true }),
  };
  const overflow = [title, hint].filter((text) => !fits(text, LIMITS.label));
  return [input, ...sections(lines(...overflow, listingOf(parts, field)))];
}

/** All that a message had to cut. */
export function renderDetails(copy: Copy): ModalView {
  const t = translator(copy);
  const card = presentCopy(copy, CAN);
  // A closed question's card no longer says what there was to choose from.
  const asked = presentCopy({ ...copy, closure: null }, CAN);
  const all = [
    ...introOf({ ...card, description: asked.description }, copy),
    ...sections(lines(listingOf(asked), ...asked.hints)),
    ...sections(lines(card.text, card.answer)),
    ...toMrkdwn(card.context, LIMITS.section).map((piece) => section(mrkdwn(piece))),
  ];
  let bytes = 0;
  const blocks = all.slice(0, MAX_BLOCKS - 1).filter((block) => {
    bytes += Buffer.byteLength(JSON.stringify(block));
    return bytes <= MAX_BYTES;
  });
  if (blocks.length < all.length) blocks.push(section(mrkdwn(`${t('slack.full')} <${copy.pageUrl}>`)));
  return renderWindow(blocks, t);
}

/** A modal that is only to be read. */
export function renderWindow(blocks: KnownBlock[], t: Translator): ModalView {
  return {
    type: 'modal',
    title: label(t('slack.questionTitle'), LIMITS.title),
    close: label(t('slack.close'), LIMITS.title),
    blocks,
  };
}
