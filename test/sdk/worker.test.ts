import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startWorker } from '../../src/sdk/worker/index.js';
import { built, launch } from '../support/cli.js';
import { sharedRedisUrl } from '../support/redis.js';
import { ownRedis, rewritingProxy } from '../support/redis-topologies.js';

function setUp(redisUrl = sharedRedisUrl()) {
  const namespace = `sdk-${randomUUID()}`;
  const redis = new Redis(redisUrl, { maxRetriesPerRequest: null }).on('error', () => {});
  const queue = new Queue('resumes', { connection: redis, prefix: `{${namespace}}:resume` }).on(
    'error',
    () => {},
  );
  onTestFinished(() => redis.disconnect());
  const errors = [];
  return {
    redis,
    queue,
    errors,
    leaseKey: `{${namespace}}:resume-lease:job`,
    work(options) {
      const env = { REDIS_URL: redisUrl, ASKWIRE_NAMESPACE: namespace };
      const worker = startWorker({
        queue: 'resumes',
        env,
        onError: (e) => errors.push(e.message),
        ...options,
      });
      onTestFinished(() => worker.close());
      return worker;
    },
    add(questionId, fields = {}, attempts = 1) {
      const outcome = {
        questionId,
        requestId: 'go',
        jobId: 'job',
        agent: null,
        status: 'answered',
        reason: 'person',
        settledAt: '2027-01-01T00:00:00.000Z',
        settledBy: 'Ann',
        answer: { value: false, channel: 'sms' },
        votes: [],
        response: '<input-response id="go">false</input-response>',
        checkpoint: { step: 2 },
        metadata: null,
        ...fields,
      };
      return queue.add('outcome', outcome, { jobId: questionId, attempts });
    },
  };
}

