import type { z } from 'zod';
import { describeProblems, type Problem } from '../model/problem.js';
import type { InputRequest } from '../model/request.js';
import { hasSecret, MASK } from '../model/secrets.js';
import { present } from '../model/written-request.js';
import type { Asking } from '../protocol/asking.js';
import { MAX_PAGE_SIZE, type Page } from '../protocol/common.js';
import { callerSchema } from '../protocol/directory.js';
import {
  type AskedQuestion,
  askedQuestionSchema,
  type MessageResult,
  messageResultSchema,
  type PostedQuestion,
  postedQuestionSchema,
} from '../protocol/questions.js';
import { converse, type MessageHandler, type Speaker } from './conversation.js';
import { AskwireError } from './error.js';
import { type AttachmentInput, idsOf } from './resources/files.js';
import { Messages } from './resources/messages.js';
import { everyItem, getPage } from './resources/pages.js';
import { type Replacement, type Result, resultOf } from './result.js';
import { POLL_SECONDS, pace } from './timing.js';
import { type Abortable, asHeader, path, type Transport } from './transport.js';

const WITHDRAW_WITHIN_MS = 5000;

/** The API's asking fields. Without a `jobId`, each call is a job of its own. */
export type AskDefaults = Partial<Omit<Asking, 'attachments'>> & { attachments?: readonly AttachmentInput[] };

export interface PostOptions extends AskDefaults, Abortable {
  /** The same key and request give the first question again, even from another process. Default: a fresh key. */
  idempotencyKey?: string;
}

export interface WaitOptions extends Abortable {
  /** Withdraw the question when `signal` aborts. Otherwise it stays pending, and can be waited for again. */
  withdrawOnAbort?: boolean;
  /** Called with each message that a person writes. What it returns is the reply. Asking with it turns `conversation` on. */
  onMessage?: MessageHandler;
}

export interface AskOptions extends PostOptions, WaitOptions {
  /** Called once the broker holds the question, before waiting. */
  onAsked?: (question: AskedQuestion) => unknown;
}

/** What the posts of one `askAll` share. */
export interface Series {
  /** Each job's pending questions, listed once. */
  pending?: Map<string, AskedQuestion[]>;
  /** Others are out already, so an outage is waited out. */
  patient?: boolean;
}

interface Submission extends Series {
  route: string;
  content: object;
  /** Whether this could have the same id as that request. */
  mayRepeat?: (request: InputRequest) => boolean;
}

/** The options for one of several calls that share the caller's key. */
export function forStep<O extends PostOptions>(options: O, step: string | number): O {
  return { ...options, idempotencyKey: options.idempotencyKey && `${options.idempotencyKey}:${step}` };
}

function logWarning(warning: Problem): void {
  console.warn(`askwire: ${describeProblems([warning])}`);
}

/** Asking and waiting, with a client's defaults. */
export class Asker {
  constructor(
    readonly transport: Transport,
    readonly defaults: AskDefaults,
    readonly onWarning: (warning: Problem) => void = logWarning,
  ) {}

  /** Fixes the job, so that several calls share it. Derived from the key, so that a replay sends an equal body. */
  inOneJob<O extends PostOptions>(options: O): O & { jobId: string } {
    const jobId =
      options.jobId ?? this.defaults.jobId ?? (options.idempotencyKey?.slice(0, 200) || crypto.randomUUID());
    return { ...options, jobId };
  }

  async post(request: { id?: unknown }, options: PostOptions, series?: Series): Promise<PostedQuestion> {
    const mayRepeat = request.id ? ({ id }: InputRequest): boolean => id === request.id : undefined;
    const submission = { route: '/api/questions', content: { request }, mayRepeat, ...series };
    const question = await this.#submit(postedQuestionSchema, submission, options);
    for (const warning of question.warnings ?? []) this.onWarning(warning);
    return question;
  }

  start(workflow: string, values: object | undefined, options: PostOptions): Promise<AskedQuestion> {
    const route = path`/api/workflows/${workflow}/start`;
    const mayRepeat = ({ type }: InputRequest): boolean => type === 'form';
    return this.#submit(askedQuestionSchema, { route, content: { values }, mayRepeat }, options);
  }

