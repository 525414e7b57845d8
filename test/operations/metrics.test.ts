import { readFileSync } from 'node:fs';
import { UnrecoverableError, Worker } from 'bullmq';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startBroker } from '../support/broker.js';
import { useDatabases } from '../support/database.js';
import { startRedis } from '../support/redis.js';
import { testChannel } from '../support/test-channel.js';

const env = { ASKWIRE_DATABASE_URL: await useDatabases().url('sqlite') };
const broker = await startBroker({ env, channels: [testChannel('chat')] });
afterAll(() => broker.stop());
const confirm = { type: 'confirm', prompt: 'A private prompt' };

async function scrape(server = broker) {
  const lines = (await server.admin.get('/metrics')).body.matchAll(/^(askwire\S+) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

test('metrics show what waits, what was sent and what lags, to admins only', async () => {
  const waiting = await broker.ask(confirm, { to: 'chat:ann' });
  const { id } = await broker.ask(confirm, { resume: { queue: 'idle' } });
  await broker.admin.post(`/api/questions/${id}/answer`, { value: true, comment: 'A private comment' });
  await broker.delivered(waiting.id);
  await expect.poll(async () => (await broker.get(id)).resume.status).toBe('sent');
  broker.skip(3_600_000);

  const metrics = await scrape();
  expect(metrics).toMatchObject({
    askwire_pending_questions: 1,
    askwire_stored_questions: 2,
    askwire_failed_resumes: 0,
    'askwire_deliveries_total{channel="chat",kind="send",result="sent"}': 1,
    'askwire_queue_jobs{kind="resume",queue="idle",state="waiting"}': 1,
  });
  expect(metrics.askwire_oldest_pending_seconds).toBeGreaterThanOrEqual(3600);
  expect(metrics['askwire_queue_lag_seconds{kind="resume",queue="idle"}']).toBeGreaterThanOrEqual(3600);
  expect([
    (await broker.agent.get('/metrics')).status,
    (await broker.anonymous.get('/metrics')).status,
  ]).toEqual([403, 401]);
});

test('logs name the question, and hold none of its words', () => {
  const lines = broker.logs.map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({ msg: 'question settled', questionId: expect.stringMatching(/^q_/) }),
  );
  expect(broker.logs.join()).not.toMatch(/private|awk_/);
});

test('the example alerts use only metrics that exist', async () => {
  const { groups } = parse(readFileSync(new URL('../../examples/alerts.yml', import.meta.url), 'utf8'));
  const used = groups[0].rules.flatMap(({ expr }) => expr.match(/askwire_\w+/g) ?? []);
  expect(Object.keys(await scrape()).map((name) => name.replace(/\{.*/, ''))).toEqual(
    expect.arrayContaining(used),
  );
});

test('one waiting task and one late timer show that no worker runs', async () => {
  const alone = await startBroker({ channels: [testChannel('chat')], env: { ASKWIRE_ROLE: 'api' } });
  onTestFinished(() => alone.stop());
  const ages = async () => {
    const metrics = await scrape(alone);
    const seconds = [metrics.askwire_oldest_outbox_task_seconds, metrics.askwire_timer_overdue_seconds];
    return seconds.map((each) => Math.round(each / 60));
  };
  expect(await ages()).toEqual([0, 0]);
  await alone.ask(confirm, { to: 'chat:ann', timeout: { after: '10m' } });
  await alone.ask(confirm, { timeout: { after: '1h' } });
  alone.skip(5 * 60_000);
  expect(await ages()).toEqual([5, 0]);
  alone.skip(10 * 60_000);
  expect(await ages()).toEqual([15, 5]);

  await alone.restart(() => Object.assign(alone.env, { ASKWIRE_ROLE: 'all' }));
  await expect.poll(ages).toEqual([0, 0]);
});

test('a scrape fails while Redis is down, which is what the rule on `up` needs', async () => {
  const redis = await startRedis();
  const server = await startBroker({ env: { REDIS_URL: redis.url } });
  onTestFinished(() => server.stop().then(redis.stop));
  await redis.kill();
  expect((await server.admin.get('/metrics')).status).toBe(503);
  await redis.restart();
});

test('a failed resume is counted in a queue that is past the cap on labels', async () => {
  const server = await startBroker();
  const connection = redisConnection(server.env.REDIS_URL, { maxRetriesPerRequest: null });
  const worker = new Worker('zebra', () => Promise.reject(new UnrecoverableError('No.')), {
    connection,
    prefix: `{${server.env.ASKWIRE_NAMESPACE}}:resume`,
  });
  onTestFinished(async () => {
    await worker.close();
    connection.disconnect();
    await server.stop();
  });
  for (const queue of [...Array.from({ length: 100 }, (_, index) => `agent-${index}`), 'zebra']) {
    const { id } = await server.ask(confirm, { resume: { queue } });
    await server.admin.post(`/api/questions/${id}/answer`, { value: true });
  }
  await expect.poll(async () => (await server.admin.get('/api/resumes/failed')).body.data).toHaveLength(1);

  const metrics = await scrape(server);
  expect(metrics).toMatchObject({ askwire_failed_resumes: 1, askwire_omitted_resume_queues: 1 });
  expect(Object.keys(metrics).filter((name) => name.includes('lag_seconds{kind="resume"'))).toHaveLength(100);
});
