import { z } from 'zod';

export const LONGEST_SCOPE = 4000;

/** What a person may allow from now on, and for how long, as a duration such as `8h`. */
export const rememberSchema = z.object({ scope: z.string(), for: z.string() });
export type Remember = z.infer<typeof rememberSchema>;

/** A standing approval. Its id is that of the question on which it was given. */
export const standingSchema = z.object({
  id: z.string(),
  /** The name of the key whose questions it answers. */
  owner: z.string(),
  scope: z.string(),
  /** The person who gave it, or their address. */
  by: z.string(),
  /** The shared room in which they were asked. It answers only what is asked there. */
  room: z.string().optional(),
  createdAt: z.string(),
  expiresAt: z.string(),
});
export type StandingApproval = z.infer<typeof standingSchema>;

/** How a question names the standing approval that it gave, or that answered it. */
export const standingRefSchema = standingSchema.pick({ id: true, createdAt: true, expiresAt: true });
export type StandingRef = z.infer<typeof standingRefSchema>;
