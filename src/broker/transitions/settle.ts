import type { Answer, Reason } from '../../model/question.js';
import { hasSecret, maskValue } from '../../model/secrets.js';
import type { StandingRef } from '../../model/standing.js';
import type { EntryFields, Proof } from '../../protocol/history.js';
import type { Change } from '../../store/change.js';
import type { Settlement } from '../../store/record.js';
import { withoutLargeCheckpoint } from '../../store/task.js';
import { isOutOfIt } from '../copy-view.js';
import type { Rules } from '../core.js';
import { outcomeOf } from '../views.js';
import { closeCopies } from './copies.js';

export interface Ending {
  status: Settlement['status'];
  reason: Reason;
  by?: string;
  answer?: Answer;
  /** What was said with a dismissal. */
  comment?: string;
  replacedBy?: string;
  linkFrom?: string;
  standing?: StandingRef;
  /** Without it, a rule ended the question. */
  proof?: Proof;
  /** More for the history to say about why. */
  note?: Partial<EntryFields<'outcome'>>;
}

/** The only way that a question ends: one outcome, one event, one resume, and every copy closed. */
export function settle(change: Change, ending: Ending, rules: Rules): void {
  const { status, reason, by, answer, comment, replacedBy, standing, proof = { via: 'rule' }, note } = ending;
  const { asked, progress, record, now } = change;
  if (progress.settlement) throw new Error('A question settles only once.');
  const settlement: Settlement = {
    status,
    reason,
    at: now,
    by: by ?? null,
    answer: answer ? { ...answer, value: maskValue(asked.request, answer.value) } : null,
    comment,
    replacedBy,
    linkFrom: ending.linkFrom,
    standing,
    sealed: answer && hasSecret(asked.request) ? rules.keyring.seal(answer.value, record.id) : undefined,
  };
  progress.settlement = settlement;
  progress.readBacks = undefined;
  progress.voters = undefined;
  change.note('outcome', {
    status,
    reason,
    by,
    comment,
    replacedBy,
    standing,
    proof,
    ...settlement.answer,
    ...note,
  });
  change.events.push(`question.${status}`);
  closeCopies(change, (copy) => !isOutOfIt(progress, progress.recipients[copy.recipient]), rules);
  sendOutcome(change, settlement);
}

export function withdraw(change: Change, key: string, rules: Rules, replacedBy?: string): void {
  settle(
    change,
    { status: 'cancelled', reason: 'withdrawn', replacedBy, proof: { via: 'key', key }, note: { key } },
    rules,
  );
}

export function sendOutcome({ asked, record, tasks }: Change, settlement: Settlement): void {
  const { queue, url } = asked.resume ?? {};
  if (queue)
    tasks.push({
      kind: 'queue-outcome',
      questionId: record.id,
      queue,
      outcome: withoutLargeCheckpoint(outcomeOf(record, settlement)),
    });
  if (url) tasks.push({ kind: 'post-outcome', questionId: record.id });
}
