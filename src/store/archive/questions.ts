import { STATUSES, type Status } from '../../model/question.js';
import type { Page } from '../../protocol/common.js';
import { type HistoryEntry, historyEntrySchema } from '../../protocol/questions.js';
import { Change } from '../change.js';
import { merged } from '../order.js';
import type {
  Changed,
  Created,
  Outline,
  QuestionStore,
  Replaced,
  Scope,
  Search,
  Slice,
  StoredQuestion,
  WholeQuestion,
} from '../question-store.js';
import type { QuestionRecord } from '../record.js';
import type { Moves } from '../redis/moves.js';
import type { RedisQuestions } from '../redis/questions.js';
import type { Period } from '../search.js';
import type { Sql, SqlDatabase } from '../sql/database.js';
import { SqlQuestions } from '../sql/questions.js';
import type { Summary } from '../summary.js';
import { StoreUnavailableError } from '../unavailable.js';
import { Unparsed } from '../unparsed.js';
import { underLock } from './lock.js';

const PENDING_AT_ONCE = 500;

type Edit = (whole: WholeQuestion) => WholeQuestion | null;

/**
 * Questions in Redis and the database as if in one place. Where both have a question, Redis's is the true one.
 * A question leaves the database only by erasure, so a reader that looks in Redis first cannot miss one that moves.
 */
export class ArchivedQuestions implements QuestionStore {
  private readonly old: SqlQuestions;

  constructor(
    private readonly fresh: RedisQuestions,
    private readonly moves: Moves,
    private readonly database: SqlDatabase,
    private readonly now: () => number,
  ) {
    this.old = new SqlQuestions(database);
  }

  /** Commits questions to the database, and then takes each out of Redis unless it has changed meanwhile. */
  async archive(ids: string[], isReady: (record: QuestionRecord) => boolean): Promise<void> {
    const copied = await underLock(this.database, async (sql) => {
      for (const [id, at] of await this.old.settledAt(sql, ids)) await this.keepForgotten(sql, id, at);
      const read = await Promise.all(ids.map((id) => this.moves.read(id)));
      const ready = read.flatMap((each) => (each && isReady(each.record) ? each : []));
      if (ready.length === 0) return [];
      await this.moves.noteInBoth(ready.map(({ record }) => record.id));
      await this.old.put(sql, ready);
      return ready;
    });
    await Promise.all(copied.map((question) => this.moves.evict(question)));
  }

  /** After a loss, Redis may hold a question as pending whose outcome the database has. That outcome stands. */
  async dropReopened(): Promise<void> {
    let after: string | undefined;
    do {
      const ids = await this.fresh.ids({ by: 'all' }, ['pending'], {
        order: 'oldest',
        after,
        limit: PENDING_AT_ONCE,
      });
      for (const id of (await this.database.run((sql) => this.old.settledAt(sql, ids))).keys())
        for (
          let stored = await this.moves.read(id);
          stored && !stored.record.progress.settlement;
          stored = await this.moves.read(id)
        )
          await this.moves.evict(stored);
      after = ids[PENDING_AT_ONCE - 1];
    } while (after);
  }

  async get(id: string): Promise<QuestionRecord | null> {
    const record = await this.fresh.get(id);
    return record ? this.following(record) : this.getOld(id);
  }

  async outlines(ids: string[]): Promise<Outline[]> {
    const found = new Map(
      (await this.fresh.outlines(ids)).map((each) => [each.record.id, this.followingOutline(each)]),
    );
    for (const each of await this.old.outlines(ids.filter((id) => !found.has(id))))
      found.set(each.record.id, each);
    return ids.flatMap((id) => found.get(id) ?? []);
  }

