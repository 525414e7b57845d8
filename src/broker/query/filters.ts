import type { PeriodQuery } from '../../protocol/period.js';
import type { ListQuery } from '../../protocol/questions.js';
import type { Scope } from '../../store/question-store.js';
import type { QuestionRecord } from '../../store/record.js';
import {
  folded,
  isInPeriod,
  marksOf,
  metadataMark,
  type Period,
  searchTextOf,
  settlerMark,
  wordsIn,
} from '../../store/search.js';
import { can, type Principal, reachOf } from '../auth/principal.js';
import { visibleTo } from '../copy-view.js';
import type { Core } from '../core.js';
import { isAddress, standardName } from '../directory/routing.js';
import { Refusal } from '../errors.js';

export interface Filter {
  /** Indexes that between them hold all that can match. */
  within?: Scope[];
  /** Marks of which all that match have one, and words that they all hold. The database has indexes of these. */
  marks?: string[];
  words?: string[];
  matches(record: QuestionRecord): boolean;
}

/** What a query asks for and its caller may read, with the narrowest index first. */
export async function filtersOf(core: Core, caller: Principal, query: ListQuery): Promise<Filter[]> {
  const { jobId, to, agent, search, settledBy, metadata } = query;
  const reach = reachOf(caller.role, 'read');
  const readable = (record: QuestionRecord): boolean => can(caller, 'read', record);
  // A person is shown neither, and could find them out by guessing.
  if (reach === 'addressed' && (settledBy || metadata))
    throw new Refusal('forbidden', 'Only a key can filter by who settled a question, or by its metadata.');
  const period = periodOf(query);
  const filters: Filter[] = [{ matches: (record) => readable(record) && isInPeriod(record, period) }];
  if (jobId)
    filters.push({ within: [{ by: 'job', name: jobId }], matches: ({ asked }) => asked.jobId === jobId });
  if (reach === 'addressed')
    filters.push({ within: scopesTo([caller.name, ...(caller.addresses ?? [])]), matches: readable });
  else if (to) filters.push(await putTo(core, to));
  if (agent)
    filters.push({ within: [{ by: 'agent', name: agent }], matches: ({ asked }) => asked.agent === agent });
  if (reach === 'own') filters.push({ within: [{ by: 'owner', name: caller.name }], matches: readable });
  for (const [field, value] of Object.entries(metadata ?? {}))
    filters.push(marked([metadataMark(field, String(value))]));
  if (settledBy) filters.push(marked([...(await namesFor(core, settledBy)).names].map(settlerMark)));
  if (search) filters.push(mentioning(caller, search));
  return filters;
}

function scopesTo(names: Iterable<string>): Scope[] {
  return [...names].map((name) => ({ by: 'to', name }));
}

/** All that an address, a person or the members of a group go by, and the addresses that were named outright. */
async function namesFor(core: Core, to: string): Promise<{ names: Set<string>; addresses: Set<string> }> {
  const addresses = new Set<string>();
  const names = new Set<string>();
  const visit = async (written: string): Promise<void> => {
    const name = await standardName(core, written);
    if (isAddress(name)) addresses.add(name);
    if (names.has(name)) return;
    names.add(name);
    // A person may have been asked at a bare address, and registered since.
    for (const address of (await core.store.people.get(name))?.addresses ?? []) names.add(address);
    for (const member of (await core.store.groups.get(name))?.members ?? []) await visit(member);
  };
  await visit(to);
  return { names, addresses };
}

/** The questions that are put to them, and were not reassigned away. A copy to an address counts, whoever it was for. */
async function putTo(core: Core, to: string): Promise<Filter> {
  const { names, addresses } = await namesFor(core, to);
  const isAt = ({ progress }: QuestionRecord, index: number): boolean =>
    progress.copies.some(({ recipient, address }) => recipient === index && addresses.has(address ?? ''));
  return {
    within: scopesTo(names),
    matches: (record) =>
      record.progress.recipients.some(
        ({ name, left }, index) => left?.kind !== 'reassigned' && (names.has(name) || isAt(record, index)),
      ),
  };
}

function marked(marks: string[]): Filter {
  return { marks, matches: (record) => marksOf(record).some((mark) => marks.includes(mark)) };
}

function mentioning(caller: Principal, search: string): Filter {
  const words = wordsIn(folded(search));
  const matches = (record: QuestionRecord): boolean => {
    const text = searchTextOf(visibleTo(caller, record));
    return words.every((word) => text.includes(word));
  };
  return { words, matches };
}

export function periodOf({ since, until }: PeriodQuery): Period {
  const period = {
    since: since ? Date.parse(since) : undefined,
    until: until ? Date.parse(until) : undefined,
  };
  if (Number(period.since) > Number(period.until))
    throw Refusal.at('until', 'order', 'This is before "since". Give the earlier time as "since".');
  return period;
}
