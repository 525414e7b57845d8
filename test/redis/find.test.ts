import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requireRedis } from '../../src/server/embedded-redis/index.js';
import { scratchFolder } from '../support/redis-topologies.js';

const server = (version: string) => `echo "Redis server v=${version} sha=0"`;
const MICROMAMBA = `
  while [ "$1" != --prefix ]; do shift; done
  /bin/mkdir -p "$2/bin"
  printf '#!/bin/sh\\n%s\\n' '${server('9.0.0')}' > "$2/bin/valkey-server"
  /bin/chmod +x "$2/bin/valkey-server"`;

/** A machine with only these shell scripts on its PATH. */
function machine(programs: Record<string, string>) {
  const home = scratchFolder();
  const bin = join(home, 'bin');
  mkdirSync(bin);
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const said: string[] = [];
  const env = { PATH: bin, XDG_CACHE_HOME: home };
  const find = (minimum?: string) => requireRedis({ env, minimum, say: (line) => said.push(line) });
  return { find, said, cache: join(home, 'askwire') };
}

test('takes a server on PATH and fetches nothing', async () => {
  const { find, said } = machine({ 'redis-server': server('10.0.1'), micromamba: MICROMAMBA });
  expect(await find()).toMatchObject({ version: '10.0.1' });
  expect(said).toEqual([]);
});

test('passes over a server that is broken or too old, saying why', async () => {
  const { find, said } = machine({
    'valkey-server': 'echo "libssl is missing" >&2; exit 1',
    'redis-server': server('6.0.16'),
    micromamba: MICROMAMBA,
  });
  expect(await find()).toMatchObject({ version: '9.0.0' });
  expect(said.join('\n')).toMatch(/libssl is missing.*6\.0\.16, and 6\.2 or later.*Fetching/s);
});

test('fetches once, even when asked twice at the same time', async () => {
  const { find, said, cache } = machine({ micromamba: MICROMAMBA });
  const [first, second] = await Promise.all([find(), find()]);
  expect(second).toEqual(first);
  said.length = 0;
  expect(await find()).toEqual(first);
  expect(said).toEqual([]);
  expect(readdirSync(cache)).toEqual(['valkey-conda']);
});

test('tries each way in turn, leaves nothing half fetched, and ends with the command to run', async () => {
  const offline = 'echo "no network" >&2; exit 1';
  const { find, said, cache } = machine({ micromamba: offline, 'apt-get': offline });
  await expect(find()).rejects.toThrow(/"sudo apt-get install redis-server", or set REDIS_URL/);
  expect(said.filter((line) => line.includes('no network'))).toEqual([
    'micromamba could not fetch it: no network',
    'apt-get could not fetch it: no network',
  ]);
  expect(readdirSync(cache)).toEqual([]);
});

test('asks for a later version when the data needs one', async () => {
  const { find } = machine({ 'redis-server': server('6.2.14'), brew: '' });
  expect(await find()).toMatchObject({ version: '6.2.14' });
  await expect(find('7.0')).rejects.toThrow(/No Redis 7\.0 or later.*brew install valkey/);
});
