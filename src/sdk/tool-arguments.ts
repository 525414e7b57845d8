import { parseRequest } from '../model/parse-request.js';
import { isRecord } from '../model/request.js';
import { parseJson } from './transport.js';

// Tool arguments as models send them. Some write JSON inside a string. Others, made to give every argument, fill in
// the ones that they do not mean. A 0 or false is dropped only where it could not have been meant.

type Arguments = Record<string, unknown>;

/** No value of these is ever free text, so JSON in a string stands for itself. */
const NOT_TEXT = new Set([
  ...['options', 'suggestions', 'examples', 'validation', 'secret', 'cancelable', 'recommended'],
  ...['required', 'min', 'max', 'step', 'minLength', 'maxLength'],
  ...['fields', 'values', 'rules', 'when', 'in', 'waitSeconds', 'questions', 'multiSelect'],
]);
/** Blank or not, these are data. */
const AS_WRITTEN = new Set(['prompt', 'value', 'equals', 'questionId']);

/** Unpacks the JSON in one object's strings, and drops its blanks. Anything else is left for the check to name. */
export function tidyArguments(input: unknown): unknown {
  return edit(input, (object) => object);
}

/** The same all through a request, which also loses its placeholders. */
export function tidyRequest(input: unknown): unknown {
  return edit(input, ({ fields, values, rules, ...request }) => {
    if ((request.type ?? request.inputType) !== 'form') return tidyField(request);
    const form = {
      ...request,
      values,
      fields: editEach(fields, (field) =>
        field.id || String(field.prompt ?? '').trim() ? tidyField(field) : null,
      ),
      rules: editEach(rules, (rule) => (rule.field || rule.other ? rule : null)),
    };
    return tidyField(form);
  });
}

function tidyField(written: Arguments): Arguments {
  const type = written.type ?? written.inputType;
  const takesJson = type === 'confirm' || type === 'multiselect' || type === 'form';
  const field = {
    ...written,
    options: tidyOptions(written.options),
    validation: edit(written.validation, (validation) => tidyValidation(validation, type)),
    when: edit(written.when, tidyCondition),
    defaultValue: withoutBlanks(takesJson ? unpacked(written.defaultValue) : written.defaultValue),
  };
  if (field.defaultValue !== 0 && field.defaultValue !== false) return field;
  const checked = parseRequest(field, { defaultId: 'unnamed', fromModel: true });
  const isUnfit = !checked.ok && checked.problems.some((problem) => problem.field === 'defaultValue');
  return isUnfit ? { ...field, defaultValue: null } : field;
}

/** One blank value may mean "none of these". Several are placeholders, and the labels stand in. */
function tidyOptions(written: unknown): unknown {
  const options = editEach(written, (option) => (isBlank(option.value) && !option.label ? null : option));
  if (!Array.isArray(options)) return options;
  const isUnfilled = (option: unknown): option is Arguments => isRecord(option) && isBlank(option.value);
  if (options.filter(isUnfilled).length < 2) return options;
  return options.map((option) => (isUnfilled(option) ? { ...option, value: null } : option));
}

function tidyValidation(validation: Arguments, type: unknown): Arguments {
  const { min, max, step, maxLength } = validation;
  const leavesNoChoice = max === 0 && (type === 'multiselect' || Number(min) >= 0);
  return {
    ...validation,
    min: min === 0 && (type === 'date' || leavesNoChoice) ? null : min,
    max: max === 0 && (type === 'date' || leavesNoChoice) ? null : max,
    step: step === 0 ? null : step,
    maxLength: maxLength === 0 ? null : maxLength,
    maxBytes: validation.maxBytes === 0 ? null : validation.maxBytes,
  };
}

function tidyCondition({ field, equals, in: written }: Arguments): Arguments | null {
  if (field === undefined && !equals) return null;
  const among = Array.isArray(written) && written.every(isBlank) ? null : written;
  return among ? { field, equals: equals || null, in: among } : { field, equals };
}

function edit(input: unknown, change: (object: Arguments) => unknown): unknown {
  const object = unpacked(input);
  if (!isRecord(object)) return object;
  const entries = Object.entries(object).flatMap(([name, value]) => {
    if (isBlank(value) && !AS_WRITTEN.has(name)) return [];
    const isPacked = NOT_TEXT.has(name) || (name === 'to' && /^\s*\[/.test(String(value)));
    return [[name, isPacked ? unpacked(value) : value]];
  });
  return change(Object.fromEntries(entries));
}

/** Edits the objects of a list, and drops those that become null. A plain item is text, however it looks. */
function editEach(list: unknown, change: (object: Arguments) => unknown): unknown {
  if (!Array.isArray(list)) return list;
  const isObject = (item: unknown): boolean => {
    const object = unpacked(item);
    return isRecord(item) || (isRecord(object) && ('label' in object || 'prompt' in object));
  };
  return withoutBlanks(list.map((item) => (isObject(item) ? edit(item, change) : item)));
}

function withoutBlanks(value: unknown): unknown {
  return Array.isArray(value) ? value.filter((item) => !isBlank(item)) : value;
}

function unpacked(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.trim() === 'null' ? null : (parseJson(value) ?? value);
}

function isBlank(value: unknown): boolean {
  return value === null || value === undefined || (typeof value === 'string' && value.trim() === '');
}
