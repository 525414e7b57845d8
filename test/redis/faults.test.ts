import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { socketUrl } from '../../src/server/embedded-redis/launch.js';
import { ownRedis, scratchFolder, send } from '../support/redis-topologies.js';
import { EVENTUALLY, expectToResume, resumes, serve, spawnServer } from './serve.js';

const UNAVAILABLE = { status: 503, body: { error: { code: 'unavailable' } } };

describe('when Redis', () => {
  test.each([
    ['dies', 'kill', 'restart'],
    ['hangs', 'freeze', 'thaw'],
  ] as const)('%s, the API answers 503 and recovers by itself', async (_, fail, mend) => {
    const redis = await ownRedis();
    const server = await serve({ REDIS_URL: redis.url });
    const id = await server.ask();

    await redis[fail]();
    const replies = await Promise.all([
      server.tryToAsk(),
      server.answer(id),
      server.get(`/${id}`),
      server.get(''),
    ]);
    for (const reply of replies) expect(reply).toMatchObject(UNAVAILABLE);
    expect(await server.readiness()).toBe(503);
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);

    await redis[mend]();
    await server.ready();
    await expectToResume(id, server, resumes(redis.url));
  });

  test('leaves its connections open and silent, the server makes new ones', {
    timeout: 120_000,
  }, async () => {
    const redis = await ownRedis();
    const sockets: Socket[] = [];
    const proxy = createServer((near) => {
      const far = connect(redis.port, '127.0.0.1');
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
      near.pipe(far).pipe(near);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    });
    const server = await serve({ REDIS_URL: `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
    const id = await server.ask();

    for (const socket of sockets) socket.unpipe();
    expect(await server.tryToAsk()).toMatchObject(UNAVAILABLE);
    await server.ready();
    await expectToResume(id, server, resumes(redis.url));
  });

  test('is full, writes get 503, reads go on, and nothing is half written', async () => {
    const redis = await ownRedis();
    const server = await serve({ REDIS_URL: redis.url });
    const used = Number(/used_memory:(\d+)/.exec(String(await send(redis.url, 'info', 'memory')))?.[1]);
    await send(redis.url, 'config', 'set', 'maxmemory', used + 2_000_000);

    const ids: string[] = [];
    const askLarge = () => server.tryToAsk({ checkpoint: 'x'.repeat(100_000) });
    let reply = await askLarge();
    for (; reply.status === 201; reply = await askLarge()) ids.unshift(reply.body.id);
    expect(reply).toMatchObject(UNAVAILABLE);
    await send(redis.url, 'config', 'set', 'maxmemory', 1);
    expect(await server.answer(`${ids[0]}`)).toMatchObject(UNAVAILABLE);
    const pending: { id: string }[] = (await server.get('?status=pending&limit=100')).body.data;
    expect(pending.map(({ id }) => id).sort()).toEqual(ids.toSorted());

    await send(redis.url, 'config', 'set', 'maxmemory', 0);
    const worker = resumes(redis.url);
    for (const id of ids) await expectToResume(id, server, worker);
    expect(worker.outcomes).toHaveLength(ids.length);
  });

  test('is down, SIGTERM still ends the server', async () => {
    const redis = await ownRedis();
    const server = await serve({ REDIS_URL: redis.url });
    await redis.kill();
    await expect.poll(server.readiness).toBe(503);
    expect(await server.end('SIGTERM')).toBe(0);
  });
});

describe('with the embedded Redis', () => {
  function dataFolder() {
    const folder = scratchFolder();
    const pidFile = join(folder, 'redis/redis.pid');
    return {
      settings: { ASKWIRE_DATA_DIR: folder },
      redisUrl: socketUrl(join(folder, 'redis/redis.sock')),
      killRedis: () => process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGKILL'),
      hasRedis: () => existsSync(pidFile),
    };
  }

  test('a question survives kill -9 of the broker, of Redis, and of both', async () => {
    const { settings, redisUrl, killRedis } = dataFolder();
    const first = await serve(settings);
    const id = await first.ask();
    await first.end('SIGKILL');

    const second = await serve(settings);
    killRedis();
    await expect.poll(second.output).toContain('Starting it again');
    await second.ready();
    const answered = await second.ask();
    expect((await second.answer(answered)).status).toBe(200);
    killRedis();
    await second.end('SIGKILL');

    const third = await serve(settings);
    const worker = resumes(redisUrl);
    await worker.of(answered).toMatchObject({ answer: { value: true } });
    await expectToResume(id, third, worker);
    await third.end('SIGTERM');
  });

  test('no Redis is left running after kill -9 of the broker', async () => {
    const { settings, hasRedis } = dataFolder();
    const server = await serve(settings);
    expect(hasRedis()).toBe(true);
    await server.end('SIGKILL');
    await expect.poll(hasRedis).toBe(false);
  });

  test('a second broker on the folder is refused, and the first goes on', async () => {
    const { settings, redisUrl } = dataFolder();
    const first = await serve(settings);
    const second = spawnServer(settings);
    expect(await second.exited).toBe(1);
    expect(second.output()).toContain('Another askwire is running');
    await expectToResume(await first.ask(), first, resumes(redisUrl));
    await first.end('SIGTERM');
  });

  test.each(['SIGTERM', 'SIGINT'] as const)(
    '%s lets a request finish, and releases those who wait',
    async (signal) => {
      const { settings, redisUrl, hasRedis } = dataFolder();
      const server = await serve(settings);
      const [waitedFor, id] = [await server.ask(), await server.ask()];
      const waiting = server.get(`/${waitedFor}?wait=300`);
      const events = await server.listen();
      const finishAnswer = await server.beginAnswer(id);

      const exited = server.end(signal);
      expect(await waiting).toMatchObject({ status: 200, body: { status: 'pending' } });
      await events.text();
      expect(await finishAnswer()).toBe(200);
      expect(await exited).toBe(0);
      expect(hasRedis()).toBe(false);

      const next = await serve(settings);
      await resumes(redisUrl)
        .of(id)
        .toMatchObject({ answer: { value: true } });
      await next.end('SIGTERM');
    },
  );
});

describe('several servers on one Redis', () => {
  test('share their questions, and settle each once', async () => {
    const { url } = await ownRedis();
    const [one, two] = await Promise.all([serve({ REDIS_URL: url }), serve({ REDIS_URL: url })]);
    const worker = resumes(url);
    const raced = await one.ask();
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, n) => (n % 2 ? one : two).answer(raced, n % 2 === 1)),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(49).fill(409)]);
    await worker
      .of(raced)
      .toMatchObject({ answer: answers.find(({ status }) => status === 200)?.body.answer });
    await expectToResume(await one.ask(), one, worker, two);

    const orphan = await one.ask({ timeout: { after: '1s' } });
    await one.end('SIGKILL');
    await worker.of(orphan).toMatchObject({ status: 'expired' });
    expect(worker.outcomes).toHaveLength(3);
  });

  test('can keep the API and the workers apart', async () => {
    const { url } = await ownRedis();
    const api = await serve({ REDIS_URL: url, ASKWIRE_ROLE: 'api' });
    const worker = resumes(url);
    const [expiring, answered] = [await api.ask({ timeout: { after: '1ms' } }), await api.ask()];
    expect((await api.answer(answered)).status).toBe(200);
    expect(worker.outcomes).toEqual([]);

    const background = await serve({ REDIS_URL: url, ASKWIRE_ROLE: 'worker' });
    await worker.of(answered).toMatchObject({ status: 'answered' });
    await worker.of(expiring).toMatchObject({ status: 'expired' });
    await expect.poll(async () => (await api.get(`/${expiring}`)).body.status, EVENTUALLY).toBe('expired');
    expect((await background.tryToAsk()).status).toBe(404);
  });
});
