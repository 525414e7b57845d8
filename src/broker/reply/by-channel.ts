import type { Batch, Envelope, Replied } from '../../channel/broker-host.js';
import type { Copy, Inbox, Reply, ReplyResult, Report } from '../../channel/index.js';
import { message } from '../../messages/index.js';
import { digestIdOf, firstCopyOf } from '../../model/digest.js';
import type { Verdict } from '../../present/verdict.js';
import type { Change } from '../../store/change.js';
import type { QuestionRecord, Target } from '../../store/record.js';
import { changeQuestion } from '../change-question.js';
import { copyOf, regionOf } from '../copy-view.js';
import { type Core, splitAddress } from '../core.js';
import { copiesOf, digestOf } from '../deliver/digests.js';
import { safeError } from '../deliver/retries.js';
import { targetOfPerson } from '../directory/routing.js';
import { filesOfReply } from '../files/uses.js';
import { type CopyRef, copyIdOf, parseCopyId } from '../ids.js';
import { messagesOf } from '../query/threads.js';
import { markDelivered, markListed, markOptedOut, markUndelivered } from '../transitions/delivery.js';
import { markReadBack } from '../transitions/read-back.js';
import { applyReply, noteIgnored } from '../transitions/reply.js';
import type { Responder } from '../transitions/responder.js';
import { lookUpHandOver } from './hand-over.js';
import { noticeOf, resultOf } from './result.js';

const MAX_OPEN = 100;

/** `batch` is the size of the batch that it came in. */
type OneReply = Reply & Pick<Batch, 'said'> & { batch?: number };

/** The inbox of one channel. It reaches only that channel's copies. */
export class ChannelReplies implements Inbox {
  constructor(
    private readonly core: Core,
    private readonly channel: string,
  ) {}

  async reply(reply: Reply): Promise<ReplyResult> {
    return (await this.replyAndTell(reply)).result;
  }

  /** In order, each in a write of its own. If it throws, the same batch can be given again. */
  async replyToMany({ answers, ...sender }: Batch): Promise<ReplyResult[]> {
    const results: ReplyResult[] = [];
    for (const answer of answers)
      results.push((await this.replyAndTell({ ...sender, ...answer, batch: answers.length })).result);
    return results;
  }

  /** With an envelope, the notice of what came of the reply is stored in the same write. */
  async replyAndTell(reply: OneReply, envelope?: Envelope): Promise<Replied> {
    const { copyId, from, messageId, content } = reply;
    const { core, channel } = this;
    const ref = parseCopyId(copyId);
    if (!ref) return { result: { kind: 'unknown' }, notice: null };
    const member = await this.memberAt(from);
    const handsOverTo = await lookUpHandOver(core, ref.questionId, content);
    const files = await filesOfReply(core, ref.questionId, content);
    const transition = (change: Change): Replied | null => {
      const isShared = change.progress.recipients[change.progress.copies[ref.copy]?.recipient ?? -1]?.shared;
      const verdict = this.apply(change, ref, member, { ...reply, files, handsOverTo }, envelope);
      const copy = verdict && copyOf(change.record, ref.copy, core, isShared ? member : undefined);
      if (!copy) return null;
      const notice = envelope ? noticeOf(verdict, copy, content, envelope) : null;
      if (notice) change.tasks.push({ kind: 'notice', questionId: ref.questionId, channel, notice });
      if (notice?.readBack && !notice.isInline) markReadBack(change, notice.readBack, false);
      return { result: resultOf(verdict, copy, content), notice };
    };
    const changed = await changeQuestion(
      core,
      ref.questionId,
      transition,
      messageId && this.whole(reply.batch ? `${messageId} ${ref.questionId}` : messageId),
    );
    if (changed.kind === 'stored' && changed.result) return changed.result;
    return { result: { kind: changed.kind === 'duplicate' ? 'duplicate' : 'unknown' }, notice: null };
  }

  /** The registered person at this address, or else the bare address. */
  async memberAt(from: string): Promise<Target> {
    const address = this.whole(from);
    const person = await this.core.store.people.at(address);
    return person ? targetOfPerson(person) : { name: address, addresses: [address] };
  }

  private apply(
    change: Change,
    ref: CopyRef,
    member: Target,
    reply: OneReply & Pick<Responder, 'files' | 'handsOverTo'>,
    envelope?: Envelope,
  ): Verdict | null {
    const { channel, core } = this;
    const address = this.whole(reply.from);
    const copy = change.progress.copies[ref.copy];
    const recipient = copy && change.progress.recipients[copy.recipient];
    if (!copy || !recipient || !this.owns(change.record, ref.copy)) return null;
    if (!recipient.shared && copy.address !== address) {
      change.note('reply.rejected', { by: address, channel, message: 'The sender was not asked.' });
      // People often reply from another address of theirs, and must not be left thinking that it counted.
      const words = envelope
        ? message('notice.notYours', { address: envelope.to.user })
        : message('notice.notAsked');
      return { kind: 'forbidden', words };
    }
    const who = recipient.shared ? member : recipient;
    const reach = envelope && {
      channel,
      copy: ref.copy,
      to: envelope.to,
      code: envelope.code,
      ...regionOf(change.record, who, core),
    };
    const responder = {
      ...who,
      channel,
      askedAt: copy.address,
      recipient: copy.recipient,
      isPrivate: false,
      files: reply.files,
      reach,
      person: member.name,
      handsOverTo: reply.handsOverTo,
      proof: { via: 'channel', messageId: reply.messageId, batch: reply.batch, text: reply.said } as const,
    };
    return applyReply(change, responder, reply.content, core, reply.writtenAt);
  }

