import type { Page } from '../../protocol/common.js';
import type { Activity } from '../../protocol/jobs.js';
import { merged } from '../order.js';
import type { Database } from '../redis/database.js';
import {
  ANY_OWNER,
  callOf,
  type JobFields,
  Jobs,
  type LoggedActivity,
  loggedSchema,
  MAX_ACTIVITY_BYTES,
  PAGE_BYTES,
} from '../redis/jobs.js';
import { Moves } from '../redis/moves.js';
import { loadScript } from '../redis/script.js';
import type { StreamEntry } from '../redis/stream.js';
import type { Sql, SqlDatabase } from '../sql/database.js';
import type { Tables } from '../sql/tables.js';
import { underLock } from './lock.js';

const EVICT = loadScript('archived', 'evict-job');
const ENTRIES_AT_ONCE = 200;

const keyOf = (jobId: string): string => Buffer.from(jobId).toString('hex');
const idOf = (job: string): string => Buffer.from(job, 'hex').toString();
/** A stream's id, padded so that it sorts as text. */
const positionOf = (id: string): string => id.replace(/\d+/g, (digits) => digits.padStart(15, '0'));
const entryIdOf = (position: string): string => position.replace(/\b0+(?=\d)/g, '');

export function filterNameOf(job: string): string {
  return `job:${job}`;
}

/** An idle job moves to the database whole. What is added later starts afresh in Redis, and readers join the two. */
export class ArchivedJobs extends Jobs {
  private readonly moves: Moves;

  constructor(
    db: Database,
    private readonly database: SqlDatabase,
  ) {
    super(db);
    this.moves = new Moves(db);
  }

  async archive(jobId: string): Promise<void> {
    const { keys } = this.db;
    const job = keyOf(jobId);
    const { fields, count } = await underLock(this.database, async (sql) => {
      const fields = await super.fields(jobId);
      const known = await sql.selectFrom('jobs').selectAll().where('job', '=', job).execute();
      const rows = rowsOf(job, { ...fieldsOf(known), ...fields });
      await sql.deleteFrom('jobs').where('job', '=', job).execute();
      if (rows.length > 0) await sql.insertInto('jobs').values(rows).execute();
      return { fields, count: await this.copyActivity(sql, jobId) };
    });
    const lists = [keys.jobs(), ...ownersOf(fields).map((owner) => keys.jobs(owner))];
    await this.db.script(
      EVICT,
      [keys.job(jobId), keys.activity(jobId), keys.calls(jobId), keys.archived(), ...lists],
      [jobId, filterNameOf(job), count, ...Object.entries(fields).flat()],
    );
  }

  override async ids(owner: string, after: string | undefined, limit: number): Promise<string[]> {
    const fresh = await super.ids(owner, after, limit);
    const rows = await this.database.run((sql) =>
      sql
        .selectFrom('jobs')
        .select('job')
        .distinct()
        .$if(owner !== ANY_OWNER, (query) => query.where('owner', '=', owner))
        .where('job', '>', keyOf(after ?? ''))
        .orderBy('job')
        .limit(limit)
        .execute(),
    );
    return merged([fresh.map(keyOf), rows.map(({ job }) => job)], { order: 'oldest', limit }).map(idOf);
  }

  override async usage(jobId: string, owner: string): Promise<{ at: number; bytes: number }> {
    const { at, bytes } = await super.usage(jobId, owner);
    return { at, bytes: bytes + (await this.oldBytes(jobId, owner)) };
  }

  override erase(jobId: string): Promise<void> {
    return underLock(this.database, async (sql) => {
      await sql.deleteFrom('jobs').where('job', '=', keyOf(jobId)).execute();
      await sql.deleteFrom('activity').where('job', '=', keyOf(jobId)).execute();
      await super.erase(jobId);
    });
  }

  override async addActivity(
    jobId: string,
    owner: string,
    entries: Activity[],
    at: number,
  ): Promise<number | null> {
    if (!(await this.mayBeOld(jobId))) return super.addActivity(jobId, owner, entries, at);
    const rows = await this.database.run((sql) =>
      sql
        .selectFrom('activity')
        .select('call')
        .where('job', '=', keyOf(jobId))
        .where('call', '!=', '')
        .execute(),
    );
    const calls = new Set(rows.map(({ call }) => call));
    const unseen = entries.filter((entry) => !calls.has(callOf(owner, entry)));
    return super.addActivity(
      jobId,
      owner,
      unseen,
      at,
      MAX_ACTIVITY_BYTES - (await this.oldBytes(jobId, owner)),
    );
  }

