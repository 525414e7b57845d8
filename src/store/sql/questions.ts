import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql as raw } from 'kysely';
import type { Status } from '../../model/question.js';
import { rangeOf } from '../order.js';
import type { Outline, Search, Slice, StoredQuestion } from '../question-store.js';
import { progressSchema, type QuestionRecord, resumeResultSchema, statusOf } from '../record.js';
import { fieldsOf, parseAsked, withTexts } from '../redis/asked.js';
import { type Period, searchTextOf, wordsIn } from '../search.js';
import { type Summary, summaryOf, summarySchema } from '../summary.js';
import { inChunks, type Sql, type SqlDatabase } from './database.js';
import { DAY_MS, findIds, questionsIn, rangeSince, termsOf } from './find.js';
import type { Tables } from './tables.js';
import { newSeq } from './text-index.js';

const SUMMARIES_AT_ONCE = 2000;

type Row = Pick<Tables['question_records'], 'id' | 'asked' | 'progress' | 'resume'>;

/** The archive's questions. A method that takes `sql` is for use under the archive's lock. */
export class SqlQuestions {
  constructor(private readonly database: SqlDatabase) {}

  async outlines(ids: string[]): Promise<Outline[]> {
    if (ids.length === 0) return [];
    const rows = await this.database.run((sql) =>
      sql
        .selectFrom('question_records')
        .select(['id', 'asked', 'progress', 'resume'])
        .where('id', 'in', ids)
        .execute(),
    );
    return rows.map((row) => outlineOf(row, (column) => this.column(row.id, column)));
  }

  async history(id: string): Promise<string[]> {
    return linesOf(await this.column(id, 'history'));
  }

  async checkpoint(id: string): Promise<Buffer | null> {
    return bytesOf(await this.column(id, 'checkpoint'));
  }

  find(search: Search, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    return this.database.run((sql) => findIds(sql, this.database.address.kind, search, statuses, slice));
  }

  async idOfKey(owner: string, idempotency: string): Promise<string | null> {
    const row = await this.database.run((sql) =>
      sql
        .selectFrom('questions')
        .select('id')
        .where('idempotency', '=', idempotency)
        .where('owner', '=', owner)
        .executeTakeFirst(),
    );
    return row?.id ?? null;
  }

  async *summaries(period: Period): AsyncGenerator<{ id: string; summary: Summary }[]> {
    let range = await this.database.run((sql) =>
      rangeSince(sql, rangeOf({ order: 'oldest', limit: 0 }, period), period),
    );
    while (range) {
      const rest = range;
      const rows = await this.database.run((sql) =>
        questionsIn(sql, rest, period).select('q.summary').orderBy('q.id').limit(SUMMARIES_AT_ONCE).execute(),
      );
      yield rows.map(({ id, summary }) => ({ id, summary: summarySchema.parse(JSON.parse(summary)) }));
      const last = rows[SUMMARIES_AT_ONCE - 1];
      range = last ? { ...rest, above: last.id } : null;
      // SQLite answers at once, so nothing else would get a turn.
      await nextTurn();
    }
  }

  /** How many there are of each status, leaving out those with these ids. */
  async totals(sql: Sql, except: string[]): Promise<Map<string, number>> {
    const days = await sql
      .selectFrom('question_days')
      .select(['status', (eb) => eb.fn.sum<number>('count').as('count')])
      .groupBy('status')
      .execute();
    const totals = new Map(days.map(({ status, count }) => [status, count]));
    for (const ids of inChunks(except))
      for (const { status } of await sql
        .selectFrom('questions')
        .select('status')
        .where('id', 'in', ids)
        .execute())
        totals.set(status, (totals.get(status) ?? 0) - 1);
    return totals;
  }

  /** When each of them that is here settled. */
  async settledAt(sql: Sql, ids: string[]): Promise<Map<string, number>> {
    if (ids.length === 0) return new Map();
    const rows = await sql
      .selectFrom('questions')
      .select(['id', 'settled_at'])
      .where('id', 'in', ids)
      .execute();
    return new Map(rows.map(({ id, settled_at }) => [id, settled_at]));
  }

  async read(sql: Sql, id: string): Promise<StoredQuestion | null> {
    const row = await sql.selectFrom('question_records').selectAll().where('id', '=', id).executeTakeFirst();
    if (!row) return null;
    const record = await outlineOf(row, async (column) => row[column]).whole();
    return { record, history: linesOf(row.history), revision: row.revision, asides: row.asides };
  }

