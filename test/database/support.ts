import { expect, onTestFinished } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startBroker } from '../support/broker.js';

export const DAY = 86_400_000;
export const confirm = { type: 'confirm', prompt: 'Go on?' };

/** A test that needs things to stay in Redis first starts with `LATER`, and restarts with `SOON`. */
export const LATER = { ASKWIRE_ARCHIVE_AFTER: '1000d' };
export const SOON = { ASKWIRE_ARCHIVE_AFTER: '200ms' };

/** A broker for one test, with a database. */
export async function serve(url: string, { env = {}, ...options } = {}) {
  const broker = await startBroker({ env: { ASKWIRE_DATABASE_URL: url, ...SOON, ...env }, ...options });
  onTestFinished(() => broker.stop());
  return broker;
}

/** The keys that Redis holds for the broker, without the namespace. */
export async function keysOf({ env }, pattern = '*') {
  const redis = redisConnection(env.REDIS_URL);
  const prefix = `{${env.ASKWIRE_NAMESPACE}}:`;
  const keys = await redis.keys(prefix + pattern).finally(() => redis.disconnect());
  return keys.map((key) => key.slice(prefix.length)).sort();
}

/** Waits until these questions have left Redis. */
export async function archived(broker, ...ids: string[]) {
  await expect
    .poll(async () => (await keysOf(broker, 'q:*')).filter((key) => ids.includes(key.slice(2))))
    .toEqual([]);
}

/** Restarts the broker with other settings. */
export function restartWith(broker, env: object) {
  return broker.restart(() => Object.assign(broker.env, env));
}

export async function answered(broker, request = confirm, asking = {}, reply = { value: true, by: 'ann' }) {
  const { id } = await broker.ask(request, asking);
  expect((await broker.admin.post(`/api/questions/${id}/answer`, reply)).status).toBe(200);
  return id;
}

/** Every item of a list, through its cursors. */
export async function walk(client, path: string) {
  const items = [];
  for (let cursor = ''; cursor !== null; ) {
    const { status, body } = await client.get(
      `${path}${path.includes('?') ? '&' : '?'}cursor=${encodeURIComponent(cursor)}`,
    );
    expect(status, JSON.stringify(body)).toBe(200);
    items.push(...body.data);
    cursor = body.nextCursor;
  }
  return items;
}
