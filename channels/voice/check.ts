import type { Finding } from '../../src/channel/index.js';
import { checkAccount, tried } from '../twilio/check.js';
import type { Twilio } from '../twilio/client.js';
import { UPGRADE } from '../twilio/faults.js';
import type { VoiceConfig } from './config.js';

const TRIAL = {
  ok: true,
  warning: true,
  message: 'A trial account calls only verified numbers.',
  fix: UPGRADE,
};
const FIX = 'Set TWILIO_VOICE_FROM to one of its numbers that can make calls, or to a verified caller ID.';

/** Tests the credentials and the caller's number. It rings nobody. */
export async function check(twilio: Twilio, config: VoiceConfig, publicUrl: string): Promise<Finding[]> {
  const account = await checkAccount(twilio, config, publicUrl, TRIAL);
  if (account.some(({ ok }) => !ok)) return account;
  const { incomingPhoneNumbers, outgoingCallerIds } = twilio.client;
  const wanted = { phoneNumber: config.from, limit: 1 };
  const caller = await tried(FIX, async () => {
    const [own] = await incomingPhoneNumbers.list(wanted);
    const canCall = own
      ? own.capabilities?.voice !== false
      : (await outgoingCallerIds.list(wanted)).length > 0;
    return canCall
      ? { ok: true, message: `Calls come from ${config.from}.` }
      : { ok: false, message: `The Twilio account cannot call from ${config.from}.`, fix: FIX };
  });
  return [...account, caller];
}
