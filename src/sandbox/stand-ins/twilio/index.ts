import { once } from 'node:events';
import type { SentFile } from '../file.js';
import { type Account, type Script, type TwilioFault, twilioApi } from './api.js';
import { Calls } from './calls.js';
import { callsApi } from './calls-api.js';
import { LONGEST_BODY, Network, newSid, type TextMessage, type TextStatus } from './network.js';
import { type Broker, callWebhook, messagesIn, type WebhookResult } from './webhooks.js';

export type { TextMessage, TwilioFault };

export interface TwilioStandIn {
  /** The settings that point the real channels here. */
  env: Record<string, string>;
  /** To use in place of `TWILIO_FROM`. */
  messagingServiceSid: string;
  /** Both directions, oldest first. */
  messages: readonly TextMessage[];
  calls: Calls;
  /** Says where webhooks go, and which URL they are signed for. */
  connect(brokerUrl: string, publicUrl?: string): void;
  /** Calls back with each new or changed message. Returns a function that stops that. */
  onChange(listener: (message: TextMessage) => void): () => void;
  /** A person sends a text. `replies` holds what the broker wrote back, as it reached the phone. */
  text(
    from: string,
    body: string,
    options?: TextOptions,
  ): Promise<{ sid: string; status: number; replies: string[] }>;
  /** Where the sender of a text asked to be told of its fate. */
  callbackOf(sid: string): string | undefined;
  /** Posts a status callback, and returns the broker's HTTP status. */
  reportStatus(sid: string, status: TextStatus, errorCode?: number): Promise<number>;
  /** Decides what befalls each message or call that would be accepted. Null ends the faults. */
  setFaults(faultFor: Script['faultFor'] | null): void;
  close(): Promise<void>;
}

export interface TextOptions {
  /** The id of an earlier text, to deliver it again. */
  sid?: string;
  /** What comes with it, or only how many pictures do. */
  media?: SentFile[] | number;
  /** More form fields for the webhook. */
  fields?: Record<string, string>;
}

const OPT_OUT = /^(?:stop|stopall|unsubscribe|cancel|end|quit|revoke|optout)$/i;
const OPT_IN = /^(?:start|unstop|yes)$/i;
const HELP = /^(?:help|info)$/i;

/**
 * A local Twilio for the real SDK to talk to. With `autoDeliver`, it reports each text as delivered.
 * With `trial`, it refuses every text, as none is one of Twilio's templates. With `voice`, `env` turns calls on too.
 */
export async function startTwilioStandIn({
  autoDeliver = false,
  trial = false,
  voice = false,
} = {}): Promise<TwilioStandIn> {
  const account: Account = {
    sid: newSid('AC'),
    token: newSid(''),
    number: '+12025550100',
    serviceSid: newSid('MG'),
    type: trial ? 'Trial' : 'Full',
    smsUrl: null,
  };
  const network = new Network();
  let broker: Broker | null = null;
  let faults: Script['faultFor'] | null = null;

  const post = (url: string | null, fields: Record<string, string>): Promise<WebhookResult> => {
    if (!broker || !url) throw new Error('Call connect() first, to say where the broker is.');
    return callWebhook(broker, account.token, url, { AccountSid: account.sid, ...fields });
  };

  const reportStatus: TwilioStandIn['reportStatus'] = async (sid, status, errorCode) => {
    const { message, statusCallback } = network.find(sid) ?? {};
    if (!message) throw new Error(`No message has the id ${sid}.`);
    message.status = status;
    network.changed(message);
    if (!statusCallback) return 0;
    const fields = { MessageSid: sid, MessageStatus: status, From: message.from, To: message.to };
    return (await post(statusCallback, errorCode ? { ...fields, ErrorCode: String(errorCode) } : fields))
      .status;
  };

  const mediaFields = (sid: string, media: SentFile[] | number): Record<string, string> => {
    if (typeof media === 'number') return { NumMedia: String(media) };
    const each = media.flatMap((file, index) => {
      const id = newSid('ME');
      network.media.set(id, file);
      const url = `${apiUrl}/2010-04-01/Accounts/${account.sid}/Messages/${sid}/Media/${id}`;
      return [
        [`MediaUrl${index}`, url],
        [`MediaContentType${index}`, file.type],
      ];
    });
    return { NumMedia: String(media.length), ...Object.fromEntries(each) };
  };

  const text: TwilioStandIn['text'] = async (from, body, { sid = newSid('SM'), media = 0, fields } = {}) => {
    const writeBack = (origin: 'twiml' | 'twilio', words: string): void =>
      void network.add({ origin, from: account.number, to: from, body: words, status: 'delivered' });
    if (!network.find(sid)) {
      network.add({ sid, origin: 'phone', from, to: account.number, body, status: 'received' });
      const notice = obeyKeyword(network.optedOut, from, body.trim());
      if (notice) writeBack('twilio', notice);
    }
    const message = {
      MessageSid: sid,
      From: from,
      To: account.number,
      Body: body,
      ...mediaFields(sid, media),
    };
    const { status, twiml } = await post(account.smsUrl, { ...message, ...fields });
    const passed = messagesIn(twiml ?? '').filter(
      (reply) => reply.length <= LONGEST_BODY && !network.optedOut.has(from),
    );
    for (const reply of passed) writeBack('twiml', reply);
    return { sid, status, replies: passed };
  };

  const calls = new Calls(post);
  const script: Script = {
    faultFor: (message) => faults?.(message),
    accepted({ sid }) {
      // Status callbacks are best-effort at Twilio too.
      if (autoDeliver) reportStatus(sid, 'delivered').catch(() => {});
    },
  };
  const server = twilioApi(account, network, script, callsApi(account, calls, script)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address();
  const apiUrl = `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}`;

  return {
    env: {
      TWILIO_ACCOUNT_SID: account.sid,
      TWILIO_AUTH_TOKEN: account.token,
      TWILIO_FROM: account.number,
      ...(voice && { TWILIO_VOICE_FROM: account.number }),
      TWILIO_API_URL: apiUrl,
    },
    messagingServiceSid: account.serviceSid,
    messages: network.messages,
    calls,
    connect(url, publicUrl = url) {
      broker = { url: url.replace(/\/$/, ''), publicUrl: publicUrl.replace(/\/$/, '') };
      account.smsUrl = `${broker.publicUrl}/channels/sms/inbound`;
    },
    onChange: (listener) => network.onChange(listener),
    text,
    callbackOf: (sid) => network.find(sid)?.statusCallback,
    reportStatus,
    setFaults(faultFor) {
      faults = faultFor;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Twilio acts on these words and answers them itself, and still passes them on. */
function obeyKeyword(optedOut: Set<string>, from: string, word: string): string | null {
  if (OPT_OUT.test(word)) {
    optedOut.add(from);
    return 'You are unsubscribed and will get no more messages. Reply START to subscribe again.';
  }
  if (OPT_IN.test(word) && optedOut.delete(from)) return 'You are subscribed again.';
  return HELP.test(word) ? 'Reply STOP to unsubscribe.' : null;
}
