import { DeliveryError, type Finding } from '../../src/channel/index.js';
import { type Account, canCallBack } from './account.js';
import type { Twilio } from './client.js';

export const UNREACHABLE_FIX =
  'Set ASKWIRE_PUBLIC_URL to an address on the internet, such as that of a tunnel.';

/** Tests the credentials and that Twilio can reach this server. `trial` is what to say of a trial account. */
export async function checkAccount(
  { client }: Twilio,
  account: Account,
  publicUrl: string,
  trial: Finding,
): Promise<Finding[]> {
  const finding = await tried('Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN.', async () => {
    const { status, type } = await client.api.v2010.accounts(account.accountSid).fetch();
    if (status !== 'active')
      return { ok: false, message: `The Twilio account is ${status}.`, fix: 'Reactivate it in the console.' };
    return type === 'Trial' ? trial : { ok: true, message: 'Twilio accepts the credentials.' };
  });
  if (!finding.ok || canCallBack(account, publicUrl)) return [finding];
  return [
    finding,
    { ok: false, message: `Twilio cannot send replies to ${publicUrl}.`, fix: UNREACHABLE_FIX },
  ];
}

/** `fix` is for when Twilio refuses what `test` asks. */
export async function tried(fix: string, test: () => Promise<Finding>): Promise<Finding> {
  try {
    return await test();
  } catch (error) {
    const isKnown = error instanceof DeliveryError;
    const message = isKnown ? error.message : "Twilio's answer could not be read.";
    const isRefusal = isKnown && !error.retryable;
    return {
      ok: false,
      message,
      fix: isRefusal ? fix : 'Check the network, and TWILIO_API_URL if it is set.',
    };
  }
}
