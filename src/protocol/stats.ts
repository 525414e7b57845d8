import { z } from 'zod';
import { periodSchema } from './period.js';

export const statsQuerySchema = periodSchema;
export type StatsQuery = z.infer<typeof statsQuerySchema>;

const figuresSchema = z.object({
  settled: z.number(),
  /** Shares of `settled`, from 0 to 1. `answered` is by a person; `decided` is by a rule, such as a mode or a timeout's value. */
  shares: z.object({
    answered: z.number(),
    decided: z.number(),
    dismissed: z.number(),
    withdrawn: z.number(),
    expired: z.number(),
  }),
  /** From asking to a person's answer. */
  answerMs: z.object({ median: z.number(), p90: z.number() }).nullable(),
  reAsksPerAnswer: z.number().nullable(),
  /** Of the forms that a person began, the share that a person finished. */
  formCompletion: z.number().nullable(),
});
export type Figures = z.infer<typeof figuresSchema>;

const breakdownSchema = z.array(figuresSchema.extend({ name: z.string() }));

export const statsSchema = z.object({
  /** Of all that is stored. */
  counts: z.object({ pending: z.number(), answered: z.number(), cancelled: z.number(), expired: z.number() }),
  oldestPendingAt: z.string().nullable(),
  /** `bytes` is the whole Redis's memory, other namespaces included. */
  storage: z.object({
    questions: z.number(),
    bytes: z.number().nullable(),
    limitBytes: z.number().nullable(),
  }),
  /** These cover every question that settled in the period, or with none given, ever. */
  recent: figuresSchema,
  byType: breakdownSchema,
  byChannel: breakdownSchema,
  byAgent: breakdownSchema,
});
export type Stats = z.infer<typeof statsSchema>;
