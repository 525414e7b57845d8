/** True for a day that exists, written `YYYY-MM-DD`. */
export function isCalendarDate(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text)) return false;
  const time = Date.parse(`${text}T00:00:00Z`);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

export function isTimezone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

/** The standard spelling of a locale (`de_de` gives `de-DE`), or null if it names no known language. */
export function canonicalLocale(name: string): string | null {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(name.trim().replaceAll('_', '-'))[0] ?? null;
  } catch {
    return null;
  }
}

/** Where a person is, for reading and showing dates and numbers. */
export interface Region {
  locale: string;
  timezone: string;
}

/** A moment as a person reads it, such as `15 Mar 2030, 14:00 GMT+1`. */
export function describeMoment(moment: string | number, { timezone }: Pick<Region, 'timezone'>): string {
  return new Intl.DateTimeFormat('en-GB', {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
    timeZone: timezone,
    timeZoneName: 'short',
  }).format(new Date(moment));
}
