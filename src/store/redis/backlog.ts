import { z } from 'zod';
import { digest } from '../names.js';
import { queueOf, type Retry, type Tries, type Work } from '../task.js';
import type { Database } from './database.js';
import { loadScript } from './script.js';

const ADD_WORK = loadScript('backlog', 'add-work');
const TAKE_WORK = loadScript('backlog', 'take-work');

/** A notice that is being shown in the provider's own response needs posting only if that has failed. */
const INLINE_NOTICE_MS = 5000;

const [text, number] = [z.string(), z.number()];
const takenSchema = z.tuple([number, z.array(z.tuple([text, number, text, text, text, number, number]))]);

export interface NewWork {
  /** Its id in the outbox. */
  id: string;
  work: Work;
  failedTries?: number;
}

/** A server's hold on a task. `run` tells it from a later hold on the same one. */
export interface Claim {
  id: string;
  run: number;
  share: string;
  lane: string;
}

export interface Taken {
  claim: Claim;
  /** JSON. */
  work: string;
  tries: Tries;
}

export interface Ended {
  claim: Claim;
  retry: Retry | null;
}

export interface QueueLength {
  waiting: number;
  delayed: number;
  /** When the task at the head of the queue began to wait. */
  oldestAt: number | null;
}

/**
 * The tasks that wait for a worker. A share is one key's work on one queue, and a lane is a share's work of one kind
 * for one destination. Shares take turns, and so do the lanes of each.
 */
export class Backlog {
  constructor(private readonly db: Database) {}

  /** Adding a task that is still here changes nothing. */
  async add(entries: NewWork[]): Promise<void> {
    const tasks = entries.map(({ id, work, failedTries = 0 }) => {
      const queue = queueOf(work);
      const isUrgent = 'isUrgent' in work && work.isUrgent;
      // In a share of their own, urgent sends wait for no routine one to end.
      const share = digest(queue, work.owner ?? null, ...(isUrgent ? ['urgent'] : []));
      const isRedraw = work.kind === 'update';
      return {
        id: isRedraw ? `${work.questionId}.${work.copy}` : id,
        work: JSON.stringify(work),
        queue,
        share,
        lane: digest(share, work.kind, destinationOf(work)),
        line: 'line' in work && work.line ? this.db.keys.sendLine(work.line) : undefined,
        delayMs: delayOf(work),
        tries: failedTries,
        isRedraw,
        isUrgent,
      };
    });
    await this.db.script(ADD_WORK, this.keys(), [Date.now(), JSON.stringify(tasks)]);
  }

  /** Reports on a server's tasks and takes up to `room` more. `dueInMs` is how soon time alone may bring others. */
  async take(
    room: number,
    { ended, inHand, isRenewing }: { ended: Ended[]; inHand: Claim[]; isRenewing: boolean },
  ): Promise<{ taken: Taken[]; dueInMs: number }> {
    const reply = await this.db.script(TAKE_WORK, this.keys(), [
      Date.now(),
      JSON.stringify(ended.map(({ claim, retry }) => ({ ...claim, ...retry }))),
      JSON.stringify(inHand),
      room,
      Number(isRenewing),
    ]);
    const [dueInMs, tasks] = takenSchema.parse(reply);
    return {
      dueInMs: dueInMs < 0 ? Number.POSITIVE_INFINITY : dueInMs,
      taken: tasks.map(([id, run, share, lane, work, failed, downMs]) => ({
        claim: { id, run, share, lane },
        work,
        tries: { failed, downMs },
      })),
    };
  }

  async lengthOf(queue: string): Promise<QueueLength> {
    const keyOf = (state: string): string => `${this.db.keys.backlog()}:${state}:${queue}`;
    const [waiting, delayed, [, oldestAt]] = await this.db.run((redis) =>
      Promise.all([
        redis.zcard(keyOf('waiting')),
        redis.zcard(keyOf('delayed')),
        redis.zrange(keyOf('waiting'), '0', '0', 'WITHSCORES'),
      ]),
    );
    return { waiting, delayed, oldestAt: oldestAt === undefined ? null : Number(oldestAt) };
  }

  private keys(): string[] {
    return [this.db.keys.backlog(), this.db.keys.outbox()];
  }
}

/** A task of format 1 names none, so each question counts as one. */
function destinationOf(work: Work): string {
  if (work.kind === 'notice') return JSON.stringify(work.notice.to);
  return work.kind === 'post-event' ? work.webhook : (work.destination ?? work.questionId);
}

function delayOf(work: Work): number {
  if (work.kind === 'notice') return work.notice.isInline ? INLINE_NOTICE_MS : 0;
  return work.kind === 'update' ? (work.delayMs ?? 0) : 0;
}
