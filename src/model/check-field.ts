import { type MessageKey, type MessageValue, message, type Values } from '../messages/message.js';
import { isCalendarDate } from './calendar.js';
import { type FileInfo, fileSchema, MAX_FILE_BYTES } from './file.js';
import { accepts, shortNameOf } from './file-types.js';
import { PatternBudget } from './pattern.js';
import { accept, type Checked, refuseInWords } from './problem.js';
import { type Field, type FieldValue, isRequired } from './request.js';

/** Checks a value against its field, and returns it in its standard form. Problems name the field's id. */
export function checkField(field: Field, value: unknown): Checked<FieldValue> {
  if (value === null || value === undefined) {
    return isRequired(field) ? refuse(field, 'required', 'check.required') : accept(null);
  }
  switch (field.type) {
    case 'confirm':
      return typeof value === 'boolean' ? accept(value) : refuse(field, 'type', 'check.yesOrNo');
    case 'select':
      return checkChoice(field, value);
    case 'multiselect':
      return checkChoices(field, value);
    case 'text':
    case 'textarea':
      return checkText(field, value);
    case 'number':
    case 'slider':
      return checkNumber(field, value);
    case 'date':
      return checkDate(field, value);
    case 'file':
      return checkFile(field, value);
  }
}

function refuse(field: Field, rule: string, key: MessageKey, values?: Values): Checked<never> {
  return refuseInWords(field.id, rule, message(key, values));
}

export interface NumberRange {
  min: number | undefined;
  max: number | undefined;
  step: number | undefined;
}

/** The range of a number or slider, with a slider's defaults filled in. */
export function rangeOf(field: Field): NumberRange {
  const { min, max, step } = field.validation ?? {};
  const points = field.type === 'slider' ? (field.options ?? []).map((option) => Number(option.value)) : [];
  const hasPoints = points.length > 0;
  return {
    min: typeof min === 'number' ? min : hasPoints ? Math.min(...points) : undefined,
    max: typeof max === 'number' ? max : hasPoints ? Math.max(...points) : undefined,
    step: step ?? (field.type === 'slider' ? 1 : undefined),
  };
}

/** How many options of a multiselect may be chosen. */
export function countRangeOf(field: Field): { min: number; max: number } {
  const { min, max } = rangeOf(field);
  const available = field.options?.length ?? 0;
  return { min: min ?? (isRequired(field) ? 1 : 0), max: Math.min(max ?? available, available) };
}

function checkChoice(field: Field, value: unknown): Checked<FieldValue> {
  const chosen = field.options?.find((option) => option.value === value);
  return chosen ? accept(chosen.value) : refuse(field, 'options', 'check.oneOption');
}

function checkChoices(field: Field, value: unknown): Checked<FieldValue> {
  if (!Array.isArray(value)) return refuse(field, 'type', 'check.list');
  const given = new Set<unknown>(value);
  const chosen = (field.options ?? []).map((option) => option.value).filter((each) => given.has(each));
  if (chosen.length < given.size) return refuse(field, 'options', 'check.onlyOptions');
  const { min, max } = countRangeOf(field);
  if (chosen.length < min) return refuse(field, 'min', 'check.tooFew', { count: min });
  if (chosen.length > max) return refuse(field, 'max', 'check.tooMany', { count: max });
  return accept(chosen);
}

function checkText(field: Field, value: unknown): Checked<FieldValue> {
  if (typeof value !== 'string') return refuse(field, 'type', 'check.text');
  if (isRequired(field) && value.trim() === '') return refuse(field, 'required', 'check.required');
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY, pattern } = field.validation ?? {};
  const length = [...value].length;
  if (length < minLength) return refuse(field, 'minLength', 'check.tooShort', { count: minLength });
  if (length > maxLength) return refuse(field, 'maxLength', 'check.tooLong', { count: maxLength });
  if (pattern === undefined) return accept(value);
  const match = PatternBudget.shared.match(pattern, value);
  if (typeof match === 'object') return refuse(field, 'maxLength', 'check.tooLong', { count: match.longest });
  return match ? accept(value) : refuse(field, 'pattern', 'check.pattern', { pattern });
}

function checkNumber(field: Field, value: unknown): Checked<FieldValue> {
  if (typeof value !== 'number' || !Number.isFinite(value)) return refuse(field, 'type', 'check.number');
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return refuse(field, 'type', 'check.hugeNumber');
  }
  const { min, max, step } = rangeOf(field);
  if (min !== undefined && value < min)
    return refuse(field, 'min', 'check.tooSmall', { min: { number: min } });
  if (max !== undefined && value > max)
    return refuse(field, 'max', 'check.tooLarge', { max: { number: max } });
  const base = min ?? 0;
  if (step !== undefined && !isOnStep(value, base, step)) {
    const isWhole = step === 1 && Number.isInteger(base);
    if (isWhole) return refuse(field, 'step', 'check.wholeNumber');
    return refuse(field, 'step', 'check.step', { step: { number: step }, base: { number: base } });
  }
  // Adding zero turns -0 into 0.
  return accept(value + 0);
}

function isOnStep(value: number, base: number, step: number): boolean {
  const nearest = base + Math.round((value - base) / step) * step;
  // Binary fractions are inexact (0.1 * 3 is not 0.3), so allow for rounding and no more.
  const rounding = 4 * Number.EPSILON * Math.max(Math.abs(value), Math.abs(base), step);
  return Math.abs(value - nearest) <= rounding;
}

function checkDate(field: Field, value: unknown): Checked<FieldValue> {
  if (typeof value !== 'string' || !isCalendarDate(value)) {
    return refuse(field, 'type', 'check.date');
  }
  const { min, max } = field.validation ?? {};
  if (typeof min === 'string' && value < min) return refuse(field, 'min', 'check.tooEarly', { min });
  if (typeof max === 'string' && value > max) return refuse(field, 'max', 'check.tooLate', { max });
  return accept(value);
}

export function maxBytesOf(field: Field): number {
  return field.validation?.maxBytes ?? MAX_FILE_BYTES;
}

/** Such as "a picture or PDF". Empty if any file will do. */
export function acceptedBy({ validation }: Field): MessageValue {
  const names = new Set(validation?.accept?.map(shortNameOf));
  const or = [...names].map((name) => (name === 'image/*' ? message('file.picture') : name));
  return or.length > 0 ? { or } : '';
}

/** That it is a stored file, and as described, is for the broker to see to. */
function checkFile(field: Field, value: unknown): Checked<FileInfo> {
  const file = fileSchema.safeParse(value).data;
  if (!file) return refuse(field, 'type', 'file.missing');
  const max = maxBytesOf(field);
  if (file.size > max) return refuse(field, 'maxBytes', 'file.tooLarge', { max: { bytes: max } });
  const { accept: wanted } = field.validation ?? {};
  if (!wanted || accepts(wanted, file.type)) return accept(file);
  return refuse(field, 'accept', 'file.wrongType', {
    type: shortNameOf(file.type),
    types: acceptedBy(field),
  });
}
