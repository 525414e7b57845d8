import { STATUSES, type Status } from '../../model/question.js';
import type { Page } from '../../protocol/common.js';
import type { ListQuery } from '../../protocol/questions.js';
import type { Search } from '../../store/question-store.js';
import { type QuestionRecord, statusOf } from '../../store/record.js';
import type { Principal } from '../auth/principal.js';
import type { Core } from '../core.js';
import { QUESTION_ID } from '../ids.js';
import { type Filter, filtersOf, periodOf } from './filters.js';
import { checkCursor } from './paging.js';

export const SETTLED: Status[] = ['answered', 'cancelled', 'expired'];

/**
 * How many questions one call reads at most, where filters leave few of them. The database gives only those that
 * match, so with one, this is enough to get through all that is in Redis too.
 */
const MAX_READ = { alone: 1000, withDatabase: 50_000 };
/** A page ends early once its questions hold this much. */
const PAGE_BYTES = 4 * 1024 * 1024;

/** Walks the narrowest index that the filters name, and checks every filter on each question. */
export async function listRecords(
  core: Core,
  caller: Principal,
  query: ListQuery,
  more: Filter[] = [],
): Promise<Page<QuestionRecord>> {
  checkCursor(query.cursor, QUESTION_ID);
  const filters = [...(await filtersOf(core, caller, query)), ...more];
  const search: Search = {
    ...periodOf(query),
    within: filters.flatMap(({ within }) => (within ? [within] : [])),
    marks: filters.flatMap(({ marks }) => (marks ? [marks] : [])),
    words: filters.flatMap(({ words = [] }) => words),
  };
  const { questions, archive } = core.store;
  const maxRead = archive ? MAX_READ.withDatabase : MAX_READ.alone;
  const statuses = query.status === 'settled' ? SETTLED : query.status ? [query.status] : STATUSES;
  const isWanted = (record: QuestionRecord): boolean =>
    statuses.includes(statusOf(record)) && filters.every(({ matches }) => matches(record));

  const data: QuestionRecord[] = [];
  let bytes = 0;
  let after = query.cursor;
  for (let read = 0, limit = query.limit + 1; read < maxRead; read += limit, limit = Math.max(limit, 100)) {
    const ids = await questions.find(search, statuses, { order: query.order, after, limit });
    for (const outline of await questions.outlines(ids)) {
      // Only a search looks in the context.
      const searched = query.search ? await outline.whole() : undefined;
      if (!isWanted(searched ?? outline.record)) continue;
      if (data.length === query.limit || bytes >= PAGE_BYTES)
        return { data, nextCursor: data.at(-1)?.id ?? null };
      data.push(searched ?? (await outline.whole()));
      bytes += outline.bytes;
    }
    after = ids[limit - 1];
    if (!after) return { data, nextCursor: null };
  }
  return { data, nextCursor: after ?? null };
}
