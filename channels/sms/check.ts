import type { Finding } from '../../src/channel/index.js';
import { checkAccount, tried } from '../twilio/check.js';
import type { Twilio } from '../twilio/client.js';
import { TRIAL, UPGRADE } from '../twilio/faults.js';
import { RETRIES } from '../twilio/webhooks.js';
import type { SmsConfig } from './config.js';

/** Tests the credentials, the sender, and that replies are sent here. It sends no text. */
export async function check(twilio: Twilio, config: SmsConfig, publicUrl: string): Promise<Finding[]> {
  const { client } = twilio;
  const { messagingServiceSid, from } = config;
  const account = await checkAccount(twilio, config, publicUrl, { ok: false, message: TRIAL, fix: UPGRADE });
  if (account.some(({ ok }) => !ok)) return account;
  const inboundUrl = `${publicUrl}/channels/sms/inbound`;
  const sender = messagingServiceSid
    ? await tried('Check TWILIO_MESSAGING_SERVICE_SID.', () =>
        checkService(client, messagingServiceSid, inboundUrl),
      )
    : await tried('Check TWILIO_FROM.', () => checkNumber(client, from ?? '', inboundUrl));
  return [...account, sender];
}

async function checkNumber(client: Twilio['client'], from: string, inboundUrl: string): Promise<Finding> {
  if (!from.startsWith('+')) return unchecked(`the short code ${from}`, inboundUrl);
  const [number] = await client.incomingPhoneNumbers.list({ phoneNumber: from, limit: 1 });
  if (!number || number.capabilities?.sms === false) {
    const fix = 'Set TWILIO_FROM to one of its numbers that can send texts.';
    return { ok: false, message: `The Twilio account cannot send texts from ${from}.`, fix };
  }
  return checkWebhook(from, number.smsUrl, number.smsMethod, inboundUrl);
}

async function checkService(client: Twilio['client'], sid: string, inboundUrl: string): Promise<Finding> {
  const service = await client.messaging.v1.services(sid).fetch();
  return service.useInboundWebhookOnNumber
    ? unchecked("each of the messaging service's numbers", inboundUrl)
    : checkWebhook('the messaging service', service.inboundRequestUrl, service.inboundMethod, inboundUrl);
}

function unchecked(sender: string, inboundUrl: string): Finding {
  return { ok: true, message: `Not checked: the webhook of ${sender} must be ${inboundUrl}.` };
}

function checkWebhook(
  sender: string,
  url: string | null,
  method: string | null,
  inboundUrl: string,
): Finding {
  if (url?.split(/[?#]/)[0] === inboundUrl && method !== 'GET')
    return { ok: true, message: `Replies to ${sender} come to this server.` };
  return {
    ok: false,
    message: `Replies to ${sender} do not come to this server.`,
    fix: `In the Twilio console, set its webhook for incoming messages to HTTP POST ${inboundUrl}${RETRIES}`,
  };
}
