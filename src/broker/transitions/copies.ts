import type { EntryFields } from '../../protocol/history.js';
import type { Change } from '../../store/change.js';
import type { CopyRecord } from '../../store/record.js';
import { type Rules, splitAddress } from '../core.js';
import { isoTime } from '../views.js';

const PROMPT_REDRAWS = 5;
/** About the pace that Slack allows. */
const MS_PER_REDRAW = 1000;

/** Adds a copy, and leaves its sending to the outbox. */
export function addCopy(
  change: Change,
  recipient: number,
  address: string,
  occasion?: CopyRecord['occasion'],
): void {
  const digestAt = occasion === 'escalation' ? undefined : digestTimeOf(change, recipient);
  const index = change.progress.copies.push({ recipient, address, occasion, status: 'queued', digestAt }) - 1;
  change.progress.undeliverable = undefined;
  queueWork(change, 'send', index);
}

/** The shorter of the asker's wait and the person's. Half of the time to a deadline or an escalation is left for answering. */
function digestTimeOf({ asked, progress, now }: Change, recipient: number): number | undefined {
  const { digestMs, shared } = progress.recipients[recipient] ?? {};
  const waits = [asked.digestMs, digestMs].filter((wait) => wait !== undefined);
  if (waits.length === 0 || asked.urgent || shared) return undefined;
  const ends = [asked.timeout?.at, asked.escalate?.find(({ at }) => at > now)?.at];
  return now + Math.min(...waits, ...ends.flatMap((end) => (end ? Math.floor((end - now) / 2) : [])));
}

/** It counts as failed, and is sent on their return if the question still waits for them. */
export function addAwayCopy(change: Change, recipient: number, address: string, until: number): void {
  const error = `away: This person is away until ${isoTime(until)}.`;
  const copy: CopyRecord = {
    recipient,
    address,
    status: 'failed',
    error,
    mayRecover: true,
    heldUntil: until,
  };
  change.progress.copies.push(copy);
  noteDelivery(change, copy, 'failed', { error });
}

export function queueWork(
  { progress, record, tasks }: Change,
  kind: 'send' | 'update',
  copy: number,
  delayMs?: number,
): void {
  const address = progress.copies[copy]?.address;
  if (address)
    tasks.push({ kind, questionId: record.id, channel: splitAddress(address).channel, copy, delayMs });
}

export function noteDelivery(
  change: Change,
  copy: CopyRecord,
  status: EntryFields<'delivery'>['status'],
  more: Pick<EntryFields<'delivery'>, 'error' | 'reason' | 'until'> = {},
): void {
  const { name, isPerson } = change.progress.recipients[copy.recipient] ?? {};
  const { channel } = splitAddress(copy.address ?? '');
  change.note('delivery', {
    status,
    channel,
    to: copy.address,
    person: isPerson && name,
    occasion: copy.occasion,
    ...more,
  });
}

/** Has a sent copy drawn again, if its channel can do that. */
export function redraw(change: Change, index: number, { channels }: Rules, delayMs?: number): void {
  const copy = change.progress.copies[index];
  if (!copy?.address || (copy.status !== 'sent' && copy.status !== 'delivered')) return;
  if (channels.get(splitAddress(copy.address).channel)?.update) queueWork(change, 'update', index, delayMs);
}

/** The voter's copies are redrawn at once. Where there are many others, each waits to show several votes at a time. */
export function redrawVotes(change: Change, voter: number, rules: Rules): void {
  const { copies, recipients } = change.progress;
  const delayMs = Math.max(0, copies.length - PROMPT_REDRAWS) * MS_PER_REDRAW;
  copies.forEach(({ recipient }, index) => {
    if (!recipients[recipient]?.left) redraw(change, index, rules, recipient === voter ? 0 : delayMs);
  });
}

/** Redraws the copies that are out, and lets held ones go so that their senders find them closed. */
export function closeCopies(change: Change, isClosing: (copy: CopyRecord) => boolean, rules: Rules): void {
  change.progress.copies.forEach((copy, index) => {
    if (!isClosing(copy)) return;
    releaseCopy(change, index);
    redraw(change, index, rules);
  });
}

/** Lets a held copy go. */
export function releaseCopy(change: Change, index: number): void {
  const copy = change.progress.copies[index];
  if (copy?.heldUntil === undefined) return;
  copy.heldUntil = undefined;
  if (copy.status === 'queued') queueWork(change, 'send', index);
}
