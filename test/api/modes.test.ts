import { randomUUID } from 'node:crypto';
import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';

const broker = await startBroker();
afterAll(() => broker.stop());
const { admin, agent } = broker;
const venue = {
  id: 'venue',
  type: 'select',
  prompt: 'Where?',
  options: ['hall', { value: 'garden', recommended: true }],
  rationale: 'It is June.',
};

/** Which of critical, decision and minor reach a person. */
async function asked(jobId, to = []) {
  const importances = ['critical', 'decision', 'minor'];
  const questions = await Promise.all(
    importances.map((importance) => broker.ask({ ...venue, id: randomUUID(), importance }, { jobId, to })),
  );
  return importances.filter((_, index) => questions[index].status === 'pending');
}

test.each([
  [null, ['critical', 'decision', 'minor']],
  ['autonomous', ['critical']],
  ['collaborative', ['critical', 'decision']],
  ['interactive', ['critical', 'decision']],
])('the mode %s asks %j', async (mode, expected) => {
  await agent.put(`/api/jobs/${mode}`, { mode });
  expect(await asked(String(mode))).toEqual(expected);
});

test('a decision is marked and explained, and an unmarked question, a confirm or one with no default is asked', async () => {
  await agent.put('/api/jobs/alone', { mode: 'autonomous' });
  const ask = (request) => broker.ask({ importance: 'minor', ...request }, { jobId: 'alone' });
  const { id, response } = await ask(venue);
  expect(response).toBe('<input-response id="venue" source="mode">"garden"</input-response>');
  expect((await broker.history(id)).at(-1)).toMatchObject({
    type: 'outcome',
    reason: 'mode',
    rationale: 'It is June.',
  });

  const confirm = { type: 'confirm', prompt: 'Pay?', defaultValue: false };
  for (const request of [
    { ...venue, importance: null },
    confirm,
    { type: 'text', prompt: 'Name?' },
    { type: 'form', prompt: 'Plan', fields: [venue, { ...confirm, id: 'pay' }] },
    { type: 'form', prompt: 'Plan', fields: [{ ...venue, importance: 'critical' }] },
  ]) {
    expect((await ask(request)).status).toBe('pending');
  }
});

test("an explicit mode comes first, then the user's words, then their stored preference", async () => {
  await admin.put('/api/people/ann', { addresses: [], mode: 'interactive' });
  const say = async (body) => (await agent.put('/api/jobs/ordered', body)).body;

  expect(await say({ userMessage: 'Hello there' })).toMatchObject({
    mode: 'autonomous',
    modeSource: 'default',
  });
  expect([await asked('ordered'), await asked('ordered', 'ann')]).toEqual([
    ['critical'],
    ['critical', 'decision'],
  ]);
  expect(await say({ userMessage: 'Let me choose the venue' })).toMatchObject({
    mode: 'interactive',
    modeSource: 'inferred',
  });
  expect(await say({ userMessage: 'Thanks' })).toMatchObject({ mode: 'interactive' });
  await say({ mode: 'autonomous' });
  expect(await say({ userMessage: 'Let me choose' })).toMatchObject({
    mode: 'autonomous',
    modeSource: 'explicit',
  });
  expect(await asked('ordered', 'ann')).toEqual(['critical']);
  await admin.put('/api/jobs/ordered', { mode: 'collaborative' });
  expect((await agent.get('/api/jobs/ordered')).body.mode).toBe('collaborative');
});

test('activity keeps its order, and each tool call once', async () => {
  const call = { type: 'tool-call', agent: 'venue', callId: 'c1', name: 'search', input: { tags: [] } };
  const add = async (body) => (await agent.post('/api/jobs/busy/activity', body)).body.added;
  expect([await add(call), await add([call, { type: 'tool-result', callId: 'c1', output: 'ok' }])]).toEqual([
    1, 1,
  ]);
  const { data } = (await agent.get('/api/jobs/busy/activity')).body;
  expect(data).toMatchObject([call, { type: 'tool-result' }]);
  expect((await agent.get(`/api/jobs/busy/activity?cursor=${data[0].id}`)).body.data).toEqual([data[1]]);
});

test('erasing a job drops its mode and activity, and leaves its questions and other jobs', async () => {
  const call = { type: 'tool-call', callId: 'c1', name: 'search' };
  for (const jobId of ['over', 'going']) {
    await agent.put(`/api/jobs/${jobId}`, { mode: 'autonomous', userMessage: 'Let me choose' });
    await agent.post(`/api/jobs/${jobId}/activity`, call);
  }
  await broker.ask(venue, { jobId: 'over' });

  expect((await admin.delete('/api/jobs/over')).status).toBe(204);
  expect((await agent.get('/api/jobs/over')).body).toMatchObject({ mode: null, pending: 1 });
  expect((await agent.get('/api/jobs/over/activity')).body.data).toEqual([]);
  expect((await agent.post('/api/jobs/over/activity', call)).body.added).toBe(1);
  expect((await agent.get('/api/jobs/going/activity')).body.data).toHaveLength(1);
});

test('the prompt is plain text', async () => {
  const { headers, body } = await agent.get('/api/prompt?mode=interactive');
  expect([headers.get('content-type'), body]).toEqual([
    expect.stringContaining('text/plain'),
    expect.stringContaining('<input-request'),
  ]);
});
