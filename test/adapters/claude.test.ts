import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { describe, expect, test } from 'vitest';
import { canUseTool } from '../../src/adapters/claude.js';
import { shownArguments, usePerson } from './person.js';

const person = usePerson();

/** Runs the real `query`, with a script in place of Claude Code and its model. Returns the permission that it gets. */
async function permissionFor(tool_name, input, { askwire, options }) {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const exit = () => {
    stdout.end();
    claudeCode.exitCode = 0;
    return claudeCode.emit('exit', 0, null);
  };
  const claudeCode = Object.assign(new EventEmitter(), {
    stdin,
    stdout,
    killed: false,
    exitCode: null,
    kill: exit,
  });
  const send = (message) => stdout.write(`${JSON.stringify(message)}\n`);
  const permissions = [];
  createInterface({ input: stdin }).on('line', (line) => {
    const { type, request_id, response } = JSON.parse(line);
    if (type === 'control_request') {
      send({ type: 'control_response', response: { subtype: 'success', request_id, response: {} } });
    } else if (type === 'user') {
      const request = { subtype: 'can_use_tool', tool_name, input, tool_use_id: 'toolu_1' };
      send({ type: 'control_request', request_id: 'r1', request });
    } else if (type === 'control_response') {
      permissions.push(response.response);
      send({ type: 'result', subtype: 'success', is_error: false, result: 'Done.' });
      exit();
    }
  });
  const settings = { canUseTool: canUseTool(askwire, options), spawnClaudeCodeProcess: () => claudeCode };
  for await (const _ of query({ prompt: 'Go.', options: settings }));
  return permissions[0];
}

describe('a tool call', () => {
  const input = { command: 'rm -r build' };

  test('is allowed as shown, and asked once', async () => {
    const job = person({ text: 'approve' });
    for (const _ of ['first', 'replay']) {
      expect(await permissionFor('Bash', input, job)).toMatchObject({
        behavior: 'allow',
        updatedInput: input,
      });
    }
    expect(job.asked.map(shownArguments)).toEqual([input]);
    expect(job.asked[0].request.prompt).toBe('Run: rm -r build');
  });

  test('is denied with the reason', async () => {
    const job = person({ value: 'explain' }, { text: 'Keep the cache' });
    expect(await permissionFor('Bash', input, job)).toMatchObject({
      behavior: 'deny',
      message: expect.stringContaining('Keep the cache'),
    });
  });

  test('runs an edit, but not an empty one, which would run the original', async () => {
    const job = person({ value: 'edit' }, { value: '{}' }, { value: '{"command": "ls build"}' });
    expect((await permissionFor('Bash', input, job)).updatedInput).toEqual({ command: 'ls build' });
  });

  test('is denied and withdrawn when the turn is interrupted', async () => {
    const { askwire, admin, options } = person();
    const turn = new AbortController();
    const callback = canUseTool(askwire, { ...options, onAsked: () => turn.abort() });
    expect((await callback('Bash', input, { signal: turn.signal, toolUseID: 't' })).behavior).toBe('deny');
    expect((await admin.questions.list({ jobId: options.jobId })).data).toMatchObject([
      { reason: 'withdrawn' },
    ]);
  });
});

describe('AskUserQuestion', () => {
  const options = (...labels) => labels.map((label) => ({ label, description: `About ${label}` }));
  const questions = [
    { question: 'Which store?', header: 'Store', multiSelect: false, options: options('Redis', 'Postgres') },
    {
      question: 'Which extras?',
      header: 'Extras',
      multiSelect: true,
      options: options('Logs', 'Traces', 'Other'),
    },
  ];
  questions[0].options[0].preview = '```\nSET a 1\n```';

  test.each([
    [{ q1: 'Redis', q2: ['Traces', 'Logs'] }, ['Redis', 'Logs, Traces']],
    [
      { q1: 'Other', 'q1-other': 'SQLite', q2: ['Logs', 'Other'], 'q2-other': 'Alerts' },
      ['SQLite', 'Logs, Alerts'],
    ],
  ])("gives the person's answers and none of the model's (%#)", async (value, [store, extras]) => {
    const job = person({ value });
    const input = { questions, answers: { 'Pay?': 'Yes' }, response: 'Go ahead' };
    expect((await permissionFor('AskUserQuestion', input, job)).updatedInput).toEqual({
      questions,
      answers: { 'Which store?': store, 'Which extras?': extras },
    });
    expect(job.asked[0].context).toBe('````\nRedis\n\n```\nSET a 1\n```\n````');
  });

  test('reads questions that come as JSON inside a string', async () => {
    const packed = JSON.stringify([
      { ...questions[0], multiSelect: 'false', options: '[{"label":"Redis"}]' },
    ]);
    const job = person({ value: { q1: 'Redis' } });
    const { updatedInput } = await permissionFor('AskUserQuestion', { questions: packed }, job);
    expect(updatedInput.answers).toEqual({ 'Which store?': 'Redis' });
  });

  test.each([
    [{ questions }, 'dismissed'],
    [{ questions: [questions[0], questions[0]] }, 'same text'],
    [{}, 'questions'],
  ])('is denied without an answer (%#)', async (input, words) => {
    expect(await permissionFor('AskUserQuestion', input, person({ dismiss: true }))).toMatchObject({
      behavior: 'deny',
      message: expect.stringContaining(words),
    });
  });
});
