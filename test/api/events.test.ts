import { afterAll, expect, test } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startBroker } from '../support/broker.js';
import { openEvents } from '../support/event-stream.js';

const broker = await startBroker({ env: { ASKWIRE_MAX_PENDING_PER_JOB: '1000' } });
afterAll(() => broker.stop());
const confirm = { type: 'confirm', prompt: 'Go on?' };
const follow = (query?, lastId?) =>
  openEvents(broker.url, broker.agentKey, query, lastId === undefined ? {} : { 'last-event-id': lastId });

test("a stream carries one job's events, and replays from Last-Event-ID", async () => {
  const live = await follow('jobId=followed');
  await broker.ask(confirm);
  const { id } = await broker.ask(confirm, { jobId: 'followed' });
  await broker.admin.post(`/api/questions/${id}/answer`, { value: false });
  await expect.poll(live.names).toEqual(['question.asked', 'question.answered']);
  expect(live.events[1].data).toMatchObject({
    questionId: id,
    jobId: 'followed',
    question: { answer: { value: false } },
  });

  await broker.restart();
  await live.ended;
  const replayed = await follow('jobId=followed', live.headers.get('askwire-last-event-id'));
  await broker.ask(confirm, { jobId: 'followed', timeout: { after: '1ms' } });
  await expect
    .poll(replayed.names)
    .toEqual(['question.asked', 'question.answered', 'question.asked', 'question.expired']);
  expect(replayed.events.slice(0, 2)).toEqual(live.events);
});

test('a burst arrives whole, in order and once, while live and replayed events meet', async () => {
  const first = await follow('jobId=burst');
  const asking = Promise.all(Array.from({ length: 300 }, () => broker.ask(confirm, { jobId: 'burst' })));
  const second = await follow('jobId=burst', first.headers.get('askwire-last-event-id'));
  const ids = (await asking).map(({ id }) => id).sort();
  for (const { events } of [first, second]) {
    await expect.poll(() => events.map(({ data }) => data.questionId).sort()).toEqual(ids);
    const positions = events.map(({ id }) => Number(id));
    expect(positions).toEqual(positions.toSorted((left, right) => left - right));
  }
});

test('a gap that is too old to replay is announced, and the stream goes on', async () => {
  for (let count = 0; count < 3; count++) await broker.ask(confirm);
  const redis = redisConnection(broker.env.REDIS_URL);
  await redis.xtrim(`{${broker.env.ASKWIRE_NAMESPACE}}:events`, 'MAXLEN', 1);
  redis.disconnect();

  const [old, foreign] = [await follow('', '1'), await follow('', 'not-ours')];
  await expect.poll(old.names).toEqual(['stream.gap', 'question.asked']);
  await expect.poll(foreign.names).toEqual(['stream.gap']);
  await broker.ask(confirm);
  await expect.poll(foreign.names).toEqual(['stream.gap', 'question.asked']);
});

test('HEAD returns at once', async () => {
  const headers = { authorization: `Bearer ${broker.agentKey}` };
  expect((await fetch(`${broker.url}/api/events`, { method: 'HEAD', headers })).status).toBe(200);
});
