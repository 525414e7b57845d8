import type { Account } from './account.js';
import type { Twilio } from './client.js';

export type Connect = () => Promise<Twilio>;

/** The SDK takes about half a second to load, which a server without Twilio should not pay. */
export function connector(account: Account): Connect {
  let loading: Promise<Twilio> | undefined;
  return () => {
    loading ??= import('./client.js').then(({ Twilio }) => new Twilio(account));
    return loading;
  };
}
