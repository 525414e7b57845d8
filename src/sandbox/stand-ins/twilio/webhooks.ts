import { createHmac } from 'node:crypto';
import { DomUtils, parseDocument } from 'htmlparser2';

const TIMEOUT_MS = 15_000;

export interface Broker {
  /** Where it listens. */
  url: string;
  /** Where Twilio believes it is. A proxy would stand between the two. */
  publicUrl: string;
}

export interface WebhookResult {
  /** 0 if the broker could not be reached. */
  status: number;
  /** Null unless it answered with XML. */
  twiml: string | null;
}

/** Posts a form as Twilio does, signed over the public URL. It calls nothing but the broker. */
export async function callWebhook(
  broker: Broker,
  token: string,
  publicAddress: string,
  fields: Record<string, string>,
): Promise<WebhookResult> {
  const [url = ''] = publicAddress.split('#');
  if (!url.startsWith(`${broker.publicUrl}/`))
    throw new Error(`The webhook ${url} is not under the public URL given to connect(): ${broker.publicUrl}`);
  const signed = Object.keys(fields)
    .sort()
    .reduce((text, name) => text + name + fields[name], url);
  try {
    const response = await fetch(broker.url + url.slice(broker.publicUrl.length), {
      method: 'POST',
      headers: {
        'x-twilio-signature': createHmac('sha1', token).update(signed).digest('base64'),
        connection: 'close',
      },
      body: new URLSearchParams(fields),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = await response.text();
    const isTwiml = response.ok && response.headers.get('content-type')?.includes('xml');
    return { status: response.status, twiml: isTwiml ? body : null };
  } catch {
    return { status: 0, twiml: null };
  }
}

export function messagesIn(twiml: string): string[] {
  return DomUtils.getElementsByTagName('Message', parseDocument(twiml, { xmlMode: true })).map((element) =>
    DomUtils.textContent(element),
  );
}
