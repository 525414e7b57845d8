import { z } from 'zod';
import { durationSchema, jobIdSchema, localeSchema, timezoneSchema } from './common.js';

const recipient = z.string().trim().min(1).max(400);
export const toSchema = z.union([recipient, z.array(recipient).max(100)], {
  error: 'Give an address such as "sms:+12025550123", a name, or a list of up to 100 of them.',
});

const queueNameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9_.-]{1,100}$/,
    'A queue name is 1 to 100 letters, digits, dots, hyphens or underscores.',
  );

const resumeSchema = z
  .strictObject({ queue: queueNameSchema.optional(), url: z.string().max(2000).optional() })
  .refine(({ queue, url }) => (queue === undefined) !== (url === undefined), 'Give either "queue" or "url".');

const timeoutSchema = z
  .strictObject({
    after: durationSchema,
    value: z.unknown().optional(),
    use: z.literal('default').optional(),
  })
  .refine(({ value, use }) => value === undefined || use === undefined, 'Give "value" or "use", not both.');

/** What every way of asking takes. */
export const askingSchema = z.strictObject({
  jobId: jobIdSchema,
  agent: z.string().min(1).max(200).nullish(),
  to: toSchema.optional(),
  context: z.string().nullish(),
  resume: resumeSchema.optional(),
  checkpoint: z.unknown().optional(),
  metadata: z.unknown().optional(),
  locale: localeSchema.optional(),
  timezone: timezoneSchema.optional(),
  timeout: timeoutSchema.optional(),
  onUndeliverable: z.enum(['wait', 'expire']).optional(),
  remind: z.strictObject({ every: durationSchema, times: z.int().min(0).max(50).optional() }).optional(),
  escalate: z
    .array(z.strictObject({ after: durationSchema, to: toSchema }))
    .max(10)
    .optional(),
  quorum: z.int().min(1).max(100).optional(),
});
export type Asking = z.infer<typeof askingSchema>;

const objectSchema = z.record(z.string(), z.unknown(), { error: 'Expected an object.' });

/** `request` is checked by `parseRequest`, which reports in more useful terms than a schema can. */
export const askBodySchema = askingSchema.extend({ request: objectSchema });
export type AskBody = z.infer<typeof askBodySchema>;

export const messageBodySchema = askingSchema.extend({ text: z.string() });
export type MessageBody = z.infer<typeof messageBodySchema>;

export const startBodySchema = askingSchema.extend({ values: objectSchema.optional() });
export type StartBody = z.infer<typeof startBodySchema>;
