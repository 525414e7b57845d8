import { once } from 'node:events';
import { join } from 'node:path';
import fc from 'fast-check';
import { Cluster, type RedisOptions } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { describeRedisUrl, redisConnection, redisUrlFault } from '../../src/sdk/redis-url.js';
import {
  certificate,
  cluster,
  guardedRedis,
  masterAndReplica,
  ownRedis,
  scratchFolder,
  send,
  sentinelGroup,
} from '../support/redis-topologies.js';

function connect(url: string, options?: RedisOptions) {
  const redis = redisConnection(url, options).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return redis;
}

describe('reading a URL', () => {
  test.each([
    ['redis://cache', 'redis://cache:6379'],
    [' REDIS://me:hunter2@cache:7000/3\r\n', 'redis://cache:7000/3'],
    ['rediss://:hunter2@[::1]/?db=2&family=6', 'rediss://[::1]:6379/2'],
    ['redis://:hun@ter:2@my_cache/', 'redis://my_cache:6379'],
    ['redis+unix://:hunter2@/run/my%20redis.sock', 'redis+unix:///run/my redis.sock'],
    ['redis+sentinel://a, b:1/main/4?sentinelPassword=hunter2@', 'redis+sentinel://a:26379,b:1/main/4'],
    ['rediss+cluster://me:hunter2@a,b:7001/0', 'rediss+cluster://a:6379,b:7001'],
  ])('%j is %s', (url, described) => {
    expect(redisUrlFault(url)).toBeNull();
    expect(describeRedisUrl(url)).toBe(described);
  });

  test.each([
    ['', 'must start with'],
    ['cache:6379', 'must start with'],
    ['https://:hunter2@cache', 'must start with'],
    ['redis://', 'needs a host'],
    ['redis://:hunter2', 'needs a host'],
    ['redis://cache:70000', 'a port from'],
    ['redis://:hunter2#@cache', '%23'],
    ['redis://:hunter2/x@cache', '%2F'],
    ['redis://me:12/hunter2@cache', '%2F'],
    ['redis://me:12?hunter2@cache', '%3F'],
    ['redis://:hunter2%@cache', '%25'],
    ['redis://a,b', 'redis+cluster://'],
    ['redis://cache?ca=ca.pem', 'needs TLS'],
    ['redis://cache?family=5', '0, 4 or 6'],
    ['rediss://cache?ca=/no/such/file', 'cannot be read'],
    ['rediss://cache?cert=a.pem', 'together'],
    ['redis+unix://redis.sock', 'full path'],
    ['redis+sentinel://a,b', "master's name"],
    ['redis+sentinel://me:12/hunter2@a/', '%2F'],
    ['redis+unix:///hunter2?password=hunter2', 'unknown parameter'],
    ['redis+cluster://a/1', 'only database 0'],
  ])('%j is refused: %s', (url, fault) => {
    expect(redisUrlFault(url)).toContain(fault);
    expect(() => redisConnection(url, { lazyConnect: true })).toThrow(fault);
    expect(`${redisUrlFault(url)} ${describeRedisUrl(url)}`).not.toContain('hunter2');
  });

  test('any encoded credentials arrive as they were', () => {
    const text = fc.string({ minLength: 1, unit: 'grapheme' });
    const property = fc.property(text, text, (username, password) => {
      const url = `redis://${encodeURIComponent(username)}:${encodeURIComponent(password)}@cache`;
      expect(redisConnection(url, { lazyConnect: true }).options).toMatchObject({ username, password });
    });
    fc.assert(property, { seed: 1 });
  });

  test('a password is never shown, however badly it is written', () => {
    const noise = fc.string({ unit: fc.constantFrom(...'/?#@:%,=&1a'), maxLength: 4 });
    const scheme = fc.constantFrom('redis', 'rediss', 'redis+sentinel', 'redis+cluster');
    const property = fc.property(
      scheme,
      noise,
      noise,
      fc.constantFrom('', '/0'),
      (kind, before, after, path) => {
        const url = `${kind}://me:${before}hunter2${after}@cache${path}`;
        expect(`${redisUrlFault(url)} ${describeRedisUrl(url)}`).not.toContain('hunter2');
      },
    );
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe('connecting', () => {
  test('as an ACL user, to a database, over a port or a socket', async () => {
    const socket = join(scratchFolder(), 'redis.sock');
    const config = 'user default off\nuser broker on >p@ss/w#rd+ ~* &* +@all';
    const { port } = await ownRedis({ config, args: ['--unixsocket', socket] });
    const user = 'broker:p%40ss%2Fw%23rd+';
    await send(`redis://${user}@127.0.0.1:${port}/2`, 'set', 'key', 'value');
    expect(await send(`redis+unix://${user}@${socket}?db=2`, 'get', 'key')).toBe('value');
    expect(await send(`redis://${user}@127.0.0.1:${port}`, 'get', 'key')).toBeNull();
  });

  test('over TLS, only to a server that the CA vouches for', async () => {
    const tls = certificate();
    const { port } = await guardedRedis({ tls }, ['--tls-auth-clients', 'no']);
    expect(await send(`rediss://localhost:${port}?ca=${tls.cert}`, 'ping')).toBe('PONG');
    const [error] = await once(connect(`rediss://localhost:${port}`), 'error');
    expect(error.message).toMatch(/self.signed/);
  });

  test.each([
    ['Sentinel', sentinelGroup],
    ['Cluster', cluster],
  ])('to %s with TLS and a password', async (_, start) => {
    const redis = connect((await start({ tls: certificate(), password: 'p@ss word' })).url);
    const keys = ['a', 'b', 'c'];
    expect(await Promise.all(keys.map((key) => redis.incr(key)))).toEqual([1, 1, 1]);
  });

  test('again, when the server has become a replica', async () => {
    const redis = connect((await masterAndReplica()).replica.url);
    const first = await redis.client('ID');
    await expect(redis.eval('return redis.call("set", KEYS[1], 1)', 1, 'key')).rejects.toThrow('READONLY');
    expect(await redis.client('ID')).not.toBe(first);
  });

  test('to a cluster, with the options taking effect', async () => {
    const { url, nodes } = await cluster();
    let retries = 0;
    const redis = connect(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      commandTimeout: 1500,
      maxRetriesPerRequest: 0,
      retryStrategy: () => (++retries < 3 ? 10 : null),
    });
    expect(redis).toBeInstanceOf(Cluster);
    expect(redis.status).toBe('wait');
    await expect(redis.get('key')).rejects.toThrow('enableOfflineQueue');
    await expect.poll(() => redis.set('key', 'value')).toBe('OK');

    for (const node of nodes) node.freeze();
    await expect(redis.get('key')).rejects.toThrow('timed out');
    for (const node of nodes) await node.kill();
    // It connects to a node only when it has something to send there.
    await expect.poll(() => redis.ping().catch(() => redis.status)).toBe('end');
    expect(retries).toBeGreaterThanOrEqual(3);
  });
});