  postMessage(text: string, options: PostOptions): Promise<MessageResult> {
    const mayRepeat = ({ id }: InputRequest): boolean => text.includes(id);
    return this.#submit(
      messageResultSchema,
      { route: '/api/messages', content: { text }, mayRepeat },
      options,
    );
  }

  /** The result of a question that was just posted. */
  async settled(question: AskedQuestion, options: AskOptions): Promise<Result> {
    await options.onAsked?.(question);
    // Only reading a question by its id reveals a secret.
    const mustRead = hasSecret(question.request) || question.replacedBy;
    return (mustRead ? null : resultOf(question)) ?? this.wait(question.id, options);
  }

  async wait(id: string, options: AskOptions): Promise<Result> {
    const { signal, withdrawOnAbort, onMessage } = options;
    let current = id;
    try {
      if (!onMessage) return await this.#poll(id, signal);
      const first = await this.#talk(await this.#read(id, signal), onMessage, options);
      if (first.status !== 'cancelled') return first;
      // The first result stays cancelled, so that a yes to a changed question can never pass for a yes to this one.
      let replacement: Replacement | undefined;
      for (let next = first.replacedBy; next; next = replacement.replacedBy) {
        current = next;
        const question = await this.#read(next, signal);
        await options.onAsked?.(question);
        replacement = { ...(await this.#talk(question, onMessage, options)), request: question.request };
      }
      return replacement ? { ...first, replacement } : first;
    } catch (error) {
      if (withdrawOnAbort && signal?.aborted) await this.withdraw(current);
      throw error;
    }
  }

  /** Waits and replies side by side, so that a slow handler never holds up an answer. */
  async #talk(question: AskedQuestion, onMessage: MessageHandler, options: AskOptions): Promise<Result> {
    if (question.status !== 'pending' || !question.conversation)
      return this.#poll(question.id, options.signal);
    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, ...(options.signal ? [options.signal] : [])]);
    const speaker: Speaker = {
      onMessage,
      messages: new Messages(this.transport, true),
      post: (request, asking) => this.post(request, { ...options, to: undefined, ...asking }),
    };
    const settling = this.#poll(question.id, signal);
    try {
      return await Promise.race([settling, converse(speaker, question, signal).then(() => settling)]);
    } finally {
      ended.abort();
    }
  }

  async #submit<T>(schema: z.ZodType<T>, submission: Submission, options: AskOptions): Promise<T> {
    const {
      signal,
      idempotencyKey,
      onAsked: _,
      withdrawOnAbort: __,
      onMessage,
      ...asking
    } = this.inOneJob(options);
    const files = asking.attachments ?? this.defaults.attachments;
    const body = {
      ...this.defaults,
      // A changed question goes to those who had the first, unless this call names others.
      ...(asking.replaces && { to: undefined }),
      ...present(asking),
      attachments: files && (await idsOf(this.transport, files, { idempotencyKey: asking.jobId, signal })),
      ...(onMessage && { conversation: true }),
      ...submission.content,
    };
    const call = {
      method: 'POST',
      path: submission.route,
      body,
      signal,
      patient: submission.patient,
    } as const;
    // A fresh key would stop the broker from seeing that a restarted agent repeats its pending request.
    if (!idempotencyKey && (await this.#repeatsPending(submission, options))) {
      return this.transport.json(schema, call);
    }
    const headers = { 'idempotency-key': await asHeader(idempotencyKey || crypto.randomUUID()) };
    return this.transport.json(schema, { ...call, headers, repeatable: true });
  }

  async #repeatsPending({ mayRepeat, pending: listed }: Submission, options: PostOptions): Promise<boolean> {
    const { jobId, agent = null, signal } = present({ ...this.defaults, ...present(options) });
    if (!mayRepeat || !jobId) return false;
    let pending = listed?.get(jobId);
    if (!pending) {
      pending = [];
      const filters = { jobId, status: 'pending', limit: MAX_PAGE_SIZE, signal };
      const page = (cursor?: string): Promise<Page<AskedQuestion>> =>
        getPage(this.transport, askedQuestionSchema, '/api/questions', { ...filters, cursor });
      for await (const question of everyItem(page)) pending.push(question);
      listed?.set(jobId, pending);
    }
    return pending.some((question) => question.agent === agent && mayRepeat(question.request));
  }

  async #poll(id: string, signal: AbortSignal | undefined): Promise<Result> {
    for (;;) {
      const result = await this.resultWithin(POLL_SECONDS, id, signal);
      if (result) return result;
    }
  }

  /** Null if it is still pending by then. */
  async resultWithin(seconds: number, id: string, signal: AbortSignal | undefined): Promise<Result | null> {
    const started = Date.now();
    const question = await this.#read(id, signal, seconds);
    const result = resultOf(question);
    if (result) await this.#refuseMask(question, signal);
    else if (seconds > 0) await pace(started, signal);
    return result;
  }

  #read(id: string, signal: AbortSignal | undefined, wait = 0): Promise<AskedQuestion> {
    return this.transport.json(askedQuestionSchema, {
      method: 'GET',
      path: path`/api/questions/${id}`,
      query: { wait },
      heldMs: wait * 1000,
      patient: true,
      signal,
    });
  }

  /** Any key but the one that asked reads a mask, which the caller would take for the secret. */
  async #refuseMask(
    { request, answer, owner }: AskedQuestion,
    signal: AbortSignal | undefined,
  ): Promise<void> {
    if (!answer || !hasSecret(request) || !JSON.stringify(answer.value).includes(MASK)) return;
    const call = { method: 'GET', path: '/api/me', patient: true, signal } as const;
    const { name } = await this.transport.json(callerSchema, call);
    if (name === owner) return;
    const message = `The answer holds a secret that only the key "${owner}" can read, and this client has "${name}". Set ASKWIRE_KEY.`;
    throw new AskwireError('forbidden', message);
  }

  /** The caller is owed its abort, so a question that cannot be withdrawn in time stays as it is. */
  async withdraw(id: string): Promise<void> {
    const signal = AbortSignal.timeout(WITHDRAW_WITHIN_MS);
    await this.transport
      .text({ method: 'POST', path: path`/api/questions/${id}/cancel`, repeatable: true, signal })
      .catch(() => undefined);
  }
}
