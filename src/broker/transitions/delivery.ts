import type { NotifyingChannel } from '../../channel/broker-host.js';
import type { Change } from '../../store/change.js';
import type { CopyRecord } from '../../store/record.js';
import { closureOf } from '../copy-view.js';
import { type Rules, splitAddress } from '../core.js';
import { isoTime } from '../views.js';
import { addCopy, noteDelivery, redraw, releaseCopy } from './copies.js';
import { checkReach, copiesTo, isReached, nextAddress } from './recipients.js';

// What becomes of a copy. Reports come in any order, so the first final status stands.

const OPTED_OUT = 'opted_out: This address has opted out of messages.';
const LAPSED = 'no_report: The provider never said how the call ended.';
/** A provider may go on posting a call's last key for this long, so it can come after the report of the hang-up. */
const LATE_KEY_MS = 15_000;

const [SOONEST_RECOVERY_MS, LATEST_RECOVERY_MS] = [60_000, 15 * 60_000];

export interface Hold {
  until: number;
  reason: 'quiet_hours' | 'hourly_cap' | 'digest';
}

/** `votesShown` is the count that the sent message showed. */
export function markSent(
  change: Change,
  index: number,
  ref: string | undefined,
  votesShown: number,
  rules: Rules,
): void {
  const { progress, record } = change;
  const copy = progress.copies[index];
  if (!copy) return;
  copy.ref = ref;
  if (copy.status === 'queued') {
    copy.status = 'sent';
    copy.heldUntil = undefined;
    const call = callOf(copy, rules);
    if (call) copy.lapsesAt = change.now + call.longestMs;
    copy.error = undefined;
    copy.mayRecover = undefined;
    progress.undeliverable = undefined;
    noteDelivery(change, copy, 'sent');
  }
  // The question may have moved on while the message was on its way.
  const isOutdated =
    closureOf(record, progress.recipients[copy.recipient]) || (progress.votes?.length ?? 0) !== votesShown;
  if (isOutdated) redraw(change, index, rules);
}

export function markListed({ progress }: Change, index: number, isListed: boolean): void {
  const copy = progress.copies[index];
  if (copy) copy.isUnlisted = !isListed || undefined;
}

export function markDelivered(change: Change, index: number): void {
  const copy = change.progress.copies[index];
  if (!copy || copy.status === 'delivered' || copy.status === 'failed') return;
  copy.status = 'delivered';
  copy.heldUntil = undefined;
  change.progress.undeliverable = undefined;
  noteDelivery(change, copy, 'delivered');
}

export function markFailed(
  change: Change,
  index: number,
  error: string,
  rules: Rules,
  mayRecover = false,
): void {
  const copy = change.progress.copies[index];
  if (!copy || copy.status === 'failed' || copy.status === 'delivered') return;
  fail(change, copy, error, mayRecover);
  fallBack(change, copy, rules);
}

/** As `markFailed`, for a copy that its provider had accepted. */
export function markUndelivered(change: Change, index: number, error: string, rules: Rules): void {
  const copy = change.progress.copies[index];
  if ((copy?.status === 'queued' || copy?.status === 'sent') && callOf(copy, rules)) {
    copy.wasMissed = true;
    copy.lapsesAt = change.asked.expireIfUndeliverable ? change.now + LATE_KEY_MS : undefined;
  }
  markFailed(change, index, error, rules);
}

/** Providers' reports can be lost, and a person who missed a call must still be asked elsewhere. */
export function lapseDueCalls(change: Change, rules: Rules): void {
  const { progress, record, now } = change;
  progress.copies.forEach((copy, index) => {
    if (copy.lapsesAt === undefined || copy.lapsesAt > now) return;
    copy.lapsesAt = undefined;
    if (copy.wasMissed) checkReach(change, rules);
    else if (!closureOf(record, progress.recipients[copy.recipient]))
      markUndelivered(change, index, LAPSED, rules);
  });
}

function callOf({ address }: CopyRecord, { channels }: Rules): NotifyingChannel['call'] {
  return channels.get(splitAddress(address ?? '').channel)?.call;
}

