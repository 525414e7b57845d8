import { type MessageValue, message, type Translator } from '../messages/index.js';
import { type Closure, describeClosure, describeCountedVote, type Ending } from '../model/closure.js';
import { describeValue } from '../model/describe-value.js';
import { type Problem, wordsOfProblem } from '../model/problem.js';
import type { Question } from '../model/question.js';
import type { FieldValue } from '../model/request.js';
import type { FormStep } from '../reading/reading.js';

/** What a reply did. A channel tells the person, and the API turns refusals into errors. */
export type Verdict =
  | { kind: 'accepted'; effect: 'answered' | 'dismissed'; handedTo?: string }
  | { kind: 'accepted'; effect: 'snoozed'; until: number }
  | { kind: 'vote-counted' }
  /** Their words went to the agent, now or earlier. */
  | { kind: 'passed-on'; isRepeat: boolean }
  /** Their next typed reply will go to the agent. */
  | { kind: 'prompted' }
  | { kind: 'next-field'; step: FormStep; words?: MessageValue }
  | { kind: 'closed'; closure: Closure }
  | { kind: 'forbidden'; words: MessageValue; offersPage?: boolean }
  /** `failures` counts this person's typed replies that have failed in a row. */
  | {
      kind: 'invalid' | 'ambiguous';
      problems: Problem[];
      failures: number;
      readBack?: { id: string; value: FieldValue };
    };

type Described = Ending & Pick<Question, 'expiresAt' | 'standing'>;

/** `question` is as the reply left it. The words do not name it. */
export function describeVerdict(verdict: Verdict, question: Described, t: Translator): string {
  switch (verdict.kind) {
    case 'accepted':
      if (verdict.effect === 'dismissed' && verdict.handedTo)
        return t('handOver.done', { name: verdict.handedTo });
      return verdict.effect === 'snoozed'
        ? describeSnooze(verdict.until, question, t)
        : describeReceipt(verdict.effect, question, t);
    case 'vote-counted':
      return describeCountedVote(question, t);
    case 'passed-on':
      return t(verdict.isRepeat ? 'thread.repeat' : 'thread.passedOn');
    case 'prompted':
      return t('thread.prompt');
    case 'closed':
      return describeClosure(question, verdict.closure, t);
    case 'next-field':
    case 'forbidden':
      return t.write(verdict.words ?? '');
    default:
      return t.write(verdict.problems.map(wordsOfProblem));
  }
}

function describeReceipt(
  effect: 'answered' | 'dismissed',
  { request, answer, standing }: Described,
  t: Translator,
): string {
  if (effect === 'dismissed' || !answer) return t('receipt.dismissed');
  if (standing) return t('standing.given', { until: { moment: standing.expiresAt } });
  return t('receipt.answered', { type: request.type, value: describeValue(request, answer.value, t) });
}

function describeSnooze(until: number, { expiresAt }: Described, t: Translator): string {
  const isTooLate = expiresAt !== null && Date.parse(expiresAt) <= until;
  return t.write([
    message('receipt.snoozed', { until: { moment: until } }),
    isTooLate ? message('receipt.timesOutFirst', { moment: { moment: expiresAt } }) : '',
  ]);
}
