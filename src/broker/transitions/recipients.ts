import type { Change } from '../../store/change.js';
import { isSameName } from '../../store/names.js';
import type { CopyRecord, Progress, QuestionRecord, Recipient, Target } from '../../store/record.js';
import type { Rules } from '../core.js';
import { addAwayCopy, addCopy, closeCopies } from './copies.js';
import { withoutBarred } from './eligibility.js';
import type { Responder } from './responder.js';
import { settle } from './settle.js';

/** The position of this person or address among those still being asked, or -1. */
export function indexOfRecipient({ recipients }: Progress, { name, addresses }: Target): number {
  const named = recipients.findIndex(
    (each) => !each.left && (each.name === name || each.addresses.includes(name)),
  );
  // They may have been asked at a bare address, and registered since.
  return named >= 0 ? named : recipients.findIndex((each) => !each.left && addresses.includes(each.name));
}

export function copiesTo({ copies }: Progress, recipient: number): CopyRecord[] {
  return copies.filter((copy) => copy.recipient === recipient);
}

/** The first of a recipient's addresses that has not been tried. */
export function nextAddress(progress: Progress, recipient: number): string | undefined {
  const tried = copiesTo(progress, recipient).map(({ address }) => address);
  return progress.recipients[recipient]?.addresses.find((address) => !tried.includes(address));
}

/** False once the latest copy that this recipient was sent at the address has failed, other than as a missed call. */
export function isWorking(progress: Progress, recipient: number, address: string): boolean {
  const latest = copiesTo(progress, recipient).findLast((copy) => copy.address === address);
  return latest?.status !== 'failed' || latest.wasMissed === true;
}

export function isReached(progress: Progress, recipient: number): boolean {
  return copiesTo(progress, recipient).some(({ status }) => status === 'sent' || status === 'delivered');
}

export function hasVoted({ votes }: Progress, { name }: Pick<Target, 'name'>): boolean {
  return votes?.some(({ by }) => isSameName(by, name)) ?? false;
}

export function hasDismissed({ recipients }: Progress, name: string): boolean {
  return recipients.findLast((each) => each.name === name)?.left?.kind === 'dismissed';
}

/** Makes the target a recipient, unless it is one, and sends it nothing. */
export function enrol({ progress }: Change, target: Target): number {
  const index = progress.recipients.findIndex((each) => !each.left && each.name === target.name);
  const known = progress.recipients[index];
  if (!known) return progress.recipients.push({ ...target }) - 1;
  known.addresses = [...new Set([...known.addresses, ...target.addresses])];
  if (known.standsFor !== target.standsFor) known.hasOtherPlace = true;
  known.standsFor ??= target.standsFor;
  return index;
}

/** Asks each target at its first address that has not failed. One person named twice is one recipient. */
export function askTargets(change: Change, targets: Target[], occasion?: CopyRecord['occasion']): void {
  const { asked, progress, now } = change;
  const sentNow = new Set<string>();
  for (const target of withoutBarred(change.record, targets)) {
    if (hasVoted(progress, target) || (occasion && hasDismissed(progress, target.name))) continue;
    const index = enrol(change, target);
    const recipient = progress.recipients[index];
    const address = target.addresses.find((each) => isWorking(progress, index, each)) ?? target.addresses[0];
    if (!recipient || !address || sentNow.has(address)) continue;
    sentNow.add(address);
    recipient.awayUntil = target.awayUntil;
    if (target.awayUntil && target.awayUntil > now) addAwayCopy(change, index, address, target.awayUntil);
    else addCopy(change, index, address, occasion);
    if (asked.remind && (recipient.reminded ?? 0) < asked.remind.times)
      recipient.remindAt = now + asked.remind.every;
  }
}

export function leave(
  change: Change,
  index: number,
  why: Omit<NonNullable<Recipient['left']>, 'at'>,
  rules: Rules,
): void {
  const { progress } = change;
  const recipient = progress.recipients[index];
  if (!recipient || recipient.left) return;
  // What the agent writes from now on is for others.
  progress.writers = progress.writers?.filter(({ name, reach }) =>
    reach ? progress.copies[reach.copy]?.recipient !== index : name !== recipient.name,
  );
  recipient.left = { ...why, at: change.now };
  recipient.remindAt = undefined;
  closeCopies(change, (copy) => copy.recipient === index, rules);
  if (!change.events.includes('changed')) change.events.push('changed');
}

/** All who could still help to settle the question: recipients, and those whom escalations will bring in. */
export function remainingTargets(record: QuestionRecord): Target[] {
  const { asked, progress } = record;
  const later = progress.escalation ? (asked.escalate ?? []).slice(progress.escalation.step) : [];
  return [
    ...progress.recipients.filter(({ left }) => !left),
    ...withoutBarred(
      record,
      later.flatMap(({ targets }) => targets),
    ).filter(({ name }) => !hasDismissed(progress, name)),
  ];
}

