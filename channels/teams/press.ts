import {
  type Act,
  type Card,
  type Copy,
  fieldsOf,
  message,
  type Origin,
  type Problem,
  presentCopy,
  problemInWords,
  readEntries,
  shorten,
  startingEntries,
  type TransportHost,
  translator,
  wordsOfProblem,
} from '../../src/channel/index.js';
import type { Press } from './activity.js';
import type { Bot } from './bot.js';
import { tickedIn } from './digest.js';
import { CARD_TYPE, draw, INPUTS, VERBS } from './draw.js';
import { CAN, entriesIn } from './inputs.js';
import { post, unlinked } from './outbound.js';
import { label } from './text.js';

const LONGEST_REMARK = 1000;

/** A card in place of the one that was pressed, or a remark under it that only the presser sees. */
export interface PressResponse {
  statusCode: 200;
  type: string;
  value: unknown;
}

export function remark(text: string): PressResponse {
  const value = label(shorten(text, LONGEST_REMARK));
  return { statusCode: 200, type: 'application/vnd.microsoft.activity.message', value };
}

export async function takePress(
  bot: Bot,
  host: TransportHost,
  who: Origin,
  press: Press,
): Promise<PressResponse> {
  const { verb, data } = press;
  let told = '';
  const respond = async (card: Card): Promise<void> => {
    told = card.text;
    if (card.list || card.link?.lead || card.actions.length > 0 || card.others.length > 0)
      await post(bot, { address: who.from, place: who.place, copy: null }, card);
  };
  const origin = { ...who, copyId: data.copyId, respond };
  if (verb === VERBS.answer) {
    const copy = await host.open(origin);
    return (copy && (await takeAnswer(host, origin, copy, press))) ?? remark(told);
  }
  const result = await host.emit({ ...origin, ...actOf(press) });
  return remark(told || (result && 'message' in result && result.message) || '');
}

function actOf({ verb, data }: Press): Act {
  if (verb === VERBS.message) return { kind: 'message', text: String(data[INPUTS.message] ?? '') };
  if (verb !== VERBS.approve && verb !== VERBS.refuse)
    return { kind: 'press', action: verb, comment: noteIn(data) };
  return { kind: 'ticks', copyIds: tickedIn(data), value: verb === VERBS.approve };
}

function noteIn(data: Press['data']): string | undefined {
  return String(data[INPUTS.note] ?? '').trim() || undefined;
}

/** Null where the person has been told what came of it. */
async function takeAnswer(
  host: TransportHost,
  origin: Origin,
  copy: Copy,
  { data }: Press,
): Promise<PressResponse | null> {
  const { request } = copy.question;
  const t = translator(copy);
  const positions = data.shown.split(',');
  const shown = fieldsOf(request).filter((_, index) => positions.includes(String(index)));
  const entries = { ...startingEntries(request, copy.draft.values, copy.locale), ...entriesIn(shown, data) };
  const note = noteIn(data);
  const { fields, checked } = readEntries(request, entries, copy.locale);
  const withErrors = (problems: Problem[]): PressResponse => {
    const card = presentCopy(copy, CAN);
    // A person's own card may have been forwarded to a room.
    const value = draw(origin.room ? unlinked(card) : card, copy, { entries, note: note ?? '', problems });
    return { statusCode: 200, type: CARD_TYPE, value };
  };
  // A new card would replace everyone's, along with what they are typing.
  const refuse = (problems: Problem[]): PressResponse => {
    if (!origin.room) return withErrors(problems);
    const promptOf = (id: string): string =>
      fields.find((field) => field !== request && field.id === id)?.prompt ?? '';
    return remark(t.write(problems.flatMap((each) => [promptOf(each.field), wordsOfProblem(each)])));
  };

  if (!copy.closure) {
    // A field that the person has not seen must be neither skipped nor defaulted for them.
    if (fields.length !== shown.length || fields.some((field) => !shown.includes(field)))
      return withErrors([problemInWords('', 'fields', message('form.fieldsChanged'))]);
    if (!checked.ok) return refuse(checked.problems);
  }
  const result = await host.emit(
    checked.ok
      ? { ...origin, kind: 'value', value: checked.value, comment: note }
      : { ...origin, kind: 'press', action: 'open' },
  );
  if (result?.kind === 'invalid' && !copy.closure) return refuse(result.problems);
  return result?.kind === 'accepted' ? remark(result.message) : null;
}
