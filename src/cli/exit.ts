import { constants } from 'node:os';

export const USAGE_ERROR = 2;

/** As a shell reports a process that a signal ended. */
export function exitCodeOf(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
