import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { onPath, run } from '../../src/server/embedded-redis/programs.js';
import type { Defer } from '../support/cleanup.js';
import { freePort, launch, type Program, temporaryFolder } from '../support/processes.js';

export const DBOS_VERSION = '5.3.0';
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'askwire', 'bench');
const DEBIAN = '/usr/lib/postgresql';
const { env } = process;

/** Installs DBOS outside the checkout, once, and returns the folder. */
export async function installDbos(): Promise<string> {
  const folder = join(CACHE, `dbos-${DBOS_VERSION}`);
  if (existsSync(join(folder, 'package-lock.json'))) return folder;
  console.error(`Installing DBOS ${DBOS_VERSION} into ${folder}.`);
  mkdirSync(folder, { recursive: true });
  await run(
    'npm',
    ['install', '--prefix', folder, '--ignore-scripts', `@dbos-inc/dbos-sdk@${DBOS_VERSION}`],
    { env },
  );
  return folder;
}

async function postgresFolder(): Promise<string> {
  const own = onPath('initdb', env);
  const fetched = join(CACHE, 'postgres');
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const found = [...(own ? [dirname(own)] : []), ...debian.reverse(), join(fetched, 'bin')].find((folder) =>
    existsSync(join(folder, 'postgres')),
  );
  if (found) return found;
  if (!onPath('micromamba', env)) throw new Error('There is no Postgres here. Install it, or micromamba.');
  console.error(`Installing Postgres from conda-forge into ${fetched}.`);
  const args = ['create', '-y', '-p', fetched, '--override-channels', '-c', 'conda-forge', 'postgresql'];
  await run('micromamba', args, { env });
  return join(fetched, 'bin');
}

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** A new Postgres on loopback, which syncs every commit. */
export async function startPostgres(
  defer: Defer,
): Promise<{ url: string; version: string; program: Program }> {
  const bin = await postgresFolder();
  const cwd = temporaryFolder();
  const user = unprivilegedUser();
  if (user) chownSync(cwd, user.uid, user.gid);
  const password = randomBytes(16).toString('hex');
  writeFileSync(join(cwd, 'password'), password, { mode: 0o644 });
  const setUp = ['-D', 'data', '-U', 'bench', '-A', 'password', '--pwfile', 'password', '-E', 'UTF8'];
  execFileSync(join(bin, 'initdb'), setUp, { cwd, env: {}, ...user, stdio: 'pipe' });

  const port = await freePort();
  const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories='];
  const durable = ['fsync=on', 'synchronous_commit=on', 'shared_buffers=512MB'];
  const program = await launch({
    command: join(bin, 'postgres'),
    args: ['-D', 'data', ...[...settings, ...durable].flatMap((setting) => ['-c', setting])],
    env: {},
    cwd,
    user,
    ready: /PostgreSQL ([\d.]+).*ready to accept connections/s,
  });
  defer(() => program.stop('SIGINT'));
  return { url: `postgres://bench:${password}@127.0.0.1:${port}/bench`, version: program.announced, program };
}
