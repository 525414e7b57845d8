import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { redisConnection } from '../../src/sdk/redis-url.js';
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

async function serve(namespace) {
  const restored = await startBroker({
    env: { ...broker.env, ...namespace, PORT: '0', ASKWIRE_DATA_DIR: join(broker.dataDir, 'other') },
  });
  onTestFinished(() => restored.stop());
  twilio.connect(restored.url, restored.publicUrl);
  return restored;
}

await broker.admin.put('/api/people/ann', { addresses: [`sms:${PHONE}`] });
const { key } = (await broker.admin.post('/api/keys', { name: 'agent', role: 'agent' })).body;
const texted = await broker.ask(confirm, { to: 'ann' });
const linked = await broker.ask(
  { type: 'text', prompt: 'Token?', secret: true },
  { checkpoint: { seen: [] } },
);
const timed = await broker.ask(confirm, { timeout: { after: '1d' }, context: 'Pasted\u2028text, née 🙂' });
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
  const restored = await serve(namespace);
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

test('a code or link that the restore forgot answers nothing', async () => {
  const NEWCOMER = '+12025550124';
  const codeTo = async (number, count) => (await world.textTo(number, count)).body.match(/^#(\w+)/)[1];
  const linkFor = async (server, by) =>
    new URL((await server.admin.post(`/api/questions/${timed.id}/links`, { by })).body.answerUrl).pathname;
  const askBoth = (server) => server.ask(confirm, { to: ['ann', `sms:${NEWCOMER}`] });
  await askBoth(broker);
  const forgotten = [await codeTo(PHONE, 2), await codeTo(NEWCOMER, 1)];
  const bobs = await linkFor(broker, 'bob');

  const namespace = elsewhere();
  await cli(['restore', file], namespace);
  const restored = await serve(namespace);
  expect(await world.texts(PHONE, 'yes')).toContain('Which question');
  const next = await askBoth(restored);
  await restored.delivered(next.id);
  expect(await world.texts(PHONE, `${forgotten[0]} yes`)).toContain('no open question has the code');
  expect(await world.texts(NEWCOMER, `${forgotten[1]} yes`)).toContain('no open question has the code');
  const carols = await linkFor(restored, 'carol');
  expect((await restored.anonymous.post(bobs, { value: true })).status).toBe(404);
  for (const { id } of [texted, next, timed]) expect((await restored.get(id)).status).toBe('pending');

  expect(await world.texts(NEWCOMER, `${await codeTo(NEWCOMER, 2)} no`)).toContain('Recorded: No');
  expect((await restored.anonymous.post(carols, { value: false })).body.settledBy).toBe('carol');
});

test('finishing an interrupted restore keeps what a running server took meanwhile', async () => {
  const namespace = elsewhere();
  const restored = await serve(namespace);
  await cli(['restore', file], namespace);
  await restored.admin.post(`/api/questions/${timed.id}/answer`, { value: false });
  const later = await restored.ask(confirm);
  const redis = redisConnection(broker.env.REDIS_URL);
  onTestFinished(() => redis.disconnect());
  const interrupt = (at) => redis.hset(`{${namespace.ASKWIRE_NAMESPACE}}:meta`, 'restoring', at);

  await interrupt('2020-01-01T00:00:00.000Z');
  expect((await cli(['restore', file], namespace)).stderr).toContain('holds part of another backup');
  await interrupt(JSON.parse(readFileSync(file, 'utf8').split('\n')[0]).at);
  expect((await cli(['restore', file], namespace)).code).toBe(0);
  await restored.restart();
  expect((await restored.get(timed.id)).answer.value).toBe(false);
  expect((await restored.get(later.id)).status).toBe('pending');
  expect((await restored.admin.get('/api/jobs/j/activity')).body.data).toHaveLength(1);
});

test('a timeout that passed since the backup waits for a day, and a failed resume stays listed', async () => {
  const lines = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const recordOf = ({ id }) => lines.find(({ record }) => record?.id === id).record;
  recordOf(timed).asked.timeout = { at: Date.now() - 1000, value: true };
  recordOf(unresumed).asked.resume = { url: broker.url };
  recordOf(unresumed).resumed = { status: 'failed', error: 'Gone' };
  const [namespace, aged] = [elsewhere(), join(broker.dataDir, 'aged.jsonl')];
  writeFileSync(aged, lines.map((line) => JSON.stringify(line)).join('\n'));

  expect((await cli(['restore', aged], namespace)).stderr).toContain('1 of the open questions');
  const restored = await serve(namespace);
  const { body } = await restored.admin.post(`/api/questions/${timed.id}/answer`, { value: false });
  expect(body).toMatchObject({ reason: 'person', answer: { value: false } });
  expect((await restored.admin.get('/api/resumes/failed')).body.data).toMatchObject([
    { questionId: unresumed.id },
  ]);
});

test.each([
  ['gzipped', (text) => gzipSync(text)],
  ['with a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a backup saved %s restores the same', async (_, save) => {
  const [namespace, saved] = [elsewhere(), join(broker.dataDir, randomUUID())];
  writeFileSync(saved, save(readFileSync(file, 'utf8')));
  expect((await cli(['restore', saved], namespace)).code).toBe(0);
  expect((await (await serve(namespace)).get(timed.id)).context).toBe(timed.context);
});

test('a restore refuses a namespace in use, another secret, and a damaged file, and writes nothing', async () => {
  const namespace = elsewhere();
  const [cut, other] = [join(broker.dataDir, 'cut.jsonl'), join(broker.dataDir, 'other.txt')];
  writeFileSync(cut, readFileSync(file, 'utf8').split('\n').slice(0, 3).join('\n'));
  const latin = join(broker.dataDir, 'latin.jsonl');
  writeFileSync(latin, readFileSync(file, 'utf8'), 'latin1');
  writeFileSync(other, 'Hello\n');
  const refusals = await Promise.all([
    cli(['restore', file]),
    cli(['restore', file], { ...namespace, ASKWIRE_SECRET: 'another' }),
    cli(['restore', cut], namespace),
    cli(['restore', other], namespace),
    cli(['restore', 'missing.jsonl'], namespace),
    cli(['restore', '/dev/stdin'], namespace),
    cli(['restore', latin], namespace),
  ]);
  expect(refusals).toMatchObject(
    [
      'is not empty',
      'another secret',
      'cut short',
      'not a backup',
      'no such file',
      'is not a file',
      'neither UTF-8',
    ].map((words) => ({
      code: 1,
      stderr: expect.stringContaining(words),
    })),
  );
  expect((await cli(['backup', 'empty.jsonl'], namespace)).stderr).toContain('holds nothing');
  expect(existsSync(join(broker.dataDir, 'empty.jsonl'))).toBe(false);
});
