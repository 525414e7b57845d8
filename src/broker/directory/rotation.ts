import { millisecondsOf } from '../../protocol/common.js';
import type { Group } from '../../protocol/directory.js';

const MINUTE = 60_000;
/** No time zone has put its clocks back by more. */
const LONGEST_SETBACK = 180 * MINUTE;

/** The member whose shift it is. Shifts go by the local clock, so one that holds a clock change is longer or shorter. */
export function onDuty({ members, rotation }: Group, now: number): string | undefined {
  if (!rotation) return undefined;
  const elapsed = latestLocalTime(rotation.timezone, now) - Date.parse(`${rotation.start}Z`);
  return members[Math.floor(Math.max(0, elapsed) / millisecondsOf(rotation.every)) % members.length];
}

/** The latest that the local clock has shown, read as if it were UTC. So an hour that repeats undoes no change of shift. */
function latestLocalTime(timeZone: string, now: number): number {
  const clock = new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  const localAt = (time: number): number => Date.parse(`${clock.format(time).replace(' ', 'T')}Z`);
  if (localAt(now) - localAt(now - LONGEST_SETBACK) >= LONGEST_SETBACK) return localAt(now);
  // Clocks change on the minute, so the last second of each is enough to read.
  const lastSecond = now - (now % MINUTE) - 1000;
  const earlier = Array.from({ length: LONGEST_SETBACK / MINUTE }, (_, ago) =>
    localAt(lastSecond - ago * MINUTE),
  );
  return Math.max(localAt(now), ...earlier);
}
