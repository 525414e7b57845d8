import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { afterAll, expect, test } from 'vitest';
import { httpClient, startBroker } from '../support/broker.js';

const posts = [];
/** The statuses that each path gives, in turn. After those it gives 200. */
const statuses = new Map<string, number[]>();
const receiver = createServer(async (req, res) => {
  posts.push({ path: req.url, headers: req.headers, body: await text(req) });
  res.writeHead(statuses.get(req.url)?.shift() ?? 200, { location: '/elsewhere' }).end();
});
await once(receiver.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${receiver.address().port}`;
const broker = await startBroker();
afterAll(() => broker.stop().then(() => receiver.close()));

const { admin, agent, anonymous } = broker;
const confirm = { type: 'confirm', prompt: 'Go on?' };
const register = async (name, path, purpose) =>
  (await admin.put(`/api/webhooks/${name}`, { url: origin + path, for: purpose })).body.secret;
const verified = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);
async function received(path, count) {
  await expect.poll(() => posts.filter((post) => post.path === path).length).toBe(count);
  return posts.filter((post) => post.path === path);
}
async function resumeTo(path) {
  const { id } = await broker.ask(confirm, { resume: { url: origin + path }, checkpoint: { step: 2 } });
  await admin.post(`/api/questions/${id}/answer`, { value: true });
  return id;
}
const secret = await register('engine', '/runs', 'resumes');

test('another system is asked, answers through its URL, and is told how it ended', async () => {
  const signing = await register('desk', '/desk', 'questions');
  const { id } = await broker.ask(confirm, { to: 'webhook:desk', checkpoint: 'hidden', metadata: 'hidden' });
  const asked = verified(signing, (await received('/desk', 1))[0]);
  expect(asked).toMatchObject({
    type: 'question.asked',
    data: { question: { id }, pageUrl: expect.stringContaining('/a/') },
  });

  await anonymous.post(asked.data.answerUrl, { value: false });
  const both = await received('/desk', 2);
  expect(verified(signing, both[1])).toMatchObject({
    type: 'question.answered',
    data: { question: { answer: { value: false, channel: 'webhook' } } },
  });
  expect(JSON.stringify(both)).not.toContain('hidden');
  expect((await admin.get('/api/webhooks/desk')).body).toEqual({
    name: 'desk',
    url: `${origin}/desk`,
    for: 'questions',
  });
});

test('a resume is retried under one id, and follows no redirect', async () => {
  statuses.set('/runs/7?token=a', [307]);
  const id = await resumeTo('/runs/7?token=a');
  const tries = await received('/runs/7?token=a', 2);
  expect(tries.map(({ headers }) => headers['webhook-id'])).toEqual([id, id]);
  expect(verified(secret, tries[1])).toMatchObject({
    type: 'question.answered',
    data: { questionId: id, checkpoint: { step: 2 } },
  });
  await received('/elsewhere', 0);
});

test('a failed resume is kept, listed, and can be sent again', async () => {
  statuses.set('/runs/gone', [410]);
  const id = await resumeTo('/runs/gone');
  const failed = async () => (await admin.get('/api/resumes/failed')).body.data;
  await expect.poll(failed).toMatchObject([{ questionId: id, error: expect.stringContaining('410') }]);
  expect((await admin.delete(`/api/questions/${id}`)).status).toBe(409);

  await admin.post(`/api/questions/${id}/resume`);
  await expect.poll(async () => (await broker.get(id)).resume.status).toBe('sent');
  expect(await failed()).toEqual([]);
});

test.each([
  '/',
  '/runs-other',
  '/runs/../admin',
  '/runs/%2e%2e/admin',
  '/runs/..%2fadmin',
  '/desk',
  '@localhost/runs',
])('an agent cannot aim a resume at %s', async (path) => {
  const { body } = await agent.post('/api/questions', {
    jobId: 'j',
    request: confirm,
    resume: { url: origin + path },
  });
  expect(body.error.details[0].field).toBe('resume.url');
});

test('a webhook for resumes cannot be asked questions', async () => {
  expect(
    (await agent.post('/api/questions', { jobId: 'j', request: confirm, to: 'webhook:engine' })).status,
  ).toBe(400);
});

test('storing a webhook again keeps its secret, and rotating signs with both until the overlap ends', async () => {
  const old = await register('rotating', '/rotating', 'resumes');
  expect(await register('rotating', '/rotating', 'resumes')).toBe(old);
  const fresh = (await admin.post('/api/webhooks/rotating/rotate', { overlap: '1h' })).body.secret;
  await resumeTo('/rotating');
  const [during] = await received('/rotating', 1);
  expect(verified(old, during)).toEqual(verified(fresh, during));

  broker.skip(3_600_000);
  await resumeTo('/rotating');
  const [, after] = await received('/rotating', 2);
  expect(verified(fresh, after).type).toBe('question.answered');
  expect(() => verified(old, after)).toThrow();
});

test('an endpoint that cannot be reached says why, without its URL', async () => {
  const gone = createServer();
  await once(gone.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${gone.address().port}/hook`;
  await once(gone.close(), 'close');
  await admin.put('/api/webhooks/gone', { url, for: 'questions' });
  const { id } = await broker.ask(confirm, { to: 'webhook:gone' });
  await expect
    .poll(async () => (await broker.get(id)).deliveries[0].error)
    .toBe('unreachable: The endpoint could not be reached (ECONNREFUSED).');
  await agent.post(`/api/questions/${id}/cancel`);
});

test('an outcome names the key that asked, whatever job and agent it claims', async () => {
  const claims = await register('claims', '/claims', 'resumes');
  const { key } = (await admin.post('/api/keys', { name: 'intern', role: 'agent' })).body;
  await httpClient(() => broker.url, key).post('/api/questions', {
    jobId: 'payroll',
    agent: 'agent',
    request: confirm,
    timeout: { after: '1ms', value: true },
    resume: { url: `${origin}/claims/1` },
  });
  expect(verified(claims, (await received('/claims/1', 1))[0]).data.owner).toBe('intern');
});
