import { z } from 'zod';
import { MODES } from '../model/modes.js';
import { REASONS } from '../model/question.js';
import { valueSchema } from '../model/request.js';
import { standingRefSchema } from '../model/standing.js';
import { threadMessageSchema } from '../model/thread.js';

// Entries are stored for good, so a field that is added to a type must be optional.

const text = z.string();
const maybe = text.optional();
const signed = { by: text, channel: text };

/** How it is known who acted. `text` is what they typed, and `subject` the identity that they signed in with. */
export const proofSchema = z.object({
  via: z.enum(['channel', 'link', 'session', 'key', 'rule']),
  ...{ key: maybe, messageId: maybe, text: maybe, subject: maybe },
  /** How many questions were answered in the same act. */
  batch: z.number().optional(),
});
export type Proof = z.infer<typeof proofSchema>;
const proof = proofSchema.optional();

const refused = { ...signed, reply: maybe, comment: maybe, message: text };

function entry<T extends string, Shape extends z.ZodRawShape>(
  type: T,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<T>; at: z.ZodString } & Shape> {
  return z.object({ type: z.literal(type), at: text, ...shape });
}

/** Every type of history entry that this version writes. Readers also take any other, as a `HistoryEntry`. */
export const knownEntrySchema = z.discriminatedUnion('type', [
  entry('asked', { key: text, agent: maybe }),
  entry('delivery', {
    status: z.enum(['held', 'retrying', 'sent', 'delivered', 'failed']),
    channel: text,
    to: text.nullable(),
    ...{ person: maybe, occasion: maybe, error: maybe, reason: maybe, until: maybe },
  }),
  entry('reminder', { to: text, person: maybe, count: z.number() }),
  entry('escalation', { step: z.number(), to: z.array(text) }),
  entry('reassigned', { by: text, to: z.array(text) }),
  entry('handed_over', { ...signed, to: text, comment: text.optional(), proof }),
  entry('duty', { person: text, to: z.array(text) }),
  entry('resent', { by: text, to: z.array(text) }),
  entry('revoked', { by: text, person: text }),
  entry('undeliverable', {}),
  entry('link', { for: text, key: text }),
  entry('link.opened', { for: text, to: text.nullable() }),
  entry('reply.rejected', refused),
  entry('reply.read_back', refused),
  entry('reply.late', refused),
  entry('reply.ignored', { ...signed, message: text }),
  entry('message', threadMessageSchema.omit({ at: true }).shape),
  entry('vote', { ...signed, value: z.boolean(), comment: maybe, proof }),
  entry('dismissal', { ...signed, comment: maybe, proof }),
  entry('snooze', { ...signed, until: text }),
  entry('outcome', {
    status: z.enum(['answered', 'cancelled', 'expired']),
    reason: z.enum(REASONS),
    value: valueSchema.optional(),
    channel: text.nullish(),
    mode: z.enum(MODES).nullish(),
    standing: standingRefSchema.optional(),
    proof,
    ...{ by: maybe, key: maybe, comment: maybe, rationale: maybe, replacedBy: maybe },
  }),
  entry('resume', {
    status: z.enum(['requested', 'retrying', 'sent', 'failed']),
    ...{ key: maybe, queue: maybe, error: maybe, until: maybe },
  }),
  entry('restored', {}),
  entry('forgotten', { entries: z.array(z.looseObject({ type: text, at: text })) }),
]);
export type KnownEntry = z.infer<typeof knownEntrySchema>;
export type EntryType = KnownEntry['type'];
export type EntryOf<T extends EntryType> = Extract<KnownEntry, { type: T }>;
export type EntryFields<T extends EntryType> = Omit<EntryOf<T>, 'type' | 'at'>;
