import type { Caller } from '../protocol/directory.js';
import type { EventName, QuestionEvent } from '../protocol/questions.js';
import type { StoredEvent } from '../store/events.js';
import type { QuestionRecord } from '../store/record.js';
import type { Core } from './core.js';
import type { EventHub } from './event-hub.js';
import { maySee } from './lookup.js';
import { askedQuestionOf, isoTime } from './views.js';

/** A reader this far behind goes back to the stored log, so that it holds no more of our memory. */
const MAX_BUFFERED = 200;

export type FeedItem =
  | { kind: 'event'; position: number; name: EventName; data: QuestionEvent }
  /** Events up to `position` are no longer kept. */
  | { kind: 'gap'; position: number };

export interface FeedFilter {
  caller: Caller;
  jobId?: string;
}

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
    const isWanted = (event: StoredEvent): boolean =>
      maySee(caller, event.owner) && (!jobId || event.jobId === jobId);
    let position = after;
    let buffer: StoredEvent[] = [];
    let mustReplay = true;
    /** The last live event that needs nothing more from us. */
    let passed = 0;
    let wake = (): void => {};
    const replayLater = (): void => {
      mustReplay = true;
      buffer = [];
      wake();
    };
    const stopListening = this.hub.listen({
      event: (event) => {
        if (mustReplay) return;
        if (!isWanted(event)) {
          if (buffer.length === 0) passed = event.position;
        } else if (buffer.push(event) > MAX_BUFFERED) replayLater();
        else wake();
      },
      interrupted: replayLater,
    });
    signal.addEventListener('abort', replayLater);

    try {
      while (!signal.aborted && !this.hub.isStopping) {
        const live = buffer[0];
        if (mustReplay) {
          position = Math.max(position, passed);
          passed = 0;
          const last = await this.lastPosition();
          const events = await this.core.store.events.after(position);
          const first = events[0]?.position ?? last + 1;
          if (position > last || first > position + 1) {
            position = position > last ? last : first - 1;
            yield { kind: 'gap', position };
            continue;
          }
          for (const event of events) {
            if (isWanted(event)) yield* this.itemsOf(event);
            position = event.position;
          }
          mustReplay = events.length > 0 || this.hub.position > position;
        } else if (live) {
          if (live.position > position) yield* this.itemsOf(live);
          position = Math.max(position, live.position);
          buffer.shift();
        } else {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
      }
    } finally {
      stopListening();
    }
  }

  private async *itemsOf(event: StoredEvent): AsyncGenerator<FeedItem> {
    const { type: name, position, questionId, jobId, at } = event;
    if (name === 'changed') return;
    const reading = this.records.get(event) ?? this.core.store.questions.get(questionId);
    this.records.set(event, reading);
    const record = await reading;
    // An erased question leaves nothing to tell.
    if (!record) return;
    const question = askedQuestionOf(
      name === 'question.asked' || name === 'question.undeliverable' ? unsettled(record) : record,
    );
    yield { kind: 'event', position, name, data: { questionId, jobId, timestamp: isoTime(at), question } };
  }
}

/** An earlier event shows the question still open, unless it settled in the very act of asking. */
function unsettled(record: QuestionRecord): QuestionRecord {
  const reason = record.progress.settlement?.reason;
  return reason === 'known' || reason === 'mode'
    ? record
    : { ...record, progress: { ...record.progress, settlement: undefined } };
}
