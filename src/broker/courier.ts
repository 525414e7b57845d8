import { EventEmitter } from 'node:events';
import type { Channel, Copy, Sent } from '../channel/index.js';
import type { Change } from '../store/change.js';
import { StoreUnavailableError } from '../store/database.js';
import type { QuestionRecord } from '../store/record.js';
import type { CopyWork } from '../store/task.js';
import { copyOf } from './copy-view.js';
import type { Core } from './core.js';
import { copyIdOf } from './ids.js';
import { OPTED_OUT, safeError } from './inbox.js';
import { changeQuestion } from './lookup.js';
import { quietUntil } from './quiet-hours.js';
import { asDeliveryError, retryDelay, SEND_RETRY_DELAYS } from './retries.js';
import { markFailed, markHeld, markRetrying, markSent, markUnsent } from './transitions/delivery.js';

export interface Attempt {
  channel: string;
  kind: CopyWork['kind'];
  result: 'sent' | 'retrying' | 'failed';
}

/** Carries copies to their channels. Each try starts from the stored state, so a repeated task does no harm. */
export class Courier extends EventEmitter<{ attempt: [Attempt] }> {
  constructor(private readonly core: Core) {
    super();
  }

  /** Returns how long to wait before trying again, or null once there is nothing more to do. */
  carry(work: CopyWork, failedTries: number): Promise<number | null> {
    // The lease keeps an older drawing of a copy from overtaking a newer one.
    return this.core.store.state('_copies').withLease(copyIdOf(work), async () => {
      const record = await this.core.store.questions.get(work.questionId);
      const copy = record && copyOf(record, work.copy, this.core);
      const channel = this.core.channels.get(work.channel);
      if (!record || !copy || !channel) return null;
      try {
        if (work.kind === 'send') await this.send(work, record, copy, channel);
        else await this.update(work, copy, channel);
        return null;
      } catch (error) {
        if (error instanceof StoreUnavailableError) throw error;
        return this.failed(work, error, failedTries, channel);
      }
    });
  }

  private async send(work: CopyWork, record: QuestionRecord, copy: Copy, channel: Channel): Promise<void> {
    const { core } = this;
    const address = `${copy.channel}:${copy.to}`;
    if (copy.status !== 'queued') return;
    if (copy.closure) return this.change(work, (change) => markUnsent(change, work.copy, core));
    if (await core.store.addresses.isOptedOut(address)) {
      return this.change(work, (change) => markFailed(change, work.copy, OPTED_OUT, core));
    }
    const hold = await this.holdOf(record, work.copy, copy, channel);
    if (hold)
      return this.change(work, (change) => markHeld(change, work.copy, hold.until, hold.reason, core));

    const sent: Sent | undefined = await channel.send(copy);
    this.emit('attempt', { channel: work.channel, kind: work.kind, result: 'sent' });
    core.log.info({ questionId: work.questionId, channel: work.channel, copy: work.copy }, 'copy sent');
    await this.change(work, (change) =>
      markSent(change, work.copy, sent?.ref, copy.question.votes.length, core),
    );
  }

  private async update(work: CopyWork, copy: Copy, channel: Channel): Promise<void> {
    await channel.update?.(copy);
    this.emit('attempt', { channel: work.channel, kind: work.kind, result: 'sent' });
  }

  private async holdOf(
    { progress }: QuestionRecord,
    index: number,
    copy: Copy,
    channel: Channel,
  ): Promise<{ until: number; reason: string } | null> {
    const { store, limits, now } = this.core;
    const quietHours = progress.recipients[progress.copies[index]?.recipient ?? -1]?.quietHours;
    const quietEnd =
      channel.intrusive &&
      quietHours &&
      copy.occasion !== 'escalation' &&
      quietUntil(quietHours, copy.timezone, now());
    if (quietEnd) return { until: quietEnd, reason: 'quiet_hours' };
    const turn =
      channel.capped &&
      (await store.addresses.takeTurn(
        `${copy.channel}:${copy.to}`,
        copy.id,
        now(),
        limits.perAddressPerHour,
      ));
    return turn ? { until: turn, reason: 'hourly_cap' } : null;
  }

  private async failed(
    work: CopyWork,
    thrown: unknown,
    failedTries: number,
    channel: Channel,
  ): Promise<number | null> {
    const { core } = this;
    const error = asDeliveryError(thrown);
    const text = safeError(core, `${error.code}: ${error.message}`);
    const waitMs = retryDelay(error, failedTries, channel.retryDelays ?? SEND_RETRY_DELAYS);
    const cause = error === thrown ? undefined : safeError(core, String(thrown));
    core.log.warn(
      { questionId: work.questionId, channel: work.channel, error: text, cause, retryInMs: waitMs },
      `${work.kind} failed`,
    );
    this.emit('attempt', {
      channel: work.channel,
      kind: work.kind,
      result: waitMs === null ? 'failed' : 'retrying',
    });
    if (work.kind === 'send') {
      await this.change(work, (change) =>
        waitMs === null
          ? markFailed(change, work.copy, text, core)
          : markRetrying(change, work.copy, text, waitMs),
      );
    }
    return waitMs;
  }

  private async change({ questionId }: CopyWork, transition: (change: Change) => void): Promise<void> {
    await changeQuestion(this.core, questionId, transition);
  }
}