  /** Each takes the place of any earlier version. */
  async put(sql: Sql, questions: StoredQuestion[]): Promise<void> {
    const rows = await Promise.all(questions.map(rowsOf));
    await this.remove(
      sql,
      questions.map(({ record }) => record.id),
    );
    const isSqlite = this.database.address.kind === 'sqlite';
    const listed = rows.map(({ listed }) => (isSqlite ? { ...listed, seq: newSeq(listed.id) } : listed));
    for (const chunk of inChunks(listed)) await sql.insertInto('questions').values(chunk).execute();
    for (const chunk of inChunks(rows.map(({ record }) => record)))
      await sql.insertInto('question_records').values(chunk).execute();
    for (const chunk of inChunks(rows.flatMap(({ terms }) => terms)))
      await sql.insertInto('question_terms').values(chunk).execute();
    await countDays(sql, listed, 1);
  }

  async remove(sql: Sql, all: string[]): Promise<void> {
    for (const ids of inChunks(all)) {
      const found = await sql
        .selectFrom('question_records')
        .select(['id', 'terms'])
        .where('id', 'in', ids)
        .execute();
      if (found.length === 0) continue;
      for (const { id, terms } of found)
        await sql
          .deleteFrom('question_terms')
          .where('id', '=', id)
          .where('term', 'in', linesOf(terms))
          .execute();
      await countDays(
        sql,
        await sql
          .selectFrom('questions')
          .select(['id', 'status', 'settled_at'])
          .where('id', 'in', ids)
          .execute(),
        -1,
      );
      await sql.deleteFrom('questions').where('id', 'in', ids).execute();
      await sql.deleteFrom('question_records').where('id', 'in', ids).execute();
    }
  }

  private async column(id: string, name: 'history' | 'texts' | 'checkpoint'): Promise<string | null> {
    const row = await this.database.run((sql) =>
      sql.selectFrom('question_records').select(name).where('id', '=', id).executeTakeFirst(),
    );
    return row?.[name] ?? null;
  }
}

function bytesOf(text: string | null): Buffer | null {
  return text ? Buffer.from(text) : null;
}

function linesOf(text: string | null): string[] {
  return text ? text.split('\n') : [];
}

function outlineOf(row: Row, fetch: (column: 'texts' | 'checkpoint') => Promise<string | null>): Outline {
  const { asked, bytes, hasTexts } = parseAsked(row.asked, () => fetch('checkpoint').then(bytesOf));
  const record: QuestionRecord = {
    id: row.id,
    asked,
    progress: progressSchema.parse(JSON.parse(row.progress)),
    resumed: row.resume ? resumeResultSchema.parse(JSON.parse(row.resume)) : null,
  };
  return {
    record,
    bytes: bytes + row.progress.length,
    whole: async () => (hasTexts ? { ...record, asked: withTexts(asked, await fetch('texts')) } : record),
  };
}

interface Rows {
  listed: Tables['questions'];
  record: Tables['question_records'];
  terms: Tables['question_terms'][];
}

async function rowsOf({ record, history, revision, asides }: StoredQuestion): Promise<Rows> {
  const { id, progress, resumed } = record;
  const [asked = '', texts, checkpoint] = (await fieldsOf(record.asked)).map(String);
  const terms = termsOf(record);
  return {
    listed: {
      id,
      status: statusOf(record),
      settled_at: Math.floor(progress.settlement?.at ?? record.asked.createdAt),
      owner: record.asked.owner,
      idempotency: record.asked.idempotency ?? null,
      summary: JSON.stringify(summaryOf(record)),
      // Half of a surrogate pair is not text that a database takes.
      words: wordsIn(searchTextOf(record).replace(/\p{Cs}/gu, ' ')).join(' '),
    },
    record: {
      ...{ id, revision, asides, asked },
      progress: JSON.stringify(progress),
      resume: resumed && JSON.stringify(resumed),
      terms: terms.join('\n'),
      history: history.join('\n'),
      texts: texts || null,
      checkpoint: checkpoint || null,
    },
    terms: terms.map((term) => ({ term, id })),
  };
}

async function countDays(
  sql: Sql,
  questions: Pick<Tables['questions'], 'id' | 'status' | 'settled_at'>[],
  step: 1 | -1,
): Promise<void> {
  const days = new Map<string, Tables['question_days']>();
  for (const { id, status, settled_at } of questions) {
    const day = Math.floor(settled_at / DAY_MS);
    const { count = 0, first_id = id } = days.get(day + status) ?? {};
    days.set(day + status, { day, status, count: count + step, first_id: [id, first_id].sort()[0] ?? id });
  }
  for (const row of days.values())
    await sql
      .insertInto('question_days')
      .values(row)
      .onConflict((conflict) =>
        conflict.columns(['day', 'status']).doUpdateSet({
          count: raw`question_days.count + excluded.count`,
          first_id: raw`case when excluded.first_id < question_days.first_id then excluded.first_id else question_days.first_id end`,
        }),
      )
      .execute();
}
