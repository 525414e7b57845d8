import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { onPath } from '../../src/server/embedded-redis/programs.js';
import { endWithThisProcess } from '../../src/server/embedded-redis/supervisor.js';

/** Debian keeps the server off PATH, in a folder for each version. */
const DEBIAN_FOLDER = '/usr/lib/postgresql';

export interface Postgres {
  url: string;
  /** Ends every one of its processes at once, so that the next start recovers from a crash. The data stays. */
  kill(): Promise<void>;
  /** Starts it again on the same port and data, killing it first if it runs. */
  restart(): Promise<void>;
  /** Ends it and removes its data. */
  stop(): Promise<void>;
}

/** The path of the `postgres` program, or null. */
export function findPostgres(): string | null {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  const folders = [process.env.PATH, ...versions.map((version) => join(DEBIAN_FOLDER, version, 'bin'))];
  return onPath(process.env.POSTGRES_PATH ?? 'postgres', { PATH: folders.join(delimiter) });
}

/** A new Postgres on a port of its own. `settings` are such as `fsync=off`. */
export async function startPostgres(settings: string[] = []): Promise<Postgres> {
  const program = findPostgres();
  if (!program) throw new Error('Postgres is not installed. Install it, or set POSTGRES_PATH.');
  const dir = mkdtempSync(join(tmpdir(), 'askwire-postgres-'));
  const user = unprivilegedUser();
  if (user) chownSync(dir, user.uid, user.gid);
  const options = { ...user, cwd: dir };
  await promisify(execFile)(
    join(dirname(realpathSync(program)), 'initdb'),
    ['-D', dir, '-U', 'askwire', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
    options,
  );

  // Below the ports of outgoing connections, so none takes it during a restart, and below those of the tests' Redis.
  const port = randomInt(6000, 10_000);
  const all = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', ...settings];
  const start = (): Promise<ChildProcess> =>
    untilReady(spawn(program, ['-D', dir, ...all.flatMap((setting) => ['-c', setting])], options));
  const remove = (): void => rmSync(dir, { recursive: true, force: true, maxRetries: 3 });

  let child: ChildProcess;
  try {
    child = await start();
  } catch (error) {
    remove();
    if (String(error).includes('Address already in use')) return startPostgres(settings);
    throw error;
  }
  const kill = async (): Promise<void> => {
    if (child.kill('SIGQUIT')) await once(child, 'exit');
  };
  return {
    url: `postgres://askwire@127.0.0.1:${port}/postgres`,
    kill,
    async restart() {
      await kill();
      child = await start();
    },
    stop: () => kill().then(remove),
  };
}

/** Postgres refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

function untilReady(child: ChildProcess): Promise<ChildProcess> {
  endWithThisProcess(child);
  return new Promise((ready, fail) => {
    let log = '';
    child.stderr?.on('data', (chunk: Buffer) => {
      log = log.slice(-4000) + chunk;
      if (log.includes('ready to accept connections')) ready(child);
    });
    child.on('error', fail);
    child.on('close', () => fail(new Error(`Postgres did not start:\n${log}`)));
  });
}
