import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import { expect } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startServer } from '../../src/server/index.js';
import { createLog } from '../../src/server/log.js';
import { sharedRedisUrl } from './redis.js';

/** A plain HTTP client. Each call gives `{status, headers, body}`. */
export function httpClient(baseUrl: () => string, key?: string) {
  const call =
    (method: string) =>
    async (path: string, body?: unknown, headers: Record<string, string> = {}) => {
      const response = await fetch(new URL(path, baseUrl()), {
        method,
        // No connection is kept, so none goes stale across a restart.
        headers: {
          'content-type': 'application/json',
          connection: 'close',
          ...(key && { authorization: `Bearer ${key}` }),
          ...headers,
        },
        body: body === undefined || typeof body === 'string' ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const isJson = response.headers.get('content-type')?.includes('json');
      return {
        status: response.status,
        headers: response.headers,
        body: JSON.parse(isJson ? text : JSON.stringify(text)),
      };
    };
  return { get: call('GET'), post: call('POST'), put: call('PUT'), delete: call('DELETE') };
}

export type TestBroker = Awaited<ReturnType<typeof startBroker>>;
type Options = Pick<NonNullable<Parameters<typeof startServer>[0]>, 'env' | 'channels'> & {
  startsAt?: number;
};

/** A real server in this process, on the shared Redis in a namespace of its own. Call `stop` when done. */
export async function startBroker({ env: overrides, channels, startsAt }: Options = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'askwire-test-'));
  const env: Record<string, string | undefined> = {
    PORT: '0',
    REDIS_URL: overrides?.REDIS_URL ?? sharedRedisUrl(),
    ASKWIRE_NAMESPACE: `test-${randomUUID().slice(0, 8)}`,
    ASKWIRE_SECRET: 'a-secret-for-tests-only-0123456789',
    ASKWIRE_DATA_DIR: dataDir,
    ...overrides,
  };
  const logs: string[] = [];
  const log = createLog('debug', { write: (line) => logs.push(line) });
  let skew = startsAt === undefined ? 0 : startsAt - Date.now();
  const now = () => Date.now() + skew;
  const start = () => startServer({ env, channels, log, now, say: () => {} });
  let server = await start();
  env.PORT = new URL(server.url).port;

  const { url, publicUrl, adminKey, agentKey } = server;
  const admin = httpClient(() => url, adminKey);
  const agent = httpClient(() => url, agentKey);
  const cleanUps: (() => unknown)[] = [];
  const get = async (id: string) => (await admin.get(`/api/questions/${id}`)).body;

  return {
    ...{ url, publicUrl, adminKey, agentKey, env, dataDir, admin, agent, logs, now, get },
    anonymous: httpClient(() => url),

    /** Asks as the agent key, in a job of its own unless one is given, and returns the question. */
    async ask(request: object, asking: object = {}) {
      const { status, body } = await agent.post('/api/questions', {
        jobId: randomUUID(),
        request,
        ...asking,
      });
      expect(status, JSON.stringify(body)).toBe(201);
      return body;
    },
    async settled(id: string) {
      const { body } = await agent.get(`/api/questions/${id}?wait=30`);
      expect(body.status).not.toBe('pending');
      return body;
    },
    /** Waits until none of the question's deliveries is queued, and returns them. */
    async delivered(id: string) {
      await expect
        .poll(async () => (await get(id)).deliveries.map(({ status }) => status))
        .not.toContain('queued');
      return (await get(id)).deliveries;
    },
    history: async (id: string) => (await admin.get(`/api/questions/${id}/history`)).body.data,
    links: async (id: string, by = 'ann') => (await admin.post(`/api/questions/${id}/links`, { by })).body,

    /** Collects outcomes from a resume queue with a plain BullMQ worker. */
    resumes(queue: string) {
      const jobs = [];
      const connection = redisConnection(String(env.REDIS_URL), { maxRetriesPerRequest: null }).on(
        'error',
        () => {},
      );
      const prefix = `{${env.ASKWIRE_NAMESPACE}}:resume`;
      const worker = new Worker(queue, async ({ id, data }) => void jobs.push({ id, data }), {
        connection,
        prefix,
      });
      worker.on('error', () => {});
      cleanUps.push(() => worker.close(true).finally(() => connection.disconnect()));
      return jobs;
    },

    /** Moves the server's clock on. */
    skip(milliseconds: number) {
      skew += milliseconds;
    },
    /** Stops the server, and starts another on the same port and data. */
    async restart(meanwhile: () => unknown = () => {}) {
      await server.close();
      await meanwhile();
      server = await start();
    },
    async stop() {
      await Promise.all([server.close(), ...cleanUps.map((cleanUp) => cleanUp())]);
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
