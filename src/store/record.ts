import { z } from 'zod';
import { fileSchema } from '../model/file.js';
import { formDraftSchema } from '../model/form.js';
import { noticeSchema } from '../model/notice.js';
import { answerSchema, DELIVERY_STATUSES, REASONS, type Status, voteSchema } from '../model/question.js';
import { fieldValueSchema, requestSchema, valueSchema } from '../model/request.js';
import { rememberSchema, standingRefSchema } from '../model/standing.js';

// The stored form of a question. It must open in every later release, so add only optional fields.
// Times are milliseconds since the epoch.

/** Someone to ask: a registered person, a bare address, or a shared room. */
const targetSchema = z.object({
  /** The person's name, else the address. */
  name: z.string(),
  isPerson: z.literal(true).optional(),
  shared: z.literal(true).optional(),
  /** In order of preference. */
  addresses: z.array(z.string()),
  locale: z.string().optional(),
  timezone: z.string().optional(),
  quietHours: z.object({ start: z.string(), end: z.string() }).optional(),
  /** How long their copies may wait for a digest. */
  digestMs: z.number().optional(),
  /** The rotation that they are on duty for, or the person whose stand-in they are. */
  standsFor: z.string().optional(),
  /** They were also asked in another place than that, so they keep the question when that one moves on. */
  hasOtherPlace: z.literal(true).optional(),
  /** The person who handed the question to them. */
  handedBy: z.string().optional(),
  awayUntil: z.number().optional(),
});
export type Target = z.infer<typeof targetSchema>;

const recipientSchema = targetSchema.extend({
  /** Set once this recipient is out of it. */
  left: z
    .object({ kind: z.enum(['dismissed', 'reassigned']), at: z.number(), comment: z.string().optional() })
    .optional(),
  reminded: z.number().optional(),
  remindAt: z.number().optional(),
});
export type Recipient = z.infer<typeof recipientSchema>;

/** Copies are only ever appended: links and codes name them by position. */
const copySchema = z.object({
  recipient: z.number(),
  /** Null for a link that an app shows by itself. */
  address: z.string().nullable(),
  occasion: z.enum(['reminder', 'escalation']).optional(),
  status: z.enum(DELIVERY_STATUSES),
  error: z.string().optional(),
  ref: z.string().optional(),
  /** When a queued copy is let go, or a failed one is tried again. */
  heldUntil: z.number().optional(),
  wasHeld: z.literal(true).optional(),
  /** It may go in a digest, and waits for one until then. */
  digestAt: z.number().optional(),
  /** Its digest had no room for it, and no later message has listed it. */
  isUnlisted: z.literal(true).optional(),
  /** When a call fails, unless its provider has said by then how it ended. Once missed, when no key can still come. */
  lapsesAt: z.number().optional(),
  /** A call that was placed and brought no answer. Its number may do better next time. */
  wasMissed: z.literal(true).optional(),
  /** It last failed through its provider's fault, and not its address's. */
  mayRecover: z.literal(true).optional(),
  /** Its link has been fetched, which the history notes once. */
  wasOpened: z.literal(true).optional(),
  /** Set by a restore, which keeps this copy's link as it was. */
  linkNumber: z.number().optional(),
});
export type CopyRecord = z.infer<typeof copySchema>;

/** One person's exchange about the question. */
const conversationSchema = z.object({
  with: z.string(),
  failures: z.number(),
  draft: formDraftSchema.optional(),
  /** The channel on which the draft last changed. */
  via: z.string().optional(),
  /** They pressed "Ask back", and have yet to write. */
  isAskingBack: z.literal(true).optional(),
});
export type Conversation = z.infer<typeof conversationSchema>;

/** A value that was read back to one responder. */
const readBackSchema = z.object({
  id: z.string(),
  to: z.string(),
  field: z.string(),
  value: fieldValueSchema,
  /** Its message has not gone out. */
  isUnseen: z.literal(true).optional(),
  /** It took the place of another value, to which a yes may be on its way. */
  isContested: z.literal(true).optional(),
});
export type ReadBack = z.infer<typeof readBackSchema>;

/** Someone who has written to the agent. */
const writerSchema = z.object({
  name: z.string(),
  /** A digest of their last message. */
  said: z.string().optional(),
  /** Where they last wrote, if a message can be sent there. */
  reach: noticeSchema
    .pick({ to: true, code: true, locale: true, timezone: true })
    .extend({ channel: z.string(), copy: z.number() })
    .optional(),
  /** When to tell them that the agent has not replied. */
  nudgeAt: z.number().optional(),
  isNudged: z.literal(true).optional(),
});
export type Writer = z.infer<typeof writerSchema>;

const escalationSchema = z.object({
  at: z.number(),
  to: z.array(z.string()),
  targets: z.array(targetSchema),
});
export type Escalation = z.infer<typeof escalationSchema>;

