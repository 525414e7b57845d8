import type { Field, FieldValue, FormValue } from '../../model/request.js';
import { type Entries, entryOf, nameOf, readEntry, startingEntry } from '../../reading/entries.js';

/** The fields to replace in a person's draft. Those in `only` with no value are taken out of it. */
export interface DraftChange {
  values: FormValue;
  only: string[];
}

function textOf(entry: string[] = []): string {
  return JSON.stringify(entry.filter((text) => text !== '').sort());
}

export function isBlank(entry: string[] | undefined): boolean {
  return textOf(entry) === textOf([]);
}

/** The fields whose controls hold something else than they did. */
export function changedFields(fields: Field[], now: Entries, before: Entries): Field[] {
  return fields.filter((field) => textOf(now[nameOf(field)]) !== textOf(before[nameOf(field)]));
}

/** Secrets and what is not valid stay out. So does a blank, unless it takes the place of a default. */
export function draftChangeOf(fields: Field[], entries: Entries, locale: string): DraftChange {
  const given = fields.flatMap((field): [string, FieldValue][] => {
    const read = readEntry(field, entries[nameOf(field)] ?? [], locale);
    if (field.secret || !read.ok) return [];
    return read.value === null && isBlank(startingEntry(field, {}, locale)) ? [] : [[field.id, read.value]];
  });
  return { values: Object.fromEntries(given), only: fields.map(({ id }) => id) };
}

/** The fields that would not come back as they are, were the form opened afresh from this draft. */
export function missingFrom(draft: FormValue, fields: Field[], entries: Entries, locale: string): Field[] {
  return fields.filter((field) => {
    const entry = entries[nameOf(field)] ?? [];
    const read = readEntry(field, entry, locale);
    return (
      textOf(read.ok ? entryOf(field, read.value, locale) : entry) !==
      textOf(startingEntry(field, draft, locale))
    );
  });
}
