import { z } from 'zod';
import { closureSchema } from '../model/closure.js';
import { attachmentSchema } from '../model/file.js';
import { formDraftSchema } from '../model/form.js';
import { problemSchema } from '../model/problem.js';
import { answerSchema, questionSchema, REASONS, STATUSES, voteSchema } from '../model/question.js';
import { threadMessageSchema } from '../model/thread.js';
import { toSchema } from './asking.js';
import { jobIdSchema, omissible, pageQuerySchema, waitQuerySchema } from './common.js';
import { periodSchema } from './period.js';

export const resumeStateSchema = z.object({
  queue: z.string().optional(),
  url: z.string().optional(),
  /** `waiting` for the outcome, `sending` it, `sent` to the queue or URL, or `failed` for good. */
  status: z.enum(['waiting', 'sending', 'sent', 'failed']),
  error: z.string().optional(),
});
export type ResumeState = z.infer<typeof resumeStateSchema>;

/** A question as its asker and admins see it. */
export const askedQuestionSchema = questionSchema.extend({
  /** The name of the key that asked. */
  owner: z.string(),
  resume: resumeStateSchema.nullable(),
  checkpoint: z.unknown(),
  metadata: z.unknown(),
  agentContext: z.string().optional(),
});
export type AskedQuestion = z.infer<typeof askedQuestionSchema>;

/** The reply to asking. `warnings` is there when a part of the body had no effect. */
export const postedQuestionSchema = askedQuestionSchema.extend({
  warnings: z.array(problemSchema).optional(),
});
export type PostedQuestion = z.infer<typeof postedQuestionSchema>;

export const outcomeSchema = z.object({
  questionId: z.string(),
  requestId: z.string(),
  jobId: z.string(),
  agent: z.string().nullable(),
  /** The name of the key that asked. Unlike `jobId` and `agent`, no asker can choose it. */
  owner: z.string().optional(),
  status: z.enum(['answered', 'cancelled', 'expired']),
  reason: z.enum(REASONS),
  settledAt: z.string(),
  settledBy: z.string().nullable(),
  answer: answerSchema.nullable(),
  votes: z.array(voteSchema),
  response: z.string(),
  checkpoint: z.unknown(),
  metadata: z.unknown(),
  agentContext: z.string().optional(),
  /** What was said with a dismissal. */
  comment: z.string().optional(),
  /** The question that this one took the place of. The answer is not to that one. */
  replaces: z.string().optional(),
  replacedBy: z.string().optional(),
  /** Present when the value holds a masked secret: fetch the question with the key that asked. */
  masked: z.literal(true).optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** What a queue or URL resume gets when a person writes. */
export const messageResumeSchema = outcomeSchema
  .pick({
    questionId: true,
    requestId: true,
    jobId: true,
    agent: true,
    owner: true,
    checkpoint: true,
    metadata: true,
  })
  .extend({
    message: threadMessageSchema,
    /** The `<input-message>` for a model. */
    tag: z.string(),
  });
export type MessageResume = z.infer<typeof messageResumeSchema>;

const messageIdSchema = z.string().regex(/^(?:m_\w{1,40})?$/, "Give a message's id.");
export const threadQuerySchema = waitQuerySchema.extend({ after: messageIdSchema.default('') });
export const linkQuerySchema = waitQuerySchema.extend({ after: messageIdSchema.optional() });

export const agentMessageBodySchema = z.strictObject({
  text: z.string().trim().min(1),
  suggest: z.unknown().optional(),
  replyTo: omissible(messageIdSchema),
});
export type AgentMessageBody = z.infer<typeof agentMessageBodySchema>;

export const messageResultSchema = z.object({
  visibleText: z.string(),
  questions: z.array(askedQuestionSchema),
  /** `id` is the tag's, where it had a usable one. */
  errors: z.array(z.object({ id: z.string().nullable(), code: z.string(), message: z.string() })),
});
export type MessageResult = z.infer<typeof messageResultSchema>;

export const listQuerySchema = pageQuerySchema.extend({
  jobId: jobIdSchema.optional(),
  status: z.enum([...STATUSES, 'settled']).optional(),
  agent: z.string().min(1).max(200).optional(),
  /** An address or a person's name. */
  to: z.string().min(1).max(400).optional(),
  /** Words to find. Follow `nextCursor` even past an empty page, since one call reads only so much of Redis. */
  search: z.string().min(1).max(200).optional(),
  /** A person, address or group that settled it or voted in it. */
  settledBy: z.string().trim().min(1).max(400).optional(),
  /** These go by when it settled, or was asked if it is pending. */
  ...periodSchema.shape,
  /** The value that each field must have. In a URL it is written `metadata.FIELD=VALUE`. */
  metadata: z
    .record(
      z.string().min(1).max(200),
      z.union([z.string().max(4096), z.number(), z.boolean()], 'Give each field once.'),
      'Give a field and its value, as in metadata.order=1005.',
    )
    .refine((fields) => Object.keys(fields).length <= 10, 'Give at most ten fields.')
    .optional(),
  order: z.enum(['newest', 'oldest']).default('newest'),
});
export type ListQuery = z.infer<typeof listQuerySchema>;

const METADATA = 'metadata.';

/** A URL's query with each `metadata.FIELD` gathered under `metadata`, as the schemas take it. */
export function gatherMetadata(query: object): object {
  const fields = Object.entries(query).flatMap(([name, value]) =>
    name.startsWith(METADATA) ? [[name.slice(METADATA.length), value]] : [],
  );
  return fields.length > 0 ? { metadata: Object.fromEntries(fields), ...query } : query;
}

export function spreadMetadata(fields: ListQuery['metadata'] = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).map(([field, value]) => [METADATA + field, String(value)]),
  );
}

