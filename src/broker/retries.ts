import { DeliveryError } from '../channel/index.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;

/** About half an hour in all. After that, the person's next address is the better hope. */
export const SEND_RETRY_DELAYS = [1, 2, 5, 10, 20, 40, 60, 120, 300, 600, 600].map(
  (seconds) => seconds * SECOND,
);

const LONGEST_RETRY_AFTER = 24 * 60 * MINUTE;
/** A provider that names a time to come back is not failing, so it gets more tries. */
const MAX_RATE_LIMITED_TRIES = 200;

/** Anything that a channel did not foresee is worth another try. Its text could hold anything, so it is only logged. */
export function asDeliveryError(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;
  return new DeliveryError('The channel failed unexpectedly. See the server log.', {
    code: 'unexpected',
    retryable: true,
  });
}

/** How long to wait before the next try, or null to give up. */
export function retryDelay(
  { retryable, retryAfterMs }: DeliveryError,
  failedTries: number,
  delays: readonly number[],
): number | null {
  if (!retryable) return null;
  // Jitter keeps a backlog from hitting a recovering provider all at once.
  const jittered = (delay: number): number => Math.round(delay * (1 + Math.random() / 4));
  if (retryAfterMs !== undefined && failedTries < MAX_RATE_LIMITED_TRIES) {
    return jittered(
      Math.max(Math.min(retryAfterMs, LONGEST_RETRY_AFTER), Math.min(delays[failedTries] ?? MINUTE, MINUTE)),
    );
  }
  const delay = delays[failedTries];
  return delay === undefined ? null : jittered(delay);
}
