import { resolve } from 'node:path';

export type DatabaseAddress = { kind: 'postgres'; url: string } | { kind: 'sqlite'; path: string };

/** Reads `postgres://…` or `sqlite:PATH`. Anything else gives null, as does a SQLite that would not outlive the server. */
export function parseDatabaseUrl(url: string): DatabaseAddress | null {
  if (/^postgres(ql)?:\/\//i.test(url)) return URL.canParse(url) ? { kind: 'postgres', url } : null;
  const path = /^sqlite:(?:\/\/)?(.*)$/i.exec(url)?.[1];
  return path && !path.includes(':memory:') ? { kind: 'sqlite', path: resolve(path) } : null;
}

/** For messages, so it leaves out the user, the password and the query. */
export function describeDatabase(address: DatabaseAddress): string {
  if (address.kind === 'sqlite') return `SQLite at ${address.path}`;
  const { host, pathname } = new URL(address.url);
  return `Postgres at ${host}${pathname}`;
}
