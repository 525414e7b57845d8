import { z } from 'zod';
import { linkViewSchema } from './questions.js';

// What the review page and the inboxes' review say to the server. They ship together, so this is not public API.

/** How many open questions a review shows at a time, and so how many one answer can cover. */
export const MAX_REVIEWED = 100;

const reviewItemSchema = linkViewSchema.extend({
  id: z.string(),
  /** Why it cannot be ticked, in the reader's language. */
  whyAlone: z.string().optional(),
});
export type ReviewItem = z.infer<typeof reviewItemSchema>;

/** `hasMore` if further open questions wait behind these. */
export const reviewSchema = z.object({ items: z.array(reviewItemSchema), hasMore: z.boolean() });
export type Review = z.infer<typeof reviewSchema>;

/** It names each question, so that it can never cover one that was not shown. */
export const bulkAnswerSchema = z.strictObject({
  ids: z
    .array(z.string().max(100))
    .min(1)
    .max(MAX_REVIEWED)
    .transform((ids) => [...new Set(ids)]),
  value: z.boolean(),
  comment: z.string().optional(),
});
export type BulkAnswer = z.infer<typeof bulkAnswerSchema>;

/** `same` is for a question that had already closed with that value, as after a second click. */
const bulkResultSchema = z.object({
  id: z.string(),
  kind: z.enum(['recorded', 'same', 'refused']),
  /** Null for a question that is gone. */
  prompt: z.string().nullable(),
  message: z.string(),
});
export type BulkResult = z.infer<typeof bulkResultSchema>;
export const bulkResultsSchema = z.object({ results: z.array(bulkResultSchema) });

export const nextSchema = z.object({ next: z.object({ id: z.string(), prompt: z.string() }).nullable() });
export type Next = z.infer<typeof nextSchema>;
