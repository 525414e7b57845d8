import { Kysely, Migrator, type RawBuilder, sql as raw } from 'kysely';
import { messageOf } from '../../model/text.js';
import { IncompatibleDataError } from '../redis/format.js';
import { DatabaseUnavailableError, StoreUnavailableError } from '../unavailable.js';
import type { DatabaseAddress } from './address.js';
import { MIGRATIONS } from './migrations.js';
import { postgresDialect } from './postgres.js';
import { sqliteDialect } from './sqlite.js';
import type { Tables } from './tables.js';

export type Sql = Kysely<Tables>;

/** It works, but is not this namespace's. A server that finds so as it starts does not go on. */
export class WrongDatabaseError extends DatabaseUnavailableError {}

export interface SqlOptions {
  /** In Postgres, the schema that holds the tables. */
  namespace: string;
  /** Hears why the database has stopped working, and null once it works again. */
  onFault?(reason: string | null): void;
}

/** SQLite or Postgres. It is opened and migrated at its first use, so a server can start while it is down. */
export class SqlDatabase {
  private readonly root: Sql;
  private opening: Promise<Sql> | undefined;
  private isFailing = false;
  private check: ((sql: Sql) => Promise<unknown>) | undefined;

  constructor(
    readonly address: DatabaseAddress,
    private readonly options: SqlOptions,
  ) {
    const dialect = address.kind === 'sqlite' ? sqliteDialect(address.path) : postgresDialect(address.url);
    this.root = new Kysely<Tables>({ dialect });
  }

  /** Nothing is read or written until this has passed. */
  checkOnOpening(check: (sql: Sql) => Promise<unknown>): void {
    this.check = check;
  }

  /** A table's name for raw SQL, which is not given the namespace's schema as a built query is. */
  table(name: keyof Tables): RawBuilder<unknown> {
    return this.address.kind === 'postgres' ? raw.id(this.options.namespace, name) : raw.id(name);
  }

  /** Whatever `queries` throws, unless Redis is the cause, becomes a `DatabaseUnavailableError`. */
  async run<T>(queries: (sql: Sql) => Promise<T>): Promise<T> {
    try {
      this.opening ??= this.migrate().catch((error: unknown) => {
        this.opening = undefined;
        throw error;
      });
      const result = await queries(await this.opening);
      this.note(null);
      return result;
    } catch (error) {
      if (error instanceof StoreUnavailableError) throw error;
      this.note(messageOf(error));
      throw error instanceof IncompatibleDataError
        ? new WrongDatabaseError(error)
        : new DatabaseUnavailableError(error);
    }
  }

  /** Like `run`, for all or nothing. SQLite has one connection, so a call of `run` inside it would wait for ever. */
  transaction<T>(queries: (sql: Sql) => Promise<T>): Promise<T> {
    return this.run((sql) => sql.transaction().execute(queries));
  }

  /** SQLite's write-ahead log holds old pages, and so what has been erased, until it is emptied into the file. */
  async emptyLog(): Promise<void> {
    if (this.address.kind === 'sqlite')
      await this.run((sql) => raw`pragma wal_checkpoint(truncate)`.execute(sql));
  }

  async close(): Promise<void> {
    // libsql does not do so as it closes. If this fails, the next opening reads the log.
    if (this.opening) await this.emptyLog().catch(() => {});
    await this.root.destroy();
  }

  private async migrate(): Promise<Sql> {
    const { kind } = this.address;
    const schema = kind === 'postgres' ? this.options.namespace : undefined;
    const db = schema ? this.root.withSchema(schema) : this.root;
    const migrations = Object.entries(MIGRATIONS).map(
      ([name, migration]) => [name, { up: (each: Kysely<unknown>) => migration(each, kind) }] as const,
    );
    const { error } = await new Migrator({
      db,
      provider: { getMigrations: async () => Object.fromEntries(migrations) },
      migrationTableSchema: schema,
      allowUnorderedMigrations: true,
    }).migrateToLatest();
    if (error) throw error;
    await this.check?.(db);
    return db;
  }

  private note(fault: string | null): void {
    if (this.isFailing !== (fault !== null)) this.options.onFault?.(fault);
    this.isFailing = fault !== null;
  }
}

/** A statement takes only so many values. */
export function* inChunks<T>(rows: T[], size = 500): Generator<T[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}

/** A table's rows in batches, in the order of its `key`, with those columns and `more`. */
export async function* everyRow<T extends keyof Tables, C extends keyof Tables[T] & string>(
  database: SqlDatabase,
  table: T,
  key: C[],
  more: C[],
  size = 500,
): AsyncGenerator<Pick<Tables[T], C>[]> {
  const columns = (names: string[]): RawBuilder<unknown> => raw.join(names.map((name) => raw.ref(name)));
  let last: Pick<Tables[T], C> | undefined;
  do {
    const values = key.map((name) => last?.[name]);
    const { rows } = await database.run((sql) =>
      raw<Pick<Tables[T], C>>`
        select ${columns([...key, ...more])} from ${database.table(table)}
        ${last ? raw`where (${columns(key)}) > (${raw.join(values)})` : raw``}
        order by ${columns(key)} limit ${size}`.execute(sql),
    );
    if (rows.length > 0) yield rows;
    last = rows[size - 1];
  } while (last);
}
