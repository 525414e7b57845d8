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

/** One write for each turn of the event loop, since a write for each line takes a twentieth of a busy server's time. */
function standardOutput(): DestinationStream {
  const stdout = pino.destination(1);
  let lines = '';
  const flush = (): void => {
    process.off('exit', flush);
    stdout.write(lines);
    lines = '';
  };
  return {
    write(line) {
      if (!lines) {
        setImmediate(flush);
        // Ahead of pino's own listener, which writes out only what it has been given.
        process.prependListener('exit', flush);
      }
      lines += line;
    },
  };
}

/** JSON lines, on standard output unless told otherwise. */
export function createLog(level: Settings['logLevel'], destination = standardOutput()): Log {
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
