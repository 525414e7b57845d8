import { formatMessage, lastRepliedTo, type ThreadMessage } from '../model/thread.js';
import type { Asking } from '../protocol/asking.js';
import type { AskedQuestion } from '../protocol/questions.js';
import { ignoring } from './error.js';
import type { RequestInput } from './request-types.js';
import type { Messages } from './resources/messages.js';
import type { Abortable } from './transport.js';

export { awaitingReply, type ThreadMessage } from '../model/thread.js';

export interface MessageContext {
  question: AskedQuestion;
  /** What both sides wrote before this message, oldest first. */
  earlier: ThreadMessage[];
  /** The `<input-message>` for a model. */
  tag: string;
  /** Aborts when a reply is of no more use. */
  signal: AbortSignal;
}

/** Words for the person, perhaps with a value for their yes, or a changed question to ask in this one's place. */
export type MessageReply =
  | string
  | { text: string; suggest?: unknown }
  | { replace: RequestInput | Record<string, unknown>; context?: string; checkpoint?: unknown };

// biome-ignore lint/suspicious/noConfusingVoidType: a handler may have no return statement
type Returned = MessageReply | null | undefined | void;

export type MessageHandler = (
  message: ThreadMessage,
  context: MessageContext,
) => Returned | Promise<Returned>;

/** One side of a conversation: what it says, and the means to say it. */
export interface Speaker {
  onMessage: MessageHandler;
  messages: Messages;
  post(
    request: Record<string, unknown>,
    options: Partial<Asking> & Abortable & { idempotencyKey: string },
  ): Promise<unknown>;
}

/** Replies to each person's message in turn, from the first that has no reply, until the question settles. */
export async function converse(
  speaker: Speaker,
  question: AskedQuestion,
  signal: AbortSignal,
): Promise<void> {
  const replied = lastRepliedTo(await speaker.messages.list(question.id, { signal }));
  const earlier: ThreadMessage[] = [];
  for await (const message of speaker.messages.follow(question.id, { signal })) {
    if (message.from === 'person' && message.id > replied) {
      if (await respond(speaker, message, { question, earlier: [...earlier], signal })) return;
    }
    earlier.push(message);
  }
}

/** Sends what the handler returns. However often this runs, a message gets one reply. True if it was a changed question. */
export async function respond(
  { onMessage, messages, post }: Speaker,
  message: ThreadMessage,
  context: Omit<MessageContext, 'tag'>,
): Promise<boolean> {
  const { question, signal } = context;
  const returned = await onMessage(message, { ...context, tag: formatMessage(question.request.id, message) });
  const reply = typeof returned === 'string' ? returned.trim() && { text: returned } : returned;
  if (!reply) return false;
  const once = { idempotencyKey: `reply:${question.id}:${message.id}`, signal };
  // An answer that came first stands, and so does the reply of an earlier run.
  const tooLate = ['already_settled', 'idempotency_mismatch'];
  if ('replace' in reply) {
    const { context = '', checkpoint = question.checkpoint } = reply;
    const asking = { ...askingInPlaceOf(question), context, checkpoint, ...once };
    await post({ ...reply.replace }, asking).catch(ignoring(...tooLate));
    return true;
  }
  await messages
    .send(question.id, { ...reply, replyTo: message.id }, once)
    .catch(ignoring(...tooLate, 'limit_reached'));
  return false;
}

/** A changed question keeps the first one's safeguards and its way back to the agent, but no timeout's value. */
function askingInPlaceOf(question: AskedQuestion): Partial<Asking> {
  const { id, jobId, agent, quorum, resume, metadata, createdAt, expiresAt } = question;
  return {
    replaces: id,
    conversation: true,
    jobId,
    agent,
    metadata,
    urgent: question.urgent,
    quorum: quorum ?? undefined,
    signIn: question.signIn,
    handOver: question.handOver,
    resume: resume ? { queue: resume.queue, url: resume.url } : undefined,
    timeout: expiresAt ? { after: `${Date.parse(expiresAt) - Date.parse(createdAt)}ms` } : undefined,
  };
}
