import { Command, interrupt } from '@langchain/langgraph';
import type { AnswerOf, Askwire, RequestInput, Result } from '../sdk/index.js';
import { reviewCall } from './approval.js';
import { askOnce, type EditableApprovalOptions, requireJob } from './asking.js';
import { type Interrupt, type Pause, readInterrupt } from './langgraph-interrupts.js';

export type { EditableApprovalOptions };

/** Pauses a node until `answerInterrupts` has the result. It is `interrupt`, typed by the request. */
export function askHuman<const R extends RequestInput>(request: R): Result<AnswerOf<R>> {
  return interrupt(request);
}

/** Asks about each of a graph's interrupts, and returns the command that resumes it. */
export async function answerInterrupts(
  askwire: Askwire,
  interrupts: readonly Interrupt[],
  options: EditableApprovalOptions,
): Promise<Command<Record<string, unknown>, never, never>> {
  requireJob(options);
  if (interrupts.length === 0)
    throw new TypeError('There is no interrupt to answer. Check the length first.');
  // All are read before any is asked, so that nobody answers for a graph that cannot be resumed.
  const pauses = interrupts.map(readInterrupt);
  const answers = pauses.map(async (pause) => [pause.id, await answer(askwire, pause, options)] as const);
  return new Command({ resume: Object.fromEntries(await Promise.all(answers)) });
}

async function answer(askwire: Askwire, pause: Pause, options: EditableApprovalOptions): Promise<unknown> {
  if ('calls' in pause) {
    const decisions = pause.calls.map(async (call) =>
      call.decision(await reviewCall(askwire, call, options)),
    );
    return pause.resume(await Promise.all(decisions));
  }
  const quorum = pause.request.type === 'confirm' ? options.quorum : undefined;
  const { result } = await askOnce({ askwire, id: pause.id, options: { ...options, quorum } }, pause.request);
  return result;
}
