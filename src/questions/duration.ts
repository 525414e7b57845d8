const UNITS = [
  ['w', 'week', 604_800_000],
  ['d', 'day', 86_400_000],
  ['h', 'hour', 3_600_000],
  ['m', 'minute', 60_000],
  ['s', 'second', 1000],
  ['ms', 'millisecond', 1],
] as const;

const TEN_YEARS = 3653 * 86_400_000;

/** Milliseconds in a duration such as `90s`, `1.5h` or `1h30m`. Null unless it is from 1 ms to ten years. */
export function parseDuration(text: string): number | null {
  if (text.length > 40 || !/^\s*(?:\d+(?:\.\d+)?\s?(?:ms|[smhdw])\s*)+$/.test(text)) return null;
  let total = 0;
  for (const [, amount, unit] of text.matchAll(/([\d.]+)\s?(ms|[smhdw])/g)) {
    total += Number(amount) * (UNITS.find(([short]) => short === unit)?.[2] ?? 0);
  }
  return total >= 1 && total <= TEN_YEARS ? Math.round(total) : null;
}

/** A duration in words, to its two largest units: `1 hour 30 minutes`. */
export function describeDuration(milliseconds: number): string {
  const parts: string[] = [];
  let left = Math.round(milliseconds);
  for (const [, name, size] of UNITS) {
    const count = Math.floor(left / size);
    left -= count * size;
    if (count > 0) parts.push(`${count} ${name}${count === 1 ? '' : 's'}`);
  }
  return parts.slice(0, 2).join(' ') || '0 seconds';
}
