import { historyEntry } from './change.js';
import type { Database } from './database.js';
import type { ResumeResult } from './record.js';
import { loadScript } from './script.js';
import { entriesOf, entriesOfRead, type StreamEntry } from './stream.js';
import { type Task, taskSchema } from './task.js';

const RELAYED = loadScript('relayed');
const SENT = JSON.stringify({ status: 'sent' } satisfies ResumeResult);
// All servers read as one consumer: Redis gives each task to one caller, and any of them can claim it later.
const GROUP = 'relay';
const BATCH = 200;

export type OutboxEntry = StreamEntry<Task>;

/** Tasks that transitions have left for BullMQ. `take` blocks the connection, so give this one of its own. */
export class Outbox {
  constructor(private readonly db: Database) {}

  /** Safe to repeat. Needed again if Redis has come back empty. */
  async open(): Promise<void> {
    await this.db.run(async (redis) => {
      try {
        await redis.xgroup('CREATE', this.db.keys.outbox(), GROUP, '0', 'MKSTREAM');
      } catch (error) {
        // A full Redis refuses even a group that exists, and relaying is what frees memory.
        if (!(error instanceof Error && /^(BUSYGROUP|OOM)/.test(error.message))) throw error;
      }
    });
  }

  /** Taking counts as a write, so that a task is not acted on before the replicas hold its cause. */
  async take(waitMs: number): Promise<OutboxEntry[]> {
    const key = this.db.keys.outbox();
    const reply = await this.db.write((redis) =>
      redis.xreadgroup('GROUP', GROUP, GROUP, 'COUNT', BATCH, 'BLOCK', waitMs, 'STREAMS', key, '>'),
    );
    return entriesOfRead(reply, taskSchema);
  }

  /** Tasks that a relay took and did not finish, because it or Redis went down. */
  async takeAbandoned(idleMs: number): Promise<OutboxEntry[]> {
    const key = this.db.keys.outbox();
    const reply = await this.db.write((redis) =>
      redis.xautoclaim(key, GROUP, GROUP, idleMs, '0-0', 'COUNT', BATCH),
    );
    return entriesOf(reply[1], taskSchema);
  }

  async markRelayed(entries: OutboxEntry[], now: number): Promise<void> {
    const { keys } = this.db;
    const touched = [keys.outbox(), keys.resumeQueues()];
    const tasks = entries.map(({ id, value: task }) => {
      if (task.kind !== 'queue-outcome') return { id };
      touched.push(keys.question(task.questionId), keys.history(task.questionId));
      return {
        id,
        queue: task.queue,
        entry: historyEntry('resume', now, { status: 'sent', queue: task.queue }),
      };
    });
    await this.db.script(RELAYED, touched, [GROUP, SENT, JSON.stringify(tasks)]);
  }
}
