import { generateText, stepCountIs, tool } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { answerApprovals, askHumanTool } from '../../src/adapters/ai.js';
import { shownArguments, usePerson } from './person.js';

const person = usePerson();

/** Makes these calls in its first turn, and then says that it is done. */
function scripted(toolName, inputs, idOf = (n) => `c${n}`) {
  const calls = inputs.map((input, n) => ({
    type: 'tool-call',
    toolCallId: idOf(n),
    toolName,
    input: JSON.stringify(input),
  }));
  const turns = [calls, [{ type: 'text', text: 'Done.' }]];
  const usage = { inputTokens: {}, outputTokens: {} };
  const model = new MockLanguageModelV3({
    doGenerate: async () => ({
      content: turns.shift(),
      finishReason: { unified: 'tool-calls' },
      usage,
      warnings: [],
    }),
  });
  return {
    model,
    toldLast: () =>
      model.doGenerateCalls
        .at(-1)
        .prompt.at(-1)
        .content.map(({ output }) => output),
  };
}

test('runs what is approved, tells the model why not the rest, and asks once', async () => {
  const { askwire, options, asked } = person((question) => ({
    text: shownArguments(question).path === 'tmp' ? 'yes' : 'no: we need that',
  }));
  const ran = [];
  const inputSchema = z.object({ path: z.string() });
  const tools = { remove: tool({ inputSchema, needsApproval: true, execute: ({ path }) => ran.push(path) }) };
  const { model, toldLast } = scripted('remove', [{ path: 'tmp' }, { path: 'src' }]);
  const messages = [{ role: 'user', content: 'Tidy up.' }];

  const paused = await generateText({ model, tools, messages });
  const answers = await answerApprovals(askwire, paused.content, options);
  expect(await answerApprovals(askwire, JSON.parse(JSON.stringify(paused.content)), options)).toEqual(
    answers,
  );
  const done = await generateText({
    model,
    tools,
    messages: [...messages, ...paused.response.messages, answers],
  });

  expect(ran).toEqual(['tmp']);
  expect(asked).toHaveLength(2);
  expect(toldLast()).toContainEqual({
    type: 'execution-denied',
    reason: expect.stringContaining('we need that'),
  });
  expect(await answerApprovals(askwire, done.content, options)).toBeNull();
});

test('a yes does not run another call that has the same id', async () => {
  const { askwire, options, asked } = person({ value: true });
  const ran = [];
  const inputSchema = z.object({ path: z.string() });
  const tools = { remove: tool({ inputSchema, needsApproval: true, execute: ({ path }) => ran.push(path) }) };
  const { model, toldLast } = scripted('remove', [{ path: 'tmp' }, { path: 'src' }], () => 'call_0');
  const messages = [{ role: 'user', content: 'Tidy up.' }];

  const paused = await generateText({ model, tools, messages });
  const answers = await answerApprovals(askwire, paused.content, options);
  await generateText({ model, tools, messages: [...messages, ...paused.response.messages, answers] });

  expect([ran, asked]).toEqual([[], []]);
  expect(JSON.stringify(toldLast())).toContain('one at a time');
});

test("an earlier step's call with the same id does not stop an approval", async () => {
  const { askwire, options } = person({ value: true });
  const [earlier, toolCall] = ['src', 'tmp'].map((path) => ({
    type: 'tool-call',
    toolCallId: 'call_0',
    toolName: 'remove',
    input: { path },
  }));
  const content = [earlier, toolCall, { type: 'tool-approval-request', approvalId: 'a', toolCall }];
  expect((await answerApprovals(askwire, content, options)).content).toMatchObject([{ approved: true }]);
});

async function askWith({ askwire, options }, input, prompt = 'Plan it.') {
  const { model, toldLast } = scripted('ask_human', [input]);
  const tools = { ask_human: askHumanTool(askwire, options) };
  await generateText({ model, tools, prompt, stopWhen: stepCountIs(2) });
  return toldLast()[0];
}

test('the tool asks once, and the model can neither route nor answer', async () => {
  const job = person({ value: { size: 12, code: '1234' } });
  const fields = [
    { id: 'size', type: 'number', prompt: 'Guests?' },
    { id: 'code', type: 'text', prompt: 'Door code?', secret: true },
  ];
  const input = { type: 'form', prompt: 'Party', fields, values: { size: 99, code: '0' }, to: 'eve' };
  for (const _ of ['first', 'replay']) {
    const { value } = await askWith(job, input);
    expect(value).toMatchObject({ status: 'answered', answer: { value: { size: 12, code: '***' } } });
    expect(value.response).toContain('{"size":12,"code":"***"}');
  }
  expect(job.asked).toMatchObject([{ to: [] }]);
});

test('the tool asks anew in another turn, where the call has the same id and place', async () => {
  const job = person({ value: true }, { value: false });
  const input = { type: 'confirm', prompt: 'Pay Bo 40?' };
  await askWith(job, input, 'Pay Bo for lunch.');
  expect((await askWith(job, input, 'Pay Bo for dinner.')).value.answer.value).toBe(false);
});

test('the tool tells the model how to mend a request', async () => {
  expect(await askWith(person(), { type: 'select', prompt: 'Which?' })).toMatchObject({
    type: 'error-text',
    value: expect.stringContaining('needs "options"'),
  });
});

test('needs a job', () => {
  expect(() => askHumanTool(person().askwire)).toThrow('Give a jobId');
});

test('one ALWAYS cannot stand for whatever the model asks next', () => {
  const { askwire, options } = person();
  expect(() => askHumanTool(askwire, { ...options, remember: { scope: 'deploys' } })).toThrow('"remember"');
});

test("a run's quorum does not stop the tool from asking for a value", async () => {
  const job = person({ value: 12 });
  job.options.quorum = 2;
  const { value } = await askWith(job, { type: 'number', prompt: 'Guests?' });
  expect(value).toMatchObject({ status: 'answered', answer: { value: 12 } });
});
