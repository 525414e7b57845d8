import { join } from 'node:path';
import type { Log } from '../channel/index.js';
import type { DatabaseAddress } from '../store/sql/address.js';
import { SqlDatabase } from '../store/sql/database.js';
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
