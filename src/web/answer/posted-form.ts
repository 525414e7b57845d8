import { contentOf } from '../../broker/reply/api-reply.js';
import { type LinkHolders, linkViewOf } from '../../broker/reply/by-link.js';
import { message, translator } from '../../messages/index.js';
import { menuOf } from '../../model/menu.js';
import { type Problem, problemInWords } from '../../model/problem.js';
import { type Field, fieldsOf } from '../../model/request.js';
import { type Entries, nameOf, readEntries, startingEntries, startingEntry } from '../../reading/entries.js';
import { changedFields, draftChangeOf, isBlank, missingFrom } from '../../ui/form/draft.js';
import type { FormReply } from '../../ui/form/reply.js';
import {
  type FormState,
  fromServer,
  postedState,
  SIGN_IN_PROBLEM,
  TICK_PROBLEM,
  wasShown,
} from '../../ui/form/state.js';
import { messageProblem, suggestedIn, talkOf, UNSENT_PROBLEM } from '../../ui/form/talk.js';
import { needsSignIn } from '../../ui/link/sign-in-gate.js';
import { isClosed } from '../../ui/link/standing.js';
import type { Showing, Visit } from './pages.js';

/** The page to show again, or `recorded`. */
type Result = { status: number; visit: Visit; showing: Showing } | 'recorded' | 'unknown';

const NOT_YET = { tone: 'danger', text: message('page.notYet') } as const;
const FORBIDDEN = problemInWords('', 'forbidden', message('page.failure', { code: 'forbidden' }));
const MORE = { tone: 'info', text: message('page.more') } as const;

/** Takes a form that was posted without a script. Only a whole, valid form that the person saw is sent on. */
export async function takePostedForm(
  links: LinkHolders,
  visit: Visit,
  posted: URLSearchParams,
): Promise<Result> {
  const { request, draft, locale } = visit.view;
  const drawn = startingEntries(request, draft.values, locale);
  const form = postedState(posted, drawn);
  const isAllowed = form.ticked || !visit.needsTick;
  const isShown = (field: Field): boolean => wasShown(posted, nameOf(field));
  const reading = readEntries(request, form.entries, locale);
  const unseen = reading.fields.filter((field) => !isShown(field)).map(({ id }) => id);
  const comment = form.comment.trim() || undefined;
  const isDismissal = posted.has('dismiss');
  const isSave = posted.has('save');
  const isMessage = posted.has('ask');
  const suggested = suggestedIn(talkOf(visit.view), posted.get('suggested'));
  const isAnswer = !isMessage && !isSave && !posted.has('pick');
  const isHeldBack = isAnswer && form.message.trim() !== '';
  const mayAnswer = isAllowed && isAnswer && !isHeldBack;

  const colleague = posted.get('handOver');
  if (colleague !== null) return handOver(links, visit, form, colleague);
  if (isAllowed && isMessage) return sendMessage(links, visit, form);
  if (mayAnswer && isDismissal) return send(links, visit, form, { dismiss: true, comment });
  if (mayAnswer && posted.has('always'))
    return send(links, visit, form, { value: true, always: true, comment });
  if (mayAnswer && suggested !== undefined) return send(links, visit, form, { value: suggested, comment });
  if (mayAnswer && reading.checked.ok && unseen.length === 0) {
    return send(links, visit, form, { value: reading.checked.value, comment });
  }
  if (isClosed(visit.view)) return { status: 409, visit, showing: { form, late: 'unread' } };
  if (posted.has('pick')) {
    const entries = { ...form.entries, ...picked(fieldsOf(request), posted.get('pick')) };
    return { status: 200, visit, showing: { form: { ...form, entries }, isReturned: true } };
  }
  if (isAllowed && request.type === 'form') {
    // A blank may only mean that the field was filled in elsewhere after this page was drawn.
    const changed = changedFields(reading.fields, form.entries, drawn);
    const given = changed.filter(
      (field) => !isBlank(form.entries[nameOf(field)]) || !isBlank(startingEntry(field, {}, locale)),
    );
    const result = await links.reply(visit.token, {
      kind: 'draft',
      ...draftChangeOf(given, form.entries, locale),
    });
    if (isSave) {
      const saved = 'copy' in result ? result.copy.draft.values : {};
      const isWhole =
        !comment && !form.message && missingFrom(saved, changed, form.entries, locale).length === 0;
      const text = message('page.saved', { state: isWhole ? 'saved' : 'partly' });
      return {
        status: 200,
        visit,
        showing: { form, isReturned: true, notice: { tone: isWhole ? 'success' : 'danger', text } },
      };
    }
  }
  const found =
    reading.checked.ok || !isAnswer || isDismissal || suggested !== undefined ? [] : reading.checked.problems;
  const problems = [
    ...found.filter(({ field }) => !unseen.includes(field)),
    ...(isHeldBack ? [UNSENT_PROBLEM] : []),
    ...(isAllowed ? [] : [TICK_PROBLEM]),
  ];
  return problems.length > 0
    ? refused(visit, form, problems)
    : { status: 200, visit, showing: { form, isReturned: true, notice: MORE } };
}

