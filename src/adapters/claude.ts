import type { CanUseTool } from '@anthropic-ai/claude-agent-sdk';
import type { Askwire } from '../sdk/index.js';
import { type EditableApprovalOptions, requireJob } from './asking.js';
import { askPermission } from './permission.js';

export type { EditableApprovalOptions };

/** The `canUseTool` option of `query`: a person approves each tool call and answers AskUserQuestion. */
export function canUseTool(askwire: Askwire, options: EditableApprovalOptions): CanUseTool {
  requireJob(options);
  return async (name, args, { toolUseID, title, description, decisionReason, signal }) => {
    // Early versions give no id, and one call's approval must not pass to the next.
    const id = toolUseID || crypto.randomUUID();
    const aborts = AbortSignal.any(options.signal ? [signal, options.signal] : [signal]);
    const notes = [title, description, decisionReason].filter(Boolean).join('\n');
    const step = { askwire, id, options: { ...options, signal: aborts } };
    return askPermission(step, { name, args, description: notes });
  };
}
