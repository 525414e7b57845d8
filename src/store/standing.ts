import { z } from 'zod';
import { standingSchema } from '../model/standing.js';
import { proofSchema } from '../protocol/history.js';
import { digest, nameKey } from './names.js';

export const storedStandingSchema = standingSchema.extend({
  isPerson: z.literal(true).optional(),
  /** The person's own address through which they gave it. */
  address: z.string().optional(),
  proof: proofSchema,
});
export type StoredStanding = z.infer<typeof storedStandingSchema>;

/** Where it is filed: a person, address or room has one approval for each key name and scope. */
export function slotOf({
  owner,
  scope,
  by,
  room,
}: Pick<StoredStanding, 'owner' | 'scope' | 'by' | 'room'>): string {
  return nameKey(digest(owner, scope, room ?? by));
}
