import { randomBytes } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import express from 'express';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { Listener } from '../../src/server/listener.js';
import { httpClient, startBroker } from '../support/broker.js';
import { openEvents } from '../support/event-stream.js';

const broker = await startBroker();
afterAll(() => broker.stop());

const CONFIRM = { type: 'confirm', prompt: 'Archive 47 notes?' };
const REQUEST = 'GET / HTTP/1.1\r\nHost: localhost\r\n\r\n';

describe('an event stream that is not being read', () => {
  const context = 'x'.repeat(100_000);

  /** Returns the unread response, and the server's end of its socket. */
  async function openStalled(jobId) {
    const sockets = [];
    const notice = ({ request, socket }) => {
      if (request.url.endsWith(jobId)) sockets.push(socket);
    };
    subscribe('http.server.request.start', notice);
    const headers = { authorization: `Bearer ${broker.agentKey}` };
    const request = get(`${broker.url}/api/events?jobId=${jobId}`, { headers, agent: false });
    const [response] = await once(request, 'response');
    unsubscribe('http.server.request.start', notice);
    response.on('error', () => {});
    onTestFinished(() => void request.destroy());
    return { response, serverEnd: sockets[0] };
  }

  /** Asks until the system's own buffers are full, and then `more` times. */
  async function overfill(jobId, serverEnd, more) {
    const ids = [];
    for (let left = more; left > 0; left -= serverEnd.writableNeedDrain ? 1 : 0) {
      const { id } = await broker.ask(CONFIRM, { jobId, context });
      await broker.agent.post(`/api/questions/${id}/cancel`);
      ids.push(id);
    }
    return ids;
  }

  test('holds one event in memory, keeps no other reader waiting, and misses nothing', async () => {
    const { response, serverEnd } = await openStalled('stalled');
    const other = await openEvents(broker.url, broker.agentKey, 'jobId=stalled');
    const ids = await overfill('stalled', serverEnd, 20);

    await expect.poll(() => other.events.length).toBe(2 * ids.length);
    expect(serverEnd.writableLength).toBeLessThan(2 * context.length);

    let text = '';
    response.on('data', (chunk) => {
      text += chunk;
    });
    await expect
      .poll(() => [...text.matchAll(/^id: (\d+)\n/gm)].map(([, id]) => id))
      .toEqual(other.events.map(({ id }) => id));
  }, 120_000);

  test('is cut off after 30 seconds', async () => {
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const { serverEnd } = await openStalled('stuck');
    await overfill('stuck', serverEnd, 3);

    const [cutOff] = timers.mock.calls.findLast(([, delay]) => delay === 30_000);
    cutOff();
    expect(serverEnd.destroyed).toBe(true);
  }, 120_000);
});

describe('idle connections', () => {
  /** A listener that answers at once, but holds a request for /held until the test ends it. */
  async function listen(limits) {
    const listener = new Listener({ headersMs: 100_000, mostIdle: 100, ...limits });
    const port = await listener.listen('127.0.0.1', 0);
    const held = [];
    listener.serve(express().use((req, res) => (req.url === '/held' ? held.push(res) : res.end('done'))));
    onTestFinished(() => listener.close());
    const open = async (sent = '') => {
      const peer = { socket: connect(port, '127.0.0.1'), text: '' };
      peer.socket.on('error', () => {});
      peer.socket.on('data', (chunk) => {
        peer.text += chunk;
      });
      onTestFinished(() => void peer.socket.destroy());
      await once(peer.socket, 'connect');
      peer.socket.write(sent);
      return peer;
    };
    const openHeld = async (before = '') => {
      const peer = await open(before + REQUEST.replace('/', '/held'));
      await expect.poll(() => held.length).toBe(1);
      const finish = async () => {
        held[0].end('at last');
        await expect.poll(() => peer.text).toContain('at last');
      };
      return finish;
    };
    return { listener, open, openHeld };
  }
  const countOpen = (peers) => peers.filter(({ socket }) => !socket.closed).length;

  test('are dropped when no whole request comes in time, and a long poll is not', async () => {
    const { open, openHeld } = await listen({ headersMs: 1500 });
    const finish = await openHeld();
    const peers = [await open(), await open('GET / HTTP/1.1\r\nHost: ')];
    await expect.poll(() => countOpen(peers)).toBe(0);
    await finish();
  });

  test.each([
    ['nothing', ''],
    ['half a request', 'GET / HT'],
    ['one request', REQUEST],
  ])('that sent %s are capped, and crowd out no caller', async (_, sent) => {
    const { open, openHeld } = await listen({ mostIdle: 10 });
    const finish = await openHeld(REQUEST);
    const peers = [];
    while (peers.length < 50) peers.push(await open(sent));
    await expect.poll(() => countOpen(peers)).toBeLessThanOrEqual(10);

    const newcomer = await open(REQUEST);
    await expect.poll(() => newcomer.text).toContain('done');
    await finish();
  });

  test('do not hold up stopping, while a request in hand may finish', async () => {
    const { listener, open, openHeld } = await listen({});
    const peers = [await open(), await open('GET / HT')];
    const finish = await openHeld();
    const closing = listener.close();
    await expect.poll(() => countOpen(peers)).toBe(0);
    await finish();
    await closing;
  });
});

test('a flood of bad keys and links is refused, stores and logs nothing, and locks nobody out', async () => {
  const redis = redisConnection(broker.env.REDIS_URL);
  onTestFinished(() => redis.disconnect());
  const { id } = await broker.ask(CONFIRM);
  const { answerUrl } = await broker.links(id);
  const storedKeys = async () => (await redis.keys(`{${broker.env.ASKWIRE_NAMESPACE}}:[^w]*`)).sort();
  const traces = async () => [await storedKeys(), await broker.history(id), broker.logs.length];
  const before = await traces();

  const random = (length) => randomBytes(length).toString('hex').slice(0, length);
  const withKey = (key) => httpClient(() => broker.url, key);
  const badLink = () => answerUrl.slice(0, -10) + random(10);
  const attempts = [
    () => withKey(random(40)).post(`/api/questions/${id}/answer`, { value: true }),
    () => withKey(`awk_${random(10)}_${random(40)}`).get('/api/events'),
    () => withKey(random(8000)).get(`/api/questions/${id}?wait=300`),
    () => broker.anonymous.get(`${badLink()}?wait=300`),
    () => broker.anonymous.post(badLink(), { value: true }),
  ];
  for (let wave = 0; wave < 4; wave++) {
    const flood = Array.from({ length: 20 }, () => Promise.all(attempts.map((attempt) => attempt())));
    expect((await broker.get(id)).status).toBe('pending');
    for (const replies of await Promise.all(flood))
      expect(replies.map(({ status }) => status)).toEqual([401, 401, 401, 404, 404]);
  }

  expect(await traces()).toEqual(before);
  expect((await broker.anonymous.post(answerUrl, { value: true })).status).toBe(200);
}, 120_000);
