import { type Expression, sql as raw, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Status } from '../../model/question.js';
import { digest } from '../names.js';
import { type IdRange, merged, rangeOf } from '../order.js';
import { scopesOf } from '../placement.js';
import type { Scope, Search, Slice } from '../question-store.js';
import { type QuestionRecord, statusOf } from '../record.js';
import { marksOf, type Period, searchTextOf } from '../search.js';
import type { DatabaseAddress } from './address.js';
import type { Sql } from './database.js';
import type { Tables } from './tables.js';
import { holdsWord, numberTermsFor, numberTermsOf, seqRangeOf, trigramQueryOf } from './text-index.js';

export const DAY_MS = 86_400_000;
/** A list this short is cheaper to go through than the text index is to ask. */
const FEW = 1000;
const MAX_TERM_LENGTH = 80;

type Query = SelectQueryBuilder<Tables & { q: Tables['questions'] }, 'q', { id: string }>;

export function termsOf(record: QuestionRecord): string[] {
  const marks = [statusOf(record), ...scopesOf(record).flatMap(markOfScope), ...marksOf(record)];
  return [...new Set(marks.map(termOf)), ...numberTermsOf(searchTextOf(record))];
}

function markOfScope(scope: Scope): string[] {
  return 'name' in scope ? [JSON.stringify([scope.by, scope.name])] : [];
}

/** Short ones stay as they are, so that those which count upwards, such as order numbers, share pages. */
function termOf(mark: string): string {
  return mark.length > MAX_TERM_LENGTH ? digest(mark) : mark;
}

/** The range narrowed to the questions that settled since a time, or null if none did. */
export async function rangeSince(sql: Sql, range: IdRange, { since }: Period): Promise<IdRange | null> {
  if (since === undefined) return range;
  const { first } = await sql
    .selectFrom('question_days')
    .select((eb) => eb.fn.min<string | null>('first_id').as('first'))
    .where('day', '>=', Math.floor(since / DAY_MS))
    .executeTakeFirstOrThrow();
  // A prefix sorts just before its id.
  const above = first?.slice(0, -1);
  return above ? { ...range, above: range.above && range.above > above ? range.above : above } : null;
}

/** The archive's questions within a range of ids and a period. */
export function questionsIn(sql: Sql, range: IdRange, period: Period): Query {
  return sql
    .selectFrom('questions as q')
    .select('q.id')
    .where((eb) => eb.and([...within('q.id', range), ...during(period)]));
}

function within(column: string, { above, below }: IdRange): Expression<SqlBool>[] {
  return [
    ...(above ? [raw<SqlBool>`${raw.ref(column)} > ${above}`] : []),
    ...(below ? [raw<SqlBool>`${raw.ref(column)} < ${below}`] : []),
  ];
}

function during({ since, until }: Period): Expression<SqlBool>[] {
  return [
    ...(since === undefined ? [] : [raw<SqlBool>`q.settled_at >= ${since}`]),
    ...(until === undefined ? [] : [raw<SqlBool>`q.settled_at < ${until}`]),
  ];
}

/**
 * Every index is in the order of the ids. So a search walks the shortest that it names, checks the rest on the way,
 * and stops once it has a slice, however much history lies beyond.
 */
export async function findIds(
  sql: Sql,
  kind: DatabaseAddress['kind'],
  search: Search,
  statuses: readonly Status[],
  slice: Slice,
): Promise<string[]> {
  const range = await rangeSince(sql, rangeOf(slice, search), search);
  if (!range) return [];
  const { marks = [], words = [] } = search;
  const settled = statuses.filter((status) => status !== 'pending');
  const groups = [
    ...marks,
    ...search.within.map((scopes) => scopes.flatMap(markOfScope)),
    settled.length < 3 ? settled : [],
    ...words.map(numberTermsFor),
  ]
    .filter((group) => group.length > 0)
    .map((group) => group.map(termOf));
  const trigrams = trigramQueryOf(words);
  const walked = await shortestOf(sql, groups, range, trigrams !== '');
  const checks = [
    ...groups.filter((group) => group !== walked).map((group) => hasTerm(sql, group)),
    ...words.map((word) => holdsWord(kind, word, !walked)),
  ];
  const direction = slice.order === 'newest' ? 'desc' : 'asc';
  const idsOf = async (query: { execute(): Promise<{ id: string }[]> }): Promise<string[]> =>
    (await query.execute()).map(({ id }) => id);

  if (walked) {
    // SQLite keeps the order of a cross join.
    const walk = sql
      .selectFrom('question_terms as t')
      .crossJoin('questions as q')
      .select('t.id')
      .whereRef('q.id', '=', 't.id')
      .where((eb) => eb.and([...within('t.id', range), ...during(search), ...checks]))
      .orderBy('t.id', direction)
      .limit(slice.limit);
    return merged(await Promise.all(walked.map((term) => idsOf(walk.where('t.term', '=', term)))), slice);
  }
  if (kind === 'postgres' || !trigrams) {
    const all = questionsIn(sql, range, search).where((eb) => eb.and(checks));
    return idsOf(all.orderBy('q.id', direction).limit(slice.limit));
  }
  const matching = ({ above = 'q_0', below = 'q_vvvvvvvvv' }: IdRange) =>
    sql
      .selectFrom(raw<{ rowid: bigint }>`question_words`.as('w'))
      .crossJoin('questions as q')
      .select('q.id')
      .where(raw<SqlBool>`question_words match ${trigrams} and q.seq = w.rowid`)
      .where(raw<SqlBool>`w.rowid between ${seqRangeOf(above).first} and ${seqRangeOf(below).last}`)
      .where((eb) => eb.and([...within('q.id', range), ...during(search), ...checks]));
  const ids = await idsOf(matching(range).orderBy('w.rowid', direction).limit(slice.limit));
  // Within a millisecond the index is in no order, so the last one is read whole.
  const last = ids[slice.limit - 1];
  return merged([ids, last ? await idsOf(matching({ above: last, below: last })) : []], slice);
}

function hasTerm(sql: Sql, terms: string[]): Expression<SqlBool> {
  const rows = sql.selectFrom('question_terms as other').select('other.id').where('other.term', 'in', terms);
  return raw`exists ${rows.where(raw<SqlBool>`other.id = q.id`)}`;
}

/** The group to walk, or none if the text index is the better way in. Of long ones, the first is taken. */
async function shortestOf(
  sql: Sql,
  groups: string[][],
  range: IdRange,
  hasText: boolean,
): Promise<string[] | undefined> {
  if (groups.length + Number(hasText) < 2) return groups[0];
  for (const group of groups) {
    const beyond = await sql
      .selectFrom('question_terms')
      .select('id')
      .where('term', 'in', group)
      .where((eb) => eb.and(within('id', range)))
      .limit(1)
      .offset(FEW)
      .executeTakeFirst();
    if (!beyond) return group;
  }
  return hasText ? undefined : groups[0];
}
