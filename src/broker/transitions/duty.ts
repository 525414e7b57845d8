import type { ReplyContent } from '../../channel/index.js';
import { message } from '../../messages/index.js';
import type { Verdict } from '../../present/verdict.js';
import type { Change } from '../../store/change.js';
import type { Recipient, Target } from '../../store/record.js';
import type { Rules } from '../core.js';
import { invalid } from './answer.js';
import { withoutBarred } from './eligibility.js';
import {
  askTargets,
  checkAway,
  copiesTo,
  enrol,
  hasDismissed,
  hasVoted,
  indexOfRecipient,
  leave,
} from './recipients.js';
import { type Responder, signatureOf } from './responder.js';

// A question moves from one person to another. Whoever had it is out of it, so each place holds one vote.

const MOST_HAND_OVERS = 10;

/** Who is in one recipient's place today, and until when that recipient is away. */
export interface Cover {
  index: number;
  targets: Target[];
  awayUntil: number | undefined;
}

/** As a reminder or a return comes due, moves the question to whoever is in that recipient's place. */
export function followDuty(change: Change, { index, targets, awayUntil }: Cover, rules: Rules): void {
  const { asked, progress, now } = change;
  const recipient = progress.recipients[index];
  if (!recipient || recipient.left || hasVoted(progress, recipient) || progress.settlement) return;
  if (Math.min(recipient.remindAt ?? Infinity, recipient.awayUntil ?? Infinity) > now) return;

  const successors = targets.some(({ name }) => name === recipient.name) ? [] : eligible(change, targets);
  const newcomers = successors.filter((each) => indexOfRecipient(progress, each) < 0);
  const keepsItsSay =
    asked.quorum || asked.signIn
      ? newcomers.some(({ isPerson, shared }) => isPerson || shared)
      : successors.length > 0;
  if (!keepsItsSay) {
    setAway(change, index, recipient, awayUntil);
    return;
  }
  if (recipient.hasOtherPlace && recipient.standsFor) {
    recipient.standsFor = undefined;
    recipient.hasOtherPlace = undefined;
    setAway(change, index, recipient, awayUntil);
  } else {
    leave(change, index, { kind: 'reassigned' }, rules);
  }
  change.note('duty', { person: recipient.name, to: successors.map(({ name }) => name) });
  for (const target of newcomers) {
    const successor = progress.recipients[enrol(change, target)];
    if (successor) successor.reminded = (recipient.reminded ?? 0) + 1;
  }
  askTargets(change, newcomers, 'reminder');
  checkAway(change, rules);
}

/** Their absence has changed, so what waits for their return comes due, and the timer looks at it afresh. */
export function reviewAbsence(change: Change, name: string): void {
  change.progress.recipients.forEach((recipient, index) => {
    if (recipient.name !== name || recipient.left || !recipient.awayUntil) return;
    setAway(change, index, recipient, change.now);
    if (!change.events.includes('changed')) change.events.push('changed');
  });
}

/** A copy that waits for their return follows any change to its date. */
function setAway(
  { progress, now }: Change,
  index: number,
  recipient: Recipient,
  until: number | undefined,
): void {
  for (const copy of recipient.awayUntil ? copiesTo(progress, index) : [])
    if (copy.heldUntil === recipient.awayUntil) copy.heldUntil = until ?? now;
  recipient.awayUntil = until;
}

function eligible({ record, progress }: Change, targets: Target[]): Target[] {
  return withoutBarred(record, targets).filter(
    (each) => !hasVoted(progress, each) && !hasDismissed(progress, each.name),
  );
}

export function handOver(
  change: Change,
  responder: Responder,
  { kind, comment }: Extract<ReplyContent, { kind: 'text' | 'hand-over' }>,
  rules: Rules,
): Verdict {
  const { asked, progress } = change;
  const index = responder.recipient ?? -1;
  const recipient = progress.recipients[index];
  const to = responder.handsOverTo;
  const count = progress.handOvers ?? 0;
  // A room may hold several of a quorum's votes, and one person cannot take those on.
  if (
    !asked.handOver ||
    !recipient ||
    hasVoted(progress, responder) ||
    (recipient.shared && asked.quorum) ||
    count >= MOST_HAND_OVERS
  )
    return invalid('text', 'hand_over', message('handOver.notNow'));
  if (!to || eligible(change, [to]).length === 0)
    return invalid('text', 'hand_over', [
      message('handOver.unknown'),
      kind === 'text' ? message('handOver.offer') : '',
    ]);
  const { name, awayUntil } = to;
  if (indexOfRecipient(progress, to) >= 0)
    return invalid('text', 'hand_over', message('handOver.asked', { name }));
  if (awayUntil)
    return invalid('text', 'hand_over', message('handOver.away', { name, until: { moment: awayUntil } }));

  progress.handOvers = count + 1;
  change.note('handed_over', { ...signatureOf(responder), to: name, comment, proof: responder.proof });
  leave(change, index, { kind: 'reassigned' }, rules);
  askTargets(change, [{ ...to, handedBy: responder.isPerson && responder.name }]);
  return { kind: 'accepted', effect: 'dismissed', handedTo: name };
}
