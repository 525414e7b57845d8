import { type DestinationStream, pino } from 'pino';
import type { Log } from '../channel/index.js';
import type { Settings } from './settings.js';

/** Libraries hang requests, commands and credentials on their errors, so only the words and the stack are kept. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const cause = typeof error.cause === 'string' ? error.cause : undefined;
  return {
    type: error.name,
    message: error.message,
    cause,
    stack: error.name === 'StoreUnavailableError' ? undefined : error.stack,
  };
}

/** JSON lines, on standard output unless told otherwise. */
export function createLog(level: Settings['logLevel'], destination?: DestinationStream): Log {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
}
