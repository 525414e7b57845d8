import {
  type CallToolResult,
  McpServer,
  type ServerContext,
  type StandardSchemaWithJSON,
} from '@modelcontextprotocol/server';
import { ASK_TOOL_DESCRIPTION, askToolSchema, type JsonSchema, text } from '../sdk/ask-tool-schema.js';
import type { Askwire } from '../sdk/index.js';
import { failure, OUTCOME_SCHEMA, success } from './results.js';
import {
  type Attachable,
  askHuman,
  cancelQuestion,
  LONGEST_WAIT_SECONDS,
  type Reply,
  replyToHuman,
  type ToolContext,
  waitForAnswer,
  withFileLinks,
} from './tools.js';

/** Clients give up at about a minute, so every call returns within 45 seconds. */
const DEADLINE_MS = 44_000;
/** How long a tool gets, once it is told of the deadline, to return what it knows. */
const GRACE_MS = 500;

const questionId = text('The questionId that ask_human returned.');
const waitSeconds = {
  type: 'number',
  description: `How long to wait for the answer. The default and the most is ${LONGEST_WAIT_SECONDS}; 0 returns at once.`,
};

interface McpOptions {
  askwire: Askwire;
  version: string;
  /** The key's `to`, which the model is shown. */
  recipients: string[] | null;
  attachable?: Attachable;
}

type Tool = (input: unknown, context: ToolContext) => Promise<Reply>;

/** The four tools. It holds no state, so any server can take any call. */
export function createMcpServer({ askwire, version, recipients, attachable }: McpOptions): McpServer {
  const server = new McpServer(
    { name: 'askwire', version },
    { capabilities: { tools: { listChanged: false } } },
  );
  const outputSchema = advertised(OUTCOME_SCHEMA);
  const handler =
    (tool: Tool) =>
    (input: unknown, { mcpReq }: ServerContext): Promise<CallToolResult> =>
      inTime(
        (signal) =>
          tool(input, { askwire, attachable, signal }).then((reply) => withFileLinks(reply, { askwire })),
        mcpReq.signal,
      ).then(success, failure);

  server.registerTool(
    'ask_human',
    {
      title: 'Ask a person',
      description: `${ASK_TOOL_DESCRIPTION} People can take hours: on status "pending", call wait_for_answer with the questionId, and do not ask again.`,
      inputSchema: advertised(askSchema(recipients, attachable)),
      outputSchema,
      annotations: { destructiveHint: false },
    },
    handler(askHuman),
  );
  server.registerTool(
    'wait_for_answer',
    {
      title: 'Wait for an answer',
      description:
        'Go on waiting for a question that ask_human left pending. It returns as soon as the question ends or a person writes. While the status is "pending", call it again, now or after other work. The person is not asked again.',
      inputSchema: advertised({
        type: 'object',
        properties: {
          questionId,
          waitSeconds,
          after: text(
            'The id of a message that you have read and will not reply to, so that the wait goes on past it.',
          ),
        },
        required: ['questionId'],
      }),
      outputSchema,
      annotations: { readOnlyHint: true },
    },
    handler(waitForAnswer),
  );
  server.registerTool(
    'cancel_question',
    {
      title: 'Withdraw a question',
      description:
        'Withdraw a pending question whose answer you no longer need. If it has already ended, you get its outcome instead.',
      inputSchema: advertised({ type: 'object', properties: { questionId }, required: ['questionId'] }),
      outputSchema,
      annotations: { idempotentHint: true },
    },
    handler(cancelQuestion),
  );
  server.registerTool(
    'reply_to_human',
    {
      title: 'Reply to a person',
      description:
        'Reply to what a person has written about a pending question, and wait again. The question stays as it was asked, and a yes still answers it as asked. To change it, call cancel_question and ask a changed question.',
      inputSchema: advertised({
        type: 'object',
        properties: {
          questionId,
          text: text('Your reply, in plain text of up to 4 KB.'),
          after: text(
            'The id of the last message that you have read, so that you are shown any that came since.',
          ),
          suggest: {
            anyOf: [
              { type: 'string' },
              { type: 'number' },
              { type: 'array', items: { anyOf: [{ type: 'string' }, { type: 'number' }] } },
            ],
            description:
              'The value that you think they mean. It is recorded only if they then say yes. Not for a confirm, a form or a secret.',
          },
          waitSeconds,
        },
        required: ['questionId', 'text'],
      }),
      outputSchema,
      annotations: { destructiveHint: false },
    },
    handler(replyToHuman),
  );
  return server;
}

function askSchema(recipients: string[] | null, attachable?: Attachable): JsonSchema {
  const to = recipients?.length && {
    type: 'array',
    items: { type: 'string' },
    description: `Whom to ask, from: ${recipients.join(', ')}. A * stands for the rest of an address. Leave it out to ask the usual people.`,
  };
  const jobId = text('Groups the questions of one task. The default is a new job.');
  const attach = attachable && {
    type: 'array',
    items: { type: 'string' },
    description: `Files to show with the question: up to ten paths in ${attachable.folder}, each of up to 10 MB.`,
  };
  return askToolSchema({ jobId, ...(to && { to }), ...(attach && { attach }), waitSeconds });
}

/** Lists a schema without enforcing it. The tools check their own input, in words that a model can act on. */
function advertised(schema: JsonSchema): StandardSchemaWithJSON {
  const jsonSchema = { input: (): JsonSchema => schema, output: (): JsonSchema => schema };
  return { '~standard': { version: 1, vendor: 'askwire', validate: (value) => ({ value }), jsonSchema } };
}

/** Holds even where the work is stuck in a call that takes no signal. */
function inTime<T>(work: (signal: AbortSignal) => Promise<T>, cancelled: AbortSignal): Promise<T> {
  const deadline = new AbortController();
  const late = new Error('askwire did not reply in time.');
  return new Promise((resolve, reject) => {
    const timers = [
      setTimeout(() => deadline.abort(late), DEADLINE_MS),
      setTimeout(() => reject(late), DEADLINE_MS + GRACE_MS),
    ];
    work(AbortSignal.any([cancelled, deadline.signal]))
      .then(resolve, reject)
      .finally(() => timers.forEach(clearTimeout));
  });
}
