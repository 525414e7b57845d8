import { toolOutcomeOf } from '../sdk/ask-tool.js';
import { awaitingReply } from '../sdk/conversation.js';
import { AskwireError, ignoring } from '../sdk/error.js';
import type {
  AskOptions,
  Askwire,
  MessageHandler,
  Question,
  RequestInput,
  Result,
  ThreadMessage,
} from '../sdk/index.js';

/** The asking fields for every question of a run. */
export interface AdapterOptions
  extends Omit<AskOptions, 'jobId' | 'idempotencyKey' | 'resume' | 'checkpoint' | 'replaces' | 'remember'> {
  /** The run or conversation. It is required, since an answer must never carry over to another. */
  jobId: string;
}

export interface ApprovalOptions extends AdapterOptions {
  /** Told of an error that denied a call, such as a broker that cannot be reached. */
  onError?: (error: unknown) => void;
}

export interface EditableApprovalOptions extends ApprovalOptions {
  /** False asks a plain yes or no, as a `quorum` does. Default: true. */
  edit?: boolean;
  /** Returns what is wrong with edited arguments, and the person is asked again. */
  checkEdit?: (toolName: string, args: Record<string, unknown>) => string | undefined;
}

/** One place in a run where a person is needed. */
export interface Step {
  askwire: Askwire;
  /** The framework's own name for that place, which is the same when the step is replayed. */
  id: string;
  options: EditableApprovalOptions & Pick<AskOptions, 'remember'>;
}

export function checkOptions(options: Step['options'] | undefined): void {
  if (!options?.jobId)
    throw new TypeError('Give a jobId in the options: the id of this run, thread or conversation.');
  if (options.remember)
    throw new TypeError(
      'Remove "remember" from the options: one ALWAYS would allow whatever the model asks next.',
    );
}

/** The step's options, with a key that makes a replay find its question. The SDK hashes a key this long. */
function onceOnly({ askwire, id, options }: Step, request: { type?: unknown }, context?: string): AskOptions {
  const { signal, withdrawOnAbort, onAsked, onMessage, onError, edit, checkEdit, ...fields } = options;
  const asking = {
    ...fields,
    ...(onMessage && { conversation: true }),
    // The broker refuses a quorum on anything else.
    quorum: request.type === 'confirm' ? fields.quorum : undefined,
    context: [context, fields.context].filter(Boolean).join('\n\n') || undefined,
  };
  // It covers all that the person sees, so that their answer is never taken for a different question.
  return {
    ...asking,
    signal,
    withdrawOnAbort,
    onAsked,
    onMessage: onMessage ?? (fields.conversation ? handBack(askwire) : undefined),
    idempotencyKey: JSON.stringify([id, request, asking]),
  };
}

/** A model that waits inside a tool call cannot reply. So the question is withdrawn, and the call ends with the words. */
function handBack(askwire: Askwire): MessageHandler {
  return async (_, { question }) => {
    await askwire.questions.cancel(question.id).catch(ignoring('already_settled'));
  };
}

/** A result, with what people wrote if the question was withdrawn for the model to read that. */
export type Heard<T = Result> = T & { messages?: ThreadMessage[] };

async function withMessages<T extends Result<unknown>>(
  { askwire, options }: Step,
  result: T,
): Promise<Heard<T>> {
  if (result.reason !== 'withdrawn' || !options.conversation || options.onMessage) return result;
  const messages = awaitingReply(await askwire.messages.list(result.questionId, { signal: options.signal }));
  return messages.length > 0 ? { ...result, messages } : result;
}

/** Tells a model what came in place of an answer to its question, if anything did. */
export function insteadOfAnswer(result: Heard<Result<unknown>>): string | undefined {
  if (result.messages) {
    const words = result.messages.map(({ text }) => JSON.stringify(text)).join(' ');
    return `The person has not answered or approved, and wrote: ${words} Take that into account, and ask again if you still need to.`;
  }
  if (result.status !== 'cancelled' || !result.replacement) return undefined;
  const { request, questionId } = result.replacement;
  const { response } = toolOutcomeOf(request, questionId, result.replacement);
  return `It was not answered or approved as asked. The question was changed to ${JSON.stringify(request.prompt)}, which got: ${response}`;
}

/** Asks a request that is known only at run time, and waits. */
export async function askOnce(
  step: Step,
  request: Record<string, unknown>,
  context?: string,
): Promise<{ question: Question; result: Heard }> {
  const options = onceOnly(step, request, context);
  const question = await step.askwire.post(request, options);
  await options.onAsked?.(question);
  return { question, result: await withMessages(step, await step.askwire.wait(question.id, options)) };
}

/** Ends a step with the reason, in words for the model, why it cannot go ahead. */
export class Denial extends Error {}

/** A denial whose message holds the person's own words. */
export class ExplainedDenial extends Denial {}

type PersonsAnswer = Extract<Result<unknown>, { status: 'answered' }>;

/**
 * An answer that a person gave. A dismissal, a timeout and a value that a rule chose are each a `Denial`.
 * `formerly` is the request as version 0.1 worded it, so that a run that paused then still finds its question.
 */
export async function askPerson(
  step: Step,
  request: RequestInput,
  context?: string,
  formerly = request,
): Promise<PersonsAnswer> {
  const { timeout } = step.options;
  // A timeout's value would not count here, and may not even fit the request.
  const options = { ...step.options, timeout: timeout && { after: timeout.after } };
  const asking = onceOnly({ ...step, options }, formerly, context);
  const result = await step.askwire.ask(request, asking).catch((error: unknown) => {
    if (error instanceof AskwireError && error.code === 'idempotency_mismatch')
      return step.askwire.ask(formerly, asking);
    throw error;
  });
  if (result.status === 'answered' && (result.reason === 'person' || result.reason === 'standing'))
    return result;
  const instead = insteadOfAnswer(await withMessages(step, result));
  if (instead) throw new ExplainedDenial(instead);
  if (result.comment)
    throw new ExplainedDenial(`The person dismissed the request, and said: ${result.comment}`);
  if (result.reason === 'dismissed') throw new Denial('The person dismissed the request.');
  if (result.reason === 'withdrawn') throw new Denial('The request was withdrawn before anyone answered.');
  if (result.reason === 'undeliverable') throw new Denial('Nobody could be reached.');
  throw new Denial('No person answered in time.');
}

export function reasonOf(error: unknown): string {
  if (error instanceof Denial) return error.message;
  return `The person could not be asked. ${error instanceof Error ? error.message : String(error)}`;
}