/** Fails every copy at the address, delivered ones too, since no reply can come from it. */
export function markOptedOut(change: Change, address: string, rules: Rules): void {
  const copies = change.progress.copies.filter(
    (copy) => copy.address === address && copy.status !== 'failed',
  );
  for (const copy of copies) fail(change, copy, OPTED_OUT);
  const newestOfEach = new Map(copies.map((copy) => [copy.recipient, copy]));
  for (const copy of newestOfEach.values()) fallBack(change, copy, rules);
}

function fail(change: Change, copy: CopyRecord, error: string, mayRecover = false): void {
  copy.status = 'failed';
  copy.error = error;
  copy.heldUntil = undefined;
  // An outage is told of once, however often the copy is tried during it.
  if (!mayRecover || !copy.mayRecover) noteDelivery(change, copy, 'failed', { error });
  copy.mayRecover = mayRecover || undefined;
}

/** Moves on to the recipient's next address. With none left, it waits for the providers that were at fault. */
function fallBack(change: Change, { recipient, occasion }: CopyRecord, rules: Rules): void {
  const { progress, record } = change;
  if (closureOf(record, progress.recipients[recipient])) return;
  const address = nextAddress(progress, recipient);
  if (address) {
    addCopy(change, recipient, address, occasion);
    return;
  }
  const quarterOfAge = Math.round((change.now - change.asked.createdAt) / 4);
  const retryAt = change.now + Math.min(Math.max(quarterOfAge, SOONEST_RECOVERY_MS), LATEST_RECOVERY_MS);
  for (const copy of copiesTo(progress, recipient))
    if (copy.status === 'failed' && copy.mayRecover && isOwed(change, copy)) copy.heldUntil ??= retryAt;
  checkReach(change, rules);
}

/** Whether a failed copy is the latest at its address, for someone who is awaited and has got no other. */
function isOwed({ progress, record }: Change, copy: CopyRecord): boolean {
  const { recipient, address } = copy;
  return (
    !closureOf(record, progress.recipients[recipient]) &&
    !isReached(progress, recipient) &&
    copiesTo(progress, recipient).findLast((each) => each.address === address) === copy
  );
}

/** Lets go the held copies whose time has come, and tries again those that wait for a provider. */
export function releaseDueCopies(change: Change): void {
  change.progress.copies.forEach((copy, index) => {
    if (copy.heldUntil === undefined || copy.heldUntil > change.now) return;
    if (copy.status === 'failed' && isOwed(change, copy)) copy.status = 'queued';
    releaseCopy(change, index);
  });
}

export function markRetrying(change: Change, index: number, error: string, waitMs: number): void {
  const copy = change.progress.copies[index];
  if (copy?.status !== 'queued') return;
  copy.error = error;
  noteDelivery(change, copy, 'retrying', { error, until: isoTime(change.now + waitMs) });
}

export function markHeld(change: Change, index: number, { until, reason }: Hold, rules: Rules): void {
  const { progress, record } = change;
  const copy = progress.copies[index];
  if (copy?.status !== 'queued') return;
  if (closureOf(record, progress.recipients[copy.recipient])) {
    markUnsent(change, index, rules);
    return;
  }
  copy.heldUntil = until;
  // Behind the hourly cap a copy may be put back many times. Once is enough to tell.
  if (!copy.wasHeld) noteDelivery(change, copy, 'held', { reason, until: isoTime(until) });
  copy.wasHeld = true;
  // The cap spares one phone or mailbox, whereas quiet hours spare the person.
  const isLatest = copiesTo(progress, copy.recipient).at(-1) === copy;
  const address = reason === 'hourly_cap' && isLatest && nextAddress(progress, copy.recipient);
  if (address) addCopy(change, copy.recipient, address, copy.occasion);
}

export function markUnsent(change: Change, index: number, rules: Rules): void {
  if (change.progress.copies[index]?.status === 'queued')
    markFailed(change, index, 'Not sent: the question closed first.', rules);
}