const replyFields = {
  value: z.unknown().optional(),
  text: omissible(z.string()),
  /** Words for the agent, passed on without being read. */
  message: omissible(z.string()),
  dismiss: omissible(z.boolean()),
  /** With a `value` of true, where the question has `remember`. */
  always: omissible(z.boolean()),
  /** A registered person to pass the question to, where it has `handOver`. */
  handOver: omissible(z.string().max(400)),
  comment: z.string().nullish(),
};

/** Alone, `value: null` skips an optional input. Beside another reply, it is only left out. */
function isOneReply({
  value,
  text,
  message,
  dismiss,
  handOver,
}: Partial<Record<keyof typeof replyFields, unknown>>): boolean {
  const others = [text, message, handOver, dismiss || undefined].filter((each) => each !== undefined).length;
  return others === 0 ? value !== undefined : others === 1 && (value ?? null) === null;
}
const ONE_REPLY = {
  path: ['value'],
  error: 'Give exactly one of "value", "text", "message", "handOver" or "dismiss".',
};

const bySchema = z.string().trim().min(1).max(400);

export const linkAnswerBodySchema = z.strictObject(replyFields).refine(isOneReply, ONE_REPLY);
export type LinkAnswerBody = z.infer<typeof linkAnswerBodySchema>;

export const answerBodySchema = z
  .strictObject({
    ...replyFields,
    by: omissible(bySchema),
    channel: omissible(z.enum(['api', 'web', 'terminal'])),
  })
  .refine(isOneReply, ONE_REPLY);
export type AnswerBody = z.infer<typeof answerBodySchema>;

export const draftBodySchema = z.strictObject({
  values: z.record(z.string(), z.unknown()),
  by: bySchema,
});
export const linkDraftBodySchema = draftBodySchema.omit({ by: true }).extend({
  /** The ids of the fields to replace. Without it, the whole draft is. */
  only: z.array(z.string()).optional(),
});
export type LinkDraftBody = z.infer<typeof linkDraftBodySchema>;
export const draftQuerySchema = z.object({ by: bySchema });

export const reassignBodySchema = z.strictObject({ to: toSchema });
export const linkBodySchema = z.strictObject({ by: bySchema });
export const linksSchema = z.object({ pageUrl: z.string(), answerUrl: z.string() });
export type Links = z.infer<typeof linksSchema>;

/** What the holder of a link may see. */
export const linkViewSchema = questionSchema
  .pick({
    request: true,
    context: true,
    agent: true,
    status: true,
    reason: true,
    answer: true,
    expiresAt: true,
    settledAt: true,
    settledBy: true,
    quorum: true,
    votes: true,
    owner: true,
    urgent: true,
    requestedBy: true,
    signIn: true,
    remember: true,
    standing: true,
    handOver: true,
    conversation: true,
    replaces: true,
    replacedBy: true,
  })
  .extend({
    closure: closureSchema.nullable(),
    attachments: z.array(attachmentSchema).optional(),
    /** Present with `conversation`. */
    messages: z.array(threadMessageSchema).optional(),
    /** The holder's own vote, which the closure no longer tells once the question has settled. */
    vote: voteSchema.optional(),
    /** With `signIn`: the question's page, and where its sign-in starts. */
    pageUrl: z.string().optional(),
    signInUrl: z.string().optional(),
    /** Who has signed in on the page. Null once that has ended. */
    signedInAs: z.string().nullish(),
    draft: formDraftSchema,
    locale: z.string(),
    timezone: z.string(),
  });
export type LinkView = z.infer<typeof linkViewSchema>;

/** An entry of any type, a later version's too. `knownEntrySchema` has the fields of each. */
export const historyEntrySchema = z.looseObject({ type: z.string(), at: z.string() });
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

export const EVENT_NAMES = [
  'question.asked',
  'question.answered',
  'question.cancelled',
  'question.expired',
  'question.undeliverable',
  'question.message',
] as const;
export type EventName = (typeof EVENT_NAMES)[number];

export const questionEventSchema = z.object({
  questionId: z.string(),
  jobId: z.string(),
  timestamp: z.string(),
  question: askedQuestionSchema,
  /** Of `question.message`. */
  message: threadMessageSchema.optional(),
});
export type QuestionEvent = z.infer<typeof questionEventSchema>;

/** Sent first when `Last-Event-ID` is too old to replay from: list the questions to catch up. */
export const GAP_EVENT = 'stream.gap';

/** The event stream's response header with the id to resume from, should no event arrive first. */
export const POSITION_HEADER = 'Askwire-Last-Event-Id';

export const eventsQuerySchema = z.object({ jobId: jobIdSchema.optional() });

export const failedResumeSchema = z.object({
  questionId: z.string(),
  jobId: z.string(),
  queue: z.string().optional(),
  url: z.string().optional(),
  error: z.string(),
});
export type FailedResume = z.infer<typeof failedResumeSchema>;
