import { Webhook } from 'standardwebhooks';
import { systemCodeOf } from '../model/text.js';
import { DeliveryError, retryAfterMsOf } from './errors.js';

const TIMEOUT_MS = 15_000;
const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];

/** The first within seconds, and a little over three days in all. */
export const WEBHOOK_RETRY_DELAYS: readonly number[] = [
  ...[1, 2, 5, 15, 30].map((count) => count * SECOND),
  ...[1, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 4, 8, 12, 24, 24].map((count) => count * HOUR),
];

export interface Endpoint {
  name: string;
  url: string;
  headers: Record<string, string>;
  /** Two while a secret is being rotated. */
  secrets: string[];
}

export interface WebhookEvent {
  type: string;
  timestamp: string;
  data: unknown;
}

/** Posts an event or its JSON once, signed by Standard Webhooks. `id` must be the same on every retry, and hold no dot. */
export async function postSigned(
  endpoint: Endpoint,
  id: string,
  event: WebhookEvent | string,
): Promise<void> {
  const { url, secrets } = endpoint;
  const body = typeof event === 'string' ? event : JSON.stringify(event);
  const sentAt = new Date();
  const headers = {
    'user-agent': 'askwire',
    ...Object.fromEntries(new Headers(endpoint.headers)),
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / SECOND)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, sentAt, body)).join(' '),
  };
  let response: Response;
  try {
    response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
  } catch (error) {
    // The error's own text may hold the URL, and that may hold a credential.
    const isTimeout = error instanceof Error && error.name === 'TimeoutError';
    const message = isTimeout
      ? `The endpoint did not answer in ${TIMEOUT_MS / SECOND} seconds.`
      : `The endpoint could not be reached${causeOf(error)}.`;
    throw new DeliveryError(message, { code: isTimeout ? 'timeout' : 'unreachable', retryable: true });
  }
  if (response.ok) return;
  const { status } = response;
  const hint = status >= 300 && status < 400 ? ' Redirects are not followed.' : '';
  throw new DeliveryError(`The endpoint answered ${status}.${hint}`, {
    code: `http_${status}`,
    // A receiver that is being deployed can answer anything, so only "gone" is final.
    retryable: status !== 410,
    retryAfterMs: retryAfterMsOf(response.headers.get('retry-after'), Date.now()),
  });
}

/** The system's name for a fault, such as ` (ENOTFOUND)` or ` (CERT_HAS_EXPIRED)`. */
function causeOf(error: unknown): string {
  const code = systemCodeOf(error instanceof Error && error.cause) ?? '';
  return /^[A-Z_]+$/.test(code) ? ` (${code})` : '';
}
