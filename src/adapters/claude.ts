import type { CanUseTool, PermissionResult } from '@anthropic-ai/claude-agent-sdk';
import type { Askwire } from '../sdk/index.js';
import { reviewCall } from './approval.js';
import type { Arguments } from './arguments.js';
import { Denial, type EditableApprovalOptions, reasonOf, requireJob } from './asking.js';
import { askUserQuestion } from './claude-questions.js';

export type { EditableApprovalOptions };

/** The `canUseTool` option of `query`: a person approves each tool call and answers AskUserQuestion. */
export function canUseTool(askwire: Askwire, options: EditableApprovalOptions): CanUseTool {
  requireJob(options);
  return async (name, args, { toolUseID, title, description, decisionReason, signal }) => {
    // Early versions give no id, and one call's approval must not pass to the next.
    const id = toolUseID || crypto.randomUUID();
    const aborts = AbortSignal.any(options.signal ? [signal, options.signal] : [signal]);
    // An interrupted turn never comes back for its answer.
    const settings = { withdrawOnAbort: true, ...options, signal: aborts };
    try {
      if (name === 'AskUserQuestion')
        return allow(await askUserQuestion({ askwire, id, options: settings }, args));
      const notes = [title, description, decisionReason].filter(Boolean).join('\n');
      const call = { id, name, args, description: notes, allows: { approve: true, edit: refuseEmpty } };
      const verdict = await reviewCall(askwire, call, settings);
      if (verdict.type === 'approve') return allow(args);
      return verdict.type === 'edit' ? allow(verdict.args) : { behavior: 'deny', message: verdict.message };
    } catch (error) {
      if (!(error instanceof Denial) && !aborts.aborted) options.onError?.(error);
      return { behavior: 'deny', message: `There is no answer. ${reasonOf(error)}` };
    }
  };
}

function allow(updatedInput: Arguments): PermissionResult {
  return { behavior: 'allow', updatedInput };
}

/** Claude Code takes an empty input to mean the original one, which the person has just turned down. */
function refuseEmpty(args: Arguments): string | undefined {
  return Object.keys(args).length === 0
    ? 'The arguments cannot be empty. To stop the call, dismiss this.'
    : undefined;
}
