import type { Problem } from '../../questions/problem.js';
import type { Value } from '../../questions/request.js';

/** What a form sends. It is a valid body for both answer routes. */
export type FormReply = { value: Value; comment?: string } | { dismiss: true; comment?: string };

/** The server's refusal, or a failure to reach it. `details` are shown beside their fields. */
export class ReplyError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Problem[] = [],
  ) {
    super(message);
  }
}
