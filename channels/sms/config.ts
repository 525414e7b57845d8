import { z } from 'zod';
import { ALWAYS, parsed } from '../../src/channel/index.js';
import { accountOf, accountSettings } from '../twilio/account.js';
import { phoneNumberOf } from '../twilio/phone.js';

const LONGEST_SENDER_NAME = 40;

export const settings = accountSettings
  .extend({
    TWILIO_FROM: parsed(
      (sender) => (/^\d{3,8}$/.test(sender) ? sender : phoneNumberOf(sender)),
      'TWILIO_FROM must be able to take replies: a number with its country code, such as +12025550100, or a short code.',
    ).optional(),
    TWILIO_MESSAGING_SERVICE_SID: z
      .string()
      .regex(/^MG\w+$/, 'TWILIO_MESSAGING_SERVICE_SID must start with MG.')
      .optional(),
    SMS_SENDER_NAME: z
      .string()
      .max(
        LONGEST_SENDER_NAME,
        `SMS_SENDER_NAME goes in every text, so keep it to ${LONGEST_SENDER_NAME} characters.`,
      )
      .default(''),
  })
  .refine((given) => given.TWILIO_FROM || given.TWILIO_MESSAGING_SERVICE_SID, {
    ...ALWAYS,
    error: 'Set TWILIO_FROM to your Twilio number, or TWILIO_MESSAGING_SERVICE_SID.',
  })
  .transform((given) => ({
    ...accountOf(given),
    from: given.TWILIO_FROM,
    messagingServiceSid: given.TWILIO_MESSAGING_SERVICE_SID,
    senderName: given.SMS_SENDER_NAME,
  }));
export type SmsConfig = z.infer<typeof settings>;