/** A shared room may hold any number of registered people. */
function canStillSettle(record: QuestionRecord): boolean {
  const { quorum } = record.asked;
  const targets = remainingTargets(record);
  if (!quorum) return targets.length > 0;
  const people = targets.filter(({ isPerson }) => isPerson).map(({ name }) => name);
  const voters = new Set([...people, ...(record.progress.votes ?? []).map(({ by }) => by)]);
  return voters.size >= quorum || targets.some(({ shared }) => shared);
}

/** Takes one recipient out. */
export function dismissFor(
  change: Change,
  index: number,
  by: Pick<Responder, 'name' | 'proof'>,
  comment: string | undefined,
  rules: Rules,
): void {
  leave(change, index, { kind: 'dismissed', comment }, rules);
  checkRemaining(change, rules, by);
}

/** Cancels the question if dismissals have left too few to settle it, and otherwise checks on those left. */
export function checkRemaining(change: Change, rules: Rules, last?: Pick<Responder, 'name' | 'proof'>): void {
  const by = last?.name ?? lastToDismiss(change.progress);
  if (by === undefined || canStillSettle(change.record)) checkReach(change, rules);
  else
    settle(
      change,
      {
        status: 'cancelled',
        reason: 'dismissed',
        by,
        proof: last?.proof,
        comment: dismissalComments(change.progress),
      },
      rules,
    );
}

/** Where several have dismissed it, each comment is named. */
function dismissalComments({ recipients }: Progress): string | undefined {
  const gone = recipients.filter(({ left }) => left?.kind === 'dismissed');
  const comments = gone.flatMap(({ name, left }) =>
    left?.comment ? [gone.length > 1 ? `${name}: ${left.comment}` : left.comment] : [],
  );
  return comments.join('\n') || undefined;
}

function lastToDismiss({ recipients }: Progress): string | undefined {
  return recipients
    .flatMap(({ name, left }) => (left?.kind === 'dismissed' ? [{ name, at: left.at }] : []))
    .sort((one, other) => one.at - other.at)
    .at(-1)?.name;
}

/** The positions of the recipients whose reply could still count. */
function awaitedOf({ asked, progress }: QuestionRecord): number[] {
  return progress.recipients.flatMap((each, index) => {
    const hasSay = !asked.quorum || each.isPerson || each.shared;
    return hasSay && !each.left && !hasVoted(progress, each) ? [index] : [];
  });
}

/** True while every copy has failed of all whom the question waits for. */
export function isOutOfReach(record: QuestionRecord): boolean {
  return awaitedOf(record).every((index) => {
    const copies = copiesTo(record.progress, index);
    return copies.length > 0 && copies.every(({ status }) => status === 'failed');
  });
}

/** Acts once nobody whom the question waits for can be reached: it escalates at once, expires, or waits. */
export function checkReach(change: Change, rules: Rules): void {
  const { asked, progress, now } = change;
  const awaited = awaitedOf(change.record);
  if (progress.settlement || !isOutOfReach(change.record)) return;

  // Where all have had their say and a step is still to come, nothing has gone wrong.
  if ((awaited.length > 0 || !progress.escalation) && !progress.undeliverable) {
    progress.undeliverable = true;
    change.note('undeliverable', {});
    change.events.push('question.undeliverable');
  }
  const awaitsKey = progress.copies.some(({ wasMissed, lapsesAt = 0 }) => wasMissed && lapsesAt > now);
  if (progress.escalation) progress.escalation.at = Math.min(progress.escalation.at, now);
  else if (asked.expireIfUndeliverable && !awaitsKey)
    settle(change, { status: 'expired', reason: 'undeliverable' }, rules);
}

/** Nothing is sent to someone who is away, so no failed send will notice that they are out of reach. */
export function checkAway(change: Change, rules: Rules): void {
  if (change.progress.recipients.some(({ awayUntil, left }) => awayUntil && !left)) checkReach(change, rules);
}

export function reassign(change: Change, targets: Target[], by: string, rules: Rules): void {
  const { progress } = change;
  progress.recipients.forEach((recipient, index) => {
    // Someone who has voted is not asked again, so they keep the copy that they have.
    const stays = hasVoted(progress, recipient) && targets.some(({ name }) => name === recipient.name);
    if (!stays) leave(change, index, { kind: 'reassigned' }, rules);
  });
  change.note('reassigned', { by, to: targets.map(({ name }) => name) });
  askTargets(change, targets);
  checkAway(change, rules);
}

/** Sends to those awaited who have no copy, or else to them all. False if none of them has an address. */
export function sendAgain(change: Change, by: string): boolean {
  const { progress, record } = change;
  const awaited = awaitedOf(record).filter((index) => progress.recipients[index]?.addresses.length);
  const unreached = awaited.filter((index) => !isReached(progress, index));
  const targets = (unreached.length > 0 ? unreached : awaited).flatMap(
    (index) => progress.recipients[index] ?? [],
  );
  if (targets.length === 0) return false;
  change.note('resent', { by, to: targets.map(({ name }) => name) });
  askTargets(change, targets);
  change.events.push('changed');
  return true;
}
