import type { Page } from '../../../protocol/common.js';

/** A row on the screen. One that `isGone` no longer belongs in the list, and is only keeping its place. */
export type Shown<T> = T & { isGone?: boolean };

interface Arrangement<T> {
  rows: Shown<T>[];
  /** How many rows wait to come in. */
  waiting: number;
}

/**
 * Brings a list, newest first, up to date. While it is held, each row keeps its position: rows that have
 * left stay, and new ones wait, unless they go on the end. The open question always stays.
 */
export function arrange<T extends { id: string }>(
  shown: Shown<T>[],
  { data, nextCursor }: Page<T>,
  { isHeld, openId }: { isHeld: boolean; openId?: string },
): Arrangement<T> {
  const fresh = new Map(data.map((row) => [row.id, row]));
  // Newer rows may only have pushed a row past the last page that was read.
  const updated = shown.map(
    (row): Shown<T> =>
      fresh.get(row.id) ?? (nextCursor && row.id < nextCursor ? row : { ...row, isGone: true }),
  );
  const last = shown.at(-1);
  if (!isHeld || !last) {
    const open = updated.filter(({ id }) => id === openId && !fresh.has(id));
    return { rows: [...data, ...open].sort((left, right) => (left.id < right.id ? 1 : -1)), waiting: 0 };
  }
  const known = new Set(shown.map(({ id }) => id));
  const added = data.filter(({ id }) => !known.has(id));
  const older = added.filter(({ id }) => id < last.id);
  return { rows: [...updated, ...older], waiting: added.length - older.length };
}
