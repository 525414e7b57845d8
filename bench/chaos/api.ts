import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';

export const AGENT_KEY = randomBytes(32).toString('hex');

const CALL_MS = 20_000;
/** Several times the longest recovery that a run's faults call for. It bounds a hang, and measures nothing. */
const PATIENCE_MS = 240_000;
const LONGEST_PAUSE_MS = 1000;

export interface Call {
  method?: string;
  key?: string;
  body?: object;
  headers?: Record<string, string>;
}

export interface Reply {
  status: number;
  body: unknown;
}

/** One try. Null if a fault may be why it failed. It throws on any status but 2xx, 409 and 503. */
export async function call(url: string, { method, key, body, headers }: Call = {}): Promise<Reply | null> {
  const reply = await fetch(url, {
    method: method ?? (body ? 'POST' : 'GET'),
    headers: {
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
      ...headers,
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(CALL_MS),
  })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch(() => null);
  if (!reply || reply.status === 503) return null;
  const { status, text } = reply;
  if (status >= 300 && status !== 409) throw new Error(`${new URL(url).pathname} gave ${status}: ${text}`);
  return { status, body: JSON.parse(text) };
}

/** Tries until there is a result, with growing pauses. */
export async function until<T>(
  what: string,
  attempt: () => Promise<T | null | undefined | false> | T | null | undefined | false,
  longestPauseMs = LONGEST_PAUSE_MS,
): Promise<T> {
  const end = performance.now() + PATIENCE_MS;
  for (let pause = longestPauseMs / 8; performance.now() < end; pause = Math.min(2 * pause, longestPauseMs)) {
    const result = await attempt();
    if (result) return result;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

/** Makes a call that is safe to repeat, until it gets through. */
export async function insist<T>(schema: z.ZodType<T>, url: string, options: Call): Promise<T> {
  return schema.parse((await until(new URL(url).pathname, () => call(url, options))).body);
}

export async function listAll<T>(schema: z.ZodType<T>, url: string): Promise<T[]> {
  const pageSchema = z.object({ data: z.array(schema), nextCursor: z.string().nullable() });
  const items: T[] = [];
  let cursor: string | null = null;
  do {
    const query: URLSearchParams = new URLSearchParams({ limit: '100', ...(cursor && { cursor }) });
    const page = await insist(pageSchema, `${url}?${query}`, { key: AGENT_KEY });
    items.push(...page.data);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}
