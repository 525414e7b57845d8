import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Defer } from '../support/cleanup.js';
import { startPostgres } from '../support/postgres.js';
import { launch, type Program, temporaryFolder } from '../support/processes.js';
import { startRedis } from '../support/redis.js';
import { type Server, startAskwire } from '../support/server.js';
import { AGENT_KEY } from './api.js';
import type { Balancer } from './balancer.js';
import type { Victim } from './faults.js';

export const RESUME_QUEUE = 'orders';
const RESUME_WORKER = fileURLToPath(new URL('resume-worker.js', import.meta.url));
const MAX_STARTS = 10;
/** Long enough for questions to be asked, answered and resumed without it. */
const POSTGRES_DOWN_MS = 2000;

export interface Fleet {
  /** Kills each process of a kind in its turn, and resolves once it is dead. It is started again meanwhile. */
  kill(victim: Victim): Promise<void>;
  /** Resolves once every process is up. */
  whole(): Promise<void>;
  /** Like killing Redis, with something done to its folder before it starts again. Resolves once it has. */
  restartRedis(meanwhile: (folder: string) => void): Promise<void>;
  /** For a while, sets Redis's memory limit so that it is this full. */
  capMemory(share: number, forMs: number): Promise<void>;
  /** How many lines with these words the servers have logged, the dead ones too. */
  logged(words: string): number;
  crashes: string[];
}

/** One place in the fleet, which a new process fills whenever the last has been killed. */
class Post {
  private running: Promise<Program>;
  private readonly doomed = new WeakSet<Program>();

  constructor(
    private readonly start: () => Promise<Program>,
    private readonly onCrash: (how: string) => void,
  ) {
    this.running = this.fill();
  }

  async up(): Promise<void> {
    await this.running;
  }

  async stop(): Promise<void> {
    const program = await this.running;
    this.doomed.add(program);
    await program.stop('SIGKILL');
  }

  async kill(): Promise<void> {
    await this.stop();
    this.running = this.fill();
  }

  private fill(): Promise<Program> {
    const running = this.startPatiently().then((program) => {
      let said = '';
      program.child.stderr?.on('data', (chunk: Buffer) => {
        said = said.slice(-2000) + chunk;
      });
      program.child.on('close', (code, signal) => {
        if (!this.doomed.has(program)) this.onCrash(`ended with ${signal ?? code}: ${said}`);
      });
      return program;
    });
    // Whoever next needs this post gets the error.
    running.catch(() => {});
    return running;
  }

  /** A server may refuse to start while Redis is down, and a supervisor then tries again. */
  private async startPatiently(): Promise<Program> {
    for (let starts = 1; starts < MAX_STARTS; starts++) {
      const program = await this.start().catch(() => sleep(1000, null));
      if (program) return program;
    }
    return this.start();
  }
}

/** Starts a Redis that syncs each write, a Postgres, and two each of API servers, worker servers and resume workers. */
export async function startFleet(
  defer: Defer,
  balancer: Balancer,
  providerSettings: Record<string, string>,
  reportUrl: string,
): Promise<Fleet> {
  const redis = await startRedis();
  let redisUp = Promise.resolve();
  defer(() => redisUp.finally(redis.stop));
  const postgres = await startPostgres();
  let postgresUp = Promise.resolve();
  defer(() => postgresUp.finally(postgres.stop));
  const settings = {
    ...providerSettings,
    ASKWIRE_PUBLIC_URL: balancer.url,
    ASKWIRE_AGENT_KEY: AGENT_KEY,
    ASKWIRE_DATABASE_URL: postgres.url,
    // So that questions are on the move at every fault, and late replies bring them back.
    ASKWIRE_ARCHIVE_AFTER: '0',
    ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '1000000',
  };
  const crashes: string[] = [];
  const logs: string[] = [];
  // A process takes over its post's data folder, as on a machine that restarts it.
  const pair = (victim: Victim, start: (folder: string) => Promise<Program>): Post[] =>
    [temporaryFolder(), temporaryFolder()].map(
      (folder) =>
        new Post(
          () => start(folder),
          (how) => crashes.push(`${victim} ${how}`),
        ),
    );
  const serve = async (role: string, folder: string): Promise<Server> => {
    const server = await startAskwire(redis.url, {
      ...settings,
      ASKWIRE_ROLE: role,
      ASKWIRE_DATA_DIR: folder,
    });
    logs.push(server.log);
    return server;
  };
  const posts = {
    'API server': pair('API server', async (folder) => balanced(await serve('api', folder), balancer)),
    'worker server': pair('worker server', async (folder) => (await serve('worker', folder)).program),
    'resume worker': pair('resume worker', () => startResumeWorker(redis.url, balancer.url, reportUrl)),
  };
  const all = Object.values(posts).flat();
  defer(() => Promise.allSettled(all.map((post) => post.stop())));

  return {
    crashes,
    whole: async () => void (await Promise.all([redisUp, postgresUp, ...all.map((post) => post.up())])),
    logged: (words) =>
      logs.reduce((count, log) => count + readFileSync(log, 'utf8').split(words).length - 1, 0),
    async restartRedis(meanwhile) {
      redisUp = redisUp.then(() => redis.restart(meanwhile));
      await redisUp;
    },
    async capMemory(share, forMs) {
      await redis.client.config('SET', 'maxmemory', Math.round((await redis.info('used_memory')) / share));
      await sleep(forMs);
      await redis.client.config('SET', 'maxmemory', 0);
    },
    async kill(victim) {
      if (victim === 'Postgres') {
        await postgresUp;
        await postgres.kill();
        postgresUp = sleep(POSTGRES_DOWN_MS).then(postgres.restart);
        return void postgresUp.catch(() => {});
      }
      if (victim !== 'Redis') return posts[victim].reverse()[0]?.kill();
      await redisUp;
      redisUp = redis.restart();
      redisUp.catch(() => {});
    },
  };
}

function balanced({ url, program }: Server, { ports }: Balancer): Program {
  const port = Number(new URL(url).port);
  ports.add(port);
  program.child.on('exit', () => ports.delete(port));
  return program;
}

function startResumeWorker(redisUrl: string, apiUrl: string, reportUrl: string): Promise<Program> {
  return launch({
    command: process.execPath,
    args: [RESUME_WORKER, RESUME_QUEUE, reportUrl],
    env: { REDIS_URL: redisUrl, ASKWIRE_URL: apiUrl, ASKWIRE_KEY: AGENT_KEY },
    cwd: temporaryFolder(),
    ready: /working/,
  });
}
