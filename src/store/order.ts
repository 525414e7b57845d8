import type { Slice } from './question-store.js';
import type { Period } from './search.js';

/** Servers' clocks may differ by this much, so a question may seem to settle before it was asked. */
const SKEW_MS = 60_000;

/** Sorts before the id of every question asked from this time on. */
export function firstIdAt(time: number): string {
  return `q_${Math.max(0, Math.floor(time)).toString(32).padStart(9, '0')}`;
}

export function timeOfId(id: string): number {
  return Number.parseInt(id.slice(2, 11), 32);
}

/** Ids lie strictly between these. */
export interface IdRange {
  above?: string;
  below?: string;
}

/** Where the ids of a slice can lie. No question settles before it is asked, so `until` bounds them too. */
export function rangeOf({ order, after }: Slice, { until }: Period = {}): IdRange {
  const end = until === undefined ? undefined : firstIdAt(until + SKEW_MS);
  return order === 'oldest' ? { above: after, below: end } : { below: [after, end].sort()[0] };
}

/** One slice of several lists as if they were one. */
export function merged(lists: string[][], { order, limit }: Slice): string[] {
  const ids = [...new Set(lists.flat())].sort();
  return (order === 'newest' ? ids.reverse() : ids).slice(0, limit);
}
