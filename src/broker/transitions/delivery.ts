import type { Change } from '../../store/change.js';
import type { CopyRecord } from '../../store/record.js';
import { closureOf } from '../copy-view.js';
import type { Rules } from '../core.js';
import { isoTime } from '../views.js';
import { addCopy, noteDelivery, redraw } from './copies.js';
import { checkReach, nextAddress } from './recipients.js';

// What becomes of a copy. Reports come in any order, so the first final status stands.

const OPTED_OUT = 'opted_out: This address has opted out of messages.';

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

export function markFailed(change: Change, index: number, error: string, rules: Rules): void {
  const copy = change.progress.copies[index];
  if (!copy || copy.status === 'failed' || copy.status === 'delivered') return;
  fail(change, copy, error);
  fallBack(change, copy, rules);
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

function fail(change: Change, copy: CopyRecord, error: string): void {
  copy.status = 'failed';
  copy.error = error;
  copy.heldUntil = undefined;
  noteDelivery(change, copy, 'failed', { error });
}

/** Moves on to the recipient's next address. */
function fallBack(change: Change, { recipient, occasion }: CopyRecord, rules: Rules): void {
  const { progress, record } = change;
  if (closureOf(record, progress.recipients[recipient])) return;
  const address = nextAddress(progress, recipient);
  if (address) addCopy(change, recipient, address, occasion);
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
