import type { Finding } from '../../channel/index.js';
import { forgetDatabase, refuseWithoutDatabase } from '../../store/archive/pairing.js';
import { readMeta } from '../../store/redis/format.js';
import { describeDatabase } from '../../store/sql/address.js';
import { WrongDatabaseError } from '../../store/sql/database.js';
import { DatabaseUnavailableError } from '../../store/unavailable.js';
import type { OfflineContext } from './offline.js';

export async function checkDatabase({
  core: { database, store },
  db,
  settings,
  ready,
}: OfflineContext): Promise<Finding[]> {
  const isRedisUp = await ready().then(
    () => true,
    () => false,
  );
  if (!isRedisUp) return [{ ok: true, message: 'Not checked, since that needs Redis.' }];
  if (!database) {
    refuseWithoutDatabase(await readMeta(db));
    return [
      {
        ok: true,
        message:
          'Off, so all history stays in Redis and files are refused. To use one, set ASKWIRE_DATABASE_URL.',
      },
    ];
  }
  const name = describeDatabase(database.address);
  try {
    // It takes the archive's lock, which a database that is read-only refuses.
    const total = Object.values(await store.questions.totals()).reduce((sum, count) => sum + count);
    const findings: Finding[] = [
      { ok: true, message: `${name} works. It and Redis hold ${total} questions.` },
    ];
    if (database.address.kind === 'sqlite' && settings.role !== 'all')
      findings.push({
        ok: true,
        warning: true,
        message: 'Only servers on this machine can share a SQLite file.',
        fix: 'Use Postgres for several machines.',
      });
    return findings;
  } catch (error) {
    if (!(error instanceof DatabaseUnavailableError)) throw error;
    if (error instanceof WrongDatabaseError) return [{ ok: false, message: String(error.cause) }];
    return [
      {
        ok: false,
        message: `${name} cannot be used (${error.cause}).`,
        fix: 'Start it, or check ASKWIRE_DATABASE_URL and what its user may do.',
      },
    ];
  }
}

/** Pairs the namespace with the database in the settings, or with none. Returns that database's name. */
export async function adoptDatabase({ core, db }: OfflineContext): Promise<string | null> {
  await forgetDatabase(db);
  await core.store.archive?.pairing.claim();
  return core.database ? describeDatabase(core.database.address) : null;
}
