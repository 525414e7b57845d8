import type { Translator } from '../../messages/index.js';
import type { Problem } from '../../model/problem.js';
import type { Value } from '../../model/request.js';

/** What a form sends. It is a valid body for both answer routes. */
export type FormReply =
  { value: Value; always?: true; comment?: string } | { dismiss: true; comment?: string };

/** The server's refusal, or a failure to reach it, in English. `details` are shown beside their fields. */
export class ReplyError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Problem[] = [],
  ) {
    super(message);
  }
}

/** For the person. The API's own message is English, and written for a programmer. */
export function describeFailure(error: unknown, t: Translator): string {
  return t('page.failure', { code: error instanceof ReplyError ? error.code : 'internal' });
}
