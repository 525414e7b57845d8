import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startRedis, type TestRedis } from './redis.js';

// Each of these starts real servers inside a test, and stops them when it ends.

const PATIENTLY = { timeout: 60_000, interval: 100 };
const SLOTS = 16_384;
const ownerOf = (slot: number) => Math.floor((slot * 3) / SLOTS);

/** One command, on a connection of its own. */
export async function send(url: string, command: string, ...args: (string | number)[]) {
  const redis = redisConnection(url).on('error', () => {});
  return redis.call(command, ...args).finally(() => redis.disconnect());
}

export async function ownRedis(options?: Parameters<typeof startRedis>[0]) {
  const redis = await startRedis(options);
  onTestFinished(redis.stop);
  return redis;
}

/** The URL of a way to `redis` that edits its replies. An edit must keep their length. */
export async function rewritingProxy(redis: TestRedis, edit: (text: string) => string) {
  const proxy = createServer((client) => {
    const server = connect(redis.port, '127.0.0.1').setEncoding('latin1');
    server.on('data', (text: string) => client.write(edit(text), 'latin1'));
    client.pipe(server);
    // As a load balancer does, it hangs up without an error when Redis is gone.
    server.on('close', () => client.resume().end());
    for (const socket of [client, server]) socket.on('error', () => {});
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void proxy.close());
  await once(proxy, 'listening');
  return `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'aw-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** A self-signed certificate for loopback, which is thus its own private CA. */
export function certificate(altNames = 'DNS:localhost,IP:127.0.0.1') {
  const folder = scratchFolder();
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost'.split(' ');
  const names = ['-addext', `subjectAltName=${altNames}`];
  execFileSync('openssl', [...request, ...names, '-out', cert, '-keyout', key], { stdio: 'pipe' });
  return { cert, key };
}

/** How the servers of a group are guarded. */
interface Guard {
  password?: string;
  tls?: { cert: string; key: string };
}

function guardArgs({ tls }: Guard, port: number) {
  if (!tls) return [];
  return [
    ...['--port', '0', '--tls-port', `${port}`, '--tls-replication', 'yes', '--tls-cluster', 'yes'],
    ...['--tls-cert-file', tls.cert, '--tls-key-file', tls.key, '--tls-ca-cert-file', tls.cert],
  ];
}

function urlOf(
  kind: string,
  servers: TestRedis[],
  { password, tls }: Guard,
  path = '',
  query: string[] = [],
) {
  const credentials = password ? `:${encodeURIComponent(password)}@` : '';
  const hosts = servers.map(({ port }) => `127.0.0.1:${port}`).join(',');
  const parameters = [...query, ...(tls ? [`ca=${tls.cert}`, `cert=${tls.cert}`, `key=${tls.key}`] : [])];
  return `${tls ? 'rediss' : 'redis'}${kind}://${credentials}${hosts}${path}?${parameters.join('&')}`;
}

export async function guardedRedis(guard: Guard, args: string[] = []): Promise<TestRedis> {
  const password = guard.password ? ['--requirepass', guard.password, '--masterauth', guard.password] : [];
  const redis = await ownRedis({
    args: (port) => [...guardArgs(guard, port), ...password, '--repl-diskless-sync-delay', '0', ...args],
  });
  return { ...redis, url: urlOf('', [redis], guard) };
}

async function untilReplicating(master: TestRedis, replica: TestRedis) {
  await expect.poll(() => send(master.url, 'info', 'replication'), PATIENTLY).toContain('state=online');
  await expect.poll(() => send(replica.url, 'info', 'replication'), PATIENTLY).toContain('link_status:up');
}

export async function masterAndReplica(guard: Guard = {}) {
  const master = await guardedRedis(guard);
  const replica = await guardedRedis(guard, ['--replicaof', '127.0.0.1', `${master.port}`]);
  await untilReplicating(master, replica);
  return { master, replica };
}

/** A master, its replica and one Sentinel, which needs no election and so never ties. */
export async function sentinelGroup(guard: Guard = {}) {
  const { master, replica } = await masterAndReplica(guard);
  const config = [
    'requirepass watch+word',
    `sentinel monitor main 127.0.0.1 ${master.port} 1`,
    'sentinel down-after-milliseconds main 2000',
    'sentinel failover-timeout main 5000',
    guard.password ? `sentinel auth-pass main "${guard.password}"` : '',
  ].join('\n');
  const sentinel = await ownRedis({
    config,
    args: (port) => [...guardArgs(guard, port), '--appendonly', 'no', '--sentinel'],
  });
  const ask = (...args: string[]) =>
    send(urlOf('', [sentinel], { ...guard, password: 'watch+word' }), 'sentinel', ...args);
  await expect
    .poll(async () => String(await ask('replicas', 'main')), PATIENTLY)
    .toContain('master-link-status,ok');
  return {
    url: urlOf('+sentinel', [sentinel], guard, '/main', ['sentinelPassword=watch+word']),
    master,
    replica,
    promoted: () =>
      expect
        .poll(() => ask('get-master-addr-by-name', 'main'), PATIENTLY)
        .toEqual(['127.0.0.1', `${replica.port}`]),
    /** A planned failover, in which the old master stays up. */
    handOver: () => ask('failover', 'main'),
  };
}

const CLUSTER_NODE = ['--cluster-enabled', 'yes', '--cluster-node-timeout', '3000'];

/** Three masters that share the slots. */
export async function cluster(guard: Guard = {}) {
  const nodes = await Promise.all([0, 1, 2].map(() => guardedRedis(guard, CLUSTER_NODE)));
  for (const [index, node] of nodes.entries()) {
    const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
    await send(node.url, 'cluster', 'addslots', ...slots.filter((slot) => ownerOf(slot) === index));
    for (const other of nodes.slice(0, index))
      await send(node.url, 'cluster', 'meet', '127.0.0.1', other.port);
  }
  for (const node of nodes) {
    await expect.poll(() => send(node.url, 'cluster', 'info'), PATIENTLY).toContain('cluster_state:ok');
  }
  return { url: urlOf('+cluster', nodes.slice(0, 2), guard), nodes };
}

/** A cluster in which the master that holds `key` has a replica. */
export async function clusterWithReplica(key: string) {
  const { url, nodes } = await cluster();
  const replica = await guardedRedis({}, CLUSTER_NODE);
  const master = nodes[ownerOf(Number(await send(replica.url, 'cluster', 'keyslot', key)))];
  if (!master) throw new Error('No node holds the key.');
  for (const node of nodes) await send(node.url, 'cluster', 'meet', '127.0.0.1', replica.port);
  const id = String(await send(master.url, 'cluster', 'myid'));
  await expect.poll(() => send(replica.url, 'cluster', 'replicate', id), PATIENTLY).toBe('OK');
  await untilReplicating(master, replica);
  for (const node of nodes) {
    await expect.poll(() => send(node.url, 'cluster', 'nodes'), PATIENTLY).toContain('slave');
  }
  const promoted = () =>
    expect.poll(() => send(replica.url, 'info', 'replication'), PATIENTLY).toContain('role:master');
  return { url, master, replica, promoted, handOver: () => send(replica.url, 'cluster', 'failover') };
}
