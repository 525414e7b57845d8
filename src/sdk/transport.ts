import type { z } from 'zod';
import { checkShape, describeProblems } from '../model/problem.js';
import { errorEnvelopeSchema } from '../protocol/common.js';
import { type Endpoint, type EndpointOptions, findEndpoint } from './endpoint.js';
import { AskwireError } from './error.js';
import { backoffMs, sleep, Watchdog } from './timing.js';

const DEFAULT_RETRY_FOR_MS = 15_000;
const REPLY_TIMEOUT_MS = 30_000;

export interface Abortable {
  signal?: AbortSignal;
}

export interface TransportOptions extends EndpointOptions {
  /** How long a call is retried while the broker is away. Default: 15 s. Waiting for an answer never gives up. */
  retryForMs?: number;
  /** Told of each failure that will be retried. */
  onRetry?: (error: AskwireError) => void;
  fetch?: typeof fetch;
}

export interface Call {
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Sent as JSON, unless it is a `Blob`. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Whether sending it twice does no more than sending it once. Default: true for GET and PUT. */
  repeatable?: boolean;
  /** Retry for as long as it takes. */
  patient?: boolean;
  /** How long the broker may hold the request on purpose. */
  heldMs?: number;
}

/** Builds a path, keeping each name to one segment. */
export function path(parts: TemplateStringsArray, ...names: string[]): string {
  for (const name of names) {
    if (typeof name !== 'string')
      throw new AskwireError(
        'invalid_request',
        `An id or a name is a string, and this is ${name === null ? 'null' : typeof name}.`,
      );
    if (name && name !== '.' && name !== '..') continue;
    throw new AskwireError('invalid_request', `${JSON.stringify(name)} cannot be an id or a name in a URL.`);
  }
  return String.raw(parts, ...names.map(encodeURIComponent));
}

/** HTTP to the broker: its address and key, retries, and errors. */
export class Transport {
  readonly #options: TransportOptions;
  #endpoint: Endpoint | null = null;
  #hasSucceeded = false;

  constructor(options: TransportOptions) {
    this.#options = options;
  }

  async json<T>(schema: z.ZodType<T>, call: Call): Promise<T> {
    return this.send(call, async (response) => parseReply(schema, await response.text()));
  }

  text(call: Call): Promise<string> {
    return this.send(call, (response) => response.text());
  }

  /** Sends the call until `read` succeeds or retrying must stop. */
  async send<T>(call: Call, read: (response: Response, watchdog: Watchdog) => Promise<T>): Promise<T> {
    const body = call.body === undefined || call.body instanceof Blob ? call.body : JSON.stringify(call.body);
    const deadline =
      Date.now() + (call.patient ? Infinity : (this.#options.retryForMs ?? DEFAULT_RETRY_FOR_MS));
    for (let failures = 0; ; failures += 1) {
      this.#endpoint ??= await findEndpoint(this.#options);
      const endpoint = this.#endpoint;
      const watchdog = new Watchdog(REPLY_TIMEOUT_MS + (call.heldMs ?? 0), call.signal);
      let error: AskwireError;
      try {
        const reply = await read(await this.#fetch(endpoint, call, body, watchdog.signal), watchdog);
        this.#hasSucceeded = true;
        return reply;
      } catch (cause) {
        call.signal?.throwIfAborted();
        error = cause instanceof AskwireError ? cause : unreachable(endpoint.url, cause);
      } finally {
        watchdog.pause();
      }
      const delay = error.retryAfterMs ?? backoffMs(failures);
      // Some proxies answer 404, or with a page, while the broker restarts. The address was right before.
      const isAway = call.patient && this.#hasSucceeded && error.code === 'bad_response';
      if (!(isAway || mayRetry(call, error)) || Date.now() + delay > deadline) throw error;
      this.#options.onRetry?.(error);
      await sleep(delay, call.signal);
      await this.#followLocalServer(endpoint);
    }
  }

  async #fetch(
    { url, key }: Endpoint,
    call: Call,
    body: string | Blob | undefined,
    signal: AbortSignal,
  ): Promise<Response> {
    const response = await (this.#options.fetch ?? fetch)(url + call.path + queryString(call.query), {
      method: call.method,
      headers: {
        authorization: `Bearer ${key}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...call.headers,
      },
      body,
      signal,
      redirect: 'manual',
    });
    if (response.ok) return response;
    throw await refusal(url, response);
  }

  /** A local server may come back on another port. One with another key is another broker, and is not followed. */
  async #followLocalServer({ key }: Endpoint): Promise<void> {
    const found = await findEndpoint(this.#options).catch(() => null);
    if (found?.key === key) this.#endpoint = found;
  }
}

export function parseReply<T>(schema: z.ZodType<T>, text: string): T {
  const checked = checkShape(schema, parseJson(text));
  if (checked.ok) return checked.value;
  const message = `The reply is not what an askwire broker sends. Check the URL, and that the versions match. ${describeProblems(checked.problems)}`;
  throw new AskwireError('bad_response', message);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function queryString(query: Call['query'] = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, `${value}`]],
  );
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

async function refusal(url: string, response: Response): Promise<AskwireError> {
  const { status } = response;
  const seconds = Number(response.headers.get('retry-after'));
  const retryAfterMs = seconds > 0 ? Math.min(seconds, 60) * 1000 : undefined;
  const envelope = errorEnvelopeSchema.safeParse(parseJson(await response.text()));
  if (envelope.success) {
    const { code, message, details, suggestion } = envelope.data.error;
    return new AskwireError(code, message, { status, details, suggestion, retryAfterMs });
  }
  const message = `${url} answered with HTTP ${status}, and not as an askwire broker does. Check the URL and any proxy.`;
  return new AskwireError(status >= 500 ? 'unavailable' : 'bad_response', message, { status, retryAfterMs });
}

function unreachable(url: string, cause: unknown): AskwireError {
  const message = `Could not reach askwire at ${url} (${rootCause(cause)}). Check that "askwire serve" is running.`;
  return new AskwireError('unreachable', message, { cause });
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause) return rootCause(error.cause);
  return 'code' in error && typeof error.code === 'string' ? error.code : error.message;
}

function mayRetry(call: Call, error: AskwireError): boolean {
  const repeatable = call.repeatable ?? (call.method === 'GET' || call.method === 'PUT');
  // A refused connection carried nothing, so even a call that must not be repeated is safe.
  if (error.code === 'unreachable') return repeatable || rootCause(error) === 'ECONNREFUSED';
  if (error.status === 429 || error.status === 408) return call.method === 'GET';
  return repeatable && (error.status ?? 0) >= 500;
}

/** A header holds only so much, and only ASCII, so any other key is sent as its hash. */
export async function asHeader(key: string): Promise<string> {
  if (/^[\x21-\x7e]{1,200}$/.test(key)) return key;
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(key));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
