import { z } from 'zod';
import type { Database } from './database.js';
import { loadScript } from './script.js';

const TAKE_TURN = loadScript('take-turn');
const HOUR = 3_600_000;

const turnSchema = z.tuple([z.number(), z.string().nullable()]);

/** Each key's questions queue apart for an address's turns, and so do its reminders. */
export interface TurnQueue {
  address: string;
  owner: string;
  isReminder: boolean;
  /** Urgent questions have turns of their own. */
  isUrgent: boolean;
}

export interface Turn {
  /** Null if the copy may go now, else the time at which to try again. */
  until: number | null;
  /** The copy that this one's leaving has made first in the queue. */
  nowFirst: string | null;
}

/** What protects the people behind addresses: opt-outs and the hourly cap. */
export class Addresses {
  constructor(private readonly db: Database) {}

  async isOptedOut(address: string): Promise<boolean> {
    return (await this.db.run((redis) => redis.sismember(this.db.keys.optOuts(), address))) === 1;
  }

  async setOptedOut(address: string, isOptedOut: boolean): Promise<void> {
    const key = this.db.keys.optOuts();
    await this.db.write((redis) => (isOptedOut ? redis.sadd(key, address) : redis.srem(key, address)));
  }

  /** With a `cap` of 0, the copy only leaves its queue. */
  async takeTurn(queue: TurnQueue, copyId: string, now: number, cap: number): Promise<Turn> {
    const { owner, isReminder, isUrgent } = queue;
    const address = isUrgent ? `urgent ${queue.address}` : queue.address;
    const keys = [this.db.keys.turns(address), this.db.keys.held(address, owner, String(isReminder))];
    const [until, nowFirst] = turnSchema.parse(
      await this.db.script(TAKE_TURN, keys, [copyId, now, HOUR, cap]),
    );
    return { until: until || null, nowFirst };
  }
}
