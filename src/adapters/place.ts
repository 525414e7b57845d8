import { z } from 'zod';

const wordsSchema = z.object({
  role: z.literal('user'),
  content: z.union([
    z.string().transform((text) => [text]),
    z.array(z.object({ text: z.string().optional() })).transform((parts) => parts.map(({ text }) => text)),
  ]),
});

/**
 * Names a tool call by its ids and its place in the conversation, since some providers number their calls from
 * zero in every turn. Of the history it takes the length and the user's words, which survive being stored.
 */
export function placeOf(ids: unknown[], history: readonly unknown[]): string {
  const words = history.flatMap((item) => wordsSchema.safeParse(item).data?.content ?? []);
  return JSON.stringify([ids, history.length, words]);
}
