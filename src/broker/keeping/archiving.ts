import type { Archive } from '../../store/archive/index.js';
import type { Outline } from '../../store/question-store.js';
import type { QuestionRecord } from '../../store/record.js';
import { ANY_OWNER } from '../../store/redis/jobs.js';
import type { Core } from '../core.js';
import { SETTLED } from '../query/listing.js';
import type { Sweep } from './sweep.js';

const BATCH = 100;
/** A move holds about this much in memory at most. */
const MOVE_BYTES = 4 * 1024 * 1024;
/** An audit entry is taken out again if its work is refused, so it stays in Redis until that is long over. */
const AUDIT_SETTLES_MS = 60_000;

/** What moves each kind of thing to the database, once it has been left alone for `afterMs`. */
export function archiveSweeps(core: Core, archive: Archive, afterMs: number): Record<string, Sweep> {
  const { fresh, pairing } = archive;
  const cutoff = (): number => core.now() - afterMs;
  const questions: Sweep = async (after) => {
    const ids = await fresh.questions.find({ within: [], until: cutoff() }, SETTLED, {
      order: 'oldest',
      after,
      limit: BATCH,
    });
    return { done: await archiveQuestions(core, archive, ids, cutoff()), next: ids[BATCH - 1] };
  };
  const jobs: Sweep = async (after) => {
    const ids = await fresh.jobs.ids(ANY_OWNER, after, BATCH);
    const idle = await filter(
      ids,
      async (name) =>
        (await fresh.jobs.usage(name, ANY_OWNER)).at <= cutoff() &&
        (await fresh.questions.count({ by: 'job', name }, 'pending')) === 0,
    );
    for (const id of idle) await archive.jobs.archive(id);
    return { done: idle.length, next: ids[BATCH - 1] };
  };
  const audit: Sweep = async () =>
    (await archive.audit.archive(Math.min(cutoff(), core.now() - AUDIT_SETTLES_MS)))
      ? { done: 1, next: '' }
      : { done: 0 };
  const upkeep: Sweep = async () => {
    await archive.catchUp();
    await core.database?.emptyLog();
    return { done: 0 };
  };
  const paired =
    (sweep: Sweep): Sweep =>
    async (after) => {
      await pairing.claim();
      return sweep(after);
    };
  return {
    questions: paired(questions),
    jobs: paired(jobs),
    'the audit log': paired(audit),
    upkeep: paired(upkeep),
  };
}

/** Moves those of these questions that settled by `cutoff` and whose agent has the outcome. Returns how many. */
export async function archiveQuestions(
  { queues, store }: Core,
  archive: Archive,
  ids: string[],
  cutoff: number,
): Promise<number> {
  const isReady = ({ asked, progress: { settlement }, resumed }: QuestionRecord): boolean =>
    settlement !== undefined && settlement.at <= cutoff && (!asked.resume || resumed?.status === 'sent');
  const ready = await filter(await archive.fresh.questions.outlines(ids), async ({ record }) => {
    const { jobId, owner, resume, createdAt } = record.asked;
    if (!isReady(record) || (resume?.queue && !(await queues.isOutcomeTaken(resume.queue, record.id))))
      return false;
    await store.jobs.adopt(jobId, owner, createdAt);
    return true;
  });
  for (const batch of batchesOf(ready)) await archive.questions.archive(batch, isReady);
  return ready.length;
}

async function filter<T>(items: T[], isWanted: (item: T) => Promise<boolean>): Promise<T[]> {
  const wanted = await Promise.all(items.map(isWanted));
  return items.filter((_, index) => wanted[index]);
}

function* batchesOf(outlines: Outline[]): Generator<string[]> {
  let ids: string[] = [];
  let total = 0;
  for (const { record, bytes } of outlines) {
    ids.push(record.id);
    total += bytes;
    if (total < MOVE_BYTES) continue;
    yield ids;
    [ids, total] = [[], 0];
  }
  if (ids.length > 0) yield ids;
}
