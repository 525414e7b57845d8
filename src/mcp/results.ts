import type { CallToolResult } from '@modelcontextprotocol/server';
import type { ToolOutcome } from '../sdk/ask-tool.js';
import { type JsonSchema, text } from '../sdk/ask-tool-schema.js';
import { awaitingReply } from '../sdk/conversation.js';
import { AskwireError } from '../sdk/index.js';
import type { Reply } from './tools.js';

export const OUTCOME_SCHEMA: JsonSchema = {
  type: 'object',
  properties: {
    questionId: { type: 'string' },
    status: {
      ...text('On "pending", call wait_for_answer with the questionId.'),
      enum: ['pending', 'answered', 'cancelled', 'expired'],
    },
    answer: {
      anyOf: [{ type: 'object' }, { type: 'null' }],
      description: '{value, channel, comment?} if answered.',
    },
    response: {
      anyOf: [{ type: 'string' }, { type: 'null' }],
      description:
        'The <input-response> tag, once it has ended. A "source" marks a value that no person chose.',
    },
    comment: text('What the person said when they dismissed it.'),
    files: {
      type: 'array',
      items: { type: 'object' },
      description: 'Where to fetch each file of the answer: {id, url}.',
    },
    messages: {
      type: 'array',
      items: { type: 'object' },
      description:
        'While it is pending, or if it ended before you replied: what you and people have written, each {id, from, text, at, by?}. None is an answer.',
    },
  },
  required: ['questionId', 'status', 'answer', 'response'],
};

const NO_ANSWER = 'Do not act as if it was approved. Say what will not happen, and offer alternatives.';
const NEXT: Record<ToolOutcome['status'], string | undefined> = {
  pending:
    'Nobody has answered yet. Call wait_for_answer with this questionId to go on waiting, or cancel_question to withdraw it. Do not ask again, and do not assume an answer.',
  answered: undefined,
  cancelled: `The question was dismissed or withdrawn. ${NO_ANSWER}`,
  expired: `Nobody answered in time. ${NO_ANSWER}`,
};

const WRITTEN =
  'A person has written: see messages. That is no answer and no approval. Call reply_to_human with this questionId. A yes always answers the question as asked, so to change anything, call cancel_question and ask a changed question.';

const MEND = 'Change the arguments and call again.';
const REPORT = 'You cannot mend this: tell the user, and do not assume an answer.';
const ADVICE: Record<string, string> = {
  invalid_request: MEND,
  too_large: MEND,
  forbidden: MEND,
  duplicate_request_id: MEND,
  limit_reached: '',
  not_found: 'Give the questionId exactly as ask_human returned it.',
  unauthorized: REPORT,
  not_configured: REPORT,
  bad_response: REPORT,
};
const RETRY = 'Try again shortly. A question that was asked stays open. Do not assume an answer.';

/** The text is the same JSON with advice added, for clients that show a model only the text. */
export function success({ outcome, note, files }: Reply): CallToolResult {
  const isWritten = outcome.status === 'pending' && awaitingReply(outcome.messages ?? []).length > 0;
  const next = isWritten ? WRITTEN : NEXT[outcome.status];
  const advised = JSON.stringify({ ...outcome, files, note, next });
  return {
    content: [{ type: 'text', text: advised }],
    structuredContent: { ...outcome, ...(files && { files }) },
  };
}

export function failure(error: unknown): CallToolResult {
  const advice = (error instanceof AskwireError ? ADVICE[error.code] : undefined) ?? RETRY;
  const message = error instanceof Error ? error.message : String(error);
  return { content: [{ type: 'text', text: `${message} ${advice}`.trim() }], isError: true };
}
