import { expect, onTestFinished, test } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

test('a task or a timer that fails names its question', async () => {
  const broker = await startBroker({ channels: [testChannel('chat')], env: { ASKWIRE_ROLE: 'api' } });
  onTestFinished(() => broker.stop());
  const request = { type: 'confirm', prompt: 'Go on?' };
  const { id } = await broker.ask(request, { to: 'chat:ann', timeout: { after: '1m' } });
  // A key of the wrong type makes every read of the question fail.
  const redis = redisConnection(broker.env.REDIS_URL);
  await redis.set(`{${broker.env.ASKWIRE_NAMESPACE}}:q:${id}`, 'damaged');
  redis.disconnect();
  broker.skip(120_000);
  await broker.restart(() => Object.assign(broker.env, { ASKWIRE_ROLE: 'all' }));

  const lineAbout = (what: string) =>
    broker.logs.map((line) => JSON.parse(line)).find(({ msg }) => msg.startsWith(`${what} failed`));
  for (const what of ['a task', 'a timer']) {
    await expect.poll(() => lineAbout(what)).toBeDefined();
    expect(lineAbout(what).questionId).toBe(id);
  }
});
