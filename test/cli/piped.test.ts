import { afterAll, afterEach, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { runCli, startCli } from '../support/cli.js';
import { confirm, SIGN_UP, withdrawAll } from './support.js';

const broker = await startBroker();
afterEach(() => withdrawAll(broker));
afterAll(() => broker.stop());

const pipe = (input, ...args) => runCli(broker, ['answer', ...args], { input });
const outcomes = (...questions) =>
  Promise.all(
    questions.map(async ({ id }) => {
      const { status, answer } = await broker.get(id);
      return answer ? answer.value : status;
    }),
  );

test('answers the oldest first, a line each, however the lines were saved', async () => {
  const questions = [
    await broker.ask(confirm('Go?')),
    await broker.ask({ type: 'textarea', prompt: 'Notes?' }),
    await broker.ask({ type: 'text', prompt: 'Token?', secret: true }),
    await broker.ask(SIGN_UP),
    await broker.ask(confirm('Left?')),
  ];
  const { code, stdout, stderr } = await pipe(
    '\ufeffyes\r\na\r\n\r\nb\r\n.\r\nhunter2\r\nAnn\r\nback\r\nBo\r\nskip\r\nyes',
    '--json',
  );
  expect(code).toBe(0);
  expect(await outcomes(...questions)).toEqual([
    true,
    'a\n\nb',
    '***',
    { name: 'Bo', city: null },
    'pending',
  ]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).settledBy),
  ).toEqual(['ann', 'ann', 'ann', 'ann']);
  expect(stdout + stderr).not.toContain('hunter2');
});

test('keeps a pasted line separator within its line', async () => {
  const questions = [
    await broker.ask({ type: 'textarea', prompt: 'Notes?' }),
    await broker.ask(confirm('Go?')),
  ];
  expect((await pipe('a\u2028.\u2028yes\r.\rno\r')).code).toBe(0);
  expect(await outcomes(...questions)).toEqual([expect.stringMatching(/^a\s\.\syes$/), false]);
});

test('takes a second try where only one question is waiting', async () => {
  const question = await broker.ask(confirm('Go?'));
  expect((await pipe('maybe\nno\n')).code).toBe(0);
  expect(await outcomes(question)).toEqual([false]);
});

test('stops after a refused line when the next could be for another question', async () => {
  const questions = [await broker.ask(confirm('Delete?')), await broker.ask(confirm('Lunch?'))];
  const { code, stderr } = await pipe('nope maybe\nyes\n');
  expect([code, await outcomes(...questions)]).toEqual([1, ['pending', 'pending']]);
  expect(stderr).toContain('The rest of the input was not used.');
});

test('keeps no line for a question that has yet to come, unless its job is named', async () => {
  expect(await pipe('yes\n')).toMatchObject({ code: 1, stderr: expect.stringContaining('--job') });

  const waiting = startCli(broker, ['answer', '--job', 'named'], { input: 'yes\n' });
  await waiting.sees('Waiting for questions');
  const questions = [
    await broker.ask(confirm('Other?')),
    await broker.ask(confirm('Go?'), { jobId: 'named' }),
  ];
  expect([(await waiting.finished).code, await outcomes(...questions)]).toEqual([0, ['pending', true]]);
});

test('gives a late line to no other question, until told to go on', async () => {
  const [first, second] = [await broker.ask(confirm('Lunch?')), await broker.ask(confirm('Delete?'))];
  const program = startCli(broker, ['answer', '--once']);
  await program.sees('Lunch?');
  await broker.admin.post(`/api/questions/${first.id}/answer`, { value: false });
  await program.sees('Send NEXT');
  program.send('yes\nnext\nno\n');
  await program.finished;
  expect(await outcomes(first, second)).toEqual([false, false]);
});

test('gives the line for a closed id to no other id', async () => {
  const [first, second] = [await broker.ask(confirm('Lunch?')), await broker.ask(confirm('Delete?'))];
  await broker.admin.post(`/api/questions/${first.id}/cancel`);
  const { code, stderr } = await pipe('yes\nno\n', first.id, second.id);
  expect([code, await outcomes(second)]).toEqual([1, ['pending']]);
  expect(stderr).toContain('Withdrawn');
});

test('starts a half-filled form again, unless told to continue', async () => {
  const [again, continued] = [await broker.ask(SIGN_UP), await broker.ask(SIGN_UP)];
  for (const { id } of [again, continued]) expect((await pipe('Ann\n', id)).code).toBe(1);
  await pipe('Bo\nOslo\nyes\n', again.id);
  await pipe('Oslo\nyes\n', continued.id, '--continue');
  expect(await outcomes(again, continued)).toEqual([
    { name: 'Bo', city: 'Oslo' },
    { name: 'Ann', city: 'Oslo' },
  ]);
});

test('asks again for an answer that the server refuses, and snoozes', async () => {
  await broker.admin.put('/api/people/ann', { addresses: [] });
  const question = await broker.ask({ type: 'text', prompt: 'Why?' }, { to: 'ann' });
  const { code, stderr } = await pipe(`${'x'.repeat(11_000)}\nsnooze 2h\n`, '--to', 'ann');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/too long[\s\S]*Snoozed/)]);
  expect((await broker.history(question.id)).map(({ type }) => type)).toContain('snooze');
});

test('counts a vote of a registered person, and of nobody else', async () => {
  for (const name of ['ann', 'bo']) await broker.admin.put(`/api/people/${name}`, { addresses: [] });
  const { id } = await broker.ask(confirm('Pay?'), { to: ['ann', 'bo'], quorum: 2 });
  expect(await pipe('yes\n', id, '--by', 'eve')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--by'),
  });
  expect((await pipe('yes\n', id)).stderr).toContain('1 of 2 approvals (ann)');
});

test('refuses an agent key', async () => {
  const { code, stderr } = await runCli(broker, ['answer'], { env: { ASKWIRE_KEY: broker.agentKey } });
  expect([code, stderr]).toEqual([1, 'An agent key cannot answer. Set ASKWIRE_KEY to an admin key.\n']);
});

test("speaks the answerer's language, and takes the words that it offers", async () => {
  await broker.admin.put('/api/people/uta', { addresses: [], locale: 'de' });
  const token = {
    id: 'token',
    type: 'text',
    prompt: 'Token?',
    secret: true,
    validation: { required: false },
  };
  const notes = { id: 'notes', type: 'textarea', prompt: 'Notizen?' };
  const questions = [
    await broker.ask(confirm('Los?'), { timeout: { after: '1h' }, urgent: true }),
    await broker.ask({ type: 'form', prompt: 'Zugang', fields: [token, notes] }),
  ];
  const { stderr } = await pipe('ja\nüberspringen\nüberspringen\nja\n', '--by', 'uta');
  expect(await outcomes(...questions)).toEqual([true, { token: null, notes: null }]);
  for (const words of [
    'Sie antworten als uta',
    'Ein Agent fragt',
    '1. Ja',
    'ÜBERSPRINGEN',
    'bleibt verborgen',
  ])
    expect(stderr).toContain(words);
  expect(stderr).not.toMatch(/\b(the|you|Reply|Recorded|asks|waiting)\b/i);
});
