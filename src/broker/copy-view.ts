import type { Copy } from '../channel/index.js';
import type { Region } from '../messages/formats.js';
import type { Closure } from '../model/closure.js';
import { EMPTY_DRAFT } from '../model/form.js';
import { digest } from '../store/names.js';
import type { Progress, QuestionRecord, Recipient, Target } from '../store/record.js';
import { linkNumberOf } from './auth/link-numbers.js';
import { type Principal, recipientOf } from './auth/principal.js';
import { type Rules, splitAddress } from './core.js';
import { copyIdOf } from './ids.js';
import { isoTime, questionOf } from './views.js';

/** One copy as its channel sees it. `reader` is the member of a room whose draft and language to show. */
export function copyOf(record: QuestionRecord, index: number, rules: Rules, reader?: Target): Copy | null {
  const { id, asked, progress } = record;
  const copy = progress.copies[index];
  const recipient = copy && progress.recipients[copy.recipient];
  if (!copy || !recipient) return null;
  const ref = { questionId: id, copy: index };
  const link = { questionId: id, copy: linkNumberOf(progress, index) };
  const conversation = progress.conversations?.find((each) => each.with === (reader ?? recipient).name);
  return {
    id: copyIdOf(ref),
    ...(copy.address === null ? { channel: 'web', to: recipient.name } : splitAddress(copy.address)),
    shared: recipient.shared ?? false,
    person: recipient.isPerson ? recipient.name : null,
    coversFor: recipient.standsFor ?? recipient.handedBy,
    occasion: copy.occasion ?? 'question',
    status: copy.status,
    ref: copy.ref ?? null,
    ...(index >= (progress.reopenedAt ?? Number.POSITIVE_INFINITY) && { isReopened: true }),
    question: questionOf(seenBy(record, recipient)),
    jobKey: jobKeyOf(record),
    closure: closureOf(record, recipient),
    draft: conversation?.draft ?? EMPTY_DRAFT,
    ...regionOf(record, reader ?? recipient, rules),
    ...rules.tokens.linksOf(link),
    ...(asked.attachments && { attachments: rules.tokens.attachmentsOf(link, asked.attachments) }),
    replyToken: rules.tokens.issue('reply', ref),
  };
}

/** A question that replaces another goes in that one's threads. */
export function jobKeyOf({ asked }: QuestionRecord): string {
  return asked.replaces?.jobKey ?? digest(asked.owner, asked.jobId);
}

export function closureOf({ progress }: QuestionRecord, recipient: Recipient | undefined): Closure | null {
  const { settlement, votes } = progress;
  if (settlement && !isOutOfIt(progress, recipient)) return { kind: 'settled', at: isoTime(settlement.at) };
  // While their yes counts they may take it back, even if the question has gone to others.
  const vote = recipient?.isPerson && votes?.find(({ by }) => by === recipient.name);
  if (vote) return { kind: 'voted', at: vote.at };
  return recipient?.left ? { kind: recipient.left.kind, at: isoTime(recipient.left.at) } : null;
}

/** The question went to others, and no vote of theirs counts in it. */
export function isOutOfIt({ votes }: Progress, recipient: Recipient | undefined): boolean {
  return recipient?.left?.kind === 'reassigned' && !votes?.some(({ by }) => by === recipient.name);
}

/** Someone who is out of a question learns that it has ended, and nothing of what others said. */
function seenBy(record: QuestionRecord, recipient: Recipient | undefined): QuestionRecord {
  const { progress } = record;
  if (!isOutOfIt(progress, recipient)) return record;
  const { settlement } = progress;
  const ending = settlement && {
    status: settlement.status,
    reason: settlement.reason,
    at: settlement.at,
    by: null,
    answer: null,
  };
  return { ...record, progress: { ...progress, votes: undefined, settlement: ending } };
}

export function visibleTo(viewer: Principal, record: QuestionRecord): QuestionRecord {
  return viewer.role === 'person' ? seenBy(record, recipientOf(record, viewer)) : record;
}

/** A person's own settings come first, then the asker's, then the server's. */
export function regionOf(
  { asked }: QuestionRecord,
  person: Partial<Target> | undefined,
  { region }: Rules,
): Region {
  return {
    locale: person?.locale ?? asked.locale ?? region.locale,
    timezone: person?.timezone ?? asked.timezone ?? region.timezone,
  };
}
