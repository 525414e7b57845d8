import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { STATUSES, type Status } from '../../model/question.js';
import type { Page } from '../../protocol/common.js';
import { type HistoryEntry, historyEntrySchema } from '../../protocol/questions.js';
import { Change } from '../change.js';
import { type IdRange, merged, rangeOf } from '../order.js';
import { dueAtOf, indexesOf } from '../placement.js';
import type {
  Changed,
  Created,
  DueQuestions,
  Outline,
  QuestionStore,
  Replaced,
  Scope,
  Search,
  Slice,
  WholeQuestion,
} from '../question-store.js';
import { type QuestionRecord, resumeResultSchema } from '../record.js';
import { isInPeriod, type Period } from '../search.js';
import { type Summary, summaryOf } from '../summary.js';
import { StoreUnavailableError } from '../unavailable.js';
import { fieldsOf, parseAsked, withTexts } from './asked.js';
import type { Database } from './database.js';
import { type Before, type Plan, planOf } from './plan.js';
import { parseProgress, snapshotOf } from './progress.js';
import { MEMORY_SHARES, noRoomFor } from './room.js';
import { loadScript } from './script.js';

const ASK = loadScript('write', 'asked', 'room', 'archived', 'ask');
const CHANGE = loadScript('write', 'change');
const REINSTATE = loadScript('write', 'asked', 'reinstate');
const REWRITE = loadScript('asked', 'rewrite');
const POSTPONE = loadScript('postpone');
const ERASE = loadScript('erase');

/** Far longer than any provider goes on redelivering. */
const MESSAGE_MARK_MS = 30 * 86_400_000;
const MAX_ATTEMPTS = 60;
/** Other callers' commands wait behind no more reads than this. */
const READS_AT_ONCE = 64;
const SUMMARIES_AT_ONCE = 500;

type CreatedOrNot = Created | { kind: 'may-be-archived' };

const askReplySchema = z.union([
  z.tuple([z.enum(['stored', 'job-full', 'no-room', 'stale', 'may-be-archived'])]),
  z.tuple([z.enum(['same-key', 'same-request']), z.string()]),
]);

/**
 * Questions and their transitions. A transition is plain TypeScript run on a fresh read. One script then
 * stores it with its history, tasks and events, if nothing came between; otherwise it runs again.
 */
export class RedisQuestions implements QuestionStore, DueQuestions {
  constructor(
    private readonly db: Database,
    private readonly now: () => number,
  ) {}

  async get(id: string): Promise<QuestionRecord | null> {
    return (await this.read(id))?.record ?? null;
  }

  async has(id: string): Promise<boolean> {
    return (await this.db.run((redis) => redis.exists(this.db.keys.question(id)))) === 1;
  }

  async outlines(ids: string[]): Promise<Outline[]> {
    const outlines: (Outline | null)[] = [];
    for (let start = 0; start < ids.length; start += READS_AT_ONCE)
      outlines.push(
        ...(await Promise.all(ids.slice(start, start + READS_AT_ONCE).map((id) => this.read(id, [])))),
      );
    return outlines.filter((outline) => outline !== null);
  }

