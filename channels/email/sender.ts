import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type ChannelHost, type Copy, DeliveryError } from '../../src/channel/index.js';
import { domainOf, withTag } from './address.js';
import type { EmailConfig } from './config.js';
import { noteLetter, questionLetter, type Rendered, render } from './render/index.js';
import type { Smtp } from './smtp.js';
import { noteThreading, questionThreading, type Threading } from './thread.js';

export interface Note {
  kind: keyof typeof NOTES_A_DAY;
  message: string;
  /** The person's mail, to keep the note in its thread. */
  theirId: string | null;
}

/** For one question and address. Whatever answers our mail, it cannot keep a loop going. */
const NOTES_A_DAY = { 're-ask': 6, receipt: 3, closed: 2, refused: 1 };
const DAY_MS = 86_400_000;
const NOTE_RETRY_DELAYS = [1000, 10_000, 60_000, 300_000];
const LONGEST_STOP_MS = 3000;

/** Writes and sends our mail: questions, and the notes that answer a reply. */
export class Sender {
  private readonly notes = new Set<Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly config: EmailConfig,
    private readonly smtp: Smtp,
    private readonly host: ChannelHost,
  ) {}

  renderQuestion(copy: Copy): Rendered {
    return render(questionLetter(copy, this.replyAddress(copy)));
  }

  sendQuestion(copy: Copy): Promise<void> {
    return this.send(copy, this.renderQuestion(copy), questionThreading(copy, this.domain), 'auto-generated');
  }

  /** Returns at once: the reply is stored by now, and a slow SMTP server must not hold up the next one. */
  sendNote(copy: Copy, note: Note): void {
    const sending = this.deliverNote(copy, note)
      .catch((error: unknown) => {
        const code = error instanceof DeliveryError ? error.code : 'interrupted';
        this.host.log.warn({ questionId: copy.question.id, code }, `an email ${note.kind} was not sent`);
      })
      .finally(() => this.notes.delete(sending));
    this.notes.add(sending);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.race([Promise.all(this.notes), sleep(LONGEST_STOP_MS, undefined, { ref: false })]);
    await this.smtp.close();
  }

  private async deliverNote(copy: Copy, { kind, message, theirId }: Note): Promise<void> {
    const mailbox = createHash('sha256').update(copy.to).digest('hex').slice(0, 16);
    const key = `notes:${copy.question.id}:${mailbox}:${kind}`;
    if ((await this.host.state.increment(key, { ttlMs: DAY_MS })) > NOTES_A_DAY[kind]) return;

    const asksAgain = kind === 're-ask' || kind === 'refused';
    const mail = render(noteLetter(copy, this.replyAddress(copy), message, asksAgain));
    const threading = noteThreading(copy, this.domain, theirId);
    for (let tries = 0; ; tries += 1) {
      try {
        return await this.send(copy, mail, threading, 'auto-replied');
      } catch (error) {
        const delay = NOTE_RETRY_DELAYS[tries];
        if (delay === undefined || !(error instanceof DeliveryError && error.retryable)) throw error;
        await sleep(delay, undefined, { signal: this.stopping.signal });
      }
    }
  }

  private send(copy: Copy, mail: Rendered, threading: Threading, autoSubmitted: string): Promise<void> {
    const { from } = this.config;
    const replyAddress = this.replyAddress(copy);
    return this.smtp.send({
      ...mail,
      ...threading,
      from,
      to: { name: '', address: copy.to },
      replyTo: replyAddress ? { name: from.name, address: replyAddress } : undefined,
      headers: { 'Auto-Submitted': autoSubmitted, 'X-Auto-Response-Suppress': 'All' },
    });
  }

  private replyAddress({ replyToken }: Copy): string | null {
    return this.config.replyTo && withTag(this.config.replyTo, replyToken);
  }

  private get domain(): string {
    return domainOf(this.config.from.address);
  }
}
