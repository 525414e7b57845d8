import { EventEmitter } from 'node:events';
import { messageOf } from '../../../model/text.js';
import { newSid } from './network.js';
import { type Gather, type Speech, walk } from './twiml.js';
import type { WebhookResult } from './webhooks.js';

export type FinalStatus = 'completed' | 'busy' | 'no-answer' | 'failed' | 'canceled';

export interface PhoneCall {
  sid: string;
  from: string;
  to: string;
  status: 'ringing' | 'in-progress' | FinalStatus;
  /** What was said at once, each with the key that led to it. */
  turns: { key: string | null; speech: Speech[] }[];
  /** Why Twilio gave the call up. */
  error: string | null;
}

export interface Hooks {
  url: string;
  statusCallback: string | undefined;
  detectsMachines: boolean;
}

interface Live extends Hooks {
  call: PhoneCall;
  gather: Gather | null;
  /** Counts the documents asked for. Only the latest is played. */
  fetches: number;
}

type Post = (url: string, fields: Record<string, string>) => Promise<WebhookResult>;

const APPLICATION_ERROR = { text: 'An application error has occurred.', language: 'en-US', takesKey: false };

/** Twilio's calls, and what the people at the other end do. No time passes: a phone rings until it is acted on. */
export class Calls extends EventEmitter<{ change: [PhoneCall] }> {
  /** Oldest first. */
  readonly all: PhoneCall[] = [];
  private readonly bySid = new Map<string, Live>();

  constructor(private readonly post: Post) {
    super();
  }

  place(from: string, to: string, hooks: Hooks): PhoneCall {
    const call: PhoneCall = { sid: newSid('CA'), from, to, status: 'ringing', turns: [], error: null };
    this.all.push(call);
    this.bySid.set(call.sid, { ...hooks, call, gather: null, fetches: 0 });
    this.emit('change', call);
    return call;
  }

  find(sid: string): PhoneCall | undefined {
    return this.bySid.get(sid)?.call;
  }

  /** `answeredBy` is what Twilio takes them for, such as `machine_start`. */
  async pickUp(sid: string, answeredBy = 'human'): Promise<void> {
    const live = this.live(sid, 'ringing');
    live.call.status = 'in-progress';
    await this.play(live, live.url, live.detectsMachines ? { AnsweredBy: answeredBy } : {});
  }

  /** An empty key is silence. Returns a function that posts that request again, as it was or with other fields. */
  async press(
    sid: string,
    key: string,
  ): Promise<(changed?: Record<string, string>) => Promise<WebhookResult>> {
    const live = this.live(sid, 'in-progress');
    const { gather } = live;
    if (!gather) throw new Error('The call is not waiting for a key.');
    const fields = { Digits: key === gather.finishOnKey ? '' : key };
    if (fields.Digits || gather.actionOnEmptyResult) await this.play(live, gather.action, fields, key);
    else await this.end(sid);
    return (changed) =>
      this.post(gather.action, { ...fieldsOf(live.call), CallStatus: 'in-progress', ...fields, ...changed });
  }

  redirect(sid: string, url: string): Promise<void> {
    return this.play(this.live(sid, 'in-progress'), url, {});
  }

  /** By default, as a hang-up does. With `isReported` false, the status callback is lost. */
  async end(sid: string, status: FinalStatus = 'completed', { isReported = true } = {}): Promise<void> {
    const live = this.live(sid, 'ringing', 'in-progress');
    live.call.status = status;
    live.fetches++;
    this.emit('change', live.call);
    if (live.statusCallback && isReported) await this.post(live.statusCallback, fieldsOf(live.call));
  }

  private async play(
    live: Live,
    url: string,
    more: Record<string, string>,
    key: string | null = null,
  ): Promise<void> {
    const { call } = live;
    const fetch = ++live.fetches;
    live.gather = null;
    const { status, twiml } = await this.post(url, { ...fieldsOf(call), ...more });
    if (fetch !== live.fetches) return;
    try {
      if (twiml === null) throw new Error(`11200: HTTP retrieval failure (${status})`);
      const { speech, gather } = walk(twiml);
      call.turns.push({ key, speech });
      live.gather = gather;
    } catch (error) {
      call.error = messageOf(error);
      call.turns.push({ key, speech: [APPLICATION_ERROR] });
    }
    if (live.gather) this.emit('change', call);
    else await this.end(call.sid);
  }

  private live(sid: string, ...statuses: PhoneCall['status'][]): Live {
    const live = this.bySid.get(sid);
    if (live && statuses.includes(live.call.status)) return live;
    throw new Error(`That call is ${live?.call.status ?? 'unknown'}.`);
  }
}

function fieldsOf({ sid, from, to, status }: PhoneCall): Record<string, string> {
  return { CallSid: sid, From: from, To: to, CallStatus: status, Direction: 'outbound-api' };
}
