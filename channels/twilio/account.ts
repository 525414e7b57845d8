import { z } from 'zod';
import { apiUrlSchema } from '../../src/channel/index.js';

const SID = 'Set TWILIO_ACCOUNT_SID to the Account SID in the Twilio console. It starts with AC.';

/** The settings that texts and calls share. */
export const accountSettings = z.object({
  TWILIO_ACCOUNT_SID: z.string(SID).regex(/^AC\w+$/, SID),
  TWILIO_AUTH_TOKEN: z.string('Set TWILIO_AUTH_TOKEN to the Auth Token in the Twilio console.'),
  TWILIO_API_URL: apiUrlSchema('TWILIO_API_URL'),
});

export interface Account {
  accountSid: string;
  authToken: string;
  apiUrl: string | undefined;
}

export function accountOf(given: z.infer<typeof accountSettings>): Account {
  return {
    accountSid: given.TWILIO_ACCOUNT_SID,
    authToken: given.TWILIO_AUTH_TOKEN,
    apiUrl: given.TWILIO_API_URL,
  };
}

/** Twilio cannot call this machine's own addresses. A stand-in can. */
export function canCallBack({ apiUrl }: Account, publicUrl: string): boolean {
  const { hostname } = new URL(publicUrl);
  return apiUrl !== undefined || !/^(?:[^.]+|.+\.localhost|127\.[\d.]+|0\.0\.0\.0)$/.test(hostname);
}
