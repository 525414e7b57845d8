import type { Translator } from '../../messages/index.js';
import { defaultOf } from '../../model/defaults.js';
import { describeValue } from '../../model/describe-value.js';
import { menuOf } from '../../model/menu.js';
import type { Question } from '../../model/question.js';
import type { Field, FieldValue, Form } from '../../model/request.js';
import { asksSecret } from '../../model/secrets.js';
import type { Abilities, Card } from '../../present/card.js';
import { presentField } from '../../present/field.js';
import { presentStep } from '../../present/form.js';
import { presentAsking } from '../../present/question.js';
import { describeOffer } from '../../present/standing.js';
import { readReply } from '../../reading/read-reply.js';
import type { FormStep } from '../../reading/reading.js';
import { inline, paint, quoted } from '../output.js';
import type { Prompt } from './prompter.js';

// Draws the presenter's cards for a question, a field and a review.

const TERMINAL: Abilities = { buttons: 0, edit: false, forms: 'steps', maxText: Infinity };

/** It tells the person nothing. */
const GENERATED_ID = /^[\da-f-]{36}$/;

function block(...texts: (string | undefined)[]): string[] {
  return texts.flatMap((text) => (text?.trim() ? quoted(text, process.stderr.columns) : []));
}

/** Only its first line stands outside the bar, so that no other can pass for ours. */
function titled(mark: string, title: string, description: Card['description'] | undefined): string[] {
  const [first = '', ...rest] = title.trim().split('\n');
  return [`${paint('cyan', mark)} ${paint('bold', inline(first))}`, ...block(rest.join('\n'), description)];
}

export function headingOf(question: Question, waiting: number, t: Translator): string {
  const { id, jobId, request } = question;
  const card = presentAsking(question, t);
  const mayHandOver = question.handOver && request.type !== 'form' && !asksSecret(request);
  const offers = [...describeOffer(question, t, true), ...(mayHandOver ? [t('handOver.offer')] : [])];
  const about = [
    card.heading,
    !GENERATED_ID.test(jobId) && `${t('inbox.job')} ${jobId}`,
    id,
    waiting > 0 && t('terminal.more', { count: waiting }),
  ];
  return [
    '',
    paint('dim', `── ${inline(about.filter(Boolean).join(' · '))}`),
    ...block(card.context),
    ...titled(request.type === 'form' ? '◆' : '?', card.title, card.description),
    ...card.facts.map((fact) => paint('dim', `  ${inline(fact)}`)),
    ...offers.map((offer) => `  ${inline(offer)}`),
  ].join('\n');
}

export function stepHeadingOf(step: FormStep, t: Translator): string {
  const card = presentStep(step, TERMINAL, t);
  const problem = step.kind === 'field' && step.problemWords;
  const warnings = problem ? [warning(t.write(problem))] : [];
  return ['', ...titled('?', card.step ?? '', card.description), ...warnings].join('\n');
}

export function warning(message: string): string {
  return paint('yellow', `! ${inline(message)}`);
}

export function shown(field: Field, value: FieldValue, t: Translator): string {
  return inline(describeValue(field, value, t));
}

/** Here a secret is typed, masked, and a file is named by its path. The reader's advice on both is for messages. */
export function forTerminal(text: string, t: Translator): string {
  return text
    .replace(t('reply.secret'), t('terminal.hidden'))
    .replace(t('file.reply', { limits: '' }).trim(), t('terminal.path'));
}

export interface Setting {
  isKeyboard: boolean;
  t: Translator;
  current?: FieldValue;
  canGoBack?: boolean;
}

const KINDS: Partial<Record<Field['type'], Prompt['kind']>> = { textarea: 'lines', multiselect: 'many' };

export function promptOf(field: Field, { isKeyboard, t, current, canGoBack }: Setting): Prompt {
  const { choices, hints, instruction } = presentField(field, TERMINAL, t, canGoBack);
  const menu = menuOf(field, t).map((item, index) => {
    const tag = choices[index]?.tag;
    return tag ? { ...item, label: `${item.label} (${tag})` } : item;
  });
  // Enter alone never answers a confirm.
  const initial = field.type === 'confirm' ? undefined : current === undefined ? defaultOf(field) : current;
  // A menu shows by itself what Enter would take.
  const isUnseen = initial === null || (initial !== undefined && !field.type.endsWith('select'));
  const keys = [isUnseen && t('terminal.enterFor', { value: shown(field, initial, t) }), t('terminal.later')];
  const preview = (text: string): string | null => {
    const reading = readReply(field, text, { locale: t.locale, timezone: t.timezone, now: Date.now() });
    return reading.kind === 'value' && reading.value !== text.trim() ? shown(field, reading.value, t) : null;
  };
  return {
    ...{ menu, initial, preview },
    kind: field.secret ? 'secret' : (KINDS[field.type] ?? 'line'),
    hints: [forTerminal(instruction, t), ...hints, ...(isKeyboard ? keys : [])].flatMap((hint) => hint || []),
  };
}

/** Each value is what one would type for that choice. Nothing is chosen at first, so a stray Enter sends nothing. */
export function reviewOf(form: Form, step: Extract<FormStep, { kind: 'review' }>, t: Translator): Prompt {
  const { rows = [], instruction = '' } = presentStep(step, TERMINAL, t);
  const changes = step.fields.map(({ prompt }, index) => ({
    key: String(index + 1),
    value: `change ${index + 1}`,
    label: prompt,
    description: rows[index]?.value,
  }));
  const label = form.confirmText ?? t('action.send');
  const send = { key: t('word.YES'), value: 'yes', label, description: undefined };
  return { kind: 'line', menu: [send, ...changes], hints: [instruction] };
}
