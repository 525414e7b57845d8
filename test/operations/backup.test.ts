import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startWorld } from '../e2e/world.js';
import { httpClient, startBroker } from '../support/broker.js';
import { runCli } from '../support/cli.js';

const world = await startWorld();
const { broker, twilio } = world;
afterAll(() => world.stop());
const PHONE = '+12025550123';
const confirm = { type: 'confirm', prompt: 'Go on?' };
const file = join(broker.dataDir, 'backup.jsonl');
const cli = (args, env = {}) => runCli(broker, args, { env: { ...broker.env, ...env } });
const elsewhere = () => ({ ASKWIRE_NAMESPACE: `restored-${randomUUID().slice(0, 8)}` });

await broker.admin.put('/api/people/ann', { addresses: [`sms:${PHONE}`] });
const { key } = (await broker.admin.post('/api/keys', { name: 'agent', role: 'agent' })).body;
const texted = await broker.ask(confirm, { to: 'ann' });
const linked = await broker.ask(
  { type: 'text', prompt: 'Token?', secret: true },
  { checkpoint: { seen: [] } },
);
const timed = await broker.ask(confirm, { timeout: { after: '1d' } });
const unresumed = await broker.ask(confirm, { resume: { queue: 'agents' } });
await broker.admin.post(`/api/questions/${unresumed.id}/answer`, { value: false });
await broker.agent.post('/api/jobs/j/activity', { type: 'text', text: 'Hello' });
const { answerUrl } = await broker.links(linked.id);

test('a backup is a new file that only its owner can read', async () => {
  await broker.delivered(texted.id);
  expect(await cli(['backup', file])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('4 questions'),
    stderr: expect.stringContaining('Saved 4 of 4'),
  });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await cli(['backup', file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists already'),
  });
});

test('after a restore, old links, codes, keys and timers work, and untaken outcomes are delivered', async () => {
  const namespace = elsewhere();
  expect(await cli(['restore', file], namespace)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('open again'),
  });
  const restored = await startBroker({
    env: { ...broker.env, ...namespace, PORT: '0', ASKWIRE_DATA_DIR: join(broker.dataDir, 'other') },
  });
  onTestFinished(() => restored.stop());
  twilio.connect(restored.url, restored.publicUrl);
  const agent = httpClient(() => restored.url, key);

  const [code] = (await world.textTo(PHONE)).body.split(' ');
  expect(await restored.get(texted.id)).toEqual(await broker.get(texted.id));
  expect(await world.texts(PHONE, `${code} yes`)).toContain('Recorded: Yes');
  await restored.anonymous.post(new URL(answerUrl).pathname, { value: 'hunter2' });
  expect((await agent.get(`/api/questions/${linked.id}`)).body).toMatchObject({
    answer: { value: 'hunter2' },
    checkpoint: { seen: [] },
  });
  expect((await agent.get('/api/jobs/j/activity')).body.data).toMatchObject([{ text: 'Hello' }]);
  const resumes = restored.resumes('agents');
  await expect.poll(() => resumes).toMatchObject([{ id: unresumed.id, data: { answer: { value: false } } }]);
  restored.skip(86_400_000);
  expect((await restored.settled(timed.id)).status).toBe('expired');
  expect((await agent.get('/api/questions?status=pending')).body.data).toEqual([]);
});

test('a restore refuses a namespace in use, another secret, and a damaged file, and writes nothing', async () => {
  const namespace = elsewhere();
  const [cut, other] = [join(broker.dataDir, 'cut.jsonl'), join(broker.dataDir, 'other.txt')];
  writeFileSync(cut, readFileSync(file, 'utf8').split('\n').slice(0, 3).join('\n'));
  writeFileSync(other, 'Hello\n');
  const refusals = await Promise.all([
    cli(['restore', file]),
    cli(['restore', file], { ...namespace, ASKWIRE_SECRET: 'another' }),
    cli(['restore', cut], namespace),
    cli(['restore', other], namespace),
    cli(['restore', 'missing.jsonl'], namespace),
  ]);
  expect(refusals).toMatchObject(
    ['is not empty', 'another secret', 'cut short', 'not a backup', 'no such file'].map((words) => ({
      code: 1,
      stderr: expect.stringContaining(words),
    })),
  );
  expect((await cli(['backup', 'empty.jsonl'], namespace)).stderr).toContain('holds nothing');
  expect(existsSync(join(broker.dataDir, 'empty.jsonl'))).toBe(false);
});
