import { sql as raw } from 'kysely';
import type { Sql, SqlDatabase } from '../sql/database.js';

/**
 * Whatever writes the archive runs under this lock, and reads Redis only once it has it. The lock is the transaction's
 * own, so a server that has stalled cannot write an old copy over a newer one, or bring back what was erased.
 */
export function underLock<T>(database: SqlDatabase, work: (sql: Sql) => Promise<T>): Promise<T> {
  return database.transaction(async (sql) => {
    // SQLite locks the whole file as a transaction begins.
    if (database.address.kind === 'postgres') {
      await raw`set local idle_in_transaction_session_timeout = '10s'`.execute(sql);
      await sql.selectFrom('meta').select('name').where('name', '=', 'id').forUpdate().execute();
    }
    return work(sql);
  });
}
