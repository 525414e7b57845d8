import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const broker = await startBroker({ channels: [testChannel('chat')] });
afterAll(() => broker.stop());
const confirm = { type: 'confirm', prompt: 'A private prompt' };

async function scrape() {
  const lines = (await broker.admin.get('/metrics')).body.matchAll(/^(askwire\S+) (\S+)$/gm);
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
  const used = groups[0].rules.flatMap(({ expr }) => expr.match(/askwire_\w+/g));
  expect(Object.keys(await scrape()).map((name) => name.replace(/\{.*/, ''))).toEqual(
    expect.arrayContaining(used),
  );
});
