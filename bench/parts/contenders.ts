import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Worker } from 'bullmq';
import { Keys } from '../../src/store/redis/keys.js';
import { DBOS_VERSION, installDbos, startPostgres } from '../baselines/provision.js';
import type { Defer } from '../support/cleanup.js';
import { Client } from '../support/http.js';
import { launch, type Program, temporaryFolder } from '../support/processes.js';
import { RESUME_QUEUE } from '../support/questions.js';
import { type RedisServer, startRedis } from '../support/redis.js';
import { startStack } from '../support/stack.js';

export const AT_ONCE = 64;
const PREFIX = new Keys('askwire').resumePrefix();
const DBOS_POOL_SIZE = 32;

/** Something that can be asked and answered over HTTP, and that then resumes an agent. */
export interface Contender {
  name: string;
  agent: Client;
  admin: Client;
  /** Emits a question's id when its agent resumes. */
  resumes: EventEmitter;
  server: Program;
  database: Program;
}

/** With a database, as the embedded Redis has by default. */
export async function startAskwireContender(
  defer: Defer,
  settings?: Record<string, string>,
): Promise<Contender & { url: string }> {
  const database = { ASKWIRE_DATABASE_URL: `sqlite:${join(temporaryFolder(), 'askwire.db')}` };
  const { redis, server, agent, admin } = await startStack(defer, {}, { ...database, ...settings });
  const resumes = takeResumes(defer, redis);
  return {
    name: 'askwire',
    url: server.url,
    agent,
    admin,
    resumes,
    server: server.program,
    database: redis.program,
  };
}

export async function startBare(defer: Defer): Promise<Contender> {
  const redis = await startRedis();
  defer(redis.stop);
  const front = await startBaseline(defer, 'bare', [redis.url, PREFIX, RESUME_QUEUE]);
  return { name: 'Bare stack', ...front, resumes: takeResumes(defer, redis), database: redis.program };
}

export async function startDbos(defer: Defer): Promise<Contender> {
  const postgres = await startPostgres(defer);
  const front = await startBaseline(defer, 'dbos', [
    await installDbos(),
    postgres.url,
    String(DBOS_POOL_SIZE),
  ]);
  const resumes = new EventEmitter();
  const { stdout } = front.server.child;
  if (stdout) createInterface(stdout).on('line', (id) => resumes.emit(id));
  const name = `DBOS ${DBOS_VERSION}, Postgres ${postgres.version}`;
  return { name, ...front, resumes, database: postgres.program };
}

async function startBaseline(
  defer: Defer,
  name: string,
  args: string[],
): Promise<Pick<Contender, 'server' | 'agent' | 'admin'>> {
  const server = await launch({
    command: process.execPath,
    args: [fileURLToPath(new URL(`../baselines/${name}.js`, import.meta.url)), ...args],
    env: {},
    cwd: temporaryFolder(),
    ready: /Listening on (http:\/\/[\d.]+:\d+)\./,
  });
  defer(server.stop);
  const client = new Client(server.announced, 'unused');
  defer(() => client.close());
  return { server, agent: client, admin: client };
}

function takeResumes(defer: Defer, { client }: RedisServer): EventEmitter {
  const resumes = new EventEmitter();
  const worker = new Worker(RESUME_QUEUE, async ({ id = '' }) => void resumes.emit(id), {
    connection: client,
    prefix: PREFIX,
    concurrency: AT_ONCE,
  });
  defer(() => worker.close());
  return resumes;
}
