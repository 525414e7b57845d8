import { describeValue } from '../model/describe-value.js';
import { type InputRequest, isRecord } from '../model/request.js';
import { nameKey } from './names.js';
import type { QuestionRecord } from './record.js';

// What a question can be found by. The archive indexes exactly this, so a filter finds the same there as in Redis.

/** In milliseconds, from `since` up to but not including `until`. */
export interface Period {
  since?: number;
  until?: number;
}

/** A question counts from when it settled, or until then from when it was asked. */
export function isInPeriod({ asked, progress }: QuestionRecord, { since, until }: Period): boolean {
  const at = progress.settlement?.at ?? asked.createdAt;
  return (since === undefined || at >= since) && (until === undefined || at < until);
}

export function settlerMark(name: string): string {
  return JSON.stringify(['by', nameKey(name)]);
}

export function metadataMark(field: string, value: string): string {
  return JSON.stringify(['metadata', field, value]);
}

/** Who settled it or voted in it, and each plain value in its metadata. */
export function marksOf({ asked, progress: { settlement, votes = [] } }: QuestionRecord): string[] {
  const settlers = [settlement, ...votes].flatMap((each) => (each?.by ? settlerMark(each.by) : []));
  return [...settlers, ...marksIn(asked.metadata, [])];
}

function marksIn(value: unknown, path: string[]): string[] {
  if (Array.isArray(value)) return value.flatMap((each) => marksIn(each, path));
  if (isRecord(value)) return Object.entries(value).flatMap(([name, each]) => marksIn(each, [...path, name]));
  return path.length > 0 ? [metadataMark(path.join('.'), String(value))] : [];
}

/** What a search looks in, without case or accents. */
export function searchTextOf({ id, asked, progress }: QuestionRecord): string {
  const { settlement, votes = [] } = progress;
  const answer = settlement?.answer;
  const parts = [
    ...[id, asked.jobId, asked.agent, asked.context, ...shownBy(asked.request)],
    answer && describeValue(asked.request, answer.value),
    ...[answer, settlement, ...votes].map((each) => each?.comment),
  ];
  return folded(parts.join('\n'));
}

/** Each word once. Postgres cannot store NUL, so that parts words as a space does. */
export function wordsIn(text: string): string[] {
  return [...new Set(text.replaceAll('\0', ' ').split(/\s+/))].filter(Boolean);
}

export function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** All that a request shows to a person, and its ids. */
function shownBy(request: InputRequest): (string | undefined)[] {
  const { id, prompt, description, helpText, confirmText, cancelText } = request;
  const options = 'options' in request ? (request.options ?? []) : [];
  return [
    ...[id, prompt, description, helpText, confirmText, cancelText],
    ...options.flatMap((option) => [option.label, option.description]),
    ...(request.type === 'form' ? request.fields.flatMap(shownBy) : []),
  ];
}
