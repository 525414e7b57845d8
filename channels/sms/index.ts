import {
  AddressError,
  builtIn,
  DeliveryError,
  type Transport,
  type TransportHost,
} from '../../src/channel/index.js';
import { canCallBack } from '../twilio/account.js';
import { connector } from '../twilio/connect.js';
import { codeOf, OPTED_OUT } from '../twilio/faults.js';
import { formsOf, phoneNumberOf } from '../twilio/phone.js';
import { check } from './check.js';
import { type SmsConfig, settings } from './config.js';
import { inboundRoutes } from './inbound.js';
import { keywordOf } from './not-answers.js';
import { LONGEST_TEXT, render } from './render.js';

export const configureSms = builtIn({
  name: 'sms',
  needs: 'TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN, and TWILIO_FROM or TWILIO_MESSAGING_SERVICE_SID',
  switches: (given) => [
    'TWILIO_FROM',
    'TWILIO_MESSAGING_SERVICE_SID',
    // The account may be there for calls alone.
    ...(given.TWILIO_VOICE_FROM ? [] : ['TWILIO_ACCOUNT_SID', 'TWILIO_AUTH_TOKEN']),
  ],
  settings,
  connect: smsTransport,
});

function smsTransport(config: SmsConfig, host: TransportHost): Transport {
  const { from, messagingServiceSid } = config;
  const connect = connector(config);
  // Twilio refuses to send a text whose callback it could not call.
  const statusUrl = canCallBack(config, host.publicUrl) && `${host.publicUrl}/channels/sms/status`;

  return {
    can: { buttons: 0, edit: false, forms: 'steps', maxText: LONGEST_TEXT, keywordOf },
    formsOf,
    capped: true,
    intrusive: true,
    receive: inboundRoutes(host, connect, config),
    start: async () => void (await connect()),
    check: async () => check(await connect(), config, host.publicUrl),
    parseAddress(written) {
      const address = phoneNumberOf(written);
      if (address) return { address };
      throw new AddressError('Write the whole number with its country code, such as sms:+12025550123.');
    },
    fits: (card) => render(card, config.senderName, true).length <= LONGEST_TEXT,
    async post({ address, copy, isFirst }, card) {
      const isQuestion = card.kind === 'question' && copy?.status === 'queued';
      const statusCallback =
        statusUrl && (isQuestion || card.list === 'digest') ? `${statusUrl}?copy=${card.copyId}` : undefined;
      const text = { to: address, body: render(card, config.senderName, isFirst), statusCallback };
      const { client } = await connect();
      try {
        return { ref: (await client.messages.create({ ...text, from, messagingServiceSid })).sid };
      } catch (error) {
        if (error instanceof DeliveryError && error.code === codeOf(OPTED_OUT))
          await host.inbox.report({ kind: 'opted-out', address });
        throw error;
      }
    },
  };
}
