import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrange } from '../../src/ui/inbox/list/arrange.js';

const rowsOf = (ids: string) => [...ids].map((id) => ({ id }));
const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);
const list = fc.subarray([...'lkjihgfedcba']).map((ids) => rowsOf(ids.join('')));

test('a held list keeps every row in its place, and accounts for every fresh one', () => {
  fc.assert(
    fc.property(list, list, (shown, data) => {
      const { rows, waiting } = arrange(shown, { data, nextCursor: null }, { isHeld: true });
      expect(idsOf(rows).slice(0, shown.length)).toEqual(idsOf(shown));
      expect(rows.filter(({ isGone }) => !isGone).length + waiting).toBe(data.length);
    }),
    { seed: 8 },
  );
});

test('a free list is the fresh one, and the open question', () => {
  const { rows } = arrange(
    rowsOf('cba'),
    { data: rowsOf('da'), nextCursor: null },
    { isHeld: false, openId: 'b' },
  );
  expect(rows).toEqual([{ id: 'd' }, { id: 'b', isGone: true }, { id: 'a' }]);
});

test('a row that newer ones pushed off the page is not called closed', () => {
  const { rows } = arrange(rowsOf('cba'), { data: rowsOf('edb'), nextCursor: 'b' }, { isHeld: true });
  expect(rows).toEqual([{ id: 'c', isGone: true }, { id: 'b' }, { id: 'a' }]);
});
