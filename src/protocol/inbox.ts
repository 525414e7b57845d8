import { z } from 'zod';
import { attachmentSchema } from '../model/file.js';
import { questionSchema } from '../model/question.js';
import { personSchema } from './directory.js';
import { askedQuestionSchema, linkViewSchema, listQuerySchema } from './questions.js';

// What the web inbox and its server say to each other. They ship together, so this is not public API.

/** Carries the half of a session that the page holds. A page of another origin cannot set it. */
export const SESSION_HEADER = 'Askwire-Session';

export const signInBodySchema = z.strictObject({
  key: z.string().trim().min(1, 'Enter an admin key.').max(1000),
});
export const signedInSchema = z.object({ proof: z.string() });

export const viewerSchema = z.object({
  kind: z.enum(['admin', 'person']),
  name: z.string(),
  /** An auditor sees what an admin does, and changes nothing. */
  isReadOnly: z.literal(true).optional(),
  /** A person's own, where they have one. */
  locale: z.string().optional(),
  timezone: z.string().optional(),
});
export type Viewer = z.infer<typeof viewerSchema>;

/** `failed` holds the questions whose resume has failed for good. */
export const FOLDERS = ['pending', 'settled', 'failed'] as const;
export type Folder = (typeof FOLDERS)[number];

export const rowsQuerySchema = listQuerySchema
  .omit({ status: true })
  .extend({ folder: z.enum(FOLDERS).optional() });
export type RowsQuery = z.infer<typeof rowsQuerySchema>;

/** A question in a list, without its context, which can be large. */
export const rowSchema = questionSchema
  .pick({
    id: true,
    jobId: true,
    agent: true,
    status: true,
    reason: true,
    createdAt: true,
    expiresAt: true,
    urgent: true,
  })
  .extend({
    prompt: z.string(),
    /** The answer, the count of approvals, who is asked, or why the resume failed. */
    summary: z.string(),
    isUndelivered: z.boolean(),
  });
export type Row = z.infer<typeof rowSchema>;

/** `total` is null where counting would take a scan. */
export const rowsSchema = z.object({
  data: z.array(rowSchema),
  nextCursor: z.string().nullable(),
  total: z.number().nullable(),
});
export type Rows = z.infer<typeof rowsSchema>;

export const inboxQuestionSchema = linkViewSchema.extend({
  ...questionSchema.pick({ id: true, jobId: true, createdAt: true }).shape,
  /** The files of the answer. A recipient gets none, since another may have sent them. */
  answerFiles: z.array(attachmentSchema),
  /** Only an admin gets this. */
  routing: askedQuestionSchema
    .pick({ to: true, deliveries: true, resume: true, response: true })
    .extend({ dismissed: z.array(z.string()) })
    .nullable(),
});
export type InboxQuestion = z.infer<typeof inboxQuestionSchema>;

export const changesQuerySchema = z.object({ after: z.coerce.number().optional() });
export const changesSchema = z.object({ position: z.number() });

export const linkStateSchema = z.object({ isLive: z.boolean() });

/** In base64 it must fit in a request's body. */
export const MAX_IMPORT_BYTES = 750_000;
export const importBodySchema = z.strictObject({ file: z.base64(), store: z.boolean() });

const remarksSchema = z.array(z.object({ row: z.number(), message: z.string() }));
export const peopleImportSchema = z.object({
  people: z.array(
    z.object({ row: z.number(), person: personSchema, change: z.enum(['new', 'changed', 'same']) }),
  ),
  faults: remarksSchema,
  notes: remarksSchema,
  isStored: z.boolean(),
});
export type PeopleImport = z.infer<typeof peopleImportSchema>;