  override async activity(
    jobId: string,
    after: string | undefined,
    limit: number,
  ): Promise<Page<StreamEntry<LoggedActivity>>> {
    const [fresh, mayBeOld] = await Promise.all([super.activity(jobId, after, limit), this.mayBeOld(jobId)]);
    const old = mayBeOld ? await this.oldActivity(jobId, after, limit) : { data: [], nextCursor: null };
    if (old.nextCursor) return old;
    const last = positionOf(old.data.at(-1)?.id ?? '');
    const all = [...old.data, ...fresh.data.filter(({ id }) => positionOf(id) > last)];
    const data = all.slice(0, limit);
    return { data, nextCursor: all.length > limit || fresh.nextCursor ? (data.at(-1)?.id ?? null) : null };
  }

  protected override async fields(jobId: string): Promise<JobFields> {
    const [fresh, mayBeOld] = await Promise.all([super.fields(jobId), this.mayBeOld(jobId)]);
    if (!mayBeOld) return fresh;
    const rows = await this.database.run((sql) =>
      sql.selectFrom('jobs').selectAll().where('job', '=', keyOf(jobId)).execute(),
    );
    return { ...fieldsOf(rows), ...fresh };
  }

  private mayBeOld(jobId: string): Promise<boolean> {
    return this.moves.mayBeArchived(filterNameOf(keyOf(jobId)));
  }

  /** Returns how many entries Redis had. */
  private async copyActivity(sql: Sql, jobId: string): Promise<number> {
    let count = 0;
    let after: string | undefined;
    do {
      const { data, nextCursor } = await super.activity(jobId, after, ENTRIES_AT_ONCE);
      const rows = data.map(({ id, value }): Tables['activity'] => {
        const { owner, activity } = value;
        const entry = JSON.stringify(value);
        return {
          job: keyOf(jobId),
          position: positionOf(id),
          owner,
          call: callOf(owner, activity),
          bytes: Buffer.byteLength(entry),
          entry,
        };
      });
      if (rows.length > 0)
        await sql
          .insertInto('activity')
          .values(rows)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      count += rows.length;
      after = nextCursor ?? undefined;
    } while (after);
    return count;
  }

  private async oldBytes(jobId: string, owner: string): Promise<number> {
    const { bytes } = await this.database.run((sql) =>
      sql
        .selectFrom('activity')
        .select((eb) => eb.fn.sum<number | null>('bytes').as('bytes'))
        .where('job', '=', keyOf(jobId))
        .$if(owner !== ANY_OWNER, (query) => query.where('owner', '=', owner))
        .executeTakeFirstOrThrow(),
    );
    return bytes ?? 0;
  }

  private async oldActivity(
    jobId: string,
    after: string | undefined,
    limit: number,
  ): Promise<Page<StreamEntry<LoggedActivity>>> {
    const { rows, hasMore } = await this.database.run(async (sql) => {
      const rest = sql
        .selectFrom('activity')
        .where('job', '=', keyOf(jobId))
        .where('position', '>', positionOf(after ?? ''))
        .orderBy('position');
      const sizes = await rest
        .select('bytes')
        .limit(limit + 1)
        .execute();
      let total = 0;
      const fitting = sizes.filter(({ bytes }, index) => {
        total += bytes;
        return index === 0 || (index < limit && total <= PAGE_BYTES);
      });
      const rows = await rest.select(['position', 'entry']).limit(fitting.length).execute();
      return { rows, hasMore: sizes.length > fitting.length };
    });
    const data = rows.map(({ position, entry }) => ({
      id: entryIdOf(position),
      value: loggedSchema.parse(JSON.parse(entry)),
    }));
    return { data, nextCursor: (hasMore && data.at(-1)?.id) || null };
  }
}

function ownersOf(fields: JobFields): string[] {
  return [...new Set(Object.keys(fields).map((field) => field.slice(field.indexOf(':') + 1)))];
}

function rowsOf(job: string, fields: JobFields): Tables['jobs'][] {
  return ownersOf(fields).map((owner) => ({
    job,
    owner,
    used_at: Math.floor(Number(fields[`at:${owner}`] ?? 0)),
    explicit: fields[`explicit:${owner}`] ?? null,
    inferred: fields[`inferred:${owner}`] ?? null,
  }));
}

function fieldsOf(rows: Tables['jobs'][]): JobFields {
  return Object.fromEntries(
    rows.flatMap(({ owner, used_at, explicit, inferred }) =>
      Object.entries({ at: String(used_at), explicit, inferred }).flatMap(([kind, value]) =>
        value === null ? [] : [[`${kind}:${owner}`, value]],
      ),
    ),
  );
}
