import { describe, expect, onTestFinished, test } from 'vitest';
import { refusalOf } from '../../src/broker/errors.js';
import { createLog } from '../../src/server/log.js';
import { readSettings } from '../../src/server/settings.js';
import { parseDatabaseUrl } from '../../src/store/sql/address.js';
import { SqlDatabase } from '../../src/store/sql/database.js';
import { DATABASES, hasPostgres, useDatabases } from '../support/database.js';

const databases = useDatabases();

function open(url, namespace, onFault?) {
  const database = new SqlDatabase(parseDatabaseUrl(url), { namespace, onFault });
  onTestFinished(() => database.close());
  return database;
}
const put = (sql, name) => sql.insertInto('meta').values({ name, value: 'kept' }).execute();
const read = (database, name) =>
  database.run((sql) => sql.selectFrom('meta').select('value').where('name', '=', name).execute());

describe.each(DATABASES)('%s', (kind) => {
  test('is migrated once, and keeps what is committed and nothing else', async () => {
    const url = await databases.url(kind);
    const first = open(url, 'a.b-c');
    await first.transaction((sql) => put(sql, 'one'));
    await expect(first.transaction((sql) => put(sql, 'two').then(() => put(sql, 'one')))).rejects.toThrow();
    await first.transaction((sql) => put(sql, 'three'));
    const second = open(url, 'a.b-c');
    expect(await read(second, 'one')).toEqual([{ value: 'kept' }]);
    expect(await read(second, 'two')).toEqual([]);
    expect(await read(second, 'three')).toEqual([{ value: 'kept' }]);
  });
});

test.skipIf(!hasPostgres)(
  'a Postgres that is down gives 503, at first or later, and is used once it is back',
  async () => {
    const postgres = await databases.postgres();
    const faults = [];
    const database = open(postgres.url, 'outage', (reason) => faults.push(reason !== null));
    for (let outage = 0; outage < 2; outage++) {
      await postgres.kill();
      const error = await read(database, 'one').catch((thrown) => thrown);
      expect(refusalOf(error, createLog('silent'))).toMatchObject({
        code: 'unavailable',
        message: expect.stringContaining('The database is not available.'),
      });
      await postgres.restart();
      expect(await read(database, 'one')).toEqual([]);
    }
    expect(faults).toEqual([true, false, true, false]);
  },
);

test.each(['mysql://ann:hunter2@db/x', 'sqlite:', 'sqlite::memory:', '/var/lib/askwire.db'])(
  '%s is refused',
  (url) => {
    expect(readSettings({ ASKWIRE_DATABASE_URL: url }).problems).toEqual([
      'ASKWIRE_DATABASE_URL must be postgres://USER:PASSWORD@HOST/DATABASE or sqlite:PATH.',
    ]);
  },
);
