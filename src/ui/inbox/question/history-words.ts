import { formatMoment } from '../../../messages/formats.js';
import { describeEnding, type Ending } from '../../../model/closure.js';
import { describeValue } from '../../../model/describe-value.js';
import { type EntryOf, type KnownEntry, knownEntrySchema, type Proof } from '../../../protocol/history.js';
import type { HistoryEntry } from '../../../protocol/questions.js';

export interface Happening {
  title: string;
  tone?: 'accent' | 'success' | 'warning' | 'danger';
  /** What a person or an agent wrote. */
  quote?: string;
  note?: string;
  /** How it is known who acted. */
  proof?: string;
}

/** One entry of a history in words. A type that this page does not know shows under its own name. */
export function happeningOf(stored: HistoryEntry, question: Ending, timezone: string): Happening {
  const entry = knownEntrySchema.safeParse(stored).data;
  if (!entry) return { title: stored.type };
  const proof = 'proof' in entry && entry.proof ? describeProof(entry.proof) : undefined;
  return { ...wordsOf(entry, question, timezone), proof };
}

const WAYS: Record<Proof['via'], string> = {
  channel: 'From their own address',
  link: 'Through their link',
  session: 'While signed in',
  key: 'On the word of a key',
  rule: 'By a rule, and not by a person',
};

function describeProof({ via, key, subject, messageId, text }: Proof): string {
  const parts = [
    WAYS[via],
    key && `key “${key}”`,
    subject && `identity ${subject}`,
    messageId && `message ${messageId}`,
    text && `typed “${text}”`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function wordsOf(entry: KnownEntry, question: Ending, timezone: string): Happening {
  const until =
    'until' in entry ? entry.until && formatMoment(entry.until, { locale: 'en', timezone }) : undefined;
  const who = 'by' in entry && 'channel' in entry ? `${entry.by} (${entry.channel})` : '';
  switch (entry.type) {
    case 'asked':
      return {
        title: `Asked by ${entry.agent ?? 'an agent'}`,
        tone: 'accent',
        note: `With the key “${entry.key}”`,
      };
    case 'delivery':
      return deliveryOf(entry, until);
    case 'reminder':
      return { title: `Reminder for ${entry.person ?? entry.to}` };
    case 'escalation':
      return { title: `Escalated to ${entry.to.join(', ') || 'nobody'}`, tone: 'warning' };
    case 'reassigned':
      return { title: `Reassigned to ${entry.to.join(', ') || 'nobody'} by ${entry.by}`, tone: 'accent' };
    case 'handed_over':
      return { title: `${who} handed it over to ${entry.to}`, tone: 'accent' };
    case 'duty':
      return { title: `${entry.to.join(', ')} took over from ${entry.person}`, tone: 'accent' };
    case 'revoked':
      return { title: `${entry.by} took ${entry.person} off it, with any vote of theirs`, tone: 'warning' };
    case 'resent':
      return { title: `Sent again to ${entry.to.join(', ')} by ${entry.by}`, tone: 'accent' };
    case 'undeliverable':
      return { title: 'Nobody could be reached', tone: 'danger' };
    case 'link':
      return { title: `Link made for ${entry.for} by ${entry.key}` };
    case 'link.opened':
      return { title: `Link for ${entry.for} first opened`, note: 'By them, or by a scanner or a preview' };
    case 'reply.rejected':
      return {
        title: `Reply from ${who} not accepted`,
        tone: 'warning',
        quote: entry.reply,
        note: entry.message,
      };
    case 'reply.read_back':
      return { title: `Reply from ${who} read back`, quote: entry.reply, note: entry.message };
    case 'message':
      return {
        title: entry.from === 'agent' ? 'The agent wrote' : `${who} wrote to the agent`,
        quote: entry.text,
        note:
          entry.suggest === undefined
            ? undefined
            : `Suggested: ${describeValue(question.request, entry.suggest)}`,
      };
    case 'reply.ignored':
      return { title: `Message from ${who} ignored`, note: entry.message };
    case 'reply.late':
      return { title: `Reply from ${who} came too late`, tone: 'warning', quote: entry.reply };
    case 'vote':
      return {
        title: `${who} voted ${entry.value ? 'yes' : 'no'}`,
        tone: entry.value ? 'success' : 'warning',
        quote: entry.comment,
      };
    case 'dismissal':
      return { title: `${who} dismissed it`, quote: entry.comment };
    case 'snooze':
      return { title: `${who} snoozed it until ${until}` };
    case 'outcome':
      return endingOf(entry, question);
    case 'forgotten':
      return {
        title: 'It had ended once before, which Redis lost',
        tone: 'danger',
        note: entry.entries
          .map((each) => knownEntrySchema.safeParse(each).data)
          .flatMap((each) =>
            each?.type === 'vote' || each?.type === 'outcome' ? wordsOf(each, question, timezone) : [],
          )
          .flatMap(({ title, quote }) => (quote ? [title, quote] : title))
          .join(' · '),
      };
    case 'resume':
      return resumeOf(entry, until);
    default:
      return { title: entry.type };
  }
}

function deliveryOf(
  { status, person, to, error, reason, occasion }: EntryOf<'delivery'>,
  until: string | undefined,
): Happening {
  const where = person ? `${person} at ${to}` : to;
  switch (status) {
    case 'sent':
      return { title: `${occasion === 'reminder' ? 'Reminder sent' : 'Sent'} to ${where}` };
    case 'delivered':
      return { title: `Delivered to ${where}` };
    case 'held':
      return { title: `Held for ${where} until ${until}`, note: reason };
    case 'retrying':
      return { title: `Sending to ${where} failed. Next try: ${until}`, tone: 'warning', note: error };
    default:
      return { title: `Could not deliver to ${where}`, tone: 'danger', note: error };
  }
}

function endingOf(
  { reason, by, key, channel, value, comment, rationale, standing }: EntryOf<'outcome'>,
  { request, votes, quorum, replacedBy }: Ending,
): Happening {
  const ending = describeEnding({
    request,
    reason,
    settledBy: by ?? null,
    answer: value === undefined ? null : { value, channel: channel ?? null },
    votes,
    quorum,
    replacedBy,
  });
  return {
    title: key ? `${ending} by ${key}` : ending,
    tone: value === undefined ? 'warning' : 'success',
    quote: value === undefined ? comment : describeValue(request, value),
    note:
      [
        value !== undefined && comment,
        rationale,
        standing && `Standing approval ${standing.id}, until ${standing.expiresAt}`,
      ]
        .filter(Boolean)
        .join(' · ') || undefined,
  };
}

function resumeOf({ status, key, error }: EntryOf<'resume'>, until: string | undefined): Happening {
  if (status === 'requested') return { title: `Resume requested again by ${key}`, tone: 'accent' };
  if (status === 'retrying')
    return { title: `Resume failed. Next try: ${until}`, tone: 'warning', note: error };
  if (status === 'failed') return { title: 'Resume failed for good', tone: 'danger', note: error };
  return { title: 'Resume sent', tone: 'success' };
}
