export interface RedisHost {
  host: string;
  port: number;
}

/** A Redis URL, taken apart. */
export type RedisAddress = {
  scheme: string;
  secure: boolean;
  username?: string;
  password?: string;
  db: number;
  parameters: Map<string, string>;
} & (
  | { kind: 'unix'; path: string }
  | { kind: 'server'; server: RedisHost }
  | { kind: 'sentinel'; hosts: RedisHost[]; master: string }
  | { kind: 'cluster'; hosts: RedisHost[] }
);

/** Its message never quotes the URL: in a mistyped one, any part may be the password. */
export class RedisUrlError extends Error {
  override name = 'RedisUrlError';
}

const KINDS = new Map<string, RedisAddress['kind']>([
  ['redis', 'server'],
  ['rediss', 'server'],
  ['redis+unix', 'unix'],
  ['redis+sentinel', 'sentinel'],
  ['rediss+sentinel', 'sentinel'],
  ['redis+cluster', 'cluster'],
  ['rediss+cluster', 'cluster'],
]);
const ENCODING = 'In a password, write / ? # and % as %2F %3F %23 and %25.';

// `new URL` refuses a list of hosts, so the parts are cut here.
const PARTS = /^([a-z+]+):\/\/(?:([^/?#]*)@)?([^/?#@]*)([^?#]*)(?:\?([^#]*))?$/i;
const HOST = /^(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;

export function parseRedisUrl(url: string): RedisAddress {
  const text = url.trim();
  const scheme = text.slice(0, Math.max(text.indexOf('://'), 0)).toLowerCase();
  const kind = KINDS.get(scheme);
  if (!kind) refuse(`must start with one of ${[...KINDS.keys()].map((name) => `${name}://`).join(', ')}.`);
  const parts = PARTS.exec(text) ?? refuse(`holds a "#". ${ENCODING}`);
  const [, , credentials = '', hosts = '', path = '', query = ''] = parts;
  if (kind !== 'unix' && path.includes('@')) refuse(`has an "@" after its host. ${ENCODING}`);
  const secure = scheme.startsWith('rediss');
  const parameters = readParameters(query, kind, secure);
  const common = { scheme, secure, parameters, ...readCredentials(credentials) };
  const segments = path.split('/').filter(Boolean);
  const db = (written: string[]): number => readDatabase(written.join('/') || parameters.get('db'));

  switch (kind) {
    case 'unix':
      if (hosts || segments.length === 0) refuse('needs a full path, as in redis+unix:///run/redis.sock.');
      return { ...common, kind, path: decode(path), db: db([]) };
    case 'server':
      if (hosts.includes(',')) refuse('lists several hosts. Use redis+sentinel:// or redis+cluster://.');
      return { ...common, kind, server: readHost(hosts, 6379), db: db(segments) };
    case 'sentinel': {
      const [master, ...rest] = segments;
      if (!master) refuse("needs the master's name, as in redis+sentinel://a:26379,b:26379/mymaster.");
      return { ...common, kind, hosts: readHosts(hosts, 26379), master: decode(master), db: db(rest) };
    }
    case 'cluster':
      if (db(segments) !== 0) refuse('names a database, but a cluster has only database 0.');
      return { ...common, kind, hosts: readHosts(hosts, 6379), db: 0 };
  }
}

function readCredentials(text: string): { username?: string; password?: string } {
  const [username = '', password = ''] = cut(text, ':').map(decode);
  return { ...(username && { username }), ...(password && { password }) };
}

function readHosts(text: string, defaultPort: number): RedisHost[] {
  return text.split(',').map((host) => readHost(host.trim(), defaultPort));
}

function readHost(text: string, defaultPort: number): RedisHost {
  const [, ipv6, name, written] = HOST.exec(text) ?? [];
  const host = ipv6 ?? name;
  const port = written === undefined ? defaultPort : Number(written);
  if (!host || port < 1 || port > 65_535) refuse(`needs a host and a port from 1 to 65535. ${ENCODING}`);
  return { host, port };
}

function readDatabase(text = '0'): number {
  if (!/^\d{1,6}$/.test(text)) refuse(`has a database that is not a number, such as /0. ${ENCODING}`);
  return Number(text);
}

// `URLSearchParams` would turn the "+" in a password into a space.
function readParameters(query: string, kind: RedisAddress['kind'], secure: boolean): Map<string, string> {
  const known = [
    'db',
    'family',
    ...(secure ? ['ca', 'cert', 'key'] : []),
    ...(kind === 'sentinel' ? ['sentinelUsername', 'sentinelPassword'] : []),
  ];
  const parameters = new Map<string, string>();
  for (const pair of query.split('&').filter(Boolean)) {
    const [name, value] = cut(pair, '=');
    if (name === 'ca' && !secure) refuse('has "ca", which needs TLS. Start it with rediss, not redis.');
    if (!known.includes(name)) refuse(`has an unknown parameter. It takes ${known.join(', ')}. ${ENCODING}`);
    parameters.set(name, decode(value));
  }
  if (!/^[046]$/.test(parameters.get('family') ?? '0')) refuse('has a "family" other than 0, 4 or 6.');
  if (parameters.has('cert') !== parameters.has('key')) refuse('needs "cert" and "key" together.');
  return parameters;
}

function cut(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return refuse(`has a "%" that starts no escape. ${ENCODING}`);
  }
}

function refuse(fault: string): never {
  throw new RedisUrlError(`The Redis URL ${fault}`);
}
