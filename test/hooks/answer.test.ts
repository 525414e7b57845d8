import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { runCli, startCli } from '../support/cli.js';
import { newHome } from './support.js';

const broker = await startBroker();
afterAll(() => broker.stop());

const PROMPT = {
  hook_event_name: 'PermissionRequest',
  session_id: 'session',
  cwd: '/home/ann/shop',
  tool_name: 'Bash',
  tool_input: { command: 'make' },
};
const decisionIn = ({ stdout }) => JSON.parse(stdout).hookSpecificOutput.decision;
const denial = (words) => ({ behavior: 'deny', message: expect.stringContaining(words) });

/** Starts the hook in a session of its own. */
function startHook(agent, fields = {}, { flags = [], cwd = undefined, server = broker } = {}) {
  const jobId = crypto.randomUUID();
  const input = JSON.stringify({ ...PROMPT, session_id: jobId, ...fields });
  const questions = async () => (await server.admin.get(`/api/questions?jobId=${jobId}`)).body.data;
  const question = async () => {
    await expect.poll(questions).toHaveLength(1);
    return (await questions())[0];
  };
  const hook = startCli(server, ['hook', agent, ...flags], { input, cwd });
  const reply = async (body) => {
    await server.admin.post(`/api/questions/${(await question()).id}/answer`, body);
    return hook.finished;
  };
  return { ...hook, question, reply };
}

describe('Codex', () => {
  test('gets an approval with no field that it refuses', async () => {
    const hook = startHook('codex', { turn_id: 't', model: 'm', transcript_path: null });
    const { code, stdout } = await hook.reply({ text: 'yes' });
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } } },
    ]);
    expect(await hook.question()).toMatchObject({ agent: 'Codex', request: { prompt: 'Run in shop: make' } });
  });

  test.each([
    [{ text: 'no: not on main' }, 'not on main'],
    [{ text: 'yes, but only the tests' }, 'only the tests'],
    [{ dismiss: true }, 'dismissed'],
  ])('is denied by %j', async (reply, words) => {
    expect(decisionIn(await startHook('codex').reply(reply))).toEqual(denial(words));
  });
});

test('ALWAYS covers another description, and nothing else', async () => {
  await broker.admin.put('/api/people/ann', { addresses: [] });
  const command = 'make always';
  const ask = (agent, input, more = {}) =>
    startHook(agent, { tool_input: { command, ...input }, ...more }, { flags: ['--to', 'ann'] });
  const first = ask('codex', { description: 'Build' });
  const { answerUrl } = await broker.links((await first.question()).id);
  const headers = { 'content-type': 'application/json' };
  await fetch(answerUrl, { method: 'POST', headers, body: JSON.stringify({ text: 'always' }) });
  expect(decisionIn(await first.finished).behavior).toBe('allow');
  expect(decisionIn(await ask('codex', { description: 'Again' }).finished).behavior).toBe('allow');
  for (const other of [
    ['claude', {}],
    ['codex', { command: `${command} ` }],
    ['codex', { command: command.toUpperCase() }],
    ['codex', { command: `${command} ${'x'.repeat(5000)}` }],
    ['codex', { dangerouslyDisableSandbox: true }],
    ['codex', { description: 'network-access https://example.com:443' }],
    ['codex', {}, { tool_name: 'apply_patch' }],
  ])
    expect(decisionIn(await ask(...other).reply({ value: false }))).toEqual(denial('denied it'));
});

test('Codex does not say where a command runs, so the person is told that it may be any folder', async () => {
  const hook = startHook('codex');
  await hook.reply({ value: false });
  expect(await hook.question()).toMatchObject({
    context: expect.stringContaining('In any folder, working from /home/ann/shop'),
    remember: { scope: 'Codex in any folder, working from /home/ann/shop: make' },
  });
});

test('the same prompt twice in a session is asked twice', async () => {
  const pending = async () =>
    (await broker.admin.get('/api/questions?jobId=session&status=pending')).body.data;
  for (const [value, behavior] of [
    [true, 'allow'],
    [false, 'deny'],
  ]) {
    const { finished } = startCli(broker, ['hook', 'claude'], { input: JSON.stringify(PROMPT) });
    await expect.poll(pending).toHaveLength(1);
    await broker.admin.post(`/api/questions/${(await pending())[0].id}/answer`, { value });
    expect(decisionIn(await finished).behavior).toBe(behavior);
  }
});

test.each([
  ['', 'not valid JSON'],
  ['[]', 'one JSON object'],
  [JSON.stringify({ ...PROMPT, tool_input: 'make' }), 'tool_input'],
  [JSON.stringify({ ...PROMPT, hook_event_name: 'Stop' }), 'hook_event_name'],
  [JSON.stringify(PROMPT).replace('"make"', '12345678901234567891'), 'too large to keep exactly'],
  [
    JSON.stringify(PROMPT).replace('"make"', `"make","a":${'['.repeat(1e5)}${']'.repeat(1e5)}`),
    'hook failed',
  ],
])('input that cannot be read denies (%#)', async (input, words) => {
  const result = await runCli(broker, ['hook', 'claude'], { input });
  expect([result.code, decisionIn(result)]).toEqual([2, denial(words)]);
  expect(result.stderr).toContain(words);
});

test('a recipient whom the server does not know denies', async () => {
  const { finished } = startHook('claude', {}, { flags: ['--to', 'nobody'] });
  expect(decisionIn(await finished)).toEqual(denial('nobody'));
});

test("the project's .env cannot name another broker", async () => {
  const { project } = newHome();
  writeFileSync(join(project, '.env'), `ASKWIRE_URL=${broker.url}/elsewhere\nASKWIRE_KEY=other\n`);
  const hook = startHook('claude', {}, { cwd: project });
  expect(decisionIn(await hook.reply({ value: false }))).toEqual(denial('The person denied it.'));
});

test('a wait outlasts a restart of the broker', async () => {
  const hook = startHook('claude');
  await hook.question();
  await broker.restart();
  expect(decisionIn(await hook.reply({ value: true })).behavior).toBe('allow');
});

test('a broker that never comes back denies at the deadline', async () => {
  const hook = startHook('claude', {}, { flags: ['--timeout', '3s'] });
  await hook.question();
  await broker.restart(() => hook.finished);
  expect(decisionIn(await hook.finished)).toEqual(denial(' time'));
});
