import type { EventName, QuestionEvent } from '../../protocol/questions.js';
import type { QuestionRecord } from '../../store/record.js';
import type { StoredEvent } from '../../store/redis/events.js';
import { can, type Principal } from '../auth/principal.js';
import type { Core } from '../core.js';
import { messagesOf } from '../query/threads.js';
import { askedQuestionOf, isoTime } from '../views.js';
import type { EventHub } from './hub.js';

/** A reader this far behind goes back to the stored log, so that it holds no more of our memory. */
const MAX_BUFFERED = 200;

export type FeedItem =
  | { kind: 'event'; position: number; name: EventName; data: QuestionEvent }
  /** Events up to `position` are no longer kept. */
  | { kind: 'gap'; position: number };

interface FeedFilter {
  caller: Principal;
  jobId?: string;
}

type Test = (event: StoredEvent) => boolean;

/** Replays a reader's events from where it left off, then follows live ones, at the reader's own pace. */
export class EventFeed {
  /** Many readers get the same live event, and share one read of its question. */
  private readonly records = new WeakMap<StoredEvent, Promise<QuestionRecord | null>>();

  constructor(
    private readonly core: Core,
    private readonly hub: EventHub,
  ) {}

  lastPosition(): Promise<number> {
    return this.core.store.events.lastPosition();
  }

  async *follow({ caller, jobId }: FeedFilter, after: number, signal: AbortSignal): AsyncGenerator<FeedItem> {
    const isWanted: Test = (event) => can(caller, 'read', event) && (!jobId || event.jobId === jobId);
    const isOpen = (): boolean => !signal.aborted && !this.hub.isStopping;
    let position = after;
    while (isOpen()) {
      position = yield* this.stored(isWanted, position);
      // From here on the hub has yet to tell of each event, so none can fall between the log and it.
      if (isOpen() && position >= this.hub.position) position = yield* this.live(isWanted, position, signal);
    }
  }

  /** One batch from the log. Returns the position reached. */
  private async *stored(isWanted: Test, after: number): AsyncGenerator<FeedItem, number> {
    const last = await this.lastPosition();
    const events = await this.core.store.events.after(after);
    // The log may have been trimmed past the reader, or set back to before it.
    const start = after > last ? last : (events[0]?.position ?? last + 1) - 1;
    if (start !== after) {
      yield { kind: 'gap', position: start };
      return start;
    }
    // Copies, so that a question is let go once it is sent, and not with the whole batch.
    for (const event of events.filter(isWanted)) yield* this.itemsOf({ ...event });
    return events.at(-1)?.position ?? after;
  }

  /** Events as they happen, until the reader falls behind or the hub is interrupted. Returns the position reached. */
  private async *live(isWanted: Test, after: number, signal: AbortSignal): AsyncGenerator<FeedItem, number> {
    const buffer: StoredEvent[] = [];
    let heard = after;
    let isOver = false;
    let wake = (): void => {};
    const end = (): void => {
      isOver = true;
      wake();
    };
    const event = (next: StoredEvent): void => {
      if (isOver || next.position <= heard) return;
      heard = next.position;
      if (!isWanted(next)) return;
      if (buffer.push(next) > MAX_BUFFERED) end();
      else wake();
    };
    const stopListening = this.hub.listen({ event, interrupted: end });
    signal.addEventListener('abort', end);
    try {
      while (!isOver) {
        const next = buffer.shift();
        if (next) yield* this.itemsOf(next);
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
    } finally {
      stopListening();
      signal.removeEventListener('abort', end);
    }
    return buffer[0] ? buffer[0].position - 1 : heard;
  }

  private async *itemsOf(event: StoredEvent): AsyncGenerator<FeedItem> {
    const { type: name, position, questionId } = event;
    if (name === 'changed') return;
    const reading = this.records.get(event) ?? this.core.store.questions.get(questionId);
    this.records.set(event, reading);
    const record = await reading;
    // An erased question leaves nothing to tell.
    if (!record) return;
    yield {
      kind: 'event',
      position,
      name,
      data: await eventDataOf(this.core, record, { ...event, type: name }),
    };
  }
}

export async function eventDataOf(
  core: Core,
  record: QuestionRecord,
  { type, at, messageId }: { type: EventName; at: number; messageId?: string },
): Promise<QuestionEvent> {
  const isEarlier =
    type === 'question.asked' || type === 'question.undeliverable' || type === 'question.message';
  const question = askedQuestionOf(isEarlier ? unsettled(record) : record);
  const message = messageId ? (await messagesOf(core, record)).find(({ id }) => id === messageId) : undefined;
  return { questionId: record.id, jobId: record.asked.jobId, timestamp: isoTime(at), question, message };
}

/** An earlier event shows the question still open, unless it settled in the very act of asking. */
function unsettled(record: QuestionRecord): QuestionRecord {
  const reason = record.progress.settlement?.reason;
  return reason === 'known' || reason === 'mode' || reason === 'standing'
    ? record
    : { ...record, progress: { ...record.progress, settlement: undefined }, resumed: null };
}
