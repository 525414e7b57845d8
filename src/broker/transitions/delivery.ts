import type { Change } from '../../store/change.js';
import { closureOf } from '../copy-view.js';
import type { Rules } from '../core.js';
import { isoTime } from '../views.js';
import { addCopy, noteDelivery, redraw } from './copies.js';
import { checkReach, nextAddress } from './recipients.js';

// What becomes of a copy. Reports come in any order, so the first final status stands.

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
    copy.error = undefined;
    noteDelivery(change, copy, 'sent');
  }
  // The question may have moved on while the message was on its way.
  const isOutdated =
    closureOf(record, progress.recipients[copy.recipient]) || (progress.votes?.length ?? 0) !== votesShown;
  if (isOutdated) redraw(change, index, rules);
}

export function markDelivered(change: Change, index: number): void {
  const copy = change.progress.copies[index];
  if (!copy || copy.status === 'delivered' || copy.status === 'failed') return;
  copy.status = 'delivered';
  noteDelivery(change, copy, 'delivered');
}

/** Falls back to the recipient's next address. `isCertain` overrules a delivery report, as an opt-out does. */
export function markFailed(
  change: Change,
  index: number,
  error: string,
  rules: Rules,
  isCertain = false,
): void {
  const { progress, record } = change;
  const copy = progress.copies[index];
  if (!copy || copy.status === 'failed' || (copy.status === 'delivered' && !isCertain)) return;
  copy.status = 'failed';
  copy.error = error;
  copy.heldUntil = undefined;
  noteDelivery(change, copy, 'failed', { error });
  if (closureOf(record, progress.recipients[copy.recipient])) return;
  const fallback = nextAddress(progress, copy.recipient);
  if (fallback) addCopy(change, copy.recipient, fallback, copy.occasion);
  else checkReach(change, rules);
}

export function markRetrying(change: Change, index: number, error: string, waitMs: number): void {
  const copy = change.progress.copies[index];
  if (copy?.status !== 'queued') return;
  copy.error = error;
  noteDelivery(change, copy, 'retrying', { error, until: isoTime(change.now + waitMs) });
}

export function markHeld(change: Change, index: number, until: number, reason: string, rules: Rules): void {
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
}

export function markUnsent(change: Change, index: number, rules: Rules): void {
  if (change.progress.copies[index]?.status === 'queued')
    markFailed(change, index, 'Not sent: the question closed first.', rules);
}
