import type { en } from './catalogues/en.js';

export type MessageKey = keyof typeof en;
export type Catalogue = Record<MessageKey, string>;

/** Something to tell a person. It stays a key and its values until their language is known. */
export interface Message {
  key: MessageKey;
  values?: Values;
}

export type Values = Record<string, MessageValue>;

/**
 * A string stays as it is, and a bare number is a count. An array is sentences that follow one another.
 * The rest are written as the person's locale writes them.
 */
export type MessageValue =
  | string
  | number
  | Message
  | MessageValue[]
  | { lines: MessageValue[] }
  | { or: MessageValue[] }
  | { number: number }
  | { bytes: number }
  | { date: string }
  | { moment: string | number }
  | { duration: number };

export function message(key: MessageKey, values?: Values): Message {
  return values ? { key, values } : { key };
}
