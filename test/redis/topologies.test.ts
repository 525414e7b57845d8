import { describe, expect, test } from 'vitest';
import {
  certificate,
  cluster,
  clusterWithReplica,
  guardedRedis,
  masterAndReplica,
  send,
  sentinelGroup,
} from '../support/redis-topologies.js';
import { EVENTUALLY, expectToResume, resumes, serve, spawnServer } from './serve.js';

const password = 'p@ss/w#rd hunter2';
const SLOW = { timeout: 180_000 };

test.each([
  ['a password', () => guardedRedis({ password })],
  ['TLS', () => guardedRedis({ password, tls: certificate() })],
  ['a Cluster', () => cluster({ password })],
])('a question goes its whole way on Redis with %s', SLOW, async (_, start) => {
  const { url } = await start();
  const server = await serve({ REDIS_URL: url });
  const worker = resumes(url);
  await expectToResume(await server.ask(), server, worker);
  await worker.of(await server.ask({ timeout: { after: '100ms' } })).toMatchObject({ status: 'expired' });
  expect(await server.end('SIGTERM')).toBe(0);
  expect(server.output()).not.toContain('hunter2');
});

test('a wrong password stops the start, and is not printed', async () => {
  const { port } = await guardedRedis({ password: 'right' });
  const server = spawnServer({ REDIS_URL: `redis://:hunter2@127.0.0.1:${port}` });
  expect(await server.exited).toBe(1);
  expect(server.output()).toMatch(/password/i);
  expect(server.output()).not.toContain('hunter2');
});

test('a question outlives the restart of every node of a Cluster', SLOW, async () => {
  const { url, nodes } = await cluster();
  const server = await serve({ REDIS_URL: url });
  const id = await server.ask();
  for (const node of nodes) await node.kill();
  expect((await server.tryToAsk()).status).toBe(503);
  for (const node of nodes) await node.restart();
  await server.ready();
  await expectToResume(id, server, resumes(url));
});

describe.each([
  ['Sentinel', () => sentinelGroup({ password })],
  ['Cluster', () => clusterWithReplica('{askwire}')],
])('a question outlives a %s failover', (_, start) => {
  test.each(['dies', 'hangs', 'hands over'])('when the master %s', SLOW, async (how) => {
    const { url, master, replica, promoted, handOver } = await start();
    const server = await serve({ REDIS_URL: url });
    const worker = resumes(url);
    const isOnReplica = async (id: string) => String(await send(replica.url, 'keys', `*${id}`)) !== '';
    const id = await server.ask();
    await expect.poll(() => isOnReplica(id)).toBe(true);

    if (how === 'dies') await master.kill();
    else if (how === 'hangs') master.freeze();
    else await handOver();
    await promoted();
    await expect.poll(async () => isOnReplica((await server.tryToAsk()).body.id), EVENTUALLY).toBe(true);
    await expectToResume(id, server, worker);
  });
});

// Only a worker that reconnects while the Cluster is down is at risk, so this takes many.
test('every worker takes outcomes again after a Cluster failover', SLOW, async () => {
  const { url, master, replica, promoted } = await clusterWithReplica('{askwire}');
  const server = await serve({ REDIS_URL: url });
  const agents = [];
  for (let index = 0; index < 24; index++) {
    const queue = `agent-${index}`;
    agents.push({ worker: resumes(url, queue), id: await server.ask({ resume: { queue } }) });
  }
  await expect.poll(() => send(replica.url, 'keys', `*${agents.at(-1).id}`)).not.toEqual([]);
  await master.kill();
  await promoted();
  await expect.poll(async () => (await server.tryToAsk()).status, EVENTUALLY).toBe(201);
  for (const { id, worker } of agents) await expectToResume(id, server, worker);
});

test('waiting agents still hear of answers after a failover has lost writes', SLOW, async () => {
  const { master, replica } = await masterAndReplica();
  const server = await serve({ REDIS_URL: master.url });
  const id = await server.ask();
  await expect.poll(() => send(replica.url, 'keys', `*${id}`)).not.toEqual([]);
  await send(replica.url, 'replicaof', 'no', 'one');
  const lost = await Promise.all([server.ask(), server.ask(), server.ask()]);

  // The master takes the replica's older data, as the same address would hold after a failover.
  await send(master.url, 'replicaof', '127.0.0.1', replica.port);
  await expect.poll(() => send(master.url, 'info', 'replication'), EVENTUALLY).toContain('link_status:up');
  await send(master.url, 'replicaof', 'no', 'one');
  await send(master.url, 'client', 'kill', 'type', 'normal');
  await expect.poll(async () => (await server.get(`/${lost[0]}`)).status, EVENTUALLY).toBe(404);
  await expectToResume(id, server, resumes(master.url));
});

test.each([
  ['Sentinel', () => sentinelGroup()],
  ['Cluster', () => clusterWithReplica('{askwire}')],
])('with ASKWIRE_WAIT_REPLICAS on %s, only what a replica holds is acknowledged', SLOW, async (_, start) => {
  const { url, replica } = await start();
  const settings = { REDIS_URL: url, ASKWIRE_WAIT_REPLICAS: '1' };
  const [server, other] = await Promise.all([serve(settings), serve(settings)]);
  const retry = (through = server) => through.tryToAsk({ jobId: 'job' }, { 'idempotency-key': 'once' });
  const worker = resumes(url);
  const id = await server.ask();
  expect(await send(replica.url, 'keys', `*${id}`)).not.toEqual([]);

  replica.freeze();
  expect((await retry()).status).toBe(503);
  expect((await retry(other)).status).toBe(503);
  expect((await server.answer(id)).status).toBe(503);
  expect(worker.outcomes).toEqual([]);

  replica.thaw();
  await worker.of(id).toMatchObject({ status: 'answered' });
  await expect.poll(async () => (await retry()).status, EVENTUALLY).toBe(200);
  expect((await server.get('?jobId=job')).body.data).toHaveLength(1);
});
