/** Where a person is, for their language and for dates and numbers. */
export interface Region {
  locale: string;
  timezone: string;
}

const UNITS = [
  ['week', 604_800_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
  ['millisecond', 1],
] as const;

/** English with no country puts the day first, which nobody misreads beside a month's name. */
function forDates(locale: string): string {
  return locale === 'en' ? 'en-GB' : locale;
}

/** With the weekday and the month's name, so that a wrong day stands out: `Friday 15 March 2030`. */
export function formatDate(date: string, locale: string): string {
  const day = new Date(`${date}T00:00:00Z`);
  const options = { dateStyle: 'full', timeZone: 'UTC', calendar: 'gregory' } as const;
  const text = day.toLocaleDateString(forDates(locale), options);
  // Node versions differ on this comma.
  return forDates(locale) === 'en-GB' ? text.replace(',', '') : text;
}

/** Such as `15 Mar 2030, 14:00 GMT+1`. */
export function formatMoment(moment: string | number, { locale, timezone }: Region): string {
  return new Date(moment).toLocaleString(forDates(locale), {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    timeZone: timezone,
    timeZoneName: 'short',
    calendar: 'gregory',
  });
}

/** Every digit, and no separator of thousands, so that what is shown can be typed back. */
export function formatNumber(number: number, locale: string): string {
  return number.toLocaleString(locale, { useGrouping: false, maximumFractionDigits: 20 });
}

/** In units of 1,024, as limits are set: `10 MB`. */
export function formatBytes(bytes: number, locale: string): string {
  const power = bytes < 1024 ? 0 : bytes < 1024 ** 2 ? 1 : 2;
  return (bytes / 1024 ** power).toLocaleString(locale, {
    style: 'unit',
    unit: ['byte', 'kilobyte', 'megabyte'][power],
    unitDisplay: power === 0 ? 'long' : 'short',
    maximumFractionDigits: 1,
  });
}

/** To its two largest units: `1 hour 30 minutes`. */
export function formatDuration(milliseconds: number, locale: string): string {
  const write = (count: number, unit: string): string =>
    count.toLocaleString(locale, { style: 'unit', unit, unitDisplay: 'long' });
  const parts: string[] = [];
  let left = Math.round(milliseconds);
  for (const [unit, size] of UNITS) {
    const count = Math.floor(left / size);
    left -= count * size;
    if (count > 0) parts.push(write(count, unit));
  }
  return parts.slice(0, 2).join(' ') || write(0, 'second');
}
