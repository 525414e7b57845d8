import { message } from '../messages/index.js';
import { checkField, maxBytesOf } from '../model/check-field.js';
import { type FileInfo, fileSchema } from '../model/file.js';
import { activeFields, askedFields, brokenRules } from '../model/form.js';
import { isChoice, menuOf } from '../model/menu.js';
import { accept, type Checked, type Problem, refuseInWords } from '../model/problem.js';
import {
  type Field,
  type FieldValue,
  type FormValue,
  fieldsOf,
  type InputRequest,
  isRequired,
  own,
  type Value,
} from '../model/request.js';
import { fold } from './normalize.js';
import { writeNumberIn } from './numerals.js';
import { readNumber } from './read-number.js';

// What is in a form's controls is read by this same code, whether a page posts it, holds it live, or a card sends it.

/** What is in each control, by the control's name: its text, or the menu keys that are ticked. */
export type Entries = Record<string, string[]>;

export const SECRET_PREFIX = 'secret.';
const LONGEST_NUMBER = 100;

/** The name alone tells a secret, for when the question cannot be read. */
export function nameOf(field: Field): string {
  return `${field.secret ? SECRET_PREFIX : 'field.'}${field.id}`;
}

/** A file input's own name. The field's entry is the stored file, as JSON, or one of `FILE_STATES`. */
export function uploadNameOf(field: Field): string {
  return `upload.${field.id}`;
}

/** A file that was chosen and is not stored must not pass for a blank. */
export const FILE_STATES = { sending: 'sending', failed: 'failed', tooLarge: 'too-large' } as const;

export function fileIn(text = ''): FileInfo | undefined {
  try {
    return fileSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** What the controls hold at first: the draft, or else the defaults. A yes is offered, never filled in. */
export function startingEntries(request: InputRequest, draft: FormValue, locale: string): Entries {
  return Object.fromEntries(
    fieldsOf(request).map((field) => [
      nameOf(field),
      field === request && field.type === 'confirm' ? [] : startingEntry(field, draft, locale),
    ]),
  );
}

export function startingEntry(field: Field, draft: FormValue, locale: string): string[] {
  const drafted = own(draft, field.id);
  const isOffered = field.type === 'confirm' && field.defaultValue === true;
  const preset = isOffered ? null : (field.defaultValue ?? null);
  return field.secret ? [] : entryOf(field, drafted === undefined ? preset : drafted, locale);
}

export function entryOf(field: Field, value: FieldValue, locale: string): string[] {
  if (value === null) return [];
  if (field.type === 'file') return [JSON.stringify(value)];
  if (!isChoice(field)) return [typeof value === 'number' ? writeNumberIn(locale, value) : String(value)];
  const chosen = [value].flat();
  return menuOf(field).flatMap((item) => (chosen.includes(item.value) ? [item.key] : []));
}

export function withPlainNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function readEntry(field: Field, entry: string[], locale: string): Checked<FieldValue> {
  const filled = entry.filter((text) => (field.secret ? text : text.trim()) !== '');
  const [text] = filled;
  if (text === undefined) {
    return checkField(field, field.type === 'multiselect' && isRequired(field) ? [] : null);
  }
  if (filled.length > 1 && field.type !== 'multiselect')
    return refuseInWords(field.id, 'type', message('page.oneAnswer'));
  if (isChoice(field)) {
    const menu = menuOf(field);
    const values = filled.map((key) => menu.find((item) => item.key === key)?.value);
    if (values.includes(undefined)) return refuseInWords(field.id, 'options', message('check.onlyOptions'));
    return checkField(field, field.type === 'multiselect' ? values : values[0]);
  }
  if (field.type === 'number' || field.type === 'slider') return readAmount(field, text, locale);
  if (field.type === 'file') return readFile(field, text);
  if (field.type === 'textarea') return checkField(field, withPlainNewlines(text));
  return checkField(field, field.secret ? text : text.trim());
}

function readFile(field: Field, text: string): Checked<FieldValue> {
  const file = fileIn(text);
  if (file) return checkField(field, file);
  if (text === FILE_STATES.tooLarge)
    return refuseInWords(
      field.id,
      'maxBytes',
      message('file.tooLarge', { max: { bytes: maxBytesOf(field) } }),
    );
  return refuseInWords(
    field.id,
    text,
    message(text === FILE_STATES.sending ? 'file.notYet' : 'file.notStored'),
  );
}

/** A text box, read as a typed reply is: a browser's number box drops what it cannot read without a word. */
function readAmount(field: Field, text: string, locale: string): Checked<FieldValue> {
  // Very small defaults are written like this.
  if (/^-?\d(?:[.,]\d+)?e-\d+$/.test(text)) return checkField(field, Number(text.replace(',', '.')));
  if (text.length > LONGEST_NUMBER) return refuseInWords(field.id, 'type', message('check.number'));
  const read = readNumber({ ...field, options: undefined }, fold(text), locale);
  if (read.kind === 'value') return checkField(field, read.value);
  // The reader's advice is for a reply, but the numbers that it offers serve here too.
  const offered =
    typeof read.advice === 'object' && 'key' in read.advice ? read.advice.values?.replies : undefined;
  const advice = offered ? message('page.writeOneOf', { numbers: offered }) : '';
  return refuseInWords(field.id, 'type', [read.message, advice]);
}

export interface FormReading {
  /** The fields to show, given what is entered. */
  fields: Field[];
  /** The valid values among them. */
  values: FormValue;
  /** The whole answer. Each problem names a field's id. */
  checked: Checked<Value>;
}

export function readEntries(request: InputRequest, entries: Entries, locale: string): FormReading {
  const readings = new Map(
    fieldsOf(request).map((field) => [field, readEntry(field, entries[nameOf(field)] ?? [], locale)]),
  );
  const valuesOf = (fields: Field[]): FormValue =>
    Object.fromEntries(
      fields.flatMap((field) => {
        const reading = readings.get(field);
        return reading?.ok ? [[field.id, reading.value]] : [];
      }),
    );
  const fields = request.type === 'form' ? askedFields(request, valuesOf(request.fields)) : [request];
  const values = valuesOf(fields);
  const problems = fields.flatMap((field): Problem[] => {
    const reading = readings.get(field);
    return reading?.ok === false ? reading.problems : [];
  });
  if (request.type === 'form') {
    const all = Object.entries({ ...values, ...request.values });
    const active = activeFields(request, values).map(({ id }) => id);
    problems.push(...brokenRules(request, Object.fromEntries(all.filter(([id]) => active.includes(id)))));
  }
  const value = request.type === 'form' ? values : (own(values, request.id) ?? null);
  return { fields, values, checked: problems.length > 0 ? { ok: false, problems } : accept(value) };
}
