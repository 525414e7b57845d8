import type { EntryFields, EntryType } from '../protocol/history.js';
import type { EVENT_NAMES } from '../protocol/questions.js';
import type { Asked, Progress, QuestionRecord } from './record.js';
import type { StoredStanding } from './standing.js';
import type { Task } from './task.js';

export type EventType = (typeof EVENT_NAMES)[number] | 'changed';

/** One transition of one question. Its edits, history, tasks and events are stored together or not at all. */
export class Change {
  readonly history: string[] = [];
  /** Those entries of `history` that a question keeps only so many of. */
  readonly asides = new Set<string>();
  readonly tasks: Task[] = [];
  readonly events: EventType[] = [];
  /** A standing approval that the answer gives. */
  standing?: StoredStanding;

  constructor(
    readonly record: QuestionRecord,
    readonly now: number,
  ) {}

  get asked(): Readonly<Asked> {
    return this.record.asked;
  }

  /** Edit it in place. */
  get progress(): Progress {
    return this.record.progress;
  }

  note<T extends EntryType>(type: T, fields: EntryFields<T>): void {
    this.history.push(historyEntry(type, this.now, fields));
  }

  /** As `note`, for what a person can repeat without end. */
  noteAside<T extends EntryType>(type: T, fields: EntryFields<T>): void {
    const entry = historyEntry(type, this.now, fields);
    this.history.push(entry);
    this.asides.add(entry);
  }
}

export function historyEntry<T extends EntryType>(type: T, at: number, fields: EntryFields<T>): string {
  return JSON.stringify({ type, at: new Date(at).toISOString(), ...fields });
}
