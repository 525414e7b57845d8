import { isCalendarDate } from './calendar.js';
import { checkField, countRangeOf, rangeOf } from './check-field.js';
import { MAX_FILE_BYTES } from './file.js';
import { acceptedIn, isKnownType } from './file-types.js';
import { PatternBudget } from './pattern.js';
import { accept, type Checked, type Problem, refuse } from './problem.js';
import { type Field, type FieldType, isRequired, type Option, type Validation } from './request.js';
import { present, type WrittenField } from './written-request.js';

/** Turns a written field into its standard form, refusing one that nobody could answer. */
export function parseField(written: WrittenField, type: FieldType, id: string): Checked<Field> {
  const isText = type === 'text' || type === 'textarea';
  const hasOptions = type === 'select' || type === 'multiselect' || type === 'slider';
  const field: Field = {
    id,
    type,
    prompt: written.prompt,
    ...wordingOf(written),
    ...present({
      placeholder: written.placeholder?.toString(),
      options: hasOptions ? written.options?.map((option) => optionOf(option, type)) : undefined,
      suggestions: isText ? strings(written.suggestions) : undefined,
      examples: strings(written.examples),
      validation: written.validation && validationOf(written.validation, type),
      secret: written.secret || undefined,
    }),
  };
  const fault = faultOf(field);
  if (fault) return { ok: false, problems: [fault] };
  if (written.defaultValue === null || written.defaultValue === undefined) return accept(field);
  if (type === 'file' && !isEmpty(written.defaultValue))
    return refuse('defaultValue', 'default', 'A file has no default. Remove it.');

  const checked = checkField(field, asTypeOf(field, written.defaultValue));
  if (checked.ok) return accept({ ...field, defaultValue: checked.value });
  if (isEmpty(written.defaultValue)) return accept(field);
  return refuse(
    'defaultValue',
    'default',
    `The default is not a valid answer. ${checked.problems[0]?.message}`,
  );
}

type Wording = Pick<
  Field,
  'description' | 'helpText' | 'confirmText' | 'cancelText' | 'cancelable' | 'importance' | 'rationale'
>;

/** What fields and forms share. */
export function wordingOf(written: WrittenField): Wording {
  return present({
    description: filled(written.description),
    helpText: filled(written.helpText),
    confirmText: filled(written.confirmText),
    cancelText: filled(written.cancelText),
    cancelable: written.cancelable,
    importance: written.importance,
    rationale: filled(written.rationale),
  });
}

/** Mends the types that JSON and YAML writers mix up, such as "5" for 5. Only for what an asker supplies. */
export function asTypeOf(field: Field, value: unknown): unknown {
  const asOption = (each: unknown): unknown =>
    field.options?.find((option) => typeof each !== 'object' && String(option.value) === String(each))
      ?.value ?? each;
  switch (field.type) {
    case 'number':
    case 'slider':
      return asNumber(value);
    case 'select':
      return asOption(value);
    case 'multiselect':
      return (Array.isArray(value) ? value : [value]).map(asOption);
    case 'text':
    case 'textarea':
      return typeof value === 'number' ? String(value) : value;
    default:
      return value;
  }
}

function asNumber<T>(value: T): T | number {
  const isNumeral = typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value.trim());
  // Enough digits make Infinity, which JSON cannot store.
  return isNumeral && Number.isFinite(Number(value)) ? Number(value) : value;
}

/** Models write an empty default to mean none. */
export function isEmpty(value: unknown): boolean {
  return (value ?? '') === '' || (Array.isArray(value) && value.length === 0);
}

function filled(text: string | null | undefined): string | undefined {
  return text?.trim() ? text : undefined;
}

function strings(values: WrittenField['examples']): string[] | undefined {
  const kept = [...new Set(values?.map(String).filter(filled))];
  return kept.length > 0 ? kept : undefined;
}

function optionOf(written: NonNullable<WrittenField['options']>[number], type: FieldType): Option {
  const {
    value: given,
    label,
    description,
    recommended,
  } = typeof written === 'object' ? written : { value: written };
  const value = given ?? label ?? '';
  return {
    value: type === 'slider' ? asNumber(value) : value,
    label: filled(label?.toString()) ?? String(value),
    ...present({ description: filled(description), recommended: recommended || undefined }),
  };
}

/** Keeps only the checks that apply to the type. */
function validationOf(written: NonNullable<WrittenField['validation']>, type: FieldType): Validation {
  const { required, min, max, step, minLength, maxLength, pattern, maxBytes } = written;
  const day = (bound: typeof min): typeof min =>
    typeof bound === 'string' ? bound.replace(/T.*$/, '') : bound;
  switch (type) {
    case 'text':
    case 'textarea':
      return present({ required, minLength, maxLength, pattern: pattern || undefined });
    case 'number':
    case 'slider':
      return present({ required, min: asNumber(min), max: asNumber(max), step });
    case 'multiselect':
      return present({ required, min: asNumber(min), max: asNumber(max) });
    case 'date':
      return present({ required, min: day(min), max: day(max) });
    case 'file':
      return present({ required, accept: acceptedIn(written.accept), maxBytes });
    default:
      return present({ required });
  }
}

