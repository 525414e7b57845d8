import { z } from 'zod';
import { canonicalLocale, isTimezone } from '../model/calendar.js';
import { parseDuration } from '../model/duration.js';
import { problemSchema } from '../model/problem.js';
import { valueSchema } from '../model/request.js';

export const ERROR_STATUSES = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  policy_violation: 403,
  not_found: 404,
  already_settled: 409,
  not_settled: 409,
  resume_unfinished: 409,
  duplicate_request_id: 409,
  idempotency_mismatch: 409,
  too_large: 413,
  invalid_answer: 422,
  unclear_reply: 422,
  limit_reached: 429,
  internal: 500,
  unavailable: 503,
} as const;
export type ErrorCode = keyof typeof ERROR_STATUSES;

export const errorEnvelopeSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    details: z.array(problemSchema).optional(),
    /** With `unclear_reply`: the value that a plain yes, as the next reply, would record. */
    suggestion: z.object({ value: valueSchema }).optional(),
  }),
});
export type ErrorEnvelope = z.infer<typeof errorEnvelopeSchema>;

export interface Page<T> {
  data: T[];
  nextCursor: string | null;
}

export function pageOf<T>(item: z.ZodType<T>): z.ZodType<Page<T>> {
  return z.object({ data: z.array(item), nextCursor: z.string().nullable() });
}

/** An optional field. Many clients write null for one that they leave out. */
export function omissible<T extends z.ZodType>(
  schema: T,
): z.ZodOptional<z.ZodType<z.output<T> | undefined, z.input<T> | null>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export const MAX_PAGE_SIZE = 200;

export const pageQuerySchema = z.object({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .overwrite((limit) => Math.min(limit, MAX_PAGE_SIZE))
    .default(50),
  cursor: z
    .string()
    .max(200)
    .transform((cursor) => cursor || undefined)
    .optional(),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export const waitQuerySchema = z.object({
  wait: z.coerce.number().min(0).max(300, 'Wait at most 300 seconds, then ask again.').default(0),
});

export const durationSchema = z
  .string('Give a duration with its unit, such as "90s" or "2h".')
  .refine((text) => parseDuration(text) !== null, {
    error: ({ input }) =>
      `${JSON.stringify(input)} is not a duration. Write "90s", "10m", "2h" or "30d", up to ten years.`,
  });

/** For a duration that `durationSchema` has accepted. */
export function millisecondsOf(duration: string): number {
  return parseDuration(duration) ?? 0;
}

/** How long copies may wait for others to join them. */
export const digestSchema = durationSchema.refine(
  (text) => millisecondsOf(text) <= 86_400_000,
  'A digest waits a day at most. Write it as "15m" or "4h".',
);

export const timezoneSchema = z.string().refine(isTimezone, {
  error: ({ input }) =>
    `${JSON.stringify(input)} is not a time zone. Use an IANA name, such as "Europe/Berlin".`,
});

export const localeSchema = z.string().refine((name) => canonicalLocale(name) !== null, {
  error: ({ input }) => `${JSON.stringify(input)} is not a locale. Use a tag such as "en-GB" or "de".`,
});

/** Of a person, group, workflow, webhook or key. No colon, so that it cannot pass for an address. */
export const nameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N} ._@'-]{0,62}[\p{L}\p{M}\p{N}._])?$/u, {
    error: ({ input }) =>
      `${JSON.stringify(input)} is not a name. Use up to 64 letters, digits, spaces and . _ @ ' -, starting with a letter or digit.`,
  });

export const jobIdSchema = z.string().min(1).max(200);
