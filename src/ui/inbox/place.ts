import { useEffect, useState } from 'preact/hooks';
import { isCalendarDate } from '../../model/calendar.js';
import { FOLDERS, type Folder } from '../../protocol/inbox.js';
import type { PeriodQuery } from '../../protocol/period.js';
import { withQuery } from './api.js';

// Where the user is lives in the address's fragment, so it survives a reload under any path prefix.

export interface Filters {
  search?: string;
  jobId?: string;
  agent?: string;
  to?: string;
  settledBy?: string;
  /** Days in the browser's time zone, both included. */
  firstDay?: string;
  lastDay?: string;
  /** As `FIELD=VALUE`. */
  metadata?: string;
}

const FILTERS = ['search', 'jobId', 'agent', 'to', 'settledBy', 'firstDay', 'lastDay', 'metadata'] as const;

export interface ListPlace {
  page: 'questions';
  folder: Folder;
  filters: Filters;
  /** The open question. */
  id?: string;
}

export type Place =
  | ListPlace
  | { page: 'review'; filters: Filters }
  | { page: 'jobs'; id: string }
  | { page: 'charts' | 'people' | 'access' | 'standing' | 'next' };

export function listPlace(folder: Folder, filters: Filters = {}, id?: string): ListPlace {
  return { page: 'questions', folder, filters, id };
}

export function queryOf({
  firstDay,
  lastDay,
  metadata,
  ...rest
}: Filters): Record<string, string | undefined> {
  const [, field, value] = /^\s*(?:metadata\.)?([^=]+?)\s*=(.*)$/.exec(metadata ?? '') ?? [];
  const filters = {
    ...rest,
    ...periodOfDays(firstDay, lastDay),
    ...(field ? { [`metadata.${field}`]: value } : { metadata }),
  };
  return Object.fromEntries(Object.entries(filters).map(([name, text]) => [name, text?.trim()]));
}

export function periodOfDays(firstDay?: string, lastDay?: string): PeriodQuery {
  const startOf = (day: string | undefined, daysLater: number): string | undefined => {
    if (!day || !isCalendarDate(day)) return undefined;
    const start = new Date(`${day}T00:00`);
    start.setDate(start.getDate() + daysLater);
    return start.toISOString();
  };
  return { since: startOf(firstDay, 0), until: startOf(lastDay, 1) };
}

export function hrefOf(place: Place): string {
  const path = `#/${place.page}${'id' in place && place.id ? `/${encodeURIComponent(place.id)}` : ''}`;
  if (place.page === 'review') return withQuery(path, { ...place.filters });
  if (place.page !== 'questions') return path;
  return withQuery(path, { folder: place.folder === 'pending' ? undefined : place.folder, ...place.filters });
}

function placeOf(hash: string): Place {
  const [, page, written = '', search] = /^#\/(\w+)\/?([^?]*)(.*)$/.exec(hash) ?? [];
  // Unlike decodeURIComponent, this does not throw on an address that was cut short.
  const id = new URLSearchParams(`id=${written}`).get('id') || undefined;
  if (page === 'charts' || page === 'people' || page === 'access' || page === 'standing' || page === 'next')
    return { page };
  if (page === 'jobs' && id) return { page, id };
  const query = new URLSearchParams(search);
  const folder = FOLDERS.find((each) => each === query.get('folder')) ?? 'pending';
  const filters = Object.fromEntries(FILTERS.map((name) => [name, query.get(name) || undefined]));
  return page === 'review' ? { page, filters } : listPlace(folder, filters, id);
}

export function currentPlace(): Place {
  return placeOf(location.hash);
}

export function usePlace(): Place {
  const [place, setPlace] = useState(currentPlace);
  useEffect(() => {
    const follow = (): void => setPlace(currentPlace());
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return place;
}
