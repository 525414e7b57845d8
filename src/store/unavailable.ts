import { messageOf } from '../model/text.js';

/** Redis is down, full or read-only. A write may or may not have been stored, so it must not be acknowledged. */
export class StoreUnavailableError extends Error {
  override readonly name: string = 'StoreUnavailableError';

  constructor(cause: unknown) {
    const reason = messageOf(cause);
    super(/\bOOM\b/.test(reason) ? 'Redis is full.' : 'Redis is not available.', { cause: reason });
  }

  /** Redis is well, but what was needed could not be had just now. It is tried again as an outage is. */
  static busy(message: string): StoreUnavailableError {
    return Object.assign(new StoreUnavailableError(message), { message, cause: undefined });
  }
}

/** The SQL database is down or full. What needs only Redis goes on. */
export class DatabaseUnavailableError extends StoreUnavailableError {
  override readonly name = 'DatabaseUnavailableError';
  override readonly message = 'The database is not available.';
}
