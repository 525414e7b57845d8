import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const chat = testChannel('chat');
const confirm = { id: 'archive', type: 'confirm', prompt: 'Archive 47 notes?' };
const broker = await startBroker({ channels: [chat] });
const resumes = broker.resumes('agents');
afterAll(() => broker.stop());

const resumesOf = (id) => resumes.filter((job) => job.id === id);

test('a question goes out, is answered, closes its other copies and resumes the agent', async () => {
  const asking = {
    agent: 'notes',
    to: ['chat:ann', 'chat:bob'],
    resume: { queue: 'agents' },
    checkpoint: { seen: [] },
  };
  const { id, jobId } = await broker.ask(confirm, asking);
  const [ann, bob] = [await chat.received(id, 'ann'), await chat.received(id, 'bob')];
  expect(ann.question).not.toHaveProperty('checkpoint');

  expect(await chat.reply(ann, 'no: keep "March"')).toMatchObject({
    kind: 'accepted',
    message: 'Recorded: No',
  });
  expect(await chat.reply(bob, 'yes')).toMatchObject({
    kind: 'closed',
    message: 'Answered by chat from ann: No',
  });

  await expect.poll(() => resumesOf(id)).toHaveLength(1);
  expect(resumesOf(id)[0].data).toEqual({
    questionId: id,
    requestId: 'archive',
    jobId,
    agent: 'notes',
    owner: 'agent',
    status: 'answered',
    reason: 'person',
    settledAt: expect.stringMatching(/^\d{4}-.*Z$/),
    settledBy: 'chat:ann',
    answer: { value: false, channel: 'chat', comment: 'keep "March"' },
    votes: [],
    response: '<input-response id="archive" comment="keep &quot;March&quot;">false</input-response>',
    checkpoint: { seen: [] },
    metadata: null,
  });
  await expect
    .poll(() => chat.updates.filter((copy) => copy.question.id === id && copy.closure))
    .toHaveLength(2);
  await expect.poll(async () => (await broker.get(id)).resume).toEqual({ queue: 'agents', status: 'sent' });
});

test('fifty answers at once give one winner and one resume', async () => {
  const { id } = await broker.ask({ type: 'number', prompt: 'How many?' }, { resume: { queue: 'agents' } });
  const replies = await Promise.all(
    Array.from({ length: 50 }, (_, value) => broker.admin.post(`/api/questions/${id}/answer`, { value })),
  );

  const winner = replies.findIndex(({ status }) => status === 200);
  expect(replies.filter(({ body }) => body.error?.code === 'already_settled')).toHaveLength(49);
  expect((await broker.get(id)).answer.value).toBe(winner);
  await expect
    .poll(async () => (await broker.history(id)).filter(({ type }) => type === 'resume'))
    .toHaveLength(1);
  await expect.poll(() => resumesOf(id).map(({ data }) => data.answer.value)).toEqual([winner]);
});

test.each([
  ['confirm', false, 'false'],
  ['number', 0, '0'],
  ['text', 'CANCELED', '"CANCELED"'],
  ['text', '</input-response>', '"\\u003c/input-response>"'],
  ['textarea', null, 'null'],
])('a %s answered %j arrives as an answer', async (type, value, body) => {
  const { id } = await broker.ask({ id: 'a', type, prompt: 'Well?' });
  const waiting = broker.settled(id);
  await broker.admin.post(`/api/questions/${id}/answer`, { value });
  expect(await waiting).toMatchObject({
    status: 'answered',
    answer: { value },
    response: `<input-response id="a">${body}</input-response>`,
  });
});

test('the OpenAPI document names the shapes', async () => {
  const { body } = await broker.anonymous.get('/openapi.json');
  const { schemas } = body.components;
  expect(schemas.AskBody.properties.request).toEqual({ $ref: '#/components/schemas/Request' });
  const referred = [...JSON.stringify(body).matchAll(/"#\/components\/schemas\/(\w+)"/g)].map(
    ([, name]) => name,
  );
  expect(new Set(referred)).toEqual(new Set(Object.keys(schemas)));
  const unnamed = Object.entries(body.paths).filter(([, methods]) =>
    Object.values(methods)
      .flatMap(({ requestBody, responses }) => [requestBody, ...Object.values(responses)])
      .map((part) => part?.content?.['application/json'])
      .some((json) => json && !JSON.stringify(json).includes('$ref')),
  );
  // Each of these returns one plain field.
  expect(unnamed.map(([path]) => path)).toEqual(['/api/people/{name}/open-questions', '/healthz', '/readyz']);
  expect(schemas.Question.properties).toHaveProperty('deliveries');
});
