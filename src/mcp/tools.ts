import { z } from 'zod';
import {
  readArguments,
  readSuggestion,
  readToolQuestion,
  type ToolOutcome,
  toolOutcomeOf,
} from '../sdk/ask-tool.js';
import { awaitingReply, type ThreadMessage } from '../sdk/conversation.js';
import { ignoring } from '../sdk/error.js';
import { type Askwire, AskwireError, type NewFile, type Question } from '../sdk/index.js';
import { isFile } from '../sdk/resources/files.js';
import { parseJson } from '../sdk/transport.js';

/** Leaves room for the calls around the wait, within the deadline of a whole tool call. */
export const LONGEST_WAIT_SECONDS = 40;

/** What a caller of the API may set to route or settle a question, and a model may not. */
const NOT_FOR_A_MODEL = [
  'timeout',
  'quorum',
  'escalate',
  'resume',
  'remind',
  'urgent',
  'digest',
  'onUndeliverable',
  'conversation',
  'replaces',
  'requestedBy',
  'signIn',
  'remember',
  'attachments',
  'handOver',
];

export interface Reply {
  outcome: ToolOutcome;
  /** Something that the model would otherwise get wrong. */
  note?: string;
  /** Where to fetch each file of the answer. */
  files?: { id: string; url: string }[];
}

/** The folder that the operator lets a model attach files from. */
export interface Attachable {
  folder: string;
  read(path: string): Promise<NewFile>;
}

export interface ToolContext {
  attachable?: Attachable;
  askwire: Askwire;
  /** Aborts when the client gives up, or at the deadline. */
  signal: AbortSignal;
}

const waitSeconds = z.coerce
  .number({ error: 'Give a number of seconds.' })
  .nullish()
  .transform((seconds) => Math.floor(Math.max(0, Math.min(seconds ?? Infinity, LONGEST_WAIT_SECONDS))));

const askArguments = z.looseObject({
  jobId: z.string().nullish(),
  to: z.union([z.string(), z.array(z.string())], { error: 'Give a list of recipients.' }).nullish(),
  attach: z
    .preprocess(
      (paths) => (typeof paths === 'string' ? (parseJson(paths) ?? [paths]) : paths),
      z.array(z.string(), { error: 'Give a list of paths.' }).max(10),
    )
    .nullish(),
  waitSeconds,
});
const questionArguments = z.object({ questionId: z.string().trim().min(1), waitSeconds });
const waitArguments = questionArguments.extend({ after: z.string().nullish() });
const replyArguments = waitArguments.extend({
  text: z.string().trim().min(1),
  suggest: z.unknown().optional(),
});

export async function askHuman(input: unknown, context: ToolContext): Promise<Reply> {
  const { askwire, signal } = context;
  const { request, context: markdown } = readToolQuestion(input);
  const { jobId, to, attach, waitSeconds, ...rest } = readArguments(askArguments, input);
  const asked = await askwire.post(request, {
    context: markdown,
    attachments: await filesAt(attach ?? [], context),
    conversation: true,
    jobId: jobId ?? undefined,
    to: await chosenRecipients(askwire, to ?? []),
    signal,
  });
  const ignored = NOT_FOR_A_MODEL.filter((name) => name in rest);
  return {
    outcome: await afterWaiting(asked, waitSeconds, context),
    note: ignored.length > 0 ? `Ignored, since you cannot set it: ${ignored.join(', ')}.` : undefined,
  };
}

export async function waitForAnswer(input: unknown, context: ToolContext): Promise<Reply> {
  const { questionId, waitSeconds, after } = readArguments(waitArguments, input);
  const question = await context.askwire.questions.get(questionId, { signal: context.signal });
  return { outcome: await afterWaiting(question, waitSeconds, context, after ?? '') };
}

