import type { RunState, RunToolApprovalItem } from '@openai/agents';
import type { Askwire } from '../sdk/index.js';
import { reviewCall, type ToolCall } from './approval.js';
import { readArguments } from './arguments.js';
import { type ApprovalOptions, checkOptions } from './asking.js';
import { placeOf } from './place.js';

export type { ApprovalOptions };

type PausedRun = Pick<RunState<unknown, never>, 'getInterruptions' | 'approve' | 'reject' | 'history'>;

/** Asks about each of a run's interruptions, and returns the same state with the decisions, to run again. */
export async function answerInterruptions<State extends PausedRun>(
  askwire: Askwire,
  state: State,
  options: ApprovalOptions,
): Promise<State> {
  checkOptions(options);
  const { history } = state;
  const decisions = state.getInterruptions().map(async (item) => {
    const verdict = await reviewCall(askwire, callOf(item, history), options);
    if (verdict.type === 'approve') state.approve(item);
    else state.reject(item, { message: verdict.type === 'deny' ? verdict.message : undefined });
  });
  await Promise.all(decisions);
  return state;
}

function callOf({ rawItem, name, agent }: RunToolApprovalItem, history: unknown[]): ToolCall {
  const id = placeOf([agent.name, rawItem.id, 'callId' in rawItem && rawItem.callId], history);
  // Shell, patch, computer and hosted calls each keep what they do in other fields, so all of those are shown.
  if (rawItem.type !== 'function_call') return { id, name: name ?? rawItem.type, args: rawItem };
  const read = readArguments(rawItem.arguments);
  return { id, name: name ?? rawItem.name, args: read.fault === undefined ? read.args : rawItem.arguments };
}
