import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onDuty } from '../../src/broker/directory/rotation.js';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const members = Array.from({ length: 5000 }, (_, index) => String(index));
const shiftAt = (rotation, time) => Number(onDuty({ name: 'rota', members, rotation }, time));

/** A zone, when its clocks change, and its offsets in hours before and after. */
const CHANGES = [
  ['Europe/Berlin', '2024-03-31T01:00Z', 1, 2],
  ['Europe/Berlin', '2024-10-27T01:00Z', 2, 1],
  ['America/New_York', '2024-03-10T07:00Z', -5, -4],
  ['America/New_York', '2024-11-03T06:00Z', -4, -5],
  ['America/Santiago', '2024-04-07T03:00Z', -3, -4],
  ['America/Santiago', '2024-09-08T04:00Z', -4, -3],
  ['Australia/Lord_Howe', '2024-04-06T15:00Z', 11, 10.5],
  ['Antarctica/Troll', '2024-10-27T01:00Z', 2, 0],
] as const;

test('a shift starts when the local clock first reaches its time, and is never undone', () => {
  const holds = ([timezone, when, before, after], hours, shifts, quarters, later) => {
    const change = Date.parse(when);
    const local = change + before * HOUR + quarters * 15 * MINUTE;
    const start = new Date(local - shifts * hours * HOUR).toISOString().slice(0, 16);
    const rotation = { every: `${hours}h`, start, timezone };
    const starts =
      local - before * HOUR < change ? local - before * HOUR : Math.max(change, local - after * HOUR);
    expect(shiftAt(rotation, starts - 1)).toBeLessThan(shifts);
    expect(shiftAt(rotation, starts)).toBeGreaterThanOrEqual(shifts);
    expect(shiftAt(rotation, starts + later * MINUTE)).toBeGreaterThanOrEqual(shifts);
    if (hours > 6) expect(shiftAt(rotation, starts + later * MINUTE)).toBe(shifts);
  };
  const within = (min, max) => fc.integer({ min, max });
  fc.assert(
    fc.property(
      fc.constantFrom(...CHANGES),
      fc.constantFrom(1, 8, 12, 24, 168),
      within(1, 60),
      within(-16, 16),
      within(0, 180),
      holds,
    ),
    { seed: 18, numRuns: 500 },
  );
});

test('the members take turns in order, and the first also has the time before the start', () => {
  const rotation = { every: '1d', start: '2030-01-07T09:00', timezone: 'Asia/Tokyo' };
  const on = (day) =>
    onDuty({ name: 'rota', members: ['a', 'b', 'c'], rotation }, Date.parse('2030-01-07T00:00Z') + day * DAY);
  expect([-2, 0, 1, 2, 3].map(on)).toEqual(['a', 'a', 'b', 'c', 'a']);
});