export async function replyToHuman(input: unknown, context: ToolContext): Promise<Reply> {
  const { askwire, signal } = context;
  const { questionId, text, suggest, waitSeconds, after } = readArguments(replyArguments, input);
  const question = await askwire.questions.get(questionId, { signal });
  const sent = await askwire.messages
    .send(
      questionId,
      { text, suggest: readSuggestion(question.request, suggest), replyTo: after || undefined },
      { signal },
    )
    .catch(ignoring('already_settled'));
  if (sent) return { outcome: await afterWaiting(question, waitSeconds, context) };
  const outcome = maskedOutcome(await askwire.questions.get(questionId, { signal }));
  return { outcome, note: 'It had already ended, so your reply was not sent.' };
}

export async function cancelQuestion(input: unknown, { askwire, signal }: ToolContext): Promise<Reply> {
  const { questionId } = readArguments(questionArguments, input);
  try {
    return { outcome: maskedOutcome(await askwire.questions.cancel(questionId)) };
  } catch (error) {
    if (!(error instanceof AskwireError) || error.code !== 'already_settled') throw error;
    // An answer that beat the cancellation still counts.
    const outcome = maskedOutcome(await askwire.questions.get(questionId, { signal }));
    return { outcome, note: 'It had already ended, so nothing was changed.' };
  }
}

/** A model has no key, so a file that it asked for is of use only with a link. */
export async function withFileLinks(reply: Reply, { askwire }: Pick<ToolContext, 'askwire'>): Promise<Reply> {
  const { questionId, answer } = reply.outcome;
  const values: unknown[] = [answer?.value, ...Object.values(answer?.value ?? {})];
  const ids = values.filter(isFile).map(({ id }) => id);
  // The answer matters more than its links.
  const linked = ids.length > 0 ? await askwire.questions.files(questionId).catch(() => []) : [];
  const files = linked.flatMap(({ id, url }) => (ids.includes(id) ? { id, url } : []));
  return files.length > 0 ? { ...reply, files } : reply;
}

/** A question must not go out without a file that it speaks of, so this is refused rather than ignored. */
async function filesAt(given: string[], { attachable }: ToolContext): Promise<NewFile[] | undefined> {
  const paths = given.filter((path) => path.trim());
  if (paths.length === 0) return undefined;
  if (attachable) return Promise.all(paths.map((path) => attachable.read(path)));
  throw new AskwireError('forbidden', 'You cannot attach files here. Leave "attach" out.');
}

/** The broker holds a key to its list. A key with none may ask anyone, which is too much for a model. */
async function chosenRecipients(askwire: Askwire, to: string | string[]): Promise<string[] | undefined> {
  const chosen = [to].flat().filter((each) => each.trim());
  // To the API an empty list means "tell nobody", which is routing too.
  if (chosen.length === 0) return undefined;
  if ((await askwire.me()).to) return chosen;
  const message =
    'You cannot choose who is asked. Leave "to" out, and the question goes to the usual people.';
  throw new AskwireError('forbidden', message);
}

/** Waits until the question ends, or a message later than `after` needs a reply. */
async function afterWaiting(
  question: Question,
  wait: number,
  { askwire, signal }: ToolContext,
  after = '',
): Promise<ToolOutcome> {
  const { id } = question;
  let messages: ThreadMessage[] = [];
  let latest = question;
  try {
    messages = await askwire.messages.list(id, { signal });
    const isOpen = question.status === 'pending';
    if (isOpen && wait > 0 && !awaitingReply(messages).some((each) => each.id > after)) {
      messages.push(...(await askwire.messages.list(id, { after: messages.at(-1)?.id, wait, signal })));
    }
    if (isOpen) latest = await askwire.questions.get(id, { signal });
  } catch {
    // It stays pending: an error would cost the model the question's id, and it would ask again.
  }
  // What a person wrote just before they answered may qualify the answer.
  const isWanted = latest.status === 'pending' || awaitingReply(messages).length > 0;
  return { ...maskedOutcome(latest), ...(isWanted && { messages }) };
}

function maskedOutcome(question: Question): ToolOutcome {
  return toolOutcomeOf(question.request, question.id, question);
}
