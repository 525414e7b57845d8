import { type AuditEntry, auditEntrySchema } from '../../protocol/audit.js';
import { merged } from '../order.js';
import type { Slice } from '../question-store.js';
import { AuditLog } from '../redis/audit.js';
import type { Database } from '../redis/database.js';
import type { SqlDatabase } from '../sql/database.js';
import { underLock } from './lock.js';

const BATCH = 200;

/** Entries are written to Redis, so that nothing which is audited needs the database, and move from there. */
export class ArchivedAudit extends AuditLog {
  constructor(
    db: Database,
    private readonly database: SqlDatabase,
  ) {
    super(db);
  }

  /** Moves a batch of the entries made before a time, and says whether there may be more. */
  async archive(before: number): Promise<boolean> {
    const due = async (limit: number): Promise<AuditEntry[]> =>
      (await super.list({ order: 'oldest', limit })).filter(({ at }) => Date.parse(at) < before);
    if ((await due(1)).length === 0) return false;
    const copied = await underLock(this.database, async (sql) => {
      const entries = await due(BATCH);
      if (entries.length > 0)
        await sql
          .insertInto('audit')
          .values(entries.map((entry) => ({ id: entry.id, entry: JSON.stringify(entry) })))
          .onConflict((conflict) =>
            conflict.column('id').doUpdateSet((eb) => ({ entry: eb.ref('excluded.entry') })),
          )
          .execute();
      return entries;
    });
    await Promise.all(copied.map((entry) => this.remove(entry)));
    return copied.length === BATCH;
  }

  override async swap(earlier: AuditEntry | null, entry: AuditEntry): Promise<void> {
    if (!earlier) return super.swap(null, entry);
    await underLock(this.database, async (sql) => {
      await sql.deleteFrom('audit').where('id', '=', entry.id).execute();
      await sql
        .insertInto('audit')
        .values({ id: entry.id, entry: JSON.stringify(entry) })
        .execute();
      await super.swap(earlier, entry);
    });
  }

  override async list(slice: Slice): Promise<AuditEntry[]> {
    const { order, after, limit } = slice;
    const fresh = await super.list(slice);
    const rows = await this.database.run((sql) =>
      sql
        .selectFrom('audit')
        .select('entry')
        .$if(after !== undefined, (query) => query.where('id', order === 'newest' ? '<' : '>', after ?? ''))
        .orderBy('id', order === 'newest' ? 'desc' : 'asc')
        .limit(limit)
        .execute(),
    );
    const old = rows.map(({ entry }) => auditEntrySchema.parse(JSON.parse(entry)));
    const entries = new Map([...old, ...fresh].map((entry) => [entry.id, entry]));
    return merged([[...entries.keys()]], slice).flatMap((id) => entries.get(id) ?? []);
  }
}
