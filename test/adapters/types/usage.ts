import type { Options } from '@anthropic-ai/claude-agent-sdk';
import { Annotation, INTERRUPT, isInterrupted, START, StateGraph } from '@langchain/langgraph';
import { type Agent, run } from '@openai/agents';
import { canUseTool } from '../../../src/adapters/claude.js';
import { answerInterrupts, askHuman } from '../../../src/adapters/langgraph.js';
import { answerInterruptions } from '../../../src/adapters/openai-agents.js';
import { Askwire } from '../../../src/sdk/index.js';

const askwire = new Askwire();
const job = { jobId: 'job' };

export const claude: Options = { canUseTool: canUseTool(askwire, job) };
// @ts-expect-error A job is required.
canUseTool(askwire, {});

const graph = new StateGraph(Annotation.Root({ target: Annotation<'a' | 'b' | null>() }))
  .addNode('choose', () => {
    const result = askHuman({ type: 'select', prompt: 'Which?', options: ['a', 'b'] });
    // @ts-expect-error Only an answered result has a value.
    result.value;
    return { target: result.status === 'answered' ? result.value : null };
  })
  .addEdge(START, 'choose')
  .compile();
const paused = await graph.invoke({});
if (isInterrupted(paused)) await graph.invoke(await answerInterrupts(askwire, paused[INTERRUPT], job));

declare const agent: Agent<{ userId: string }>;
const { state } = await run(agent, 'Go.', { context: { userId: 'ann' } });
await run(agent, await answerInterruptions(askwire, state, job));
// @ts-expect-error This framework cannot run edited arguments.
await answerInterruptions(askwire, state, { ...job, edit: true });
