import type { z } from 'zod';
import type { Asking } from '../protocol/asking.js';
import { type AskedQuestion, askedQuestionSchema } from '../protocol/questions.js';
import { hasSecret } from '../questions/secrets.js';
import { present } from '../questions/written-request.js';
import { type Result, resultOf } from './result.js';
import { sleep } from './timing.js';
import { path, type Transport } from './transport.js';

/** Under the minute after which many proxies cut a quiet request. */
const POLL_SECONDS = 50;
const SHORTEST_POLL_MS = 250;
const WITHDRAW_WITHIN_MS = 5000;

export interface Abortable {
  signal?: AbortSignal;
}

/** The API's asking fields. Without a `jobId`, each call is a job of its own. */
export type AskDefaults = Partial<Asking>;

export interface PostOptions extends AskDefaults, Abortable {
  /** The same key and request give the first question again, even from another process. Default: a fresh key. */
  idempotencyKey?: string;
}

export interface WaitOptions extends Abortable {
  /** Withdraw the question when `signal` aborts. Otherwise it stays pending, and can be waited for again. */
  withdrawOnAbort?: boolean;
}

export interface AskOptions extends PostOptions, WaitOptions {
  /** Called once the broker holds the question, before waiting. */
  onAsked?: (question: AskedQuestion) => unknown;
}

/** Asking and waiting, with a client's defaults. */
export class Asker {
  constructor(
    readonly transport: Transport,
    readonly defaults: AskDefaults,
  ) {}

  /** Fixes the key and the job, so that several calls can share them. */
  pinned<O extends PostOptions>(options: O): O & { idempotencyKey: string; jobId: string } {
    const idempotencyKey = options.idempotencyKey || crypto.randomUUID();
    // Derived from the key, so that a replay sends an equal body.
    const jobId = options.jobId ?? this.defaults.jobId ?? idempotencyKey.slice(0, 200);
    return { ...options, idempotencyKey, jobId };
  }

  async submit<T>(schema: z.ZodType<T>, route: string, content: object, options: AskOptions): Promise<T> {
    const { signal, idempotencyKey, onAsked: _, withdrawOnAbort: __, ...asking } = this.pinned(options);
    return this.transport.json(schema, {
      method: 'POST',
      path: route,
      body: { ...this.defaults, ...present(asking), ...content },
      headers: { 'idempotency-key': await asHeader(idempotencyKey) },
      repeatable: true,
      signal,
    });
  }

  post(request: object, options: PostOptions): Promise<AskedQuestion> {
    return this.submit(askedQuestionSchema, '/api/questions', { request }, options);
  }

  start(workflow: string, values: object | undefined, options: PostOptions): Promise<AskedQuestion> {
    return this.submit(askedQuestionSchema, path`/api/workflows/${workflow}/start`, { values }, options);
  }

  /** The result of a question that was just posted. */
  async settled(question: AskedQuestion, options: AskOptions): Promise<Result> {
    await options.onAsked?.(question);
    // Only reading a question by its id reveals a secret.
    return (hasSecret(question.request) ? null : resultOf(question)) ?? this.wait(question.id, options);
  }

  async wait(id: string, { signal, withdrawOnAbort }: WaitOptions): Promise<Result> {
    try {
      return await this.#poll(id, signal);
    } catch (error) {
      if (withdrawOnAbort && signal?.aborted) await this.#withdraw(id);
      throw error;
    }
  }

  async #poll(id: string, signal: AbortSignal | undefined): Promise<Result> {
    for (;;) {
      const started = Date.now();
      const question = await this.transport.json(askedQuestionSchema, {
        method: 'GET',
        path: path`/api/questions/${id}`,
        query: { wait: POLL_SECONDS },
        heldMs: POLL_SECONDS * 1000,
        patient: true,
        signal,
      });
      const result = resultOf(question);
      if (result) return result;
      // A broker that is shutting down answers at once.
      if (Date.now() - started < SHORTEST_POLL_MS) await sleep(SHORTEST_POLL_MS, signal);
    }
  }

  /** The caller is owed its abort, so a question that cannot be withdrawn in time stays as it is. */
  async #withdraw(id: string): Promise<void> {
    const signal = AbortSignal.timeout(WITHDRAW_WITHIN_MS);
    await this.transport
      .text({ method: 'POST', path: path`/api/questions/${id}/cancel`, repeatable: true, signal })
      .catch(() => undefined);
  }
}

/** A header holds only so much, and only ASCII, so any other key is sent as its hash. */
async function asHeader(key: string): Promise<string> {
  if (/^[\x21-\x7e]{1,200}$/.test(key)) return key;
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(key));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
