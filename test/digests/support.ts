import { expect } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import type { TestBroker } from '../support/broker.js';

export const MINUTE = 60_000;
export const refund = (order: number) => ({ type: 'confirm', prompt: `Refund order ${order}?` });

/** The code before each line of a digest, in order. */
export const codesOf = (text: string) => [...text.matchAll(/#([A-Z]\d+) /g)].map(([, code]) => code);

export const held = (broker: TestBroker, id: string, reason = 'digest') =>
  expect
    .poll(() => broker.history(id), { interval: 10 })
    .toContainEqual(expect.objectContaining({ status: 'held', reason }));

/** Asks in order with a digest of 15 minutes, and returns the ids once the last is held. */
export async function gather(broker: TestBroker, to: string | string[], requests: object[], asking = {}) {
  const ids: string[] = [];
  for (const request of requests) ids.push((await broker.ask(request, { to, digest: '15m', ...asking })).id);
  await held(broker, ids.at(-1));
  return ids;
}

/** As `gather`, and lets the time pass. */
export async function sendDigest(...[broker, ...rest]: Parameters<typeof gather>) {
  const ids = await gather(broker, ...rest);
  broker.skip(15 * MINUTE);
  for (const id of ids) await broker.delivered(id);
  return ids;
}

/** All that its Redis holds in strings and hashes. */
export async function storedIn({ env }: TestBroker) {
  const redis = redisConnection(env.REDIS_URL, {});
  const read = async (key: string) => {
    const type = await redis.type(key);
    return type === 'hash' ? redis.hvals(key) : type === 'string' ? redis.get(key) : [];
  };
  const values = await Promise.all((await redis.keys(`{${env.ASKWIRE_NAMESPACE}}*`)).map(read));
  redis.disconnect();
  return values.flat().join('\n');
}

/** Each one's value, or else its status. */
export async function outcomes(broker: TestBroker, ids: string[]) {
  const questions = await Promise.all(ids.map((id) => broker.get(id)));
  return questions.map(({ answer, status }) => (answer ? answer.value : status));
}
