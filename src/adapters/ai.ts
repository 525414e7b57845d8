import { jsonSchema, type Tool, type ToolApprovalResponse, type ToolModelMessage, tool } from 'ai';
import { z } from 'zod';
import { readToolQuestion, type ToolOutcome, toolOutcomeOf } from '../sdk/ask-tool.js';
import { ASK_TOOL_DESCRIPTION, askToolSchema } from '../sdk/ask-tool-schema.js';
import type { Askwire } from '../sdk/index.js';
import { reviewCall, type Verdict } from './approval.js';
import {
  type AdapterOptions,
  type ApprovalOptions,
  askOnce,
  checkOptions,
  insteadOfAnswer,
} from './asking.js';

import { placeOf } from './place.js';

export type { AdapterOptions, ApprovalOptions, ToolOutcome };

const callSchema = z.object({
  toolCallId: z.string(),
  toolName: z.string(),
  input: z.unknown(),
  providerExecuted: z.boolean().optional(),
});
type Call = z.infer<typeof callSchema>;

const approvalRequestSchema = z.object({
  approvalId: z.string(),
  isAutomatic: z.boolean().optional(),
  toolCall: callSchema,
});

const SHARED_ID: Verdict = {
  type: 'deny',
  message: 'The call was not run. Another in this turn has the same id. Make the calls one at a time.',
};

/** A tool with which the model asks a person, and waits for as long as it takes. */
export function askHumanTool(askwire: Askwire, options: AdapterOptions): Tool<unknown, ToolOutcome> {
  checkOptions(options);
  return tool({
    description: ASK_TOOL_DESCRIPTION,
    // Left unset, OpenAI's Responses API may make every argument required, and the model then invents them.
    strict: false,
    inputSchema: jsonSchema<unknown>(askToolSchema()),
    async execute(input, { toolCallId, messages, abortSignal }): Promise<ToolOutcome> {
      const { request, context } = readToolQuestion(input);
      const signal = AbortSignal.any([abortSignal, options.signal].filter((each) => each !== undefined));
      const step = { askwire, id: placeOf([toolCallId], messages), options: { ...options, signal } };
      const { question, result } = await askOnce(step, request, context);
      const note = insteadOfAnswer(result);
      return { ...toolOutcomeOf(question.request, question.id, result), ...(note && { note }) };
    },
  });
}

/** Asks about each approval request in a result's `content`. Returns the message to append, or null if there is none. */
export async function answerApprovals(
  askwire: Askwire,
  content: readonly { type: string }[],
  options: ApprovalOptions,
): Promise<ToolModelMessage | null> {
  checkOptions(options);
  const calls = content.filter(({ type }) => type === 'tool-call').map((part) => callSchema.parse(part));
  const responses = content
    .filter(({ type }) => type === 'tool-approval-request')
    .map((part) => approvalRequestSchema.parse(part))
    .filter(({ isAutomatic }) => !isAutomatic)
    .map(async ({ approvalId, toolCall }): Promise<ToolApprovalResponse> => {
      const call = { id: approvalId, name: toolCall.toolName, args: toolCall.input };
      const verdict = isShadowed(toolCall, calls) ? SHARED_ID : await reviewCall(askwire, call, options);
      return {
        type: 'tool-approval-response',
        approvalId,
        approved: verdict.type === 'approve',
        ...(verdict.type === 'deny' && { reason: verdict.message }),
        ...(toolCall.providerExecuted && { providerExecuted: true }),
      };
    });
  return responses.length > 0 ? { role: 'tool', content: await Promise.all(responses) } : null;
}

/** The AI SDK runs the last call that has an approved id, which need not be the one that would be shown. */
function isShadowed(call: Call, calls: Call[]): boolean {
  const last = calls.findLast(({ toolCallId }) => toolCallId === call.toolCallId) ?? call;
  return (
    last.toolName !== call.toolName ||
    (last.input !== call.input && JSON.stringify(last.input) !== JSON.stringify(call.input))
  );
}
