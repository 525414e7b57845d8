import type { Database } from '../redis/database.js';
import { IncompatibleDataError, type Meta, readMeta } from '../redis/format.js';
import { Moves } from '../redis/moves.js';
import { describeDatabase } from '../sql/address.js';
import { everyRow, type Sql, type SqlDatabase } from '../sql/database.js';
import { filterNameOf } from './jobs.js';
import { underLock } from './lock.js';

// A namespace has one database. Redis notes its id, and a server with another would miss history and scatter more.

const FIX =
  'Give every server the same ASKWIRE_DATABASE_URL, which on several machines means Postgres. ' +
  'If that database is gone for good, run `askwire adopt-database`.';

/** What Redis's meta says of its database. */
export const PAIRING_FIELDS = ['database', 'databaseName', 'databaseStarts', 'databaseLostAt'];

interface Identity {
  id: string;
  /** How many servers have started on this SQLite file. A copy has the same id, and falls behind in this. */
  starts: number;
}

export function refuseWithoutDatabase({ database, databaseName }: Meta): void {
  if (database)
    throw new IncompatibleDataError(
      `This namespace keeps its history in ${databaseName}, and ASKWIRE_DATABASE_URL is not set. ${FIX}`,
    );
}

export class Pairing {
  private hasClaimed = false;

  constructor(
    private readonly db: Database,
    private readonly database: SqlDatabase,
  ) {
    database.checkOnOpening((sql) => this.check(sql));
  }

  /** Makes this the namespace's database, unless it has another. Once done, it only looks whether Redis still knows. */
  async claim(): Promise<void> {
    const isNoted = Boolean((await readMeta(this.db)).database);
    if (isNoted && this.hasClaimed) return;
    if (!isNoted) await this.refillFilter();
    const moves = new Moves(this.db);
    const { address } = this.database;
    const starts = await underLock(this.database, async (sql) => {
      const { id, starts } = await this.check(sql);
      await moves.noteDatabase({ database: id, databaseName: describeDatabase(address) });
      if (address.kind !== 'sqlite') return 0;
      await sql
        .updateTable('meta')
        .set({ value: String(starts + 1) })
        .where('name', '=', 'starts')
        .execute();
      return starts + 1;
    });
    await moves.noteDatabase({ databaseStarts: String(starts) });
    this.hasClaimed = true;
  }

  /** Once after each loss, gives Redis back what the database knows. */
  async catchUp(dropReopened: () => Promise<void>): Promise<void> {
    const { lostAt, databaseLostAt } = await readMeta(this.db);
    if (!lostAt || lostAt === databaseLostAt) return;
    await dropReopened();
    await this.refillFilter();
    await new Moves(this.db).noteDatabase({ databaseLostAt: lostAt });
  }

  /** Whether the database holds questions, and is not the one with this id. */
  holdsAnother(id: string | undefined): Promise<boolean> {
    return this.database.run(
      async (sql) =>
        (await identityOf(sql)).id !== id &&
        Boolean(await sql.selectFrom('questions').select('id').limit(1).executeTakeFirst()),
    );
  }

  /** For a Redis that knows less of the database than it should. */
  private async refillFilter(): Promise<void> {
    const moves = new Moves(this.db);
    for await (const rows of everyRow(this.database, 'questions', ['id'], ['idempotency']))
      await moves.markArchived(rows.flatMap(({ idempotency }) => idempotency ?? []));
    for await (const rows of everyRow(this.database, 'jobs', ['job', 'owner'], []))
      await moves.markArchived(rows.map(({ job }) => filterNameOf(job)));
  }

  private async check(sql: Sql): Promise<Identity> {
    // Redis is written last, so it is read first.
    const { database, databaseName, databaseStarts } = await readMeta(this.db);
    const identity = await identityOf(sql);
    const own = describeDatabase(this.database.address);
    if (database && database !== identity.id)
      throw new IncompatibleDataError(
        `This namespace keeps its history in ${databaseName}, and this server's ${own} is another database. ${FIX}`,
      );
    if (Number(databaseStarts) > identity.starts)
      throw new IncompatibleDataError(
        `${own} is a copy of this namespace's database, and has fallen behind it. ${FIX}`,
      );
    return identity;
  }
}

export async function forgetDatabase(db: Database): Promise<void> {
  await db.write((redis) => redis.hdel(db.keys.meta(), ...PAIRING_FIELDS));
}

async function identityOf(sql: Sql): Promise<Identity> {
  const rows = await sql.selectFrom('meta').selectAll().execute();
  const facts = new Map(rows.map(({ name, value }) => [name, value]));
  return { id: facts.get('id') ?? '', starts: Number(facts.get('starts')) };
}