function faultOf(field: Field): Problem | undefined {
  if (field.secret && field.type !== 'text') {
    return {
      field: 'secret',
      rule: 'secret',
      message: 'Only a "text" input can be secret. Change its type.',
    };
  }
  return (
    boundsFault(field) ?? optionsFault(field) ?? textFault(field) ?? labelsFault(field) ?? fileFault(field)
  );
}

function boundsFault({ type, validation = {} }: Field): Problem | undefined {
  const isBound = (bound: string | number): boolean =>
    type === 'date' ? typeof bound === 'string' && isCalendarDate(bound) : typeof bound === 'number';
  for (const name of ['min', 'max'] as const) {
    const bound = validation[name];
    if (bound === undefined || isBound(bound)) continue;
    const message = type === 'date' ? 'Give a date that exists, as YYYY-MM-DD.' : 'Give a number.';
    return { field: `validation.${name}`, rule: 'type', message };
  }
  const { min, max } = validation;
  const isMinTooHigh = Number(min) > Number.MAX_SAFE_INTEGER;
  if (isMinTooHigh || Number(max) < Number.MIN_SAFE_INTEGER) {
    const message = 'No number that large can be kept exactly. Ask for it as text.';
    return { field: isMinTooHigh ? 'validation.min' : 'validation.max', rule: 'range', message };
  }
  if (min === undefined || max === undefined || min <= max) return undefined;
  return {
    field: 'validation.min',
    rule: 'range',
    message: `min (${min}) is above max (${max}). Swap them.`,
  };
}

function optionsFault(field: Field): Problem | undefined {
  const fault = (rule: string, message: string): Problem => ({ field: 'options', rule, message });
  const options = field.options ?? [];
  const seen = new Set<string>();
  for (const { value, label } of options) {
    if (label.trim() === '') return fault('required', 'An option has neither a value nor a label to show.');
    if (seen.has(String(value)))
      return fault('unique', `Two options have the value "${value}". Make each differ.`);
    seen.add(String(value));
  }
  if (field.type === 'slider') return sliderFault(field);
  if (field.type !== 'select' && field.type !== 'multiselect') return undefined;
  if (options.length === 0)
    return fault('required', `A ${field.type} needs "options", such as ["red", "blue"].`);
  const { min, max } = countRangeOf(field);
  if (field.type === 'select' || (max >= 1 && Math.ceil(min) <= max)) return undefined;
  const message = `Nobody can choose from ${min} to ${max} of ${options.length} options. Change min or max.`;
  return { field: max < 1 ? 'validation.max' : 'validation.min', rule: 'range', message };
}

function sliderFault(field: Field): Problem | undefined {
  const points = field.options ?? [];
  if (points.some((point) => typeof point.value !== 'number')) {
    return {
      field: 'options',
      rule: 'type',
      message: "A slider's options name points, so each value is a number.",
    };
  }
  const { min, max } = rangeOf(field);
  if (min === undefined || max === undefined || min >= max) {
    const message = 'A slider needs validation.min below validation.max, or options that give them.';
    return { field: 'validation', rule: 'range', message };
  }
  // With its range written out, so that each point's check does not go through all the others.
  const ranged = { ...field, options: undefined, validation: { ...field.validation, min, max } };
  for (const point of points) {
    const checked = checkField(ranged, point.value);
    if (checked.ok) continue;
    const message = `The point "${point.label}" is not on the slider. ${checked.problems[0]?.message}`;
    return { field: 'options', rule: 'range', message };
  }
  return undefined;
}

function textFault(field: Field): Problem | undefined {
  const { minLength = 0, maxLength, pattern } = field.validation ?? {};
  if (maxLength !== undefined && Math.max(minLength, Number(isRequired(field))) > maxLength) {
    return {
      field: 'validation.minLength',
      rule: 'range',
      message: 'No text is that long and that short. Raise maxLength.',
    };
  }
  const message = pattern === undefined ? null : PatternBudget.shared.faultOf(pattern);
  return message ? { field: 'validation.pattern', rule: 'pattern', message } : undefined;
}

function labelsFault({ type, confirmText = 'Yes', cancelText = 'No' }: Field): Problem | undefined {
  if (type !== 'confirm' || confirmText.trim().toLowerCase() !== cancelText.trim().toLowerCase())
    return undefined;
  return {
    field: 'cancelText',
    rule: 'unique',
    message: 'Yes and no have the same label. Make them differ.',
  };
}

function fileFault({ validation: { accept = [], maxBytes = 1 } = {} }: Field): Problem | undefined {
  if (maxBytes < 1 || maxBytes > MAX_FILE_BYTES) {
    const message = `Give 1 to ${MAX_FILE_BYTES}, since no file may be over 10 MB.`;
    return { field: 'validation.maxBytes', rule: 'range', message };
  }
  const unknown = accept.find((each) => !isKnownType(each));
  if (unknown === undefined) return undefined;
  const message = `${JSON.stringify(unknown)} is no known type. Give a media type, such as "application/pdf" or "image/*".`;
  return { field: 'validation.accept', rule: 'type', message };
}
