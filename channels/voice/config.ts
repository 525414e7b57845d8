import type { z } from 'zod';
import { parsed } from '../../src/channel/index.js';
import { accountOf, accountSettings } from '../twilio/account.js';
import { phoneNumberOf } from '../twilio/phone.js';

export const settings = accountSettings
  .extend({
    TWILIO_VOICE_FROM: parsed(
      phoneNumberOf,
      'TWILIO_VOICE_FROM must be a number with its country code, such as +12025550100.',
    ),
  })
  .transform((given) => ({ ...accountOf(given), from: given.TWILIO_VOICE_FROM }));
export type VoiceConfig = z.infer<typeof settings>;
