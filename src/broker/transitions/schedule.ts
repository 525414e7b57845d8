import { isRecord, type Value } from '../../model/request.js';
import type { Change } from '../../store/change.js';
import type { CopyRecord, Progress, Target } from '../../store/record.js';
import { termsOf } from '../auth/sealed.js';
import type { Rules } from '../core.js';
import { addCopy } from './copies.js';
import { lapseDueCalls, releaseDueCopies } from './delivery.js';
import { type Cover, followDuty } from './duty.js';
import { askTargets, checkRemaining, copiesTo, hasVoted, isWorking, nextAddress } from './recipients.js';
import { settle } from './settle.js';
import { nudgeWriters } from './thread.js';

const GRACE_MS = 86_400_000;

/** Whom a step of `escalate` names today. */
export interface CurrentStep {
  step: number;
  targets: Target[];
}

/** Does what has come due. After downtime, that is one reminder and one escalation, never the whole backlog. */
export function advance(
  change: Change,
  current: CurrentStep | null,
  rules: Rules,
  covers: Cover[] = [],
): void {
  const { progress, now } = change;
  timeOutIfDue(change, rules);
  for (const cover of covers) followDuty(change, cover, rules);
  if (progress.settlement) return;
  lapseDueCalls(change, rules);
  if (progress.settlement) return;
  releaseDueCopies(change);
  if (progress.escalation && progress.escalation.at <= now)
    escalate(change, progress.escalation.step, current, rules);
  if (progress.settlement) return;
  nudgeWriters(change);
  progress.recipients.forEach(({ remindAt }, index) => {
    if (remindAt !== undefined && remindAt <= now) remind(change, index);
  });
}

export function timeOutIfDue(change: Change, rules: Rules): void {
  const { timeout } = change.asked;
  if (change.progress.settlement || !timeout || timeout.at > change.now) return;
  // Expiring needs nothing that is sealed, so it works even after the secret has been dropped.
  const value = timeout.value === undefined ? undefined : termsOf(change.record, rules.keyring).timeoutValue;
  // A no may be among what Redis has lost.
  const isUnsafe = value !== undefined && holdsYes(value) && change.asked.createdAt < rules.lostAt();
  if (value === undefined || isUnsafe) settle(change, { status: 'expired', reason: 'timeout' }, rules);
  else if (!wasPutToThem(change.progress))
    settle(change, { status: 'expired', reason: 'undeliverable' }, rules);
  else settle(change, { status: 'answered', reason: 'timeout', answer: { value, channel: null } }, rules);
}

/** Silence means something only from those who were told and are still asked. With no recipients, the asker's own app does the telling. */
function wasPutToThem({ recipients, copies, reopenedAt = 0 }: Progress): boolean {
  const isOut = ({ status, recipient, address, lapsesAt, isUnlisted }: CopyRecord, index: number): boolean =>
    // A call that is only sent may be ringing in an empty room, or talking to a voicemail.
    (status === 'delivered' || (status === 'sent' && lapsesAt === undefined)) &&
    !isUnlisted &&
    !recipients[recipient]?.left &&
    (index >= reopenedAt || address === null);
  return recipients.length === 0 || copies.some(isOut);
}

/**
 * After a restore. Whatever was answered since the backup is forgotten, and may have been a no. So no timeout says
 * yes any more, and one that gives another value first asks again and leaves time to answer.
 */
export function reopen(change: Change): void {
  const { record, progress, now } = change;
  const { timeout } = record.asked;
  if (!timeout || progress.settlement) return;
  if (timeout.at <= now) timeout.at = now + GRACE_MS;
  if (timeout.value === undefined) return;
  timeout.at = Math.max(timeout.at, now + GRACE_MS);
  if (holdsYes(timeout.value)) timeout.value = undefined;
  progress.reopenedAt = progress.copies.length;
  progress.recipients.forEach((recipient, index) => {
    const last = copiesTo(progress, index).findLast(({ address, status }) => address && status !== 'failed');
    if (last?.address && !recipient.left && !hasVoted(progress, recipient))
      addCopy(change, index, last.address, 'reminder');
  });
}

function holdsYes(value: Value): boolean {
  return value === true || (isRecord(value) && Object.values(value).includes(true));
}

function escalate(change: Change, step: number, current: CurrentStep | null, rules: Rules): void {
  const { asked, progress, now } = change;
  const [due, next] = (asked.escalate ?? []).slice(step);
  if (!due) return;
  // If the next step is overdue too, these people still get their share of time first.
  progress.escalation = next && { step: step + 1, at: next.at > now ? next.at : now + (next.at - due.at) };
  const targets = current?.step === step ? current.targets : due.targets;
  change.note('escalation', { step: step + 1, to: targets.map(({ name }) => name) });
  askTargets(change, targets, 'escalation');
  // A group that has changed since the asking may bring in fewer people than were counted on.
  checkRemaining(change, rules);
}

/** Each reminder goes one address further, and then stays at the last one that works, or else may again. */
function remind(change: Change, index: number): void {
  const { asked, progress, now } = change;
  const recipient = progress.recipients[index];
  if (!recipient) return;
  const copies = copiesTo(progress, index);
  const address =
    nextAddress(progress, index) ??
    recipient.addresses.findLast((each) => isWorking(progress, index, each)) ??
    lastToRecover(copies);
  recipient.remindAt = undefined;
  if (!address || hasVoted(progress, recipient)) return;

  // Reminders must not pile up behind a copy that has not gone out yet.
  const isWaiting = copies.some((copy) => copy.address === address && copy.status === 'queued');
  if (!isWaiting && (recipient.awayUntil ?? 0) <= now && !isJustBack(copies)) {
    recipient.reminded = (recipient.reminded ?? 0) + 1;
    change.note('reminder', {
      to: address,
      person: recipient.isPerson && recipient.name,
      count: recipient.reminded,
    });
    addCopy(change, index, address, 'reminder');
  }
  if (asked.remind && (recipient.reminded ?? 0) < asked.remind.times)
    recipient.remindAt = now + asked.remind.every;
}

/** The copy that waited for them is on its way. It keeps its error until it is sent. */
function isJustBack(copies: CopyRecord[]): boolean {
  return copies.some(({ status, error }) => status === 'queued' && error?.startsWith('away:'));
}

function lastToRecover(copies: CopyRecord[]): string | null | undefined {
  const latest = new Map(copies.map((copy) => [copy.address, copy]));
  return [...latest.values()].findLast(({ mayRecover }) => mayRecover)?.address;
}
