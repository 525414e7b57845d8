import { z } from 'zod';
import { apiUrlSchema } from '../../src/channel/index.js';

function id(wrong: string): z.ZodType<string> {
  return z.guid(wrong).toLowerCase();
}

export const appIdSchema = id("Set TEAMS_APP_ID to the bot's Microsoft App ID, which is a GUID.");

export const settings = z
  .object({
    TEAMS_APP_ID: appIdSchema,
    TEAMS_APP_SECRET: z
      .string("Set TEAMS_APP_SECRET to the value of one of the app's client secrets.")
      .refine(
        (secret) => !z.guid().safeParse(secret).success,
        "TEAMS_APP_SECRET holds a client secret's ID. Give its Value, which is shown only when it is made.",
      ),
    TEAMS_TENANT_ID: id("Set TEAMS_TENANT_ID to your directory's tenant ID, which is a GUID."),
    TEAMS_LOGIN_URL: apiUrlSchema('TEAMS_LOGIN_URL'),
  })
  .transform((given) => ({
    appId: given.TEAMS_APP_ID,
    secret: given.TEAMS_APP_SECRET,
    tenantId: given.TEAMS_TENANT_ID,
    loginUrl: given.TEAMS_LOGIN_URL,
  }));
export type TeamsConfig = z.infer<typeof settings>;

/** A channel or a group chat. */
export const ROOM = /^19:[\w=-]{1,200}@thread\.[a-z0-9]+$/;
