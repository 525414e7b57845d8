import { z } from 'zod';
import { DeliveryError, isRetryableStatus } from '../../src/channel/index.js';

export const NOT_FOUND = 20404;
export const NOT_IN_PROGRESS = 21220;
export const OPTED_OUT = 21610;
export const TRIAL = "A trial account sends only Twilio's own templates, so it cannot send a question.";
export const UPGRADE = 'Upgrade the account in the Twilio console.';

// Twilio's own messages can quote the account and the request, so only its codes are passed on.
const MEANINGS: Record<number, string> = {
  20003: 'Twilio refused the credentials. Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN.',
  21210: 'TWILIO_VOICE_FROM is neither a number of this account nor a verified caller ID.',
  21211: 'That is not a valid phone number.',
  21215: "The account may not call this number. Allow it in Twilio's geographic permissions for voice.",
  21219: `A trial account can call only verified numbers. ${UPGRADE}`,
  21408: "The account may not text this country. Allow it in Twilio's geographic permissions.",
  21606: 'TWILIO_FROM is not a number of this account that can send texts.',
  21608: `A trial account can text only verified numbers. ${UPGRADE}`,
  [OPTED_OUT]: 'This number has opted out. Its owner can text START to undo that.',
  21612: 'Twilio has no route from the sender to this number.',
  21614: 'This number cannot receive texts.',
  30001: "The sender's queue at Twilio is full.",
  30003: 'The phone could not be reached.',
  30005: 'The carrier does not know this number.',
  30006: 'This number is a landline, or its carrier cannot be reached.',
  30007: 'The carrier filtered the text.',
  30034: 'The sender is not registered for A2P 10DLC, which US carriers require.',
  572006: `${TRIAL} ${UPGRADE}`,
};
const PASSING = [30001, 30003, 30008];
const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN'];

export function codeOf(twilioCode: number): string {
  return `twilio_${twilioCode}`;
}

export function meaningOf(twilioCode: number): string {
  return MEANINGS[twilioCode] ?? `Twilio reported error ${twilioCode}.`;
}

export function refusal(status: number, body: unknown, retryAfterMs: number | undefined): DeliveryError {
  const code = z.object({ code: z.int() }).safeParse(body).data?.code;
  const retryable = isRetryableStatus(status) || PASSING.includes(code ?? 0);
  return new DeliveryError(code ? meaningOf(code) : `Twilio answered ${status}.`, {
    code: code ? codeOf(code) : `http_${status}`,
    retryable,
    retryAfterMs,
    mayHaveArrived: status >= 500,
    mayRecover: retryable || status === 401,
  });
}

/** The HTTP client's own error holds the request's headers, so nothing of it is kept. */
export function noAnswer(error: unknown): DeliveryError {
  const code = z.object({ code: z.string() }).safeParse(error).data?.code ?? '';
  return ['ECONNABORTED', 'ETIMEDOUT'].includes(code)
    ? new DeliveryError('Twilio did not answer in time.', { code: 'timeout', retryable: true })
    : new DeliveryError('Twilio could not be reached.', {
        code: 'unreachable',
        retryable: true,
        mayHaveArrived: !NEVER_CONNECTED.includes(code),
      });
}
