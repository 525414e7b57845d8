import { randomBytes } from 'node:crypto';
import { SegmentedMessage } from 'sms-segments-calculator';
import type { SentFile } from '../file.js';

export const LONGEST_BODY = 1600;

export type TextStatus = 'queued' | 'sending' | 'sent' | 'delivered' | 'undelivered' | 'failed' | 'received';

export interface TextMessage {
  sid: string;
  /** `outbound` goes to a person's phone. */
  direction: 'outbound' | 'inbound';
  /** Who wrote it: a call to the API, the TwiML that answered a webhook, Twilio itself, or the person. */
  origin: 'api' | 'twiml' | 'twilio' | 'phone';
  from: string;
  to: string;
  body: string;
  status: TextStatus;
  segments: number;
  encoding: 'GSM-7' | 'UCS-2';
  at: string;
}

type Listener = (message: TextMessage) => void;

export function newSid(prefix: string): string {
  return prefix + randomBytes(16).toString('hex');
}

/** What Twilio remembers: the messages, and who has opted out. */
export class Network {
  /** What phones have sent by MMS, by id. */
  readonly media = new Map<string, SentFile>();
  readonly messages: TextMessage[] = [];
  readonly optedOut = new Set<string>();
  private readonly bySid = new Map<string, { message: TextMessage; statusCallback: string | undefined }>();
  private readonly listeners = new Set<Listener>();

  add(
    written: Pick<TextMessage, 'origin' | 'from' | 'to' | 'body' | 'status'> & { sid?: string },
    statusCallback?: string,
  ): TextMessage {
    const { segmentsCount, encodingName } = new SegmentedMessage(written.body);
    const message: TextMessage = {
      ...written,
      sid: written.sid ?? newSid('SM'),
      direction: written.origin === 'phone' ? 'inbound' : 'outbound',
      segments: segmentsCount,
      encoding: encodingName,
      at: new Date().toISOString(),
    };
    this.messages.push(message);
    this.bySid.set(message.sid, { message, statusCallback });
    this.changed(message);
    return message;
  }

  find(sid: string): { message: TextMessage; statusCallback: string | undefined } | undefined {
    return this.bySid.get(sid);
  }

  onChange(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  changed(message: TextMessage): void {
    for (const listener of this.listeners) listener(message);
  }
}
