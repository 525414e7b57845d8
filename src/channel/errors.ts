/** An address that the channel cannot use. The message says what a good one looks like. */
export class AddressError extends Error {
  override readonly name = 'AddressError';
}

export interface DeliveryFault {
  code: string;
  retryable: boolean;
  retryAfterMs?: number;
  /** The message may have gone out all the same, as after a timeout. Assumed of what is `retryable` with no time named. */
  mayHaveArrived?: boolean;
  /** The fault is not this address's, as with a refused token, so a question is sent again later. Assumed of what is `retryable`. */
  mayRecover?: boolean;
}

/** A failed send. Agents can read the message, so it must hold no credential and no link. */
export class DeliveryError extends Error implements DeliveryFault {
  override readonly name = 'DeliveryError';
  readonly code: string;
  readonly retryable: boolean;
  readonly retryAfterMs: number | undefined;
  readonly mayHaveArrived?: boolean;
  readonly mayRecover?: boolean;

  constructor(message: string, { code, retryable, retryAfterMs, mayHaveArrived, mayRecover }: DeliveryFault) {
    super(message);
    this.code = code;
    this.retryable = retryable;
    this.retryAfterMs = retryAfterMs;
    this.mayHaveArrived = mayHaveArrived ?? (retryable && retryAfterMs === undefined);
    this.mayRecover = mayRecover ?? retryable;
  }
}

export function isRetryableStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** Reads a `Retry-After` header, which holds seconds or a date. */
export function retryAfterMsOf(header: string | null | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const milliseconds = /^\d+$/.test(header.trim()) ? Number(header) * 1000 : Date.parse(header) - now;
  return milliseconds > 0 ? milliseconds : undefined;
}

/** What failed needs the database, as a question that settled long ago does. Other replies can still be taken. */
export function isDatabaseDown(error: unknown): boolean {
  return error instanceof Error && error.name === 'DatabaseUnavailableError';
}

/** For a `catch`, where what has moved to the database may as well have been erased. */
export function noneIfDatabaseDown(error: unknown): null {
  if (isDatabaseDown(error)) return null;
  throw error;
}
