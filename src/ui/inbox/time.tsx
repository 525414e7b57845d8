import type { VNode } from 'preact';
import { describeMoment } from '../../questions/calendar.js';

/** Times are shown where the reader is. */
export const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

const CLOCK = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });
const DAY = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

/** A length of time in its largest unit: `45 s`, `2.5 h`. */
export function briefly(milliseconds: number, decimals = 0): string {
  const [unit, size] = UNITS.find(([, each]) => milliseconds >= each) ?? ['ms', 1];
  const scale = unit === 'ms' ? 1 : 10 ** decimals;
  return `${Math.floor((milliseconds / size) * scale) / scale} ${unit}`;
}

function Time({ at, text }: { at: string; text: string }): VNode {
  return (
    <time dateTime={at} title={describeMoment(at, { timezone })}>
      {text}
    </time>
  );
}

export function Age({ at }: { at: string }): VNode {
  const age = Date.now() - Date.parse(at);
  return <Time at={at} text={age < 60_000 ? 'just now' : `${briefly(age)} ago`} />;
}

/** To the second, and with the day unless that is today. */
export function Clock({ at }: { at: string }): VNode {
  const date = new Date(at);
  const day = date.toDateString() === new Date().toDateString() ? '' : `${DAY.format(date)}, `;
  return <Time at={at} text={day + CLOCK.format(date)} />;
}
