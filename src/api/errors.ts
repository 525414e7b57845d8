import type { ErrorRequestHandler, Response } from 'express';
import { type Log, Refusal, refusalOf } from '../broker/errors.js';
import { ERROR_STATUSES, type ErrorEnvelope } from '../protocol/common.js';

function sendRefusal(res: Response, { code, message, details, suggestion }: Refusal): void {
  if (code === 'unauthorized') res.set('WWW-Authenticate', 'Bearer');
  if (code === 'unavailable') res.set('Retry-After', '1');
  res
    .status(ERROR_STATUSES[code])
    .json({ error: { code, message, details, suggestion } } satisfies ErrorEnvelope);
}

/** Express and its body readers mark what is the caller's fault with a status. */
function callerFault(error: unknown): Refusal | null {
  const status = error instanceof Error && 'status' in error ? Number(error.status) : 0;
  if (status === 413)
    return Refusal.at(
      'body',
      'too_large',
      'The body is over the limit for this route. Shorten it.',
      'too_large',
    );
  if (status >= 400 && status < 500)
    return new Refusal('invalid_request', 'The request could not be read. Check its URL and encoding.');
  return null;
}

/** Turns anything thrown into the one error envelope. */
export function errorHandler(log: Log): ErrorRequestHandler {
  return (error: unknown, _req, res, _next) => {
    const refusal = callerFault(error) ?? refusalOf(error, log);
    if (res.headersSent) res.destroy();
    else sendRefusal(res, refusal);
  };
}