function gate() {
  let open: () => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** A worker whose handler is running, and stays so until `open()`. */
async function busyWorker(redisUrl = sharedRedisUrl()) {
  const { work, add, queue, redis, leaseKey, errors } = setUp(redisUrl);
  const { open, opened } = gate();
  const steps = [];
  const worker = work({ handler: () => opened.then(() => steps.push('handled')) });
  await add('a');
  await expect.poll(() => redis.exists(leaseKey)).toBe(1);
  return { worker, open, steps, queue, redis, leaseKey, errors };
}

describe('the worker', () => {
  it('routes each outcome to the agent that asked', async () => {
    const { work, add } = setUp();
    const seen = {};
    const as = (handler) => (result) => Object.assign(seen, { [result.questionId]: { handler, ...result } });
    work({ agents: { venue: as('venue'), budget: as('budget') }, handler: as('other') });
    await add('a', { agent: 'venue' });
    await add('b', { agent: 'budget', status: 'cancelled', reason: 'dismissed', answer: null });
    await add('c', { agent: 'constructor' });
    await expect.poll(() => Object.keys(seen)).toHaveLength(3);
    expect(seen).toMatchObject({
      a: { handler: 'venue', status: 'answered', value: false, checkpoint: { step: 2 } },
      b: { handler: 'budget', status: 'cancelled' },
      c: { handler: 'other' },
    });
    expect(seen.b).not.toHaveProperty('value');
  });

  it('keeps an outcome that no handler takes, or that is none, as failed', async () => {
    const { work, add, queue, errors } = setUp();
    work({ agents: { venue() {} } });
    await add('a', { agent: 'budget' });
    await add('b', { response: 7 }, 5);
    await expect.poll(() => errors).toHaveLength(2);
    expect(await queue.getFailedCount()).toBe(2);
    expect(errors.sort()).toEqual([
      expect.stringContaining('No handler takes the agent "budget"'),
      expect.stringContaining('not an askwire outcome'),
    ]);
  });

  it('retries a handler that throws', async () => {
    const { work, add, queue } = setUp();
    const attempts = [];
    work({
      handler(_, { attempt }) {
        if (attempts.push(attempt) < 3) throw new Error('not yet');
      },
    });
    await add('a', {}, 3);
    await expect.poll(() => queue.getCompletedCount()).toBe(1);
    expect(attempts).toEqual([1, 2, 3]);
  });

  it("runs one job's resumes one at a time across workers, using no attempts and holding up no other job", async () => {
    const { work, add, queue } = setUp();
    const { open, opened } = gate();
    let running = 0;
    let most = 0;
    const handler = async ({ jobId }) => {
      if (jobId !== 'job') return;
      most = Math.max(most, ++running);
      await opened;
      running -= 1;
    };
    work({ handler, concurrency: 1 });
    work({ handler, concurrency: 1 });
    for (const id of ['a', 'b', 'c', 'd']) await add(id);
    await add('other', { jobId: 'other' });
    await expect.poll(() => queue.getJobState('other')).toBe('completed');
    await expect.poll(async () => (await queue.getJob('d')).attemptsStarted).toBeGreaterThan(1);
    open();
    await expect.poll(() => queue.getCompletedCount()).toBe(5);
    expect(most).toBe(1);
  });

  it('renews the lease for a handler that outlasts it', async () => {
    const { work, add, queue, redis, leaseKey } = setUp();
    const { open, opened } = gate();
    work({ handler: () => opened, leaseMs: 4000 });
    await add('a');
    await expect.poll(() => redis.exists(leaseKey)).toBe(1);
    await redis.pexpire(leaseKey, 600_000);
    await expect.poll(() => redis.pttl(leaseKey)).toBeLessThanOrEqual(4000);
    open();
    await expect.poll(() => queue.getCompletedCount()).toBe(1);
    await expect.poll(() => redis.exists(leaseKey)).toBe(0);
  });

  it('aborts a handler whose lease another has taken, leaves that lease alone, and runs it again', async () => {
    const { work, add, queue, redis, leaseKey, errors } = setUp();
    work({ handler: (_, { signal, attempt }) => attempt === 1 && once(signal, 'abort'), leaseMs: 4000 });
    await add('a', {}, 2);
    await expect.poll(() => redis.set(leaseKey, 'another', 'XX')).toBe('OK');
    await expect.poll(() => errors).toContainEqual(expect.stringContaining("lost this job's lease"));
    expect(await redis.getdel(leaseKey)).toBe('another');
    await expect.poll(() => queue.getCompletedCount()).toBe(1);
  });

  it('aborts a handler when Redis goes silent, and goes on once it is back', async () => {
    const server = await ownRedis();
    const { work, add, queue } = setUp(server.url);
    const signals = [];
    work({ handler: (_, { signal }) => signals.push(signal) === 1 && once(signal, 'abort'), leaseMs: 2000 });
    await add('a', {}, 5);
    await expect.poll(() => signals).toHaveLength(1);
    server.freeze();
    await expect.poll(() => signals[0].aborted).toBe(true);
    await server.restart();
    await expect.poll(() => queue.getCompletedCount()).toBe(1);
    expect(signals.at(-1).aborted).toBe(false);
  });

  it('closes only once the running handler is done', async () => {
    const { worker, open, queue, redis, leaseKey } = await busyWorker();
    const closed = worker.close();
    open();
    await closed;
    expect(await queue.getCompletedCount()).toBe(1);
    expect(await redis.exists(leaseKey)).toBe(0);
  });

  it.each(['before it starts', 'while it runs'])(
    'reports a Redis that dies %s, and still closes',
    async (when) => {
      const server = await ownRedis();
      const { work, add, queue, errors } = setUp(server.url);
      await add('a');
      if (when === 'before it starts') await server.kill();
      const worker = work({ handler() {} });
      if (when === 'while it runs') await expect.poll(() => queue.getCompletedCount()).toBe(1);
      await server.kill();
      await expect.poll(() => errors).toContainEqual(expect.stringContaining('ECONNREFUSED'));
      await worker.close();
    },
  );

  it('closes once its handler is done, though Redis is not there to be told', async () => {
    const server = await ownRedis();
    const { worker, open, steps, errors } = await busyWorker(server.url);
    await server.kill();
    const closed = worker.close().then(() => steps.push('closed'));
    await expect.poll(() => errors).toContainEqual(expect.stringContaining('ECONNREFUSED'));
    open();
    await closed;
    expect(steps).toEqual(['handled', 'closed']);
  });

  it('closes though Redis is gone from behind a proxy', async () => {
    const server = await ownRedis();
    const { worker, open, steps } = await busyWorker(await rewritingProxy(server, (text) => text));
    await server.kill();
    worker.close().then(() => steps.push('closed'));
    open();
    await expect.poll(() => steps).toEqual(['handled', 'closed']);
  });

  it('lets its program run on while a Cluster is down from the start', async () => {
    const server = await ownRedis();
    await server.kill();
    // In a process of its own, since the fault would stop every timer.
    const program = `
      import { startWorker } from ${JSON.stringify(built('src/sdk/worker/index.js'))};
      const onError = () => setTimeout(() => console.log('running'), 300);
      startWorker({ queue: 'resumes', handler() {}, onError });`;
    const { seen } = launch(
      { dataDir: server.dir },
      [process.execPath, '--input-type=module', '-e', program],
      {
        env: { REDIS_URL: `redis+cluster://127.0.0.1:${server.port}` },
      },
    );
    await expect.poll(() => seen.stdout).toContain('running');
  });

  it('says what is missing', () => {
    const env = { ASKWIRE_DATA_DIR: '/nonexistent' };
    expect(() => startWorker({ queue: 'q', env, handler() {} })).toThrow('set REDIS_URL');
    expect(() => startWorker({ queue: 'q', env })).toThrow('"agents" or a "handler"');
  });
});
