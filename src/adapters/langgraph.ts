import { Command, interrupt } from '@langchain/langgraph';
import langgraph from '@langchain/langgraph/package.json' with { type: 'json' };
import type { AnswerOf, Askwire, RequestInput, Result } from '../sdk/index.js';
import { reviewCall } from './approval.js';
import { askOnce, checkOptions, type EditableApprovalOptions, type Heard } from './asking.js';
import { type Interrupt, type Pause, readInterrupt } from './langgraph-interrupts.js';

export type { EditableApprovalOptions };

/** Before 1.7, all of a node's interrupts have one id, so the next could not be told from a replay. */
const REPEATS_IDS = /^(?:0|1\.[0-6])\./.test(langgraph.version);

/** Pauses a node until `answerInterrupts` has the result. It is `interrupt`, typed by the request. */
export function askHuman<const R extends RequestInput>(request: R): Heard<Result<AnswerOf<R>>> {
  return interrupt(request);
}

/** Asks about each of a graph's interrupts, and returns the command that resumes it. */
export async function answerInterrupts(
  askwire: Askwire,
  interrupts: readonly Interrupt[],
  options: EditableApprovalOptions,
): Promise<Command<Record<string, unknown>, never, never>> {
  checkOptions(options);
  if (interrupts.length === 0)
    throw new TypeError('There is no interrupt to answer. Check the length first.');
  // All are read before any is asked, so that nobody answers for a graph that cannot be resumed.
  const pauses = interrupts.map(readInterrupt);
  const answers = pauses.map(async (pause) => [pause.id, await answer(askwire, pause, options)] as const);
  return new Command({ resume: Object.fromEntries(await Promise.all(answers)) });
}

async function answer(askwire: Askwire, pause: Pause, options: EditableApprovalOptions): Promise<unknown> {
  const stepId = (id: string): string => (REPEATS_IDS ? crypto.randomUUID() : id);
  if ('calls' in pause) {
    const decisions = pause.calls.map(async (call) =>
      call.decision(await reviewCall(askwire, { ...call, id: stepId(call.id) }, options)),
    );
    return pause.resume(await Promise.all(decisions));
  }
  const { result } = await askOnce({ askwire, id: stepId(pause.id), options }, pause.request);
  return result;
}
