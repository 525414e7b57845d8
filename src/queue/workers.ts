import { DelayedError, type Job, Worker } from 'bullmq';
import { z } from 'zod';
import type { Connection } from '../store/database.js';
import type { Keys } from '../store/keys.js';
import { type Work, workSchema } from '../store/task.js';
import type { OnError, Running } from './loop.js';

/** Does one try, given how many have failed. It returns how long to wait before another, or null once done. */
export type WorkHandler = (work: Work, failedTries: number) => Promise<number | null>;

const jobSchema = z.object({ work: workSchema, tries: z.number() });

/** Starts a worker for each lane. */
export function startWorkers(
  connection: Connection,
  keys: Keys,
  lanes: string[],
  handle: WorkHandler,
  onError: OnError,
): Running {
  const process = async (job: Job, token?: string): Promise<void> => {
    const { work, tries } = jobSchema.parse(job.data);
    const waitMs = await handle(work, tries);
    if (waitMs === null) return;
    await job.updateData({ work, tries: tries + 1 });
    await job.moveToDelayed(Date.now() + waitMs, token);
    throw new DelayedError();
  };
  const workers = lanes.map((lane) =>
    new Worker(lane, process, {
      connection,
      prefix: keys.workPrefix(),
      concurrency: 32,
      // A crashed server's jobs go to another within seconds, however often that happens.
      lockDuration: 10_000,
      stalledInterval: 3000,
      maxStalledCount: 1000,
      runRetryDelay: 500,
      skipVersionCheck: true,
    })
      .on('failed', (job, error) => onError(error, jobSchema.safeParse(job?.data).data?.work.questionId))
      // The server reports connection errors once, for all workers.
      .on('error', () => {}),
  );
  return {
    stop: async () => {
      await Promise.allSettled(workers.map((worker) => worker.close(connection.status !== 'ready')));
    },
  };
}
