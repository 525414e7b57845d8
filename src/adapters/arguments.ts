import { z } from 'zod';
import { Denial } from './asking.js';

// A tool's arguments as a person reads and edits them.

export type Arguments = Record<string, unknown>;
/** Not `z.record`, whose copy would leave a key named `__proto__` out of what is shown. */
export const argumentsSchema = z.custom<Arguments>(z.core.util.isPlainObject);

/** The characters that could hide or reorder text. */
export const HIDDEN = String.raw`[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]`;
/** Those, and what would end a code block in a chat app. JSON's own line breaks and spaces stay. */
const DECEPTIVE = new RegExp(`(?![\\n ])${HIDDEN}|\`{3,}`, 'gu');

/** JSON that parses back to exactly this value, with every character visible. */
export function showExactly(value: unknown): string {
  return JSON.stringify(value ?? null, onlyJson, 2).replace(DECEPTIVE, (found) =>
    found.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );
}

/** JSON would show a Map as {} and NaN as null. */
function onlyJson(_key: string, value: unknown): unknown {
  if (value === undefined || value === null || Array.isArray(value) || z.core.util.isPlainObject(value))
    return value;
  if (typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  throw new Denial('The arguments are not plain JSON, so they cannot be shown exactly for approval.');
}

export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

type ReadArguments = { args: Arguments; fault?: undefined } | { fault: string };

/** Reads a JSON object, also one that was pasted with its code block. */
export function readArguments(text: string): ReadArguments {
  const json = text.trim().replace(/^```(?:json)?([\s\S]*)```$/i, '$1');
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    return { fault: 'That is not valid JSON. Check its commas, and use straight double quotes.' };
  }
  const parsed = argumentsSchema.safeParse(value);
  if (!parsed.success) return { fault: 'The arguments are one JSON object, in braces.' };
  return losesDigits(json) ? { fault: 'A number is too large to keep exactly.' } : { args: parsed.data };
}

function losesDigits(json: string): boolean {
  const numbers =
    json
      .replace(/\\./g, '')
      .replace(/"[^"]*"/g, '')
      .match(/\d[\d.eE+-]*/g) ?? [];
  return numbers.some(
    (written) =>
      Number(written) === Infinity || (/^\d{16,}$/.test(written) && `${Number(written)}` !== written),
  );
}

/** Says what is wrong with edited arguments, or nothing if they may run. */
export type EditCheck = (args: Arguments) => string | undefined;

/** Undefined if the schema cannot be enforced, in which case no edit should be offered. */
export function checkAgainst(jsonSchema: Arguments): EditCheck | undefined {
  try {
    const schema = z.fromJSONSchema(jsonSchema);
    return (args) =>
      schema
        .safeParse(args)
        .error?.issues.map(({ path, message }) => `${path.join('.') || 'The arguments'}: ${message}.`)
        .join(' ');
  } catch {
    return undefined;
  }
}
