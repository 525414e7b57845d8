import { Agent, Runner, RunState, RunToolApprovalItem, setTracingDisabled, tool } from '@openai/agents';
import { assistantMessage, functionCall, ScriptedModel } from '@openai/agents/testing';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { answerInterruptions } from '../../src/adapters/openai-agents.js';
import { shownArguments, usePerson } from './person.js';

setTracingDisabled(true);
const runner = new Runner({ tracingDisabled: true });
const person = usePerson();
const removeTool = (ran) =>
  tool({
    name: 'remove',
    description: 'Removes a folder.',
    parameters: z.object({ path: z.string() }),
    needsApproval: true,
    execute: ({ path }) => ran.push(path),
  });

test('runs what is approved, tells the model why not the rest, and asks once across a restore', async () => {
  const { askwire, options, asked } = person((question) => ({
    text: shownArguments(question).path === 'tmp' ? 'yes' : 'no: we need that',
  }));
  const ran = [];
  const calls = ['tmp', 'src'].map((path) => functionCall('remove', { path }, { callId: `call-${path}` }));
  const model = new ScriptedModel([calls, [assistantMessage('Done.')]]);
  const agent = new Agent({ name: 'tidy', model, tools: [removeTool(ran)] });

  const paused = await runner.run(agent, 'Tidy up.');
  const stored = paused.state.toString();
  await answerInterruptions(askwire, paused.state, options);
  const restored = await RunState.fromString(agent, stored);
  const done = await runner.run(agent, await answerInterruptions(askwire, restored, options));

  expect([done.finalOutput, ran, asked.length]).toEqual(['Done.', ['tmp'], 2]);
  expect(JSON.stringify(model.calls.at(-1).request.input)).toContain('and said: we need that');
});

test.each([
  [{ type: 'shell_call', callId: 'c', action: { commands: ['rm -r tmp'] } }, 'rm -r tmp'],
  [{ type: 'apply_patch_call', callId: 'c', operation: { type: 'delete_file', path: 'a.ts' } }, 'a.ts'],
  [{ type: 'hosted_tool_call', id: 'c', name: 'pay', providerData: { arguments: '{"sum":40}' } }, 'sum'],
  [{ type: 'function_call', callId: 'c', name: 'pay', arguments: '{"id":12345678901234567891}' }, '567891'],
  [{ type: 'function_call', callId: 'c', name: 'pay', arguments: '{"__proto__":{"sum":40}}' }, 'sum'],
])('shows what a call does, wherever its kind keeps that (%#)', async (rawItem, words) => {
  const { askwire, options, asked } = person({ value: true });
  const item = new RunToolApprovalItem(rawItem, new Agent({ name: 'tidy' }));
  const approved = [];
  const state = { history: [], getInterruptions: () => [item], approve: (each) => approved.push(each) };
  await answerInterruptions(askwire, state, options);
  expect(asked[0].context).toContain(words);
  expect(approved).toEqual([item]);
});

test('a yes does not pass to other arguments where the provider repeats a call id', async () => {
  const { askwire, options } = person({ value: true });
  const ran = [];
  const turns = ['tmp', 'src'].map((path) => [functionCall('remove', { path }, { callId: 'call_0' })]);
  const model = new ScriptedModel([...turns, [assistantMessage('Done.')]]);
  const agent = new Agent({ name: 'tidy', model, tools: [removeTool(ran)] });
  const { state } = await runner.run(agent, 'Tidy up.');
  await expect(runner.run(agent, await answerInterruptions(askwire, state, options))).rejects.toThrow(
    'reused',
  );
  expect(ran).toEqual(['tmp']);
});

test.each([
  ['another message', ['Tidy up.', 'Tidy up again.'], ['item', 'item']],
  ["the provider's own id", ['Tidy up.', 'Tidy up.'], ['item-1', 'item-2']],
])('a yes does not pass to a later run that differs only in %s', async (_, messages, ids) => {
  const { askwire, options } = person({ value: true }, { value: false });
  const ran = [];
  for (const [n, content] of messages.entries()) {
    const call = { ...functionCall('remove', { path: 'tmp' }, { callId: 'call_0' }), id: ids[n] };
    const model = new ScriptedModel([[call], [assistantMessage('Done.')]]);
    const agent = new Agent({ name: 'tidy', model, tools: [removeTool(ran)] });
    const { state } = await runner.run(agent, [{ role: 'user', content }]);
    const stored = state.toString();
    await answerInterruptions(askwire, state, options);
    const restored = await RunState.fromString(agent, stored);
    await runner.run(agent, await answerInterruptions(askwire, restored, options));
  }
  expect(ran).toEqual(['tmp']);
});
