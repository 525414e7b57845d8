import {
  AddressError,
  builtIn,
  DeliveryError,
  type Transport,
  type TransportHost,
} from '../../src/channel/index.js';
import { canCallBack } from '../twilio/account.js';
import { UNREACHABLE_FIX } from '../twilio/check.js';
import { connector } from '../twilio/connect.js';
import { codeOf, NOT_FOUND, NOT_IN_PROGRESS } from '../twilio/faults.js';
import { formsOf, phoneNumberOf } from '../twilio/phone.js';
import { endingKey, urlOf } from './call.js';
import { check } from './check.js';
import { settings, type VoiceConfig } from './config.js';
import { inboundRoutes } from './inbound.js';
import { freeLine, takeLine } from './line.js';
import { can, RINGING_SECONDS, TALKING_SECONDS } from './script.js';

export const configureVoice = builtIn({
  name: 'voice',
  needs: 'TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN and TWILIO_VOICE_FROM',
  switches: ['TWILIO_VOICE_FROM'],
  settings,
  connect: voiceTransport,
});

function voiceTransport(config: VoiceConfig, host: TransportHost): Transport {
  const connect = connector(config);
  return {
    can,
    formsOf,
    capped: true,
    intrusive: true,
    receive: inboundRoutes(host, connect),
    start: async () => void (await connect()),
    check: async () => check(await connect(), config, host.publicUrl),
    parseAddress(written) {
      const address = phoneNumberOf(written);
      if (address) return { address };
      throw new AddressError('Write the whole number with its country code, such as voice:+12025550123.');
    },

    async post({ address, copy }, card) {
      // Only a question is worth a call. What came of a key is said in the call itself.
      if (card.kind !== 'question' || !copy) return undefined;
      if (!canCallBack(config, host.publicUrl)) {
        const fault = { code: 'no_public_url', retryable: false, mayRecover: true };
        throw new DeliveryError(
          `Twilio could not reach this server during a call. ${UNREACHABLE_FIX}`,
          fault,
        );
      }
      const { client } = await connect();
      await takeLine(host, copy);
      try {
        const { sid } = await client.calls.create({
          ...{ to: address, from: config.from, timeout: RINGING_SECONDS, timeLimit: TALKING_SECONDS },
          url: urlOf(host, 'turn', { copy: copy.id }),
          statusCallback: urlOf(host, 'status', { copy: copy.id }),
          machineDetection: 'Enable',
        });
        return { ref: sid };
      } catch (error) {
        await freeLine(host, copy);
        throw error;
      }
    },

    async edit(sid, card, copy) {
      if (card.kind !== 'closure' || (await host.state.get(endingKey(sid)))) return;
      const call = (await connect()).client.calls(sid);
      // Someone on the line is told why the call ends. A phone that still rings just stops.
      if (await wasLive(call.update({ url: urlOf(host, 'turn', { copy: copy.id }) }))) return;
      await wasLive(call.update({ status: 'completed' }));
      await freeLine(host, copy);
    },
  };
}

/** False if Twilio refused the change because the call is not under way. */
function wasLive(change: Promise<unknown>): Promise<boolean> {
  return change.then(
    () => true,
    (error: unknown) => {
      if (error instanceof DeliveryError && [NOT_IN_PROGRESS, NOT_FOUND].map(codeOf).includes(error.code))
        return false;
      throw error;
    },
  );
}
