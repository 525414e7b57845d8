import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';

const broker = await startBroker();
afterAll(() => broker.stop());
const { admin, agent } = broker;
const start = (name, body, headers?) =>
  agent.post(`/api/workflows/${name}/start`, { jobId: 'j', ...body }, headers);

const inputs = {
  file: { type: 'string', description: 'Which file?', pattern: 'data/', examples: ['data/q1.csv'] },
  format: { enum: ['csv', 'json'], default: 'csv' },
  skip: { type: 'integer' },
  verbose: { type: 'boolean' },
};
await admin.put('/api/workflows/analysis', {
  purpose: 'Analyse data',
  supplementaryMaterials: ['Use metric units.'],
  inputs,
  steps: ['ignored'],
});

test('only the missing inputs are asked, and the outcome briefs the agent', async () => {
  const jobs = broker.resumes('flows');
  const { status, body } = await start('analysis', {
    values: { skip: 0, verbose: false, format: 'xml' },
    resume: { queue: 'flows' },
  });
  expect(status).toBe(201);
  expect(body.request.values).toEqual({ skip: 0, verbose: false });

  const answer = (value) => admin.post(`/api/questions/${body.id}/answer`, { value });
  expect((await answer({ file: 'old/data/q1.csv', format: 'csv' })).body.error.details).toMatchObject([
    { field: 'file', rule: 'pattern' },
  ]);
  await answer({ file: 'data/q1.csv', format: 'json' });
  await expect.poll(() => jobs).toHaveLength(1);
  expect(jobs[0].data.answer.value).toEqual({ file: 'data/q1.csv', format: 'json', skip: 0, verbose: false });
  expect(jobs[0].data.agentContext).toMatch(
    /Analyse data[\s\S]*Use metric units\.[\s\S]*- file: "data\/q1.csv"[\s\S]*- verbose: false/,
  );
});

test('with nothing left to ask it settles at once, and a retry does not start it twice', async () => {
  await admin.put('/api/workflows/plain', { description: 'No inputs' });
  const first = await start('plain', {}, { 'idempotency-key': 'w' });
  expect(first.body).toMatchObject({
    status: 'answered',
    reason: 'known',
    settledBy: null,
    response: '<input-response id="plain" source="known">{}</input-response>',
  });
  expect(await start('plain', {}, { 'idempotency-key': 'w' })).toMatchObject({
    status: 200,
    body: { id: first.body.id },
  });
});

test.each([
  [{ inputs: { size: { type: 'float' } } }, 'inputs.size.type'],
  [{ inputs: { size: { type: 'integer', default: 1.5 } } }, 'inputs.size.default'],
  [{ inputs: { 'two words': {} } }, 'inputs.two words'],
  [{ inputs: { token: { type: 'password', default: 'hunter2' } } }, 'inputs.token.default'],
  [{ inputRequirements: [{ id: 'a', type: 'select', prompt: 'Which?' }] }, 'inputRequirements.0.options'],
  [{ inputs: {}, inputRequirements: [] }, 'inputs'],
])('a mistake refuses the whole workflow and keeps the stored one: %j', async (workflow, field) => {
  expect((await admin.put('/api/workflows/analysis', workflow)).body.error.details[0].field).toBe(field);
  expect((await admin.get('/api/workflows/analysis')).body.inputs).toEqual(inputs);
});

test('a deleted workflow cannot be started', async () => {
  await admin.put('/api/workflows/gone', {});
  expect((await admin.delete('/api/workflows/gone')).status).toBe(204);
  expect((await start('gone', {})).status).toBe(404);
});