  async list(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<Page<Outline>> {
    const ids = await this.ids(scope, statuses, slice);
    return { data: await this.outlines(ids), nextCursor: ids[slice.limit - 1] ?? null };
  }

  ids(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    return this.find({ within: [[scope]] }, statuses, slice);
  }

  async find(search: Search, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    const fresh = await this.fresh.find(search, statuses, slice);
    if (statuses.every((status) => status === 'pending')) return fresh;
    return merged([fresh, await this.old.find(search, statuses, slice)], slice);
  }

  count(scope: Scope, status: Status): Promise<number> {
    return this.fresh.count(scope, status);
  }

  totals(): Promise<Record<Status, number>> {
    return underLock(this.database, async (sql) => {
      const [totals, inBoth] = await Promise.all([this.fresh.totals(), this.moves.inBoth()]);
      const old = await this.old.totals(sql, inBoth);
      for (const status of STATUSES) totals[status] += old.get(status) ?? 0;
      return totals;
    });
  }

  async *summaries(period: Period): AsyncGenerator<Summary[]> {
    const seen = new Set<string>();
    yield* this.fresh.summaries(period, seen);
    for await (const rows of this.old.summaries(period))
      yield rows.flatMap(({ id, summary }) => (seen.has(id) ? [] : summary));
  }

  countPending(owner: string, jobId: string): Promise<number> {
    return this.fresh.countPending(owner, jobId);
  }

  async idOfKey(owner: string, idempotency: string): Promise<string | null> {
    const [id, mayBeOld] = await Promise.all([
      this.fresh.idOfKey(owner, idempotency),
      this.moves.mayBeArchived(idempotency),
    ]);
    return id ?? (mayBeOld ? this.old.idOfKey(owner, idempotency) : null);
  }

  async history(id: string, start: number, count: number): Promise<HistoryEntry[]> {
    const { fresh } = this;
    const [wasFresh, entries, isFresh] = await Promise.all([
      fresh.has(id),
      fresh.history(id, start, count),
      fresh.has(id),
    ]);
    if (entries.length > 0 || (wasFresh && isFresh)) return entries;
    return (await this.old.history(id)).slice(start, start + count).map(parseEntry);
  }

  async create(change: Change, maxPendingInJob: number, replaced?: Replaced): Promise<Created> {
    let created = await this.fresh.createUnlessArchived(change, maxPendingInJob, replaced);
    if (created.kind === 'may-be-archived') {
      const id = await this.old.idOfKey(change.asked.owner, change.asked.idempotency ?? '');
      created = id ? { kind: 'same-key', id } : await this.fresh.create(change, maxPendingInJob, replaced);
    }
    // The transition says why a settled question cannot be replaced.
    const settled = created.kind === 'missing' && replaced && (await this.getOld(replaced.id));
    if (settled) replaced.transition(new Change(settled, this.now()));
    return created;
  }

  /** An archived question comes back to Redis to change, where its tasks are stored in the same step. */
  async change<T>(id: string, transition: (change: Change) => T, messageId?: string): Promise<Changed<T>> {
    for (;;) {
      const changed = await this.fresh.change(id, transition, messageId);
      if (changed.kind === 'stored') return { ...changed, record: this.following(changed.record) };
      const record = changed.kind === 'missing' && (await this.getOld(id));
      if (!record) return changed;
      const before = JSON.stringify(record.progress);
      const trial = new Change(record, this.now());
      const result = transition(trial);
      const isIdle = !messageId && trial.history.length + trial.tasks.length + trial.events.length === 0;
      if (isIdle && JSON.stringify(record.progress) === before) return { kind: 'stored', record, result };
      await underLock(this.database, async (sql) => {
        const stored = await this.old.read(sql, id);
        if (stored) await this.moves.revive(stored);
      });
    }
  }

  /** The archive's copy is the newer, so it stays. */
  async reinstate(change: Change): Promise<void> {
    if (!(await this.getOld(change.record.id))) await this.fresh.reinstate(change);
  }

  async rewrite(id: string, edit: Edit): Promise<QuestionRecord | null> {
    const rewritten = await this.fresh.rewrite(id, edit);
    // Most questions need nothing, and are passed over without the lock.
    if (!rewritten && !edited(await this.database.run((sql) => this.old.read(sql, id)), edit)) return null;
    return underLock(this.database, async (sql) => {
      const revived = await this.fresh.rewrite(id, edit);
      const old = edited(await this.old.read(sql, id), edit);
      if (old) await this.old.put(sql, [old]);
      return revived ?? rewritten ?? old?.record ?? null;
    });
  }

  async erase(id: string, check: (record: QuestionRecord) => Promise<void>): Promise<boolean> {
    const record = await this.get(id);
    if (!record) return false;
    await check(record);
    await underLock(this.database, async (sql) => {
      await this.old.remove(sql, [id]);
      await this.fresh.erase(id, async ({ resumed }) => {
        if (resumed?.status !== record.resumed?.status)
          throw StoreUnavailableError.busy('Its outcome is being delivered again.');
      });
      await this.moves.noteErased(id);
    });
    return true;
  }

  /** A reopened question that was not dropped in time has settled twice. The first outcome stays in its history. */
  private async keepForgotten(sql: Sql, id: string, firstAt: number): Promise<void> {
    const stored = await this.moves.read(id);
    const settlement = stored?.record.progress.settlement;
    if (!settlement || Math.floor(settlement.at) === firstAt) return;
    const first = await this.old.read(sql, id);
    const entries = (first?.history ?? []).filter((each) => !stored.history.includes(each)).map(parseEntry);
    await this.fresh.change(
      id,
      (change) => change.note('forgotten', { entries }),
      `forgotten ${id} ${firstAt}`,
    );
  }

  /** A large checkpoint is fetched later, and its question may have moved by then. */
  private following(record: QuestionRecord): QuestionRecord {
    const { checkpoint } = record.asked;
    if (!(checkpoint instanceof Unparsed)) return record;
    const fetch = async (): Promise<Buffer | null> =>
      (await checkpoint.json()) ?? this.old.checkpoint(record.id);
    return { ...record, asked: { ...record.asked, checkpoint: new Unparsed(checkpoint.bytes, fetch) } };
  }

  /** So is a large context. */
  private followingOutline(outline: Outline): Outline {
    const whole = async (): Promise<QuestionRecord> => {
      const record = await outline.whole();
      const hasMoved = record !== outline.record && !(await this.fresh.has(record.id));
      return (hasMoved && (await this.getOld(record.id))) || this.following(record);
    };
    return { ...outline, record: this.following(outline.record), whole };
  }

  private async getOld(id: string): Promise<QuestionRecord | null> {
    const [outline] = await this.old.outlines([id]);
    return outline ? outline.whole() : null;
  }
}

function parseEntry(json: string): HistoryEntry {
  return historyEntrySchema.parse(JSON.parse(json));
}

function edited(stored: StoredQuestion | null, edit: Edit): StoredQuestion | null {
  if (!stored) return null;
  const { checkpoint, ...asked } = stored.record.asked;
  const whole = edit({ record: { ...stored.record, asked }, history: stored.history.map(parseEntry) });
  return (
    whole && {
      record: { ...whole.record, asked: { ...whole.record.asked, checkpoint } },
      history: whole.history.map((entry) => JSON.stringify(entry)),
      revision: stored.revision + 1,
      asides: stored.asides,
    }
  );
}
