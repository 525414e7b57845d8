import { DelayedError, type Job, UnrecoverableError, Worker } from 'bullmq';
import type { z } from 'zod';
import { checkShape, describeProblems } from '../../model/problem.js';
import { own } from '../../model/request.js';
import { oneLine } from '../../model/text.js';
import { messageResumeSchema, type Outcome, outcomeSchema } from '../../protocol/questions.js';
import { Askwire } from '../client.js';
import { type MessageHandler, respond } from '../conversation.js';
import { AskwireError } from '../error.js';
import { redisConnection } from '../redis-url.js';
import { resultOfOutcome } from '../result.js';
import { backoffMs } from '../timing.js';
import { Lease } from './lease.js';
import { findRedis, type ResumeHandler, type WorkerOptions } from './options.js';

const DEFAULT_CONCURRENCY = 10;
const DEFAULT_LEASE_MS = 30_000;
/** BullMQ's default fails a job whose worker dies twice. This only stops one that kills every worker. */
const MAX_CRASHES = 25;
const BUSIEST_BACKOFF = 4;

export interface ResumeWorker {
  /** Takes no more outcomes, waits for the running handlers, and disconnects. */
  close(): Promise<void>;
}

/** What to do for a queued outcome or message, once its job's lease is held. */
interface Task {
  jobId: string;
  run(signal: AbortSignal): Promise<void>;
}

/** Takes outcomes from a resume queue, and hands each to the agent that asked, one at a time for each job. */
export function startWorker(options: WorkerOptions): ResumeWorker {
  if (!options.handler && Object.keys(options.agents ?? {}).length === 0) {
    throw new AskwireError('not_configured', 'A worker needs "agents" or a "handler".');
  }
  const { concurrency = DEFAULT_CONCURRENCY, leaseMs = DEFAULT_LEASE_MS, onError = report } = options;
  const { client = new Askwire({ env: options.env }) } = options;
  const { url, namespace } = findRedis(options);
  // Not lazily: BullMQ would spin for ever on a Cluster's first failure to connect.
  const redis = redisConnection(url, { maxRetriesPerRequest: null });
  let running = 0;

  function outcomeTask(job: Job<unknown>): Task {
    const outcome = dataOf(job, outcomeSchema, 'outcome');
    const handler = handlerOf(options, outcome);
    const run = async (signal: AbortSignal): Promise<void> => {
      const result = outcome.masked
        ? await client.wait(outcome.questionId, { signal })
        : resultOfOutcome(outcome);
      signal.throwIfAborted();
      await handler(result, { signal, attempt: job.attemptsMade + 1 });
    };
    return { jobId: outcome.jobId, run };
  }

  function messageTask(job: Job<unknown>, onMessage: MessageHandler): Task {
    const { jobId, questionId, message } = dataOf(job, messageResumeSchema, 'message');
    const { messages, questions } = client;
    const run = async (signal: AbortSignal): Promise<void> => {
      const question = await questions.get(questionId, { signal });
      const thread = await messages.list(questionId, { signal });
      if (question.status !== 'pending' || thread.some(({ replyTo }) => replyTo === message.id)) return;
      const earlier = thread.filter(({ id }) => id < message.id);
      await respond({ onMessage, messages, post: client.post.bind(client) }, message, {
        question,
        earlier,
        signal,
      });
    };
    return { jobId, run };
  }

  async function resume(job: Job<unknown>, token?: string): Promise<void> {
    const { onMessage } = options;
    const task = job.name === 'message' ? onMessage && messageTask(job, onMessage) : outcomeTask(job);
    if (!task) return;
    const lease = new Lease(redis, `{${namespace}}:resume-lease:${task.jobId}`, leaseMs);
    if (!(await lease.take())) return putOff(job, token);
    running += 1;
    try {
      await task.run(lease.signal);
      // A handler may have returned early because of the abort.
      lease.signal.throwIfAborted();
    } finally {
      running -= 1;
      lease.release();
    }
  }

  const worker = new Worker<unknown>(options.queue, resume, {
    connection: redis,
    prefix: `{${namespace}}:resume`,
    concurrency,
    lockDuration: leaseMs,
    stalledInterval: Math.ceil(leaseMs / 2),
    maxStalledCount: MAX_CRASHES,
  });
  worker.on('failed', (job, error) => onError(error, job?.id));

  // One report for each outage, not one for each attempt to reconnect.
  let lastFault = '';
  redis.on('ready', () => {
    lastFault = '';
  });
  worker.on('error', (error) => {
    if (error.message !== lastFault) onError(error);
    lastFault = error.message;
  });

  return {
    async close(): Promise<void> {
      // BullMQ would wait for ever for a Redis that is down. What it could not record is handled again.
      const giveUp = (): void => {
        if (running === 0) redis.disconnect();
      };
      // A proxy hangs up without an error.
      redis.on('error', giveUp).on('reconnecting', giveUp);
      await worker.close(running === 0 && redis.status !== 'ready');
      redis.disconnect();
    },
  };
}

function dataOf<T>(job: Job<unknown>, schema: z.ZodType<T>, kind: string): T {
  const checked = checkShape(schema, job.data);
  if (checked.ok) return checked.value;
  throw new UnrecoverableError(`This job is not an askwire ${kind}. ${describeProblems(checked.problems)}`);
}

function handlerOf({ agents, handler }: WorkerOptions, { agent }: Outcome): ResumeHandler {
  const found = (agent === null ? undefined : own(agents, agent)) ?? handler;
  if (found) return found;
  throw new Error(
    `No handler takes the agent ${JSON.stringify(agent)}. Add it to "agents", or give a "handler".`,
  );
}

/** Frees the slot while the job is busy elsewhere. Unlike a failure, this uses up no attempt. */
async function putOff(job: Job<unknown>, token?: string): Promise<never> {
  const delay = backoffMs(Math.min(job.attemptsStarted - 1, BUSIEST_BACKOFF));
  await job.moveToDelayed(Date.now() + Math.ceil(delay), token);
  throw new DelayedError();
}

function report(error: Error, questionId?: string): void {
  const subject = questionId ? `resuming ${questionId} failed: ` : '';
  console.error(oneLine(`askwire worker: ${subject}${error.message}`));
}
