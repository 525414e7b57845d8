import type { InputBlock, PlainTextOption } from '@slack/types';
import {
  type Card,
  countRangeOf,
  type Field,
  type FieldValue,
  type InputRequest,
  isChoice,
  isRequired,
  lines,
  menuOf,
  oneLine,
  type Translator,
} from '../../../src/channel/index.js';
import { fits, LIMITS, label } from './text.js';

export const INPUT_ACTION = 'input';

export function isNumeric({ type }: Field): boolean {
  return type === 'number' || type === 'slider';
}

export function mayBeEmpty(field: Field): boolean {
  return !isRequired(field) || (field.type === 'multiselect' && countRangeOf(field).min <= 0);
}

/** False if a label would be cut or look like another. The choices then go by their keys, and are listed in full. */
export function labelsFit(menu: { label: string }[]): boolean {
  const labels = menu.map((item) => oneLine(item.label));
  return labels.every((each) => each && fits(each, LIMITS.option)) && new Set(labels).size === labels.length;
}

/** A form's fields, or the choices. Given the field, choices are left out where its control shows all about them. */
export function listingOf(
  { choices, rows = [] }: Pick<Card, 'choices'> & Partial<Card>,
  field?: InputRequest,
): string {
  const isOnControl = field && field.type !== 'form' && isChoice(field) && labelsFit(choices);
  const listed = isOnControl && choices.every(({ description }) => !description) ? [] : choices;
  return lines(
    ...rows.map(({ label }) => `• ${label}`),
    ...listed.map(({ key, label, description }) => `${key}. ${label}${description && ` — ${description}`}`),
  );
}

/** A native control for a field. `reportsTyping` has a text or number input tell of each change. */
export function controlOf(
  field: Field,
  initial: FieldValue | undefined,
  t: Translator,
  reportsTyping = false,
): InputBlock['element'] {
  if (isChoice(field)) return choiceOf(field, [initial].flat(), t);
  if (field.type === 'file') return { action_id: INPUT_ACTION, type: 'file_input', max_files: 1 };
  const base = { action_id: INPUT_ACTION, ...placeholderOf(field) };
  if (field.type === 'date')
    return { ...base, type: 'datepicker', ...(typeof initial === 'string' && { initial_date: initial }) };

  // The broker checks lengths and ranges, so its wording is the same on every channel.
  const typed = {
    ...base,
    ...(typeof initial === 'number' && { initial_value: inDigits(initial) }),
    ...(typeof initial === 'string' && initial && { initial_value: initial }),
    ...(reportsTyping && {
      dispatch_action_config: { trigger_actions_on: ['on_character_entered' as const] },
    }),
  };
  if (isNumeric(field)) return { ...typed, type: 'number_input', is_decimal_allowed: true };
  const multiline = field.type === 'textarea' || (typeof initial === 'string' && initial.includes('\n'));
  return { ...typed, type: 'plain_text_input', multiline };
}

/** Slack takes no exponent. */
export function inDigits(value: number): string {
  return value.toLocaleString('en-US', { useGrouping: false, maximumSignificantDigits: 21 });
}

function placeholderOf({
  placeholder,
}: Field): Pick<InputBlock['element'] & { type: 'datepicker' }, 'placeholder'> {
  return placeholder ? { placeholder: label(placeholder, LIMITS.placeholder) } : {};
}

function choiceOf(field: Field, initial: unknown[], t: Translator): InputBlock['element'] {
  const menu = menuOf(field, t);
  const showsKeys = !labelsFit(menu);
  // An option's own value may be of any length and type, so its position stands for it.
  const options = menu.map(
    (item, index): PlainTextOption => ({
      text: label(showsKeys ? `${item.key}. ${item.label}` : item.label, LIMITS.option),
      value: String(index),
    }),
  );
  const chosen = options.filter((_, index) => initial.includes(menu[index]?.value));
  const isShort = options.length <= LIMITS.boxes;
  const list = { ...placeholderOf(field), ...grouped(options) };
  if (field.type === 'multiselect') {
    const base = { action_id: INPUT_ACTION, ...(chosen.length > 0 && { initial_options: chosen }) };
    return isShort
      ? { ...base, type: 'checkboxes', options }
      : { ...base, type: 'multi_static_select', ...list };
  }
  const base = { action_id: INPUT_ACTION, ...(chosen[0] && { initial_option: chosen[0] }) };
  // A radio button cannot be cleared, so it cannot serve where the person may skip.
  return isShort && isRequired(field)
    ? { ...base, type: 'radio_buttons', options }
    : { ...base, type: 'static_select', ...list };
}

function grouped(
  options: PlainTextOption[],
): Pick<InputBlock['element'] & { type: 'static_select' }, 'options' | 'option_groups'> {
  if (options.length <= LIMITS.options) return { options };
  const groups = Array.from({ length: Math.ceil(options.length / LIMITS.options) }, (_, index) => {
    const start = index * LIMITS.options;
    const group = options.slice(start, start + LIMITS.options);
    return { label: label(`${start + 1}–${start + group.length}`, LIMITS.option), options: group };
  });
  return { option_groups: groups };
}
