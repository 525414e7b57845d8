import { EventEmitter } from 'node:events';
import type { NotifyingChannel } from '../../channel/broker-host.js';
import {
  type Channel,
  type Copy,
  DeliveryError,
  type Sent,
  WEBHOOK_RETRY_DELAYS,
} from '../../channel/index.js';
import { OneAtATime } from '../../channel/one-at-a-time.js';
import type { Change } from '../../store/change.js';
import type { QuestionRecord } from '../../store/record.js';
import { LeaseTakenError } from '../../store/redis/state.js';
import type { CopyWork, NoticeWork, Retry, Tries } from '../../store/task.js';
import { changeQuestion } from '../change-question.js';
import { copyOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { type CopyRef, copyIdOf, isPseudonym } from '../ids.js';
import {
  markFailed,
  markHeld,
  markListed,
  markOptedOut,
  markRetrying,
  markSent,
  markUnsent,
} from '../transitions/delivery.js';
import { markReadBack } from '../transitions/read-back.js';
import { beginDigest, waitingWith } from './digests.js';
import { giveUpTurn, holdOf } from './holds.js';
import { type FailedAttempt, failedAttemptOf, retryOf, SEND_RETRY_DELAYS } from './retries.js';
import { SWITCHED_OFF } from './switched-off.js';

const LEASE_RETRY_MS = 250;

export interface Attempt {
  channel: string;
  kind: CopyWork['kind'] | 'notice';
  result: 'sent' | 'retrying' | 'failed';
}

/** Carries copies and notices to their channels. Each try starts from the stored state, so a repeated task does no harm. */
export class Courier extends EventEmitter<{ attempt: [Attempt] }> {
  /** Sends of one question that end together would otherwise make each other write again. */
  private readonly changes = new OneAtATime();

  constructor(private readonly core: Core) {
    super();
  }

  /** Returns null once there is nothing more to do. */
  carry(work: CopyWork, tries: Tries): Promise<Retry | null> {
    // The lease keeps an older drawing of a copy from overtaking a newer one.
    return this.core.store
      .state('_copies')
      .withLease(copyIdOf(work), () => this.tryOnce(work, tries), { waitMs: 0 })
      .catch((error: unknown) => {
        if (error instanceof LeaseTakenError) return { retryInMs: LEASE_RETRY_MS, hasFailed: false };
        throw error;
      });
  }

  /** As `carry`. No other address can tell the person, so it goes on trying for days. */
  async notify({ channel, questionId, notice }: NoticeWork, tries: Tries): Promise<Retry | null> {
    if (isPseudonym(notice.to.user)) return null;
    // A yes can beat the post's own result, so a value that it reads back counts as shown until that fails.
    const mark = async (isShown: boolean): Promise<void> => {
      const { readBack, isInline } = notice;
      if (questionId && readBack && !isInline)
        await changeQuestion(this.core, questionId, (change) => markReadBack(change, readBack, isShown));
    };
    const carrier = this.core.channels.get(channel) ?? SWITCHED_OFF;
    await mark(true);
    try {
      if (!(await carrier.notify?.(notice, tries.failed > 0))) await mark(false);
      this.emit('attempt', { channel, kind: 'notice', result: 'sent' });
      return null;
    } catch (error) {
      await mark(false);
      const attempt = failedAttemptOf(this.core, error, tries, WEBHOOK_RETRY_DELAYS);
      this.core.log.warn({ questionId, channel, ...attempt }, 'notice failed');
      this.emit('attempt', {
        channel,
        kind: 'notice',
        result: attempt.retryInMs === null ? 'failed' : 'retrying',
      });
      return retryOf(attempt);
    }
  }

  private async tryOnce(work: CopyWork, tries: Tries): Promise<Retry | null> {
    const record = await this.core.store.questions.get(work.questionId);
    const copy = record && copyOf(record, work.copy, this.core);
    if (!record || !copy) return null;
    const channel = this.core.channels.get(work.channel) ?? SWITCHED_OFF;
    try {
      if (work.kind === 'send') await this.send(work, record, copy, channel);
      else await this.update(work, copy, channel);
      return null;
    } catch (error) {
      // A copy that waits for its provider has had its retries, and its question's timer brings the next try.
      const isWaiting = record.progress.copies[work.copy]?.mayRecover && copy.status === 'queued';
      const delays = isWaiting ? [] : (channel.retryDelays ?? SEND_RETRY_DELAYS);
      return this.failed(work, failedAttemptOf(this.core, error, tries, delays));
    }
  }

  private async send(
    work: CopyWork,
    record: QuestionRecord,
    copy: Copy,
    channel: NotifyingChannel,
  ): Promise<void> {
    const { core } = this;
    const address = `${copy.channel}:${copy.to}`;
    if (copy.status !== 'queued') return;
    if (copy.closure || (await core.store.addresses.isOptedOut(address))) {
      if (channel.capped) await giveUpTurn(core, record, copy);
      return this.change(work, (change) =>
        copy.closure ? markUnsent(change, work.copy, core) : markOptedOut(change, address, core),
      );
    }
    const until = record.progress.copies[work.copy]?.digestAt;
    if (until === undefined || !channel.sendDigest) return this.sendAlone(work, record, copy, channel);
    if (until > core.now())
      return this.change(work, (change) => markHeld(change, work.copy, { until, reason: 'digest' }, core));
    // One digest at a time for an address, so that no copy is in two.
    await core.store
      .state('_digests')
      .withLease(address, () => this.sendDigest(work, record, copy, channel), { waitMs: 0 });
  }

  private async sendDigest(
    work: CopyWork,
    record: QuestionRecord,
    copy: Copy,
    channel: NotifyingChannel,
  ): Promise<void> {
    const { core } = this;
    const waiting = await waitingWith(core, work, `${copy.channel}:${copy.to}`);
    const [first, second] = waiting;
    if (!first) return this.change(work, (change) => markUnsent(change, work.copy, core));
    if (!second) return this.sendAlone(work, record, copy, channel);
    const hold = await holdOf(core, record, work.copy, copy, channel, first);
    if (hold) return this.change(work, (change) => markHeld(change, work.copy, hold, core));

    const copies = waiting.map(({ view }) => view);
    const digest = await beginDigest(core, first.view, copies);
    const sent = await channel.sendDigest?.(digest, copies).catch(async (error: unknown) => {
      // Each of the others would only meet the same refusal.
      if (error instanceof DeliveryError && !error.retryable) {
        const why = failedAttemptOf(core, error, { failed: 0, downMs: 0 }, []);
        for (const each of waiting)
          await this.change(each, (change) => markFailed(change, each.copy, why.error, core, why.mayRecover));
      }
      throw error;
    });
    this.emit('attempt', { channel: work.channel, kind: work.kind, result: 'sent' });
    core.log.info(
      { questionId: work.questionId, channel: work.channel, copies: copies.length },
      'digest sent',
    );
    // With a `ref`, a copy would be redrawn over the whole digest.
    const ref = channel.update ? undefined : sent?.ref;
    await Promise.all(
      waiting.map((each) =>
        this.change(each, (change) => {
          markListed(change, each.copy, !sent?.unlisted.includes(each.view.id));
          markSent(change, each.copy, ref, each.view.question.votes.length, core);
        }),
      ),
    );
  }

  private async sendAlone(
    work: CopyWork,
    record: QuestionRecord,
    copy: Copy,
    channel: Channel,
  ): Promise<void> {
    const { core } = this;
    const hold = await holdOf(core, record, work.copy, copy, channel);
    if (hold) return this.change(work, (change) => markHeld(change, work.copy, hold, core));

    const sent: Sent | undefined = await channel.send(copy);
    this.emit('attempt', { channel: work.channel, kind: work.kind, result: 'sent' });
    core.log.info({ questionId: work.questionId, channel: work.channel, copy: work.copy }, 'copy sent');
    await this.change(work, (change) =>
      markSent(change, work.copy, sent?.ref, copy.question.votes.length, core),
    );
  }

  private async update(work: CopyWork, copy: Copy, channel: Channel): Promise<void> {
    if (isPseudonym(copy.to)) return;
    await channel.update?.(copy);
    this.emit('attempt', { channel: work.channel, kind: work.kind, result: 'sent' });
  }

  private async failed(work: CopyWork, attempt: FailedAttempt): Promise<Retry | null> {
    const { error, retryInMs, mayRecover } = attempt;
    const { kind, questionId, channel, copy } = work;
    this.core.log.warn({ questionId, channel, ...attempt }, `${kind} failed`);
    this.emit('attempt', { channel, kind, result: retryInMs === null ? 'failed' : 'retrying' });
    if (kind === 'send') {
      await this.change(work, (change) =>
        retryInMs === null
          ? markFailed(change, copy, error, this.core, mayRecover)
          : markRetrying(change, copy, error, retryInMs),
      );
    }
    return retryOf(attempt);
  }

  private async change({ questionId }: CopyRef, transition: (change: Change) => void): Promise<void> {
    await this.changes.run(questionId, () => changeQuestion(this.core, questionId, transition));
  }
}
