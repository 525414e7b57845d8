import { type Command, InvalidArgumentError, Option } from 'commander';
import { isCalendarDate } from '../model/calendar.js';
import { parseDuration } from '../model/duration.js';
import { STATUSES } from '../model/question.js';
import { systemCodeOf } from '../model/text.js';
import type { AskDefaults } from '../sdk/asker.js';
import { readTextFile } from '../sdk/saved-text.js';

/** A command that talks to a server. Each example is a command line without the leading `askwire`. */
export function clientCommand(parent: Command, usage: string, summary: string, examples: string[]): Command {
  return parent
    .command(usage)
    .description(summary)
    .option('--json', 'print JSON')
    .addHelpText('after', `\nExamples:\n${examples.map((line) => `  askwire ${line}`).join('\n')}`);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function count(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

export function duration(text: string): string {
  if (parseDuration(text) !== null) return text;
  throw new InvalidArgumentError('Write a duration such as 90s, 10m, 2h or 30d.');
}

/** The start of a UTC date, or a duration ago. */
export function timeOf(text: string): number {
  return dateOrDuration(text, -1);
}

/** As `timeOf`, for the API, which also takes an exact time and checks it. */
export function isoTimeOf(text: string): string {
  return /^\d{4}-\d\d-\d\dT/.test(text) ? text : new Date(timeOf(text)).toISOString();
}

export function fieldValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, field, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!field || value === undefined)
    throw new InvalidArgumentError('Write a field and its value, such as order=1005.');
  if (Object.hasOwn(earlier, field)) throw new InvalidArgumentError('Give each field once.');
  return { ...earlier, [field]: value };
}

/** The start of a UTC date, or a duration from now. */
export function laterTimeOf(text: string): number {
  return dateOrDuration(text, 1);
}

function dateOrDuration(text: string, direction: 1 | -1): number {
  if (isCalendarDate(text)) return Date.parse(text);
  const span = parseDuration(text);
  if (span === null)
    throw new InvalidArgumentError('Write a date such as 2030-03-15, or a duration such as 7d.');
  return Date.now() + direction * span;
}

/** An unset shell variable must not widen a filter to everything. */
export function filled(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty.');
}

export function statusOption(): Option {
  return new Option('--status <status>', 'only questions with this status').choices([...STATUSES, 'settled']);
}

/** Reads a file that an argument names, or standard input for `-`. */
export function readInput(path: string): string {
  try {
    return readTextFile(path === '-' ? 0 : path);
  } catch (error) {
    const code = systemCodeOf(error) ?? 'unknown';
    const reasons: Record<string, string> = {
      ENOENT: 'there is no such file',
      EISDIR: 'it is a folder',
      EACCES: 'permission is denied',
    };
    throw new Error(`Could not read ${path}: ${reasons[code] ?? code}.`);
  }
}

export interface AskingOptions {
  to?: string[];
  job?: string;
  agent?: string;
  timeout?: string;
  remind?: string;
}

export function withAskingOptions(command: Command): Command {
  return command
    .option('--to <recipient>', 'a person, group or address; repeat for more', repeated)
    .option('--job <id>', 'the job that the questions belong to (default: a new one)', filled)
    .option('--agent <name>', 'who is asking, as the person sees it')
    .option('--timeout <duration>', 'give up after this long, such as 10m', duration)
    .option('--remind <duration>', 'remind this often, up to three times', duration);
}

export function askingOf({ to, job, agent, timeout, remind }: AskingOptions): AskDefaults {
  return {
    to,
    jobId: job,
    agent,
    timeout: timeout ? { after: timeout } : undefined,
    remind: remind ? { every: remind } : undefined,
  };
}
