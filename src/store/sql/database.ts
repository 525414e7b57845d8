import { Kysely, Migrator } from 'kysely';
import { messageOf } from '../../model/text.js';
import { DatabaseUnavailableError } from '../unavailable.js';
import type { DatabaseAddress } from './address.js';
import { MIGRATIONS } from './migrations.js';
import { postgresDialect } from './postgres.js';
import { sqliteDialect } from './sqlite.js';
import type { Tables } from './tables.js';

export type Sql = Kysely<Tables>;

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

  constructor(
    readonly address: DatabaseAddress,
    private readonly options: SqlOptions,
  ) {
    const dialect = address.kind === 'sqlite' ? sqliteDialect(address.path) : postgresDialect(address.url);
    this.root = new Kysely<Tables>({ dialect });
  }

  /** Whatever `queries` throws becomes a `DatabaseUnavailableError`, so it should hold nothing but queries. */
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
      this.note(messageOf(error));
      throw new DatabaseUnavailableError(error);
    }
  }

  /** Like `run`, for all or nothing. SQLite has one connection, so a call of `run` inside it would wait for ever. */
  transaction<T>(queries: (sql: Sql) => Promise<T>): Promise<T> {
    return this.run((sql) => sql.transaction().execute(queries));
  }

  close(): Promise<void> {
    return this.root.destroy();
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
    return db;
  }

  private note(fault: string | null): void {
    if (this.isFailing !== (fault !== null)) this.options.onFault?.(fault);
    this.isFailing = fault !== null;
  }
}
