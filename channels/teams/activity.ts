import { z } from 'zod';

const tenant = z.string().toLowerCase().optional();

/** The parts of what Teams posts that askwire reads. */
export const activitySchema = z.object({
  type: z.string(),
  id: z.string(),
  timestamp: z.string().optional(),
  channelId: z.string(),
  from: z.object({ id: z.string(), aadObjectId: z.guid().toLowerCase().optional().catch(undefined) }),
  recipient: z.object({ id: z.string() }),
  conversation: z.object({ id: z.string(), conversationType: z.string().optional(), tenantId: tenant }),
  channelData: z
    .object({ tenant: z.object({ id: tenant }).optional(), eventType: z.string().optional() })
    .optional(),
  /** Of an installation. */
  action: z.string().optional(),
  text: z.string().nullish(),
  attachments: z.array(z.object({ contentType: z.string(), content: z.unknown().optional() })).nullish(),
  entities: z
    .array(
      z.object({
        mentioned: z.object({ id: z.string(), name: z.string().catch('') }).optional(),
        quotedReply: z.object({ messageId: z.string() }).optional(),
      }),
    )
    .nullish(),
  /** Of an invoke. */
  name: z.string().optional(),
  value: z.unknown().optional(),
});
export type Activity = z.infer<typeof activitySchema>;

export const pressSchema = z.object({
  action: z.object({
    verb: z.string(),
    data: z.looseObject({ copyId: z.string(), shown: z.string().default('') }),
  }),
});
export type Press = z.infer<typeof pressSchema>['action'];
