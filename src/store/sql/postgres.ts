import { type Dialect, PostgresDialect } from 'kysely';
import type { Pool } from 'pg';

const CONNECT_MS = 2000;
const QUERY_MS = 20_000;

export function postgresDialect(url: string): Dialect {
  return new PostgresDialect({ pool: () => open(url) });
}

async function open(url: string): Promise<Pool> {
  const { default: pg } = await import('pg');
  const types = new pg.TypeOverrides();
  // Times and counts, which SQLite gives as numbers too.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'askwire',
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: QUERY_MS,
    keepAlive: true,
    types,
  });
  // A broken connection fails its query too. An error event that nobody hears would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}
