import { randomUUID } from 'node:crypto';
import type { Kysely } from 'kysely';
import type { DatabaseAddress } from './address.js';
import { createArchiveTables } from './archive-tables.js';
import { createFileTables } from './file-tables.js';
import type { Tables } from './tables.js';

export type Migration = (db: Kysely<unknown>, kind: DatabaseAddress['kind']) => Promise<void>;

/** Each runs once, in a transaction, in the order of the names. One that has been released never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-meta': (db) =>
    db.schema
      .createTable('meta')
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', (column) => column.notNull())
      .execute(),
  '002-archive': async (db, kind) => {
    await createArchiveTables(db, kind);
    const facts = [
      { name: 'id', value: randomUUID() },
      { name: 'starts', value: '0' },
    ];
    await db.withTables<Pick<Tables, 'meta'>>().insertInto('meta').values(facts).execute();
  },
  '003-files': createFileTables,
};