  async report(report: Report): Promise<void> {
    if ('address' in report) return this.setOptedOut(report.address, report.kind === 'opted-out');
    const refs = await copiesOf(this.core, report.copyId);
    for (const ref of report.kind === 'ignored' ? refs.slice(0, 1) : refs) await this.reportOn(ref, report);
  }

  private async reportOn(ref: CopyRef, report: Extract<Report, { copyId: string }>): Promise<void> {
    const transition = (change: Change): void => {
      if (!this.owns(change.record, ref.copy)) return;
      if (report.kind === 'delivered') markDelivered(change, ref.copy);
      else if (report.kind === 'failed')
        markUndelivered(change, ref.copy, safeError(this.core, report.error), this.core);
      else
        noteIgnored(change, { by: this.whole(report.from), channel: this.channel }, report.reason, this.core);
    };
    const messageId = report.kind === 'ignored' ? report.messageId : undefined;
    await changeQuestion(this.core, ref.questionId, transition, messageId && this.whole(messageId));
  }

  async noteListed(copyIds: string[]): Promise<void> {
    for (const { questionId, copy } of copyIds.flatMap((id) => parseCopyId(id) ?? []))
      await changeQuestion(this.core, questionId, (change) => markListed(change, copy, true));
  }

  async get(copyId: string, from?: string): Promise<Copy | null> {
    const first = firstCopyOf(copyId);
    if (first) return this.findDigest(parseCopyId(first));
    const ref = parseCopyId(copyId);
    const copy = await this.find(ref);
    if (!copy?.shared || from === undefined) return copy;
    return this.find(ref, await this.memberAt(from));
  }

  async getByReplyToken(token: string): Promise<Copy | null> {
    const copy = await this.find(this.core.tokens.verify('reply', token));
    if (!copy) return this.findDigest(this.core.tokens.verify('digest', token));
    const record = copy.question.conversation && (await this.core.store.questions.get(copy.question.id));
    return record ? { ...copy, messages: await messagesOf(this.core, record) } : copy;
  }

  async listOpen(to: string): Promise<Copy[]> {
    const address = this.whole(to);
    const open: Copy[] = [];
    for await (const record of this.pendingAt(address)) {
      const copies = record.progress.copies.flatMap(
        (each, index) => (each.address === address && copyOf(record, index, this.core)) || [],
      );
      const live = copies.filter(({ closure }) => !closure);
      // A reminder that is still on its way must not hide the copy that the person has.
      const newest =
        live.findLast(({ status }) => status === 'sent' || status === 'delivered') ?? live.at(-1);
      if (newest && open.push(newest) === MAX_OPEN) break;
    }
    return open;
  }

  isOptedOut(to: string): Promise<boolean> {
    return this.core.store.addresses.isOptedOut(this.whole(to));
  }

  /** Questions that wait on an address which opts out move on to the person's next one. */
  private async setOptedOut(to: string, isOptedOut: boolean): Promise<void> {
    const address = this.whole(to);
    await this.core.store.addresses.setOptedOut(address, isOptedOut);
    if (!isOptedOut) return;
    for await (const { id } of this.pendingAt(address)) {
      await changeQuestion(this.core, id, (change) => markOptedOut(change, address, this.core));
    }
  }

  private async *pendingAt(address: string): AsyncGenerator<QuestionRecord> {
    let after: string | undefined;
    do {
      const slice = { order: 'newest', after, limit: MAX_OPEN } as const;
      const page = await this.core.store.questions.list({ by: 'to', name: address }, ['pending'], slice);
      for (const outline of page.data) yield outline.whole();
      after = page.nextCursor ?? undefined;
    } while (after);
  }

  private async find(ref: CopyRef | null, reader?: Target): Promise<Copy | null> {
    const record = ref && (await this.core.store.questions.get(ref.questionId));
    return ref && record && this.owns(record, ref.copy) ? copyOf(record, ref.copy, this.core, reader) : null;
  }

  /** Any of its questions that has not been erased stands for it. */
  private async findDigest(ref: CopyRef | null): Promise<Copy | null> {
    if (!ref) return null;
    const refs = await copiesOf(this.core, digestIdOf(copyIdOf(ref)));
    // Those in Redis come first, so that an open question never waits for the database.
    const fresh = await this.core.store.archive?.fresh.questions.outlines(
      refs.map(({ questionId }) => questionId),
    );
    const first = refs.filter(({ questionId }) => fresh?.some(({ record }) => record.id === questionId));
    for (const each of [...first, ...refs]) {
      const copy = await this.find(each);
      if (copy) return digestOf(copy, ref, this.core);
    }
    return null;
  }

  private owns({ progress }: QuestionRecord, copy: number): boolean {
    const address = progress.copies[copy]?.address;
    return Boolean(address && splitAddress(address).channel === this.channel);
  }

  private whole(name: string): string {
    return `${this.channel}:${name}`;
  }
}
