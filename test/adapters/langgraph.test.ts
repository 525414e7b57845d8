import { AIMessage } from '@langchain/core/messages';
import { fakeModel } from '@langchain/core/testing';
import { Annotation, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { answerInterrupts, askHuman } from '../../src/adapters/langgraph.js';
import { shownArguments, usePerson } from './person.js';

for (const name of [
  'LANGSMITH_TRACING',
  'LANGSMITH_TRACING_V2',
  'LANGCHAIN_TRACING',
  'LANGCHAIN_TRACING_V2',
]) {
  vi.stubEnv(name, undefined);
}
const person = usePerson();

/** Answers each pause twice, the second time from the checkpoint, as a restarted process would. */
async function finish(graph, input, { askwire, options }) {
  const config = { configurable: { thread_id: options.jobId } };
  let result = await graph.invoke(input, config);
  while (result.__interrupt__?.length) {
    await answerInterrupts(askwire, result.__interrupt__, options);
    const replayed = await graph.invoke(null, config);
    result = await graph.invoke(await answerInterrupts(askwire, replayed.__interrupt__, options), config);
  }
  return result;
}

async function runNode(node, job) {
  const graph = new StateGraph(Annotation.Root({ out: Annotation() }))
    .addNode('ask', () => ({ out: node() }))
    .addEdge(START, 'ask')
    .compile({ checkpointer: new MemorySaver() });
  return (await finish(graph, { out: null }, job)).out;
}

describe('a request', () => {
  test('resumes with its result, and the same question later in the node is asked anew', async () => {
    const job = person({ value: true }, { value: false }, { dismiss: true });
    const out = await runNode(
      () => [1, 2, 3].map(() => askHuman({ type: 'confirm', prompt: 'Again?' })),
      job,
    );
    expect(out.map(({ status, value }) => [status, value])).toEqual([
      ['answered', true],
      ['answered', false],
      ['cancelled', undefined],
    ]);
    expect(job.asked).toHaveLength(3);
  });

  test('of an unknown shape is refused before anyone is asked', async () => {
    const job = person();
    await expect(runNode(() => interrupt('Go on?'), job)).rejects.toThrow('Ask with askHuman');
    await expect(answerInterrupts(job.askwire, [], job.options)).rejects.toThrow('no interrupt');
    expect(job.asked).toEqual([]);
  });
});

describe('a HumanInterrupt', () => {
  const action_request = { action: 'pay', args: { amount: 40 } };
  const all = { allow_accept: true, allow_edit: true, allow_respond: true, allow_ignore: true };

  test.each([
    [all, [{ value: 'approve' }], { type: 'accept', args: action_request }],
    [
      all,
      [{ value: 'edit' }, { value: '{"amount": 4}' }],
      { type: 'edit', args: { action: 'pay', args: { amount: 4 } } },
    ],
    [all, [{ value: 'respond' }, { value: 'Paid already' }], { type: 'response', args: 'Paid already' }],
    [
      all,
      [{ value: 'deny', comment: 'too much' }],
      { type: 'response', args: expect.stringContaining('too much') },
    ],
    [all, [{ value: 'deny' }], { type: 'ignore', args: null }],
    [{ allow_respond: true, allow_ignore: true }, [{ dismiss: true }], { type: 'ignore', args: null }],
    [
      { allow_accept: true, allow_respond: true },
      [{ dismiss: true }],
      { type: 'response', args: expect.stringContaining('dismissed') },
    ],
    [{ allow_accept: true, allow_ignore: true }, [{ value: false }], { type: 'ignore', args: null }],
  ])('gets its HumanResponse (%#)', async (config, replies, response) => {
    const asked = { action_request, config };
    for (const value of [asked, [asked]]) {
      expect(await runNode(() => interrupt(value), person(...replies))).toEqual([response]);
    }
  });

  test.each([
    [{ allow_accept: true }, { value: false }],
    [{ allow_respond: true }, { dismiss: true }],
  ])('that allows only %j stays paused after %j', async (config, reply) => {
    const node = () => interrupt({ action_request, config });
    await expect(runNode(node, person(reply))).rejects.toThrow('stays paused');
  });
});

describe.each(['batched', 'per_call'])('the middleware, %s', (interruptMode) => {
  const schema = z.object({ amount: z.number().max(100) });

  async function pay(amounts, job, allowedDecisions = ['approve', 'edit', 'reject', 'respond']) {
    const paid = [];
    const agent = createAgent({
      model: fakeModel()
        .respondWithTools(amounts.map((amount, n) => ({ name: 'pay', args: { amount }, id: `c${n}` })))
        .respond(new AIMessage('Done.')),
      tools: [tool(({ amount }) => `${paid.push(amount)}`, { name: 'pay', description: 'Pays.', schema })],
      middleware: [
        humanInTheLoopMiddleware({
          interruptMode,
          interruptOn: { pay: { allowedDecisions, argsSchema: z.toJSONSchema(schema) } },
        }),
      ],
      checkpointer: new MemorySaver(),
    });
    const { messages } = await finish(agent, { messages: [{ role: 'user', content: 'Pay.' }] }, job);
    return { paid, told: messages.filter(({ type }) => type === 'tool').map(({ content }) => content) };
  }

  test('runs what is approved, and tells the model why not the rest', async () => {
    const job = person((question) => ({
      text: shownArguments(question).amount === 5 ? 'yes' : 'no: too much',
    }));
    const { paid, told } = await pay([5, 90], job, ['approve', 'reject']);
    expect(paid).toEqual([5]);
    expect(told).toContainEqual(expect.stringContaining('said: too much'));
    expect(job.asked.map(({ request }) => request.description)).toEqual(
      Array(2).fill('Tool execution requires approval'),
    );
  });

  test("runs an edit only once it fits the tool's schema", async () => {
    const job = person({ value: 'edit' }, { value: '{"amount": 400}' }, { value: '{"amount": 4}' });
    expect((await pay([40], job)).paid).toEqual([4]);
    expect(job.asked[2].request.description).toMatch(/^amount: .*100/);
  });

  test("lets the person answer in the tool's place", async () => {
    const job = person({ value: 'respond' }, { value: 'Paid already' });
    expect(await pay([40], job)).toEqual({ paid: [], told: ['Paid already'] });
  });
});
