import { z } from 'zod';
import type { Page } from '../../protocol/common.js';
import { type Activity, activitySchema, modeSchema } from '../../protocol/jobs.js';
import { digest } from '../names.js';
import type { Database } from './database.js';
import { idsIn } from './questions.js';
import { MEMORY_SHARES, noRoomFor } from './room.js';
import { loadScript } from './script.js';
import { entriesOf, type StreamEntry } from './stream.js';

const SET_MODE = loadScript('keep-job', 'set-mode');
const ADD_ACTIVITY = loadScript('keep-job', 'room', 'add-activity');
const READ_ACTIVITY = loadScript('read-activity');
const ADOPT = loadScript('keep-job', 'adopt-job');
const ERASE = loadScript('erase-job');

/** For each owner, so that no key can use up another's. It is some five million tokens. */
export const MAX_ACTIVITY_BYTES = 20 * 1024 * 1024;
export const PAGE_BYTES = 1024 * 1024;
const pageSchema = z.tuple([z.unknown(), z.number()]);

/** Stands for every owner, where an admin sets a job's mode. No key can have this name. */
export const ANY_OWNER = '*';

const settingSchema = z.object({ mode: modeSchema.nullable(), at: z.number() });
export type ModeSetting = z.infer<typeof settingSchema>;
export type ModeKind = 'explicit' | 'inferred';

export const loggedSchema = z.object({ owner: z.string(), at: z.number(), activity: activitySchema });
export type LoggedActivity = z.infer<typeof loggedSchema>;

/** By `KIND:OWNER`: each mode, when the job was last used, and the bytes of its activity. */
export type JobFields = Record<string, string>;

/** Equal for the same tool call or result, and empty for text. */
export function callOf(owner: string, activity: Activity): string {
  return activity.type === 'text' ? '' : digest(owner, activity.type, activity.callId);
}

export class Jobs {
  constructor(protected readonly db: Database) {}

  async setMode(jobId: string, owner: string, kind: ModeKind, setting: ModeSetting): Promise<void> {
    const args = [jobId, owner, setting.at, `${kind}:${owner}`, JSON.stringify(setting)];
    await this.db.script(SET_MODE, this.keysOf(jobId, owner), args);
  }

  /** The latest setting of each kind that applies to this owner's job. */
  async modes(jobId: string, owner: string): Promise<Partial<Record<ModeKind, ModeSetting>>> {
    const fields = await this.fields(jobId);
    const latest = (kind: ModeKind): ModeSetting | undefined =>
      Object.entries(fields)
        .filter(([field]) =>
          owner === ANY_OWNER
            ? field.startsWith(`${kind}:`)
            : [owner, ANY_OWNER].some((each) => field === `${kind}:${each}`),
        )
        .map(([, json]) => settingSchema.parse(JSON.parse(json)))
        .sort((left, right) => right.at - left.at)[0];
    return { explicit: latest('explicit'), inferred: latest('inferred') };
  }

  /** In the order of their ids. */
  ids(owner: string, after: string | undefined, limit: number): Promise<string[]> {
    const key = this.db.keys.jobs(owner === ANY_OWNER ? undefined : owner);
    return idsIn(this.db, key, { order: 'oldest', after, limit });
  }

  async usage(jobId: string, owner: string): Promise<{ at: number; bytes: number }> {
    const fields = Object.entries(await this.fields(jobId));
    const numbers = (kind: string): number[] =>
      fields
        .filter(([field]) =>
          owner === ANY_OWNER ? field.startsWith(`${kind}:`) : field === `${kind}:${owner}`,
        )
        .map(([, value]) => Number(value));
    return {
      at: Math.max(0, ...numbers('at')),
      bytes: numbers('bytes').reduce((sum, each) => sum + each, 0),
    };
  }

  /** Format 1 kept no job's id beside its mode and activity, so such a job is listed once a question tells of it. */
  async adopt(jobId: string, owner: string, at: number): Promise<void> {
    await this.db.script(
      ADOPT,
      [...this.keysOf(jobId, owner), this.db.keys.activity(jobId)],
      [jobId, owner, at],
    );
  }

  async erase(jobId: string): Promise<void> {
    const { keys } = this.db;
    const fields = await this.db.run((redis) => redis.hkeys(keys.job(jobId)));
    const owners = fields.flatMap((field) => (field.startsWith('at:') ? field.slice('at:'.length) : []));
    const lists = [keys.jobs(), ...owners.map((owner) => keys.jobs(owner))];
    await this.db.script(
      ERASE,
      [keys.job(jobId), keys.activity(jobId), keys.calls(jobId), ...lists],
      [jobId],
    );
  }

  /** Returns how many entries were new, or null if they would take the job past `maxBytes`. */
  addActivity(
    jobId: string,
    owner: string,
    entries: Activity[],
    at: number,
    maxBytes = MAX_ACTIVITY_BYTES,
  ): Promise<number | null> {
    const { keys } = this.db;
    const pairs = entries.flatMap((activity) => [
      callOf(owner, activity),
      JSON.stringify({ owner, at, activity } satisfies LoggedActivity),
    ]);
    return this.db
      .script(
        ADD_ACTIVITY,
        [...this.keysOf(jobId, owner), keys.activity(jobId), keys.calls(jobId)],
        [jobId, owner, at, maxBytes, MEMORY_SHARES.activity, ...pairs],
      )
      .then((reply) => {
        if (reply === 'no-room') throw noRoomFor('activity');
        return reply === 'job-full' ? null : Number(reply);
      });
  }

  async activity(
    jobId: string,
    after: string | undefined,
    limit: number,
  ): Promise<Page<StreamEntry<LoggedActivity>>> {
    const args = [after ? `(${after}` : '-', limit, PAGE_BYTES];
    const [entries, hasMore] = pageSchema.parse(
      await this.db.script(READ_ACTIVITY, [this.db.keys.activity(jobId)], args),
    );
    const data = entriesOf(entries, loggedSchema);
    return { data, nextCursor: (hasMore && data.at(-1)?.id) || null };
  }

  protected fields(jobId: string): Promise<JobFields> {
    return this.db.run((redis) => redis.hgetall(this.db.keys.job(jobId)));
  }

  /** As keep-job.lua takes them. */
  private keysOf(jobId: string, owner: string): string[] {
    const { keys } = this.db;
    return [keys.job(jobId), keys.jobs(), keys.jobs(owner)];
  }
}
