import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type RedisProgram, requireRedis } from '../../src/server/embedded-redis/index.js';
import { endWithThisProcess } from '../../src/server/embedded-redis/supervisor.js';

/** The Redis that the whole run shares. Keep to a namespace of your own, and never flush or stop it. */
export function sharedRedisUrl(): string {
  const url = process.env.ASKWIRE_TEST_REDIS_URL;
  if (!url) throw new Error(process.env.ASKWIRE_TEST_REDIS_FAULT ?? 'The global set-up has not run.');
  return url;
}

export interface TestRedis {
  url: string;
  port: number;
  dir: string;
  /** kill -9. The data stays. */
  kill(): Promise<void>;
  /** Starts it again on the same port and data, killing it first if it runs. */
  restart(): Promise<void>;
  /** SIGSTOP and SIGCONT: a server that holds its connections and says nothing. */
  freeze(): void;
  thaw(): void;
  /** Ends it and removes its data. */
  stop(): Promise<void>;
}

interface Options {
  /** These override the defaults, which sync every write. */
  args?: string[] | ((port: number) => string[]);
  /** The text of its configuration file, which a Sentinel needs. */
  config?: string;
}

let program: Promise<RedisProgram> | undefined;

/** A server of the test's own, to break as it likes. */
export async function startRedis({ args = [], config = '' }: Options = {}): Promise<TestRedis> {
  program ??= requireRedis({ say: console.error, env: process.env });
  const found = await program;
  const dir = mkdtempSync(join(tmpdir(), 'askwire-redis-'));
  writeFileSync(join(dir, 'redis.conf'), config);

  for (let attempt = 1; ; attempt++) {
    // Below the ports of outgoing connections, so none takes it during a restart. A cluster adds 10000.
    const port = randomInt(10_000, 20_000);
    const all = [
      ...[join(dir, 'redis.conf'), '--port', `${port}`, '--bind', '127.0.0.1', '--save', ''],
      ...['--appendonly', 'yes', '--appendfsync', 'always'],
      ...(typeof args === 'function' ? args(port) : args),
    ];
    try {
      return await control(() => launch(found, all, dir), port, dir);
    } catch (error) {
      if (attempt < 10 && String(error).includes('Address already in use')) continue;
      rmSync(dir, { recursive: true, force: true });
      throw error;
    }
  }
}

async function control(start: () => Promise<ChildProcess>, port: number, dir: string): Promise<TestRedis> {
  let child = await start();
  const kill = async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  };
  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    dir,
    kill,
    freeze: () => child.kill('SIGSTOP'),
    thaw: () => child.kill('SIGCONT'),
    async restart() {
      await kill();
      child = await start();
    },
    async stop() {
      await kill();
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

function launch({ command, env }: RedisProgram, args: string[], cwd: string): Promise<ChildProcess> {
  const child = spawn(command, args, { cwd, env: { ...process.env, ...env } });
  endWithThisProcess(child);
  return new Promise((ready, fail) => {
    let log = '';
    const read = (chunk: Buffer) => {
      log = log.slice(-4000) + chunk;
      if (/Ready to accept connections|Sentinel ID is/.test(log)) ready(child);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    child.on('error', fail);
    child.on('close', () => fail(new Error(`Redis did not start:\n${log}`)));
  });
}