/** What never changes after the asking. Secrets in `request` and `timeout` are masked, and kept in `sealed`. */
export const askedSchema = z.object({
  owner: z.string(),
  jobId: z.string(),
  agent: z.string().optional(),
  createdAt: z.number(),
  request: requestSchema,
  sealed: z.string().optional(),
  context: z.string().optional(),
  attachments: z.array(fileSchema).optional(),
  /** In memory, a large one is `Unparsed`. */
  checkpoint: z.unknown().optional(),
  metadata: z.unknown().optional(),
  locale: z.string().optional(),
  timezone: z.string().optional(),
  timeout: z.object({ at: z.number(), value: valueSchema.optional() }).optional(),
  expireIfUndeliverable: z.literal(true).optional(),
  remind: z.object({ every: z.number(), times: z.number() }).optional(),
  escalate: z.array(escalationSchema).optional(),
  urgent: z.literal(true).optional(),
  digestMs: z.number().optional(),
  quorum: z.number().optional(),
  requestedBy: z.object({ name: z.string(), addresses: z.array(z.string()) }).optional(),
  signIn: z.literal(true).optional(),
  remember: rememberSchema.optional(),
  handOver: z.literal(true).optional(),
  policies: z.array(z.string()).optional(),
  /** Those whom its policies name. Nobody else may be asked, or answer. */
  approvers: z.array(z.string()).optional(),
  conversation: z.literal(true).optional(),
  /** The question that this one took the place of, and the job key of its threads. */
  replaces: z.object({ id: z.string(), jobKey: z.string() }).optional(),
  resume: z.object({ queue: z.string().optional(), url: z.string().optional() }).optional(),
  /** The webhook that the resume's URL lay under when it was asked. */
  resumeWebhook: z.string().optional(),
  /** The Authorization header that a login in the resume's URL stood for, sealed. */
  resumeLogin: z.string().optional(),
  /** The part of `agentContext` that is known before the inputs are. */
  briefing: z.string().optional(),
  /** A digest of the body that asked, to tell a retry from a different question. */
  fingerprint: z.string(),
  /** For a tag that was asked with a key: the fingerprint that it has without one. */
  tagFingerprint: z.string().optional(),
  idempotency: z.string().optional(),
});
export type Asked = z.infer<typeof askedSchema>;

const settlementSchema = z.object({
  status: z.enum(['answered', 'cancelled', 'expired']),
  reason: z.enum(REASONS),
  at: z.number(),
  by: z.string().nullable(),
  answer: answerSchema.nullable(),
  /** What was said with a dismissal. */
  comment: z.string().optional(),
  replacedBy: z.string().optional(),
  /** The channel that had sent the link through which it was answered. */
  linkFrom: z.string().optional(),
  standing: standingRefSchema.optional(),
  /** The whole value, where `answer` masks a secret. */
  sealed: z.string().optional(),
});
export type Settlement = z.infer<typeof settlementSchema>;

export const progressSchema = z.object({
  recipients: z.array(recipientSchema),
  copies: z.array(copySchema),
  /** Set by a restore, so that later copies do not get the links of copies that it forgot. */
  linkShift: z.number().optional(),
  votes: z.array(voteSchema).optional(),
  /** While it is open: digests of all that each voter was known by, so that nobody votes again as someone else. */
  voters: z.array(z.object({ by: z.string(), marks: z.array(z.string()) })).optional(),
  conversations: z.array(conversationSchema).optional(),
  /** The names and addresses of those who were taken off it, or their digests once they are erased. */
  revoked: z.array(z.string()).optional(),
  /** Set by a restore: the position of the first copy made since. */
  reopenedAt: z.number().optional(),
  readBacks: z.array(readBackSchema).optional(),
  writers: z.array(writerSchema).optional(),
  /** In order. The messages themselves are in the history. */
  messageIds: z.array(z.string()).optional(),
  reAsks: z.number().optional(),
  handOvers: z.number().optional(),
  /** How many `reply.ignored` entries the history has. */
  ignored: z.number().optional(),
  /** The next step of `escalate`, and when it is due. */
  escalation: z.object({ step: z.number(), at: z.number() }).optional(),
  undeliverable: z.literal(true).optional(),
  settlement: settlementSchema.optional(),
});
export type Progress = z.infer<typeof progressSchema>;

export const resumeResultSchema = z.object({
  status: z.enum(['sent', 'failed']),
  error: z.string().optional(),
});
export type ResumeResult = z.infer<typeof resumeResultSchema>;

export interface QuestionRecord {
  id: string;
  asked: Asked;
  progress: Progress;
  /** Null until the outcome has reached its queue or URL, or has failed to. */
  resumed: ResumeResult | null;
}

export function statusOf({ progress }: QuestionRecord): Status {
  return progress.settlement?.status ?? 'pending';
}
