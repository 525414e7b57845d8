import type { ReplyContent } from '../../channel/index.js';
import { english } from '../../messages/index.js';
import { describeClosure, type Ending } from '../../model/closure.js';
import type { Verdict } from '../../present/verdict.js';
import type { LinkAnswerBody } from '../../protocol/questions.js';
import { Refusal } from '../errors.js';

/** The reply that an API body holds. */
export function contentOf({
  value,
  text,
  message,
  dismiss,
  always,
  handOver,
  comment: note,
}: LinkAnswerBody): ReplyContent {
  const comment = note ?? undefined;
  if (dismiss) return { kind: 'dismiss', comment };
  if (handOver !== undefined) return { kind: 'hand-over', to: handOver, comment };
  if (message !== undefined) return { kind: 'message', text: message };
  return text === undefined
    ? { kind: 'value', value, comment, always }
    : { kind: 'text', text, wholeForm: true, comment };
}

/** Turns a reply that had no effect into the API's error. */
export function requireAccepted(verdict: Verdict, question: Ending): void {
  if (verdict.kind === 'closed')
    throw new Refusal(
      'already_settled',
      `This question is closed. ${describeClosure(question, verdict.closure)}`,
    );
  if (verdict.kind === 'forbidden') throw new Refusal('forbidden', english.write(verdict.words));
  if (verdict.kind === 'ambiguous')
    throw Refusal.of(
      'unclear_reply',
      verdict.problems,
      verdict.readBack && { value: verdict.readBack.value },
    );
  if (verdict.kind === 'invalid') {
    const breaks = (name: string): boolean => verdict.problems.some(({ rule }) => rule === name);
    throw Refusal.of(
      breaks('too_large') ? 'too_large' : breaks('limit') ? 'limit_reached' : 'invalid_answer',
      verdict.problems,
    );
  }
}
