import { join } from 'node:path';
import type { Log } from '../channel/index.js';
import type { Archive } from '../store/archive/index.js';
import { refuseWithoutDatabase } from '../store/archive/pairing.js';
import type { Database } from '../store/redis/database.js';
import { IncompatibleDataError, readMeta } from '../store/redis/format.js';
import type { DatabaseAddress } from '../store/sql/address.js';
import { SqlDatabase, WrongDatabaseError } from '../store/sql/database.js';
import { DatabaseUnavailableError } from '../store/unavailable.js';
import type { Settings } from './settings.js';

/** The database that the settings name. The embedded Redis has SQLite beside it, and a shared Redis has none. */
export function databaseOf(settings: Settings, folder: string, log: Log): SqlDatabase | undefined {
  const { namespace, redisUrl } = settings;
  const beside: DatabaseAddress = { kind: 'sqlite', path: join(folder, `${namespace}.sqlite`) };
  const address = settings.database ?? (redisUrl ? undefined : beside);
  const onFault = (reason: string | null): void =>
    reason === null
      ? log.info({}, 'the database is back')
      : log.error({ reason }, 'the database is not available');
  return address && new SqlDatabase(address, { namespace, onFault });
}

/** Refuses a database that is not the namespace's. One that is down is checked once it is back. */
export async function claimDatabase(db: Database, archive: Archive | undefined): Promise<void> {
  if (!archive) return refuseWithoutDatabase(await readMeta(db));
  await archive.pairing.claim().catch((error: unknown) => {
    if (error instanceof WrongDatabaseError) throw new IncompatibleDataError(String(error.cause));
    if (!(error instanceof DatabaseUnavailableError)) throw error;
  });
}
