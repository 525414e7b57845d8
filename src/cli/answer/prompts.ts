import { english } from '../../messages/index.js';
import { rangeOf } from '../../model/check-field.js';
import { describeVotes } from '../../model/closure.js';
import { defaultOf } from '../../model/defaults.js';
import { describeValue } from '../../model/describe-value.js';
import { menuOf } from '../../model/menu.js';
import type { Question } from '../../model/question.js';
import {
  type Field,
  type FieldValue,
  type Form,
  type InputRequest,
  isRequired,
  own,
} from '../../model/request.js';
import { fileLimitsOf, instructionFor } from '../../reading/instruction.js';
import { readReply } from '../../reading/read-reply.js';
import type { FormStep, ReadingContext } from '../../reading/reading.js';
import { inline, localTime, paint, quoted } from '../output.js';
import type { Prompt } from './prompter.js';

// What the person sees of a question, a field and a review.

/** It tells the person nothing. */
const GENERATED_ID = /^[\da-f-]{36}$/;

function block(...texts: (string | null | undefined)[]): string[] {
  const columns = process.stderr.columns;
  return texts.flatMap((text) => (text?.trim() ? quoted(text, columns) : []));
}

function wordingOf(mark: string, { prompt, description, helpText }: InputRequest): string[] {
  const [first = '', ...rest] = prompt.trim().split('\n');
  return [
    `${paint('cyan', mark)} ${paint('bold', inline(first))}`,
    ...block(rest.join('\n'), description, helpText),
  ];
}

export function headingOf(question: Question, waiting: number): string {
  const { id, agent, jobId, request, context, expiresAt } = question;
  const facts = [
    `${agent ?? 'An agent'} asks`,
    !GENERATED_ID.test(jobId) && `job ${jobId}`,
    id,
    question.replaces && 'changed',
    expiresAt && `until ${localTime(expiresAt)}`,
    describeVotes(question),
    waiting > 0 && `${waiting} more waiting`,
  ];
  const line = paint('dim', `── ${inline(facts.filter(Boolean).join(' · '))}`);
  return ['', line, ...block(context), ...wordingOf(request.type === 'form' ? '◆' : '?', request)].join('\n');
}

export function stepHeadingOf(step: FormStep): string {
  if (step.kind === 'review')
    return `\n${paint('cyan', 'Review')} ${paint('bold', 'Send this, or choose what to change')}`;
  const { position, total, field, problem } = step;
  return ['', ...wordingOf(`${position} of ${total}`, field), ...(problem ? [warning(problem)] : [])].join(
    '\n',
  );
}

export function warning(message: string): string {
  return paint('yellow', `! ${inline(message)}`);
}

export function shown(field: Field, value: FieldValue): string {
  return inline(describeValue(field, value));
}

export interface Setting {
  isKeyboard: boolean;
  context: ReadingContext;
  current?: FieldValue;
  canGoBack?: boolean;
}

export function promptOf(field: Field, { isKeyboard, context, current, canGoBack }: Setting): Prompt {
  const kind = field.secret
    ? 'secret'
    : field.type === 'textarea'
      ? 'lines'
      : field.type === 'multiselect'
        ? 'many'
        : 'line';
  const menu = menuOf(field).map((item) => ({
    ...item,
    label: item.label + (item.recommended ? ' (recommended)' : ''),
  }));
  const fallback = defaultOf(field);
  // Enter alone never answers a confirm.
  const initial = field.type === 'confirm' ? undefined : current === undefined ? fallback : current;
  const offer =
    isKeyboard && initial !== undefined
      ? enterHint(field, initial)
      : fallback !== undefined && `DEFAULT for ${shown(field, fallback)}`;
  const hints = [
    ...guidanceOf(field, isKeyboard),
    offer,
    !isRequired(field) && 'SKIP',
    canGoBack && 'BACK',
    isKeyboard && 'Esc for later',
  ];
  const preview = (text: string): string | null => {
    const reading = readReply(field, text, context);
    return reading.kind === 'value' && reading.value !== text.trim() ? shown(field, reading.value) : null;
  };
  return { kind, menu, initial, hints: hints.filter((hint) => typeof hint === 'string'), preview };
}

/** A menu shows by itself what Enter would take. */
function enterHint(field: Field, initial: FieldValue): string | false {
  return (initial === null || !field.type.endsWith('select')) && `Enter for ${shown(field, initial)}`;
}

function guidanceOf(field: Field, isKeyboard: boolean): string[] {
  if (field.secret) return ['what you type stays hidden'];
  if (field.type === 'file') return ["a file's path", english.write(fileLimitsOf(field)).replace(/\.$/, '')];
  const examples = field.examples ?? (field.placeholder ? [field.placeholder] : []);
  const points =
    field.type === 'slider' ? (field.options ?? []).map(({ value, label }) => `${value} = ${label}`) : [];
  const isPlain = /confirm|select|text/.test(field.type) && rangeOf(field).max === undefined;
  return [
    ...(isKeyboard && isPlain ? [] : [english.write(instructionFor(field)).replace(/\.$/, '')]),
    ...points,
    ...(examples.length > 0 ? [`such as ${examples.join(', ')}`] : []),
  ];
}

/** Each value is what one would type for that choice. Nothing is chosen at first, so a stray Enter sends nothing. */
export function reviewOf(form: Form, { fields, values }: Extract<FormStep, { kind: 'review' }>): Prompt {
  const changes = fields.map((field, index) => ({
    key: String(index + 1),
    value: `change ${index + 1}`,
    label: describeValue({ ...form, fields: [field] }, { [field.id]: own(values, field.id) ?? null }),
    description: undefined,
  }));
  const send = { key: 'y', value: 'yes', label: form.confirmText ?? 'Send', description: undefined };
  return { kind: 'line', menu: [send, ...changes], hints: ['YES sends it', 'a number changes that field'] };
}