async function send(links: LinkHolders, visit: Visit, form: FormState, reply: FormReply): Promise<Result> {
  const result = await links.reply(visit.token, contentOf(reply));
  switch (result.kind) {
    case 'unknown':
      return 'unknown';
    case 'closed':
      return {
        status: 409,
        visit: { ...visit, view: linkViewOf(result.copy) },
        showing: { form, late: reply },
      };
    case 'forbidden':
      return refused(visit, form, [needsSignIn(visit.view) ? SIGN_IN_PROBLEM : FORBIDDEN]);
    case 'invalid':
    case 'ambiguous':
      return refused(visit, form, fromServer(visit.view.request, result.problems, translator(visit.view)));
    default:
      return 'recorded';
  }
}

/** The form comes back, since it may be half filled in. A reload posts the same words, which are passed on only once. */
async function sendMessage(links: LinkHolders, visit: Visit, form: FormState): Promise<Result> {
  const result = await links.reply(visit.token, { kind: 'message', text: form.message });
  if (result.kind === 'forbidden') return refused(visit, form, [FORBIDDEN]);
  if (!('copy' in result)) return 'unknown';
  const now = { ...visit, view: linkViewOf(result.copy) };
  if (result.kind === 'closed') return { status: 409, visit: now, showing: { form, late: 'unread' } };
  if (result.kind === 'invalid') return refused(now, form, [messageProblem(result.problems)]);
  return { status: 200, visit: now, showing: { form: { ...form, message: '' }, isReturned: true } };
}

/** It needs no tick, since a colleague's name shows as well that a person is there. */
async function handOver(links: LinkHolders, visit: Visit, form: FormState, to: string): Promise<Result> {
  const result = await links.reply(visit.token, { kind: 'hand-over', to });
  if (result.kind === 'forbidden') return refused(visit, form, [FORBIDDEN]);
  if (result.kind === 'invalid')
    return refused(visit, form, fromServer(visit.view.request, result.problems, translator(visit.view)));
  return result.kind === 'unknown' ? 'unknown' : 'recorded';
}

function refused(visit: Visit, form: FormState, problems: Problem[]): Result {
  return { status: 422, visit, showing: { form: { ...form, problems }, isReturned: true, notice: NOT_YET } };
}

/** A suggestion's button is named by its field's id and its menu key. */
function picked(fields: Field[], pick: string | null): Entries {
  const [id, key] = pick?.split('.') ?? [];
  const field = fields.find((each) => each.id === id);
  return field ? chosen(field, key) : {};
}

/** The entry for a menu key, or nothing if there is no such item. */
export function chosen(field: Field, key: string | undefined): Entries {
  const item = menuOf(field).find((each) => each.key === key?.toUpperCase());
  return item ? { [nameOf(field)]: [field.suggestions ? item.label : item.key] } : {};
}
