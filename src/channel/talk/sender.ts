import { randomUUID } from 'node:crypto';
import { english, type MessageValue, message, type Region, translator } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import type { BatchPlan, Notice } from '../../model/notice.js';
import type { Envelope } from '../broker-host.js';
import type { ReplyContent, ReplyResult } from '../inbox.js';
import type { Origin } from '../transport.js';
import { runBatch } from './batch.js';
import { digestOf, keepCloser } from './closer.js';
import type { Prepared } from './files.js';
import { resetGuard } from './loop-guard.js';
import { formsOf, regionFor, type Talk } from './talk.js';
import { show } from './tell.js';

type Telling = Partial<Omit<Notice, 'id' | 'to' | 'text' | 'copyId'>> & {
  about?: Copy;
  region?: Region;
  /** For the buttons of a notice that is about no copy. */
  digestId?: string;
};

/** Someone who has typed or pressed something: what they may answer, and how they are told what came of it. */
export class Sender {
  /** When they acted. */
  readonly at: number;
  /** They have been shown something in the provider's own response. */
  hasHeardBack = false;

  constructor(
    private readonly talk: Talk,
    private readonly origin: Origin,
    /** A machine cannot press a button, so only what is typed can loop. */
    private readonly isTyping: boolean,
  ) {
    this.at = origin.writtenAt ?? talk.host.now();
  }

  /** The copy with their own draft and language. Null, once they are told why, if they may not have it. */
  async open(copyId: string): Promise<Copy | null> {
    const { talk, origin } = this;
    const copy = await talk.host.inbox.get(copyId, origin.from);
    // A token may be in a stranger's hands. The broker notes that, and tells the person who was asked.
    if (copy && (talk.can.token || (await this.mayAnswer(copy)))) return copy;
    await this.tell(message(!copy ? 'notice.gone' : copy.shared ? 'notice.notMember' : 'notice.notAsked'));
    return null;
  }

  /** Hands their reply to the broker, which stores what came of it and the notice of that in one write. */
  async reply(
    copy: Copy,
    content: ReplyContent,
    more: Partial<Envelope> & { messageId?: string } = {},
  ): Promise<ReplyResult> {
    const { talk, origin } = this;
    const { messageId = origin.messageId, ...envelope } = more;
    const from = this.isAt(copy) ? copy.to : origin.from;
    // One that went in a digest has none to redraw.
    const hasOwnMessage = copy.ref !== null || copy.status === 'queued';
    const { result, notice } = await talk.host.notices.reply(
      { copyId: copy.id, from, messageId, writtenAt: origin.writtenAt, content },
      {
        ...this.envelope(copy),
        isRedrawn: hasOwnMessage && talk.can.edit && content.kind !== 'text',
        ...envelope,
      },
    );
    // The reply is stored, so nothing below may fail it. What is lost costs only a "Which question?" later.
    await this.noteEffect(result, from, content).catch((error: unknown) => this.warn(error));
    if (notice?.isInline) await this.respond(notice).catch((error: unknown) => this.warn(error));
    return result;
  }

  /** As `reply`, where their words could not be made out. */
  replyUnread(copy: Copy, why: MessageValue, envelope: Partial<Envelope>): Promise<ReplyResult> {
    return this.reply(copy, { kind: 'unreadable', message: english.write(why), words: why }, envelope);
  }

  /** As `reply`, for one whose files may not have been stored. */
  replyPrepared(copy: Copy, reply: Prepared, envelope: Partial<Envelope> = {}): Promise<ReplyResult> {
    return reply.kind === 'failed'
      ? this.replyUnread(copy, reply.why, { ...envelope, offersPage: true })
      : this.reply(copy, reply, envelope);
  }

  typed(text: string, comment?: string): ReplyContent {
    return { kind: 'text', text, comment, wholeForm: this.talk.can.forms !== 'steps' };
  }

  /** Gives each of several questions its answer, with one receipt for them all. */
  async replyToMany(plan: BatchPlan, telling: Telling): Promise<void> {
    const { talk, origin } = this;
    const batch = { ...plan, messageId: origin.messageId, writtenAt: origin.writtenAt };
    const notice = { ...(await this.noticeOf('', telling)), batch };
    await talk.host.notices.queue(notice);
    // From here on its task would finish it, so nothing below may fail the reply.
    await (notice.isInline ? this.respond(notice) : runBatch(talk, notice, batch)).catch((error: unknown) =>
      this.warn(error),
    );
  }

  /** Has the rest of a digest sent. It needs the line, which this reply holds, so it never goes in the response. */
  async sendRest(unlisted: string[], telling: Telling): Promise<void> {
    await this.talk.host.notices.queue({
      ...(await this.noticeOf('', telling)),
      unlisted,
      isInline: undefined,
    });
  }

  /** Tells them something that changed no question. */
  async tell(words: MessageValue, telling: Telling = {}): Promise<void> {
    const { talk, origin } = this;
    const notice = { ...(await this.noticeOf(words, telling)), isInline: undefined };
    if (!origin.respond) return talk.host.notices.queue(notice);
    await this.respond(notice).catch(() => talk.host.notices.queue({ ...notice, mayLoop: undefined }));
  }

  warn(error: unknown): void {
    this.talk.host.log.warn({ error: String(error) }, 'a reply was stored, and what follows it failed');
  }

  private async noticeOf(
    words: MessageValue,
    { about, region = about, digestId, ...more }: Telling,
  ): Promise<Notice> {
    const { talk, origin } = this;
    const t = translator(region && !about?.shared ? region : await regionFor(talk, origin.from, region));
    return {
      ...this.envelope(about),
      ...{ kind: 'notice', locale: t.locale, timezone: t.timezone, text: t.write(words) },
      copyId: about?.id ?? digestId,
      ...more,
    };
  }

  private async respond(notice: Notice): Promise<void> {
    this.hasHeardBack = await show(this.talk, notice, { respond: this.origin.respond });
  }

  private envelope(copy: Copy | undefined): Envelope {
    const { from, place, respond } = this.origin;
    return {
      id: randomUUID(),
      to: { user: copy && this.talk.can.token ? copy.to : from, place },
      mayLoop: this.isTyping || undefined,
      isInline: respond ? true : undefined,
    };
  }

  private async noteEffect(result: ReplyResult, user: string, content: ReplyContent): Promise<void> {
    const isClosing =
      (result.kind === 'accepted' || result.kind === 'vote-counted') && result.copy.closure !== null;
    const isNews = 'isPassedOn' in result || (result.kind === 'next-field' && content.kind !== 'draft');
    if (!isClosing && !isNews) return;
    const digest = content.kind === 'text' && !content.files ? digestOf(content.text) : undefined;
    if (isClosing && !this.talk.can.token)
      await keepCloser(this.talk, result.copy, { user, at: this.talk.host.now(), digest });
    await resetGuard(this.talk, user, result.kind === 'vote-counted' ? undefined : result.copy.id);
  }

  private async mayAnswer(copy: Copy): Promise<boolean> {
    if (!copy.shared) return this.isAt(copy);
    return (await this.talk.transport.isMember?.(this.origin, copy)) ?? this.origin.room === copy.to;
  }

  private isAt(copy: Copy): boolean {
    return formsOf(this.talk, copy.to).includes(this.origin.from);
  }
}
