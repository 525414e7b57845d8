import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from 'kysely';
import { LRUCache } from 'lru-cache';

/** `synchronous` makes a commit durable, and `secure_delete` overwrites what is erased. */
const PRAGMAS = `
  pragma busy_timeout = 2000;
  pragma journal_mode = wal;
  pragma synchronous = full;
  pragma secure_delete = on;
  pragma foreign_keys = on;
  pragma journal_size_limit = 8388608;`;

export function sqliteDialect(path: string): Dialect {
  const config = { database: () => open(path) };
  return Object.assign(new SqliteDialect(config), {
    createDriver: () => new WritingDriver(config),
    createAdapter: () => new TransactionalAdapter(),
  });
}

async function open(path: string): Promise<SqliteDatabase> {
  const { default: Libsql } = await import('libsql');
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  if (!existsSync(path)) writeFileSync(path, '', { flag: 'a', mode: 0o600 });
  const file = new Libsql(path);
  file.exec(PRAGMAS);
  // A statement's memory is outside the heap, and is freed only when the collector happens to run.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (text) => file.prepare(text),
  });
  return {
    prepare: (text) => statements.memo(text),
    close: () => {
      statements.clear();
      file.close();
    },
  };
}

/** A transaction that began by reading could not wait for another process's write, so each takes the lock first. */
class WritingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** So that a migration that is killed leaves nothing behind. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}
