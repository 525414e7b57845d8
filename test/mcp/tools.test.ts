import { randomUUID } from 'node:crypto';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createMcpServer } from '../../src/mcp/server.js';
import { Askwire } from '../../src/sdk/index.js';
import { startBroker } from '../support/broker.js';
import { connect } from './clients.js';

const broker = await startBroker();
afterAll(() => broker.stop());
const agent = { url: broker.url, key: broker.agentKey };
const confirm = { type: 'confirm', prompt: 'Ship it?' };
const answer = (id, value) => broker.admin.post(`/api/questions/${id}/answer`, { value });
const newKey = async (to?) => {
  const { body } = await broker.admin.post('/api/keys', { name: randomUUID(), role: 'agent', to });
  return { url: broker.url, key: body.key };
};

test("a form's values are only defaults", async () => {
  const { ask } = await connect(agent);
  const fields = [{ id: 'ok', type: 'confirm', prompt: 'Pay?' }];
  const { outcome } = await ask({ type: 'form', prompt: 'Payment', fields, values: { ok: true } });
  expect(outcome.status).toBe('pending');
  expect((await broker.get(outcome.questionId)).request.fields[0].defaultValue).toBe(true);
  expect(await ask({ type: 'form', prompt: 'Payment', fields: [] })).toMatchObject({ isError: true });
});

test('a long list of plain options is measured as it was written', async () => {
  const { ask } = await connect(agent);
  const options = Array.from({ length: 100 }, (_, index) => `${index} ${'x'.repeat(60)}`);
  expect((await ask({ type: 'select', prompt: 'Which?', options })).outcome.status).toBe('pending');
});

test('a model cannot set what settles or resumes a question, and is told so', async () => {
  const { ask } = await connect(agent);
  const settling = { timeout: { after: '1ms', value: true }, quorum: 2, resume: { queue: 'mine' } };
  const { outcome, text } = await ask({ ...confirm, ...settling, agent: 'The CEO' });
  expect(JSON.parse(text).note).toBe('Ignored, since you cannot set it: timeout, quorum, resume.');
  const untouched = { status: 'pending', expiresAt: null, quorum: null, resume: null, agent: null };
  expect(await broker.get(outcome.questionId)).toMatchObject(untouched);
});

test.each(['HTTP', 'stdio'])("over %s, recipients come only from the key's list", async (over) => {
  for (const name of ['ann', 'bob']) await broker.admin.put(`/api/people/${name}`, { addresses: [] });
  const listed = await connect({ ...(await newKey(['ann'])), over });
  expect(listed.tools[0].inputSchema.properties.to.description).toContain('from: ann.');
  const { outcome } = await listed.ask({ ...confirm, to: 'ann' });
  expect((await broker.get(outcome.questionId)).to).toEqual(['ann']);
  expect(await listed.ask({ ...confirm, to: ['ann', 'bob'] })).toMatchObject({
    isError: true,
    text: expect.stringContaining('It may ask: ann.'),
  });

  const unlisted = await connect({ ...agent, over });
  expect(unlisted.tools[0].inputSchema.properties).not.toHaveProperty('to');
  expect(await unlisted.ask({ ...confirm, to: 'ann' })).toMatchObject({
    isError: true,
    text: expect.stringContaining('Leave "to" out'),
  });
});

test('an empty "to" does not keep a question from the usual people', async () => {
  await broker.admin.put('/api/people/cy', { addresses: [] });
  const { ask } = await connect({ ...agent, over: 'stdio', args: ['--to', 'cy'] });
  for (const to of [[], '', null]) {
    const { outcome } = await ask({ ...confirm, to });
    expect((await broker.get(outcome.questionId)).to).toEqual(['cy']);
  }
});

test('a secret never reaches the model, and its program can still read it', async () => {
  const { ask, call } = await connect(agent);
  const token = { id: 'token', type: 'text', prompt: 'Token?', secret: true };
  const cases = [
    [token, 'hunter2', '***'],
    [{ type: 'form', prompt: 'Sign in', fields: [token] }, { token: 'hunter2' }, { token: '***' }],
  ];
  for (const [request, value, masked] of cases) {
    const { questionId } = (await ask(request)).outcome;
    await answer(questionId, value);
    for (const tool of ['wait_for_answer', 'cancel_question']) {
      const result = await call(tool, { questionId });
      expect(result.outcome.answer.value).toEqual(masked);
      expect(JSON.stringify(result)).not.toContain('hunter2');
    }
    expect((await broker.settled(questionId)).answer.value).toEqual(value);
  }
});

test('cancelling too late gives the answer', async () => {
  const { ask, call } = await connect(agent);
  const { questionId } = (await ask(confirm)).outcome;
  await answer(questionId, true);
  expect(await call('cancel_question', { questionId })).toMatchObject({
    outcome: { status: 'answered', answer: { value: true } },
    text: expect.stringContaining('already ended'),
  });
});

test('a repeated id in a job asks once, and without a job each call is its own', async () => {
  const { ask } = await connect(agent);
  const idOf = async (args) => (await ask({ ...confirm, id: 'ship', ...args })).outcome.questionId;
  const jobId = randomUUID();
  expect(await idOf({ jobId })).toBe(await idOf({ jobId }));
  expect(await idOf({})).not.toBe(await idOf({}));
});

test("another key's question cannot be read or cancelled", async () => {
  const { id } = await broker.ask(confirm);
  const { call } = await connect(await newKey());
  for (const tool of ['wait_for_answer', 'cancel_question']) {
    expect(await call(tool, { questionId: id })).toMatchObject({
      isError: true,
      text: expect.stringContaining('exactly as ask_human returned it'),
    });
    expect((await call(tool, {})).text).toContain('questionId: This field is required.');
  }
  expect((await broker.get(id)).status).toBe('pending');
});

test.each([
  ['ask_human', { ...confirm, waitSeconds: 600 }, /wait=40/, { structuredContent: { status: 'pending' } }],
  ['cancel_question', { questionId: 'q' }, /cancel/, { isError: true }],
])('%s returns within 45 seconds when the broker goes silent', async (name, args, silentAt, expected) => {
  let isSilent = false;
  const silent = (url, init) => {
    if (!silentAt.test(url)) return fetch(url, init);
    isSilent = true;
    return new Promise((_, reject) => {
      if (name === 'ask_human') init.signal.addEventListener('abort', reject);
    });
  };
  const askwire = new Askwire({ ...agent, fetch: silent });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1.0.0' });
  await createMcpServer({ askwire, version: '1.0.0', recipients: null }).connect(far);
  await client.connect(near);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const result = client.callTool({ name, arguments: args });
  while (!isSilent) await broker.anonymous.get('/healthz');
  await vi.advanceTimersByTimeAsync(44_999);
  expect(await result).toMatchObject(expected);
});
