import { z } from 'zod';
import { fileSchema } from './file.js';
import { requestSchema, valueSchema } from './request.js';
import { rememberSchema, standingRefSchema } from './standing.js';

export const STATUSES = ['pending', 'answered', 'cancelled', 'expired'] as const;
export type Status = (typeof STATUSES)[number];

export const REASONS = [
  'person',
  'timeout',
  'mode',
  'known',
  'dismissed',
  'withdrawn',
  'undeliverable',
  'standing',
] as const;
export type Reason = (typeof REASONS)[number];

export const DELIVERY_STATUSES = ['queued', 'sent', 'delivered', 'failed'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** `channel` is null when a rule chose the value. */
export const answerSchema = z.object({
  value: valueSchema,
  channel: z.string().nullable(),
  comment: z.string().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

export const voteSchema = z.object({
  by: z.string(),
  value: z.boolean(),
  channel: z.string(),
  at: z.string(),
  comment: z.string().optional(),
});
export type Vote = z.infer<typeof voteSchema>;

const deliverySchema = z.object({
  channel: z.string(),
  /** The whole address, such as `sms:+12025550123`. */
  to: z.string(),
  person: z.string().optional(),
  status: z.enum(DELIVERY_STATUSES),
  error: z.string().optional(),
});
export type Delivery = z.infer<typeof deliverySchema>;

/** A question as channels see it: without the asker's `checkpoint` and `metadata`, and with secrets masked. */
export const questionSchema = z.object({
  id: z.string(),
  jobId: z.string(),
  agent: z.string().nullable(),
  request: requestSchema,
  context: z.string().nullable(),
  to: z.array(z.string()),
  quorum: z.number().nullable(),
  status: z.enum(STATUSES),
  reason: z.enum(REASONS).nullable(),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  settledAt: z.string().nullable(),
  settledBy: z.string().nullable(),
  answer: answerSchema.nullable(),
  votes: z.array(voteSchema),
  response: z.string().nullable(),
  deliveries: z.array(deliverySchema),
  /** The name of the key that asked. Unlike `agent`, no asker can choose it. */
  owner: z.string().optional(),
  /** It goes first, and passes quiet hours and digests. */
  urgent: z.literal(true).optional(),
  /** The person on whose behalf it is asked, who has no say in it. */
  requestedBy: z.string().optional(),
  /** Only an answer from a signed-in person counts. */
  signIn: z.literal(true).optional(),
  /** A recipient may pass it to someone else. */
  handOver: z.literal(true).optional(),
  /** The person may allow this scope for a while. */
  remember: rememberSchema.optional(),
  /** The standing approval that its answer gave, or that answered it. */
  standing: standingRefSchema.optional(),
  /** The policies that it fell under when it was asked. */
  policies: z.array(z.string()).optional(),
  attachments: z.array(fileSchema).optional(),
  /** The agent reads what people write to it. */
  conversation: z.literal(true).optional(),
  /** The id of the question that this one took the place of, and of the one that took its place. */
  replaces: z.string().optional(),
  replacedBy: z.string().optional(),
  /** What was said with a dismissal. */
  comment: z.string().optional(),
});
export type Question = z.infer<typeof questionSchema>;
