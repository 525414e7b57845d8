import { z } from 'zod';
import { noticeSchema } from '../model/notice.js';
import { EVENT_NAMES } from '../protocol/questions.js';
import { setAside, Unparsed } from './unparsed.js';

/** Whose work it is and where it goes, by which workers are shared out. They are set as the task is stored. */
const baseSchema = z.object({ owner: z.string().optional(), destination: z.string().optional() });

/** Work for the broker's own workers. Only a notice carries any content. */
export const workSchema = z.union([
  baseSchema.extend({
    kind: z.enum(['send', 'update']),
    questionId: z.string(),
    channel: z.string(),
    copy: z.number(),
    /** The line in which a send waits its turn. It is set as the task is stored. */
    line: z.string().optional(),
    /** The send of an urgent question. It is set as the task is stored. */
    isUrgent: z.literal(true).optional(),
    /** How long a redraw may wait for others to join it. */
    delayMs: z.number().optional(),
  }),
  baseSchema.extend({
    kind: z.literal('notice'),
    questionId: z.string().optional(),
    channel: z.string(),
    notice: noticeSchema,
  }),
  baseSchema.extend({ kind: z.literal('post-outcome'), questionId: z.string() }),
  baseSchema.extend({ kind: z.literal('post-message'), questionId: z.string(), messageId: z.string() }),
  baseSchema.extend({
    kind: z.literal('post-event'),
    questionId: z.string(),
    webhook: z.string(),
    type: z.enum(EVENT_NAMES),
    at: z.number(),
    messageId: z.string().optional(),
    id: z.string(),
  }),
]);
export type Work = z.infer<typeof workSchema>;
export type CopyWork = Extract<Work, { copy: number }>;
export type NoticeWork = Extract<Work, { kind: 'notice' }>;
export type MessageWork = Extract<Work, { kind: 'post-message' }>;
export type EventWork = Extract<Work, { kind: 'post-event' }>;

/** No channel can have these names. */
const POST_QUEUES = { 'post-outcome': '_resumes', 'post-message': '_resumes', 'post-event': '_events' };
export const BROKER_QUEUES = [...new Set(Object.values(POST_QUEUES))];

/** Each channel has a queue of its own, so that a slow provider holds up no other. */
export function queueOf(work: Work): string {
  return 'channel' in work ? work.channel : POST_QUEUES[work.kind];
}

/** How a task has fared so far. */
export interface Tries {
  failed: number;
  /** How long its destination has been failing while it waited. */
  downMs: number;
}

/** A worker's wish to run a task again. */
export interface Retry {
  retryInMs: number;
  /** False if the destination was never tried. */
  hasFailed: boolean;
  /** The destination asked to be left alone for this long. */
  pauseMs?: number;
}

/** What an agent's job holds. A task of format 1 may have a large checkpoint in it. */
const jobDataSchema = z
  .record(z.string(), z.unknown())
  .transform((data): Record<string, unknown> => ({ ...data, checkpoint: setAside(data.checkpoint) }));

/** A large checkpoint stays with its question until the task is relayed, which keeps the outbox's batches small. */
export function withoutLargeCheckpoint<T extends { checkpoint: unknown }>(data: T): T {
  return data.checkpoint instanceof Unparsed ? { ...data, checkpoint: undefined } : data;
}

const queueOutcomeSchema = z.object({
  kind: z.literal('queue-outcome'),
  questionId: z.string(),
  queue: z.string(),
  outcome: jobDataSchema,
});

const queueMessageSchema = z.object({
  kind: z.literal('queue-message'),
  questionId: z.string(),
  queue: z.string(),
  messageId: z.string(),
  data: jobDataSchema,
});

/** What a transition leaves in the outbox. */
export const taskSchema = z.union([queueOutcomeSchema, queueMessageSchema, workSchema]);
export type Task = z.infer<typeof taskSchema>;
export type AgentTask = Exclude<Task, Work>;
