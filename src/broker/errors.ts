import type { Log } from '../channel/index.js';
import { type Checked, describeProblems, type Problem, under, withoutWords } from '../model/problem.js';
import type { Value } from '../model/request.js';
import type { ErrorCode } from '../protocol/common.js';
import { StoreUnavailableError } from '../store/unavailable.js';
import { MissingSecretError } from './auth/keyring.js';

/** A refusal, with a stable code and a message that names the cause and the fix. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Problem[],
    readonly suggestion?: { value: Value },
  ) {
    super(message);
  }

  static of(code: ErrorCode, problems: Problem[], suggestion?: { value: Value }): Refusal {
    return new Refusal(code, describeProblems(problems), withoutWords(problems), suggestion);
  }

  static at(field: string, rule: string, message: string, code: ErrorCode = 'invalid_request'): Refusal {
    return Refusal.of(code, [{ field, rule, message }]);
  }

  static notFound(kind: string, name: string): Refusal {
    return new Refusal('not_found', `There is no ${kind} ${JSON.stringify(name.slice(0, 200))}.`);
  }

  static unknownLink(): Refusal {
    return new Refusal(
      'not_found',
      'This link is not valid, or its question has been erased. Check that it is complete.',
    );
  }
}

/** The checked value, or else a refusal that names its problems under `field`. */
export function orRefuse<T>(checked: Checked<T>, field = ''): T {
  if (checked.ok) return checked.value;
  throw Refusal.of('invalid_request', under(field, checked.problems));
}

export type { Log };

export function nullIfRefused(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

/** What to tell a caller about anything that was thrown. The unforeseen is logged, and its text kept back. */
export function refusalOf(error: unknown, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof StoreUnavailableError) {
    return new Refusal('unavailable', `${error.message} This may not have been stored. Try again.`);
  }
  log.error({ err: error }, 'a request failed');
  return new Refusal(
    'internal',
    error instanceof MissingSecretError ? error.message : 'askwire failed. Its log says why.',
  );
}
