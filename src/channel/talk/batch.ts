import { z } from 'zod';
import { type Translator, translator } from '../../messages/index.js';
import { describeClosure } from '../../model/closure.js';
import type { Copy } from '../../model/copy.js';
import type { BatchPlan, Notice } from '../../model/notice.js';
import type { Card } from '../../present/card.js';
import { describeOutcomes, isCutConfirm, presentSeveral } from '../../present/digest.js';
import type { ReplyResult } from '../inbox.js';
import { digestOf, keepCloser } from './closer.js';
import { resetGuard } from './loop-guard.js';
import { formsOf, listedCopies, type Talk } from './talk.js';
import { inTurn } from './turns.js';

// Each question of a batch is answered in a write of its own. The batch is first stored in its receipt's task,
// so if this server stops halfway, whoever sends the receipt answers the rest.

/** A receipt's words quote answers, which an erasure cannot reach here. A later try says how each question stands. */
const KEPT_MS = 10 * 60_000;

const doneSchema = z.object({ text: z.string(), left: z.array(z.string()) });
/** The receipt's words, and the copies that still wait for the person. */
type Done = z.infer<typeof doneSchema>;

/** Answers the questions of a notice's batch. Each has a mark, so no call answers it twice. */
export function runBatch(talk: Talk, notice: Notice, batch: BatchPlan): Promise<Done> {
  const { state } = talk.host;
  const key = keyOf(notice);
  return inTurn(state, key, async () => {
    const earlier = await state.get(key);
    if (earlier) return doneSchema.parse(JSON.parse(earlier));
    const done = await answerEach(talk, notice, batch);
    await state.set(key, JSON.stringify(done), { ttlMs: KEPT_MS });
    return done;
  });
}

/** Its receipt has gone, or never will. */
export function forgetBatch({ host }: Talk, notice: Notice): Promise<void> {
  return host.state.delete(keyOf(notice));
}

function keyOf({ id }: Notice): string {
  return `batch:${id}`;
}

export async function cardOfSeveral(talk: Talk, notice: Notice): Promise<Card> {
  if (!notice.batch) return presentSeveral(notice, talk.can);
  const { text, left } = await runBatch(talk, notice, notice.batch);
  const url = left.length > 0 && (await talk.host.notices.reviewLink(left));
  return presentSeveral({ ...notice, text }, talk.can, url ? { url, count: left.length } : undefined);
}

async function answerEach(talk: Talk, notice: Notice, batch: BatchPlan): Promise<Done> {
  const { notices, now } = talk.host;
  const { answers, rest, said, messageId = notice.id, writtenAt } = batch;
  const { user } = notice.to;
  const t = translator(notice);
  const ids = answers.map(({ copyId }) => copyId);
  const before = await listedCopies(talk, ids);

  const results = new Map<string, ReplyResult | undefined>();
  for (const from of formsOf(talk, user)) {
    const own = answers.flatMap(({ copyId, content }, index) =>
      content && before[index]?.to === from ? { copyId, content } : [],
    );
    const given = await notices.replyToMany({ from, messageId, writtenAt, said, answers: own });
    for (const [index, { copyId }] of own.entries()) results.set(copyId, given[index]);
  }

  const after = await listedCopies(talk, [...ids, ...rest]);
  const closer = { user, at: now(), digest: said && digestOf(said.split('\n').at(-1) ?? '') };
  for (const copy of after) {
    const isTheirs = ['accepted', 'vote-counted', 'duplicate'].includes(
      results.get(copy?.id ?? '')?.kind ?? '',
    );
    if (copy?.closure && isTheirs) await keepCloser(talk, copy, closer);
  }
  // A batch that got somewhere is no loop, so its receipt always goes.
  if (before.some((copy, index) => copy && !copy.closure && after[index]?.closure))
    await resetGuard(talk, user, notice.copyId);

  const outcomes = [
    ...batch.unknown.map((code) => ({ code, words: t('several.unknown') })),
    ...answers.map(({ code, copyId }, index) => ({
      code,
      words: describe(results.get(copyId), after[index] ?? null, t),
    })),
  ];
  const open = after.flatMap((copy) => (copy && !copy.closure ? copy : []));
  return {
    text: describeOutcomes(outcomes, talk.can, t),
    // A page is for one form of an address.
    left: open.filter(({ to }) => to === open[0]?.to).map(({ id }) => id),
  };
}

function describe(result: ReplyResult | undefined, copy: Copy | null, t: Translator): string {
  if (!copy) return t('notice.gone');
  if (result?.kind === 'accepted' || result?.kind === 'vote-counted') return result.message;
  const ending = copy.closure && describeClosure(copy.question, copy.closure, t);
  // After a crash, a question that was answered before it can only say how it stands.
  if (ending) return result?.kind === 'duplicate' ? ending : t.write([t('notice.closedTerse'), ending]);
  const why = result ? 'message' in result && result.message : isCutConfirm(copy) && t('several.cut');
  return t.write([t('several.notRecorded'), why || t('refusal.alone')]);
}
