import { IntlMessageFormat } from 'intl-messageformat';
import { en } from './catalogues/en.js';
import {
  formatBytes,
  formatDate,
  formatDuration,
  formatMoment,
  formatNumber,
  type Region,
} from './formats.js';
import type { Catalogue, MessageKey, MessageValue, Values } from './message.js';

/** One person's words. */
export interface Translator extends Region {
  /** The catalogue in use, such as `pt` for `pt-BR`. */
  language: string;
  /** The text for a key. */
  (key: MessageKey, values?: Values): string;
  /** The text for a message, or for anything else that a message can hold. */
  write(value: MessageValue): string;
}

const compiled = new Map<string, IntlMessageFormat>();

export function translatorOf(
  { locale, timezone }: Region,
  language: string,
  catalogue: Catalogue,
): Translator {
  // An English sentence with a Thai date in it would be read by nobody.
  const region = { locale: locale.split('-')[0] === language ? locale : language, timezone };

  const t = (key: MessageKey, values: Values = {}): string => {
    const id = `${language} ${key}`;
    const format = compiled.get(id) ?? compile(catalogue[key], language, catalogue);
    compiled.set(id, format);
    const written = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'number' ? value : write(value),
    ]);
    return String(format.format(Object.fromEntries(written)));
  };

  const write = (value: MessageValue): string => {
    if (typeof value !== 'object') return String(value);
    if (Array.isArray(value)) return value.map(write).filter(Boolean).join(catalogue.space);
    if ('key' in value) return t(value.key, value.values);
    if ('lines' in value) return value.lines.map(write).filter(Boolean).join('\n');
    if ('or' in value)
      return new Intl.ListFormat(language, { type: 'disjunction' }).format(value.or.map(write));
    // The decimal mark follows the person's own locale, which is how their reply is read.
    if ('number' in value) return formatNumber(value.number, locale);
    if ('bytes' in value) return formatBytes(value.bytes, region.locale);
    if ('date' in value) return formatDate(value.date, region.locale);
    if ('moment' in value) return formatMoment(value.moment, region);
    return formatDuration(value.duration, region.locale);
  };
  return Object.assign(t, { locale, timezone, language, write });
}

/** `{YES}` is the catalogue's `word.YES`. The reader takes the same words, so no text can name one that it refuses. */
function compile(text: string, language: string, catalogue: Catalogue): IntlMessageFormat {
  const withWords = text.replace(/\{([A-Z_]+)\}/g, (whole, name: string) => {
    const key = `word.${name}`;
    return isKey(key) ? catalogue[key] : whole;
  });
  return new IntlMessageFormat(withWords, language, undefined, { ignoreTag: true });
}

function isKey(key: string): key is MessageKey {
  return Object.hasOwn(en, key);
}

/** For the API, the command line and the admin pages. */
export const english: Translator = translatorOf({ locale: 'en', timezone: 'UTC' }, 'en', en);
