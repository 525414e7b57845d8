import type { Status } from '../model/question.js';
import type { Page } from '../protocol/common.js';
import type { HistoryEntry } from '../protocol/questions.js';
import type { Change } from './change.js';
import type { QuestionRecord } from './record.js';
import type { Period } from './search.js';
import type { Summary } from './summary.js';

/** A set of questions that can be listed without a scan. */
export type Scope =
  { by: 'all' | 'stranded' } | { by: 'owner' | 'job' | 'agent' | 'to' | 'digest'; name: string };

export interface Slice {
  order: 'newest' | 'oldest';
  /** Start just past this id. */
  after?: string;
  limit: number;
}

/** What a caller looks for. Of each list of scopes or marks, a question must have one. */
export interface Search extends Period {
  /** The narrowest first. */
  within: Scope[][];
  marks?: string[][];
  /** Folded. Each must be somewhere in its text. */
  words?: string[];
}

export type Created =
  | { kind: 'stored' }
  | { kind: 'job-full' }
  | { kind: 'missing' }
  | { kind: 'same-key' | 'same-request'; id: string };
export interface Replaced {
  id: string;
  transition(change: Change): void;
}
export type Changed<T> =
  { kind: 'stored'; record: QuestionRecord; result: T } | { kind: 'missing' | 'duplicate' };

/** A question without a large context or briefing, for those who go through many. */
export interface Outline {
  record: QuestionRecord;
  /** The size of the whole question. */
  bytes: number;
  /** Fetches what was left out. */
  whole(): Promise<QuestionRecord>;
}

export interface WholeQuestion {
  record: QuestionRecord;
  history: HistoryEntry[];
}

/** All that is stored of a question, as it moves between Redis and the database. */
export interface StoredQuestion {
  record: QuestionRecord;
  /** Each entry's JSON. */
  history: string[];
  revision: number;
  asides: number;
}

/** Where questions are kept. The broker reads and writes them through this alone. */
export interface QuestionStore {
  /** A large `checkpoint` comes `Unparsed`, here and everywhere. */
  get(id: string): Promise<QuestionRecord | null>;
  /** In the order given, without those that are gone. */
  outlines(ids: string[]): Promise<Outline[]>;
  /** A question may have changed status since it was found. `nextCursor` is the next slice's `after`. */
  list(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<Page<Outline>>;
  /** As `list`, for a caller that reads the records in its own time. */
  ids(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<string[]>;
  /** Gives all that match, and may give others too, since Redis has fewer indexes than the database. */
  find(search: Search, statuses: readonly Status[], slice: Slice): Promise<string[]>;
  /** Of those in Redis, which every pending question is. */
  count(scope: Scope, status: Status): Promise<number>;
  /** Of all that are stored. */
  totals(): Promise<Record<Status, number>>;
  /** Of each question that settled in the period, once, in batches. */
  summaries(period: Period): AsyncIterable<Summary[]>;
  countPending(owner: string, jobId: string): Promise<number>;
  idOfKey(owner: string, idempotency: string): Promise<string | null>;
  /** Oldest first. */
  history(id: string, start: number, count: number): Promise<HistoryEntry[]>;

  /** With `replaced`, that question's transition is stored in the same step, or neither is. */
  create(change: Change, maxPendingInJob: number, replaced?: Replaced): Promise<Created>;
  /**
   * `transition` may run several times, so it must do nothing but edit the change that it is given.
   * With a `messageId`, it takes effect at most once for that id.
   */
  change<T>(id: string, transition: (change: Change) => T, messageId?: string): Promise<Changed<T>>;
  /** Stores a question from a backup, past every limit. */
  reinstate(change: Change): Promise<void>;
  /**
   * For erasing a person, which alone may change the past. `edit` keeps each entry in its place, may run several
   * times, and gives null to change nothing. It is not shown the checkpoint. Returns the record if it has changed.
   */
  rewrite(id: string, edit: (whole: WholeQuestion) => WholeQuestion | null): Promise<QuestionRecord | null>;
  /** Erases the question if `check` does not throw. Returns false if there is none. */
  erase(id: string, check: (record: QuestionRecord) => Promise<void>): Promise<boolean>;
}

/** When pending questions next need attention. */
export interface DueQuestions {
  /** The ids of questions whose time has come, longest overdue first. */
  due(now: number, limit: number): Promise<string[]>;
  /** When the earliest timer is due, or was. */
  firstDueAt(): Promise<number | null>;
  /** As `firstDueAt`, but a timer that was put back counts from when it was first due. */
  overdueSince(): Promise<number | null>;
  /** Puts a question's timer back, so that one which keeps failing cannot hold up the rest. */
  postpone(id: string, until: number): Promise<void>;
}