  async list(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<Page<Outline>> {
    const ids = await this.ids(scope, statuses, slice);
    return { data: await this.outlines(ids), nextCursor: ids[slice.limit - 1] ?? null };
  }

  ids(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    return this.find({ within: [[scope]] }, statuses, slice);
  }

  /** Walks the narrowest scopes. A question is in one index a scope: the one for its status. */
  async find(search: Search, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    const [scopes = [{ by: 'all' } as const]] = search.within;
    const range = rangeOf(slice, search);
    // Pending is read first, so a question that settles meanwhile is seen twice rather than not at all.
    const keys = statuses.flatMap((status) => scopes.map((scope) => this.db.keys.index(scope, status)));
    return merged(await Promise.all(keys.map((key) => idsIn(this.db, key, slice, range))), slice);
  }

  async totals(): Promise<Record<Status, number>> {
    const [pending = 0, answered = 0, cancelled = 0, expired = 0] = await Promise.all(
      (['pending', 'answered', 'cancelled', 'expired'] as const).map((status) =>
        this.count({ by: 'all' }, status),
      ),
    );
    return { pending, answered, cancelled, expired };
  }

  /** Adds the id of each to `seen`. */
  async *summaries(period: Period, seen?: Set<string>): AsyncGenerator<Summary[]> {
    const settled = STATUSES.filter((status) => status !== 'pending');
    let after: string | undefined;
    do {
      const ids = await this.find({ within: [], ...period }, settled, {
        order: 'oldest',
        after,
        limit: SUMMARIES_AT_ONCE,
      });
      const records = (await this.outlines(ids))
        .map(({ record }) => record)
        .filter((record) => isInPeriod(record, period));
      for (const { id } of records) seen?.add(id);
      yield records.map(summaryOf);
      after = ids[SUMMARIES_AT_ONCE - 1];
    } while (after);
  }

  count(scope: Scope, status: Status): Promise<number> {
    return this.db.run((redis) => redis.zcard(this.db.keys.index(scope, status)));
  }

  idOfKey(owner: string, idempotency: string): Promise<string | null> {
    return this.db.run((redis) => redis.hget(this.db.keys.idempotency(owner), idempotency));
  }

  countPending(owner: string, jobId: string): Promise<number> {
    return this.db.run((redis) => redis.zcard(this.db.keys.open(owner, jobId)));
  }

  async history(id: string, start: number, count: number): Promise<HistoryEntry[]> {
    const entries = await this.db.run((redis) =>
      redis.lrange(this.db.keys.history(id), start, start + count - 1),
    );
    return entries.map((entry) => historyEntrySchema.parse(JSON.parse(entry)));
  }

  due(now: number, limit: number): Promise<string[]> {
    return this.db.run((redis) => redis.zrangebyscore(this.db.keys.timers(), '-inf', now, 'LIMIT', 0, limit));
  }

  firstDueAt(): Promise<number | null> {
    return this.lowestScore(this.db.keys.timers());
  }

  async overdueSince(): Promise<number | null> {
    const times = await Promise.all([this.firstDueAt(), this.lowestScore(this.db.keys.postponed())]);
    return times.filter((time) => time !== null).sort((one, other) => one - other)[0] ?? null;
  }

  async postpone(id: string, until: number): Promise<void> {
    await this.db.script(POSTPONE, [this.db.keys.timers(), this.db.keys.postponed()], [id, until]);
  }

  async create(change: Change, maxPendingInJob: number, replaced?: Replaced): Promise<Created> {
    const created = await this.createUnlessArchived(change, maxPendingInJob, replaced, '');
    return created.kind === 'may-be-archived' ? { kind: 'missing' } : created;
  }

  /** As `create`, but stores nothing if the database may know the idempotency key. */
  async createUnlessArchived(
    change: Change,
    maxPendingInJob: number,
    replaced?: Replaced,
    filter = this.db.keys.archived(),
  ): Promise<CreatedOrNot> {
    const { asked } = change;
    const { keys, plan } = planOf(this.db.keys, change, this.db.keys.idempotency(asked.owner));
    const args = [
      plan,
      ...(await fieldsOf(asked)),
      asked.idempotency ?? '',
      maxPendingInJob,
      MEMORY_SHARES.questions,
      filter,
    ];
    return this.untilStored<CreatedOrNot>(async () => {
      const old = replaced && (await this.run(replaced.id, replaced.transition));
      if (old === null) return { kind: 'missing' };
      const reply = askReplySchema.parse(
        await (old
          ? this.db.writeScript(
              ASK,
              [...keys, ...old.keys],
              [...args, old.plan, old.revision, keys.length + 1],
            )
          : this.db.writeScript(ASK, keys, args)),
      );
      if (reply.length === 2) return { kind: reply[0], id: reply[1] };
      if (reply[0] === 'no-room') throw noRoomFor('questions');
      return reply[0] === 'stale' ? null : { kind: reply[0] };
    });
  }

  async reinstate(change: Change): Promise<void> {
    const { asked, resumed } = change.record;
    const { keys, plan } = planOf(this.db.keys, change, this.db.keys.idempotency(asked.owner));
    await this.db.script(
      REINSTATE,
      [...keys, this.db.keys.failedResumes()],
      [
        plan,
        ...(await fieldsOf(asked)),
        asked.idempotency ?? '',
        resumed ? JSON.stringify(resumed) : '',
        resumed?.status ?? '',
      ],
    );
  }

  change<T>(id: string, transition: (change: Change) => T, messageId?: string): Promise<Changed<T>> {
    return this.untilStored<Changed<T>>(async () => {
      const ran = await this.run(id, transition, messageId);
      if (!ran) return { kind: 'missing' };
      const { record, result, keys, plan, revision, isEmpty } = ran;
      if (isEmpty && !messageId) return { kind: 'stored', record, result };
      const reply = await this.db.writeScript(CHANGE, keys, [
        plan,
        revision,
        messageId ? MESSAGE_MARK_MS : '',
      ]);
      if (reply === 'duplicate') return { kind: 'duplicate' };
      return reply === 'stored' ? { kind: 'stored', record, result } : null;
    });
  }

  async rewrite(
    id: string,
    edit: (whole: WholeQuestion) => WholeQuestion | null,
  ): Promise<QuestionRecord | null> {
    const { keys } = this.db;
    const { record } = await this.untilStored<{ record: QuestionRecord | null }>(async () => {
      const stored = await this.read(id);
      if (!stored) return { record: null };
      const { checkpoint, ...editable } = stored.record.asked;
      const history = await this.history(id, 0, 2 ** 31);
      const edited = edit({ record: { ...stored.record, asked: editable }, history });
      if (!edited) return { record: null };
      const { asked, progress } = edited.record;
      const left = indexesOf(keys, stored.record);
      const reply = await this.db.writeScript(
        REWRITE,
        [keys.question(id), keys.history(id), ...left, ...indexesOf(keys, edited.record)],
        [
          id,
          stored.revision,
          left.length,
          ...(await fieldsOf({ ...asked, checkpoint })),
          ...[progress, ...edited.history].map((each) => JSON.stringify(each)),
        ],
      );
      return reply === 'stored' ? edited : null;
    });
    return record;
  }

  async erase(id: string, check: (record: QuestionRecord) => Promise<void>): Promise<boolean> {
    const { keys } = this.db;
    for (;;) {
      const stored = await this.read(id);
      if (!stored) return false;
      const { record, revision } = stored;
      await check(record);
      const own = [keys.question(id), keys.history(id), keys.idempotency(record.asked.owner)];
      const holders = [keys.failedResumes(), ...indexesOf(keys, record)];
      const reply = await this.db.script(
        ERASE,
        [...own, ...holders],
        [id, revision, record.asked.idempotency ?? ''],
      );
      if (reply === 'erased') return true;
    }
  }

  private async lowestScore(key: string): Promise<number | null> {
    const [, score] = await this.db.run((redis) => redis.zrange(key, '0', '0', 'WITHSCORES'));
    return score === undefined ? null : Number(score);
  }

  /** `write` gives null if another write came between its read and its script. */
  private async untilStored<T>(write: () => Promise<T | null>): Promise<T> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const result = await write();
      if (result) return result;
      await sleep(Math.random() * attempt * 2);
    }
    throw StoreUnavailableError.busy('The question kept changing under this write.');
  }

  /** Runs a transition on a fresh read, and plans its write. */
  private async run<T>(
    id: string,
    transition: (change: Change) => T,
    messageId = '',
  ): Promise<(Plan & { record: QuestionRecord; revision: number; result: T }) | null> {
    const stored = await this.read(id);
    if (!stored) return null;
    const { record, revision } = stored;
    const before: Before = {
      revision,
      progress: snapshotOf(record.progress, stored.recent),
      indexes: indexesOf(this.db.keys, record),
    };
    const change = new Change(record, this.now());
    const wasDueAt = dueAtOf(record) ?? Number.POSITIVE_INFINITY;
    const result = transition(change);
    // Servers look at the timers again after any event, so a timer that comes sooner must cause one.
    if (change.events.length === 0 && (dueAtOf(record) ?? wasDueAt) < wasDueAt) change.events.push('changed');
    return {
      ...planOf(this.db.keys, change, this.db.keys.seen(messageId), before),
      record,
      revision,
      result,
    };
  }

  private async read(
    id: string,
    more = ['texts'],
  ): Promise<(Outline & { revision: number; recent?: string | null }) | null> {
    const { db } = this;
    const key = db.keys.question(id);
    const [stored, progress, revision, resume, recent, texts] = await db.run((redis) =>
      redis.hmget(key, 'asked', 'progress', 'revision', 'resume', 'recent', ...more),
    );
    if (!stored || !progress) return null;
    const { asked, bytes, hasTexts } = parseAsked(stored, () =>
      db.run((redis) => redis.hgetBuffer(key, 'checkpoint')),
    );
    const record: QuestionRecord = {
      id,
      asked: withTexts(asked, texts),
      progress: parseProgress(progress, recent),
      resumed: resume ? resumeResultSchema.parse(JSON.parse(resume)) : null,
    };
    const whole = async (): Promise<QuestionRecord> =>
      hasTexts
        ? { ...record, asked: withTexts(asked, await db.run((redis) => redis.hget(key, 'texts'))) }
        : record;
    return { record, revision: Number(revision), recent, bytes: bytes + progress.length, whole };
  }
}

export function idsIn(
  db: Database,
  key: string,
  slice: Slice,
  { above, below }: IdRange = rangeOf(slice),
): Promise<string[]> {
  const [min, max] = [above ? `(${above}` : '-', below ? `(${below}` : '+'];
  return db.run((redis) =>
    slice.order === 'newest'
      ? redis.zrevrangebylex(key, max, min, 'LIMIT', 0, slice.limit)
      : redis.zrangebylex(key, min, max, 'LIMIT', 0, slice.limit),
  );
}
