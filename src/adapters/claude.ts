import type { CanUseTool } from '@anthropic-ai/claude-agent-sdk';
import type { Askwire } from '../sdk/index.js';
import { checkOptions, type EditableApprovalOptions } from './asking.js';
import { askPermission } from './permission.js';
import { type Call, type Shown, showArguments, showCall } from './show-call.js';

export type { EditableApprovalOptions };

/** The `canUseTool` option of `query`: a person approves each tool call and answers AskUserQuestion. */
export function canUseTool(askwire: Askwire, options: EditableApprovalOptions): CanUseTool {
  checkOptions(options);
  return async (name, args, { toolUseID, title, description, decisionReason, signal }) => {
    // Early versions give no id, and one call's approval must not pass to the next.
    const id = toolUseID || crypto.randomUUID();
    const aborts = AbortSignal.any(options.signal ? [signal, options.signal] : [signal]);
    const notes = [title, description, decisionReason].filter(Boolean).join('\n');
    const step = { askwire, id, options: { ...options, signal: aborts } };
    return askPermission(step, { name, args, description: notes, show });
  };
}

/** The prompt names the command or the file. The context stays JSON, which an app may parse. */
function show(call: Call): Shown {
  return { ...showArguments(call), prompt: showCall(call).prompt };
}
