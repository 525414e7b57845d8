import { STATUSES } from '../../model/question.js';
import { ANY_OWNER } from '../../store/redis/jobs.js';
import { isInPeriod } from '../../store/search.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { SETTLED } from '../query/listing.js';
import type { Questions } from '../query/questions.js';
import type { Sweep } from './sweep.js';

const BATCH = 100;

/** What erases each question that settled over `keptMs` ago, and each job that is as long idle and has no question left. */
export function retentionSweeps(
  { store, log, now }: Core,
  eraser: Questions,
  keptMs: number,
): Record<string, Sweep> {
  const erase = (id: string): Promise<boolean> =>
    eraser.erase(id).then(
      () => true,
      (error: unknown) => {
        // Its agent has yet to take the outcome, or another server was first.
        if (error instanceof Refusal) return false;
        throw error;
      },
    );
  const questions: Sweep = async (after) => {
    const until = now() - keptMs;
    const ids = await store.questions.find({ within: [], until }, SETTLED, {
      order: 'oldest',
      after,
      limit: BATCH,
    });
    let done = 0;
    for (const { record } of await store.questions.outlines(ids))
      if (isInPeriod(record, { until }) && (await erase(record.id))) done++;
    if (done > 0) log.info({ questions: done }, 'erased what was past its retention');
    return { done, next: ids[BATCH - 1] };
  };
  const jobs: Sweep = async (after) => {
    const ids = await store.jobs.ids(ANY_OWNER, after, BATCH);
    let done = 0;
    for (const name of ids) {
      if ((await store.jobs.usage(name, ANY_OWNER)).at >= now() - keptMs) continue;
      if (
        (await store.questions.ids({ by: 'job', name }, STATUSES, { order: 'newest', limit: 1 })).length > 0
      )
        continue;
      await store.jobs.erase(name);
      done++;
    }
    return { done, next: ids[BATCH - 1] };
  };
  return { questions, jobs };
}
