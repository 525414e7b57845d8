import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { findPostgres, type Postgres, startPostgres } from '../../bench/support/postgres.js';
import { findProgram } from './programs.js';

export type DatabaseKind = 'sqlite' | 'postgres';

export const hasPostgres = Boolean(findPostgres() ?? findProgram('postgres'));
/** For `describe.each`. */
export const DATABASES: DatabaseKind[] = hasPostgres ? ['sqlite', 'postgres'] : ['sqlite'];

/**
 * Call it at the top of a file. `url(kind)` gives a value for ASKWIRE_DATABASE_URL: a new SQLite file, or the file's
 * one Postgres, in which each namespace has tables of its own. `postgres()` gives that server, to kill and restart.
 */
export function useDatabases() {
  const folder = mkdtempSync(join(tmpdir(), 'askwire-sqlite-'));
  let starting: Promise<Postgres> | undefined;
  const postgres = () => {
    starting ??= startPostgres(['fsync=off']);
    return starting;
  };
  afterAll(async () => {
    await (await starting)?.stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return {
    postgres,
    url: async (kind: DatabaseKind) =>
      kind === 'postgres' ? (await postgres()).url : `sqlite:${join(folder, `${randomUUID()}.sqlite`)}`,
  };
}
