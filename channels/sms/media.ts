import type { IncomingFile } from '../../src/channel/index.js';
import type { Account } from '../twilio/account.js';

const MOST_MEDIA = 10;
/** A message's own layout and words, and a voice note or an animation, which is a reply and no file. */
const NOT_A_FILE = /^(?:application\/smil|text\/plain|audio\/|image\/gif)/;

/** The files of an MMS, from the webhook's fields. */
export function mediaIn(
  fields: Record<string, unknown>,
  { accountSid, authToken, apiUrl }: Account,
): IncomingFile[] {
  const headers = { authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString('base64')}` };
  const allows = (url: URL): boolean =>
    isTwilios(url) || (apiUrl !== undefined && url.origin === new URL(apiUrl).origin);
  return Array.from({ length: MOST_MEDIA }).flatMap((_, index) => {
    const [url, type] = [fields[`MediaUrl${index}`], String(fields[`MediaContentType${index}`])];
    return typeof url === 'string' && !NOT_A_FILE.test(type)
      ? { name: '', locate: () => ({ url, headers, allows, type }) }
      : [];
  });
}

/** The API redirects to Twilio's content network, and that may redirect to its bucket. */
export function isTwilios({ protocol, host, href }: URL): boolean {
  return (
    (protocol === 'https:' && /\.(?:twilio|twiliocdn)\.com$/.test(host)) ||
    href.startsWith('https://s3-external-1.amazonaws.com/media.twiliocdn.com/')
  );
}
