import { english, type Translator } from '../messages/translate.js';
import { type FileInfo, fileSchema } from './file.js';
import { menuOf } from './menu.js';
import { type Field, type FieldValue, type InputRequest, isRecord, own, type Value } from './request.js';
import { MASK } from './secrets.js';

/** A value in the words that the person saw: labels rather than option values, and never a secret. */
export function describeValue(request: InputRequest, value: Value, t: Translator = english): string {
  if (request.type !== 'form') {
    const alone = isRecord(value) ? fileSchema.safeParse(value).data : value;
    return alone === undefined ? '' : describeFieldValue(request, alone, t);
  }
  const values = isRecord(value) ? value : {};
  return request.fields
    .flatMap((field) => {
      const each = own(values, field.id);
      return each === undefined ? [] : [`${labelOf(field)} ${describeFieldValue(field, each, t)}`];
    })
    .join('\n');
}

export function describeFile({ name, size }: FileInfo, t: Translator): string {
  return `${name} (${t.write({ bytes: size })})`;
}

function labelOf({ prompt }: Field): string {
  return /[?:？：]$/.test(prompt) ? prompt : `${prompt}:`;
}

function describeFieldValue(field: Field, value: FieldValue, t: Translator): string {
  if (value === null) return t('value.skipped');
  if (field.secret) return MASK;
  if (Array.isArray(value))
    return value.map((each) => describeFieldValue(field, each, t)).join(', ') || t('value.none');
  if (typeof value === 'object') return describeFile(value, t);
  if (field.type === 'date') return t.write({ date: String(value) });
  const written = typeof value === 'number' ? t.write({ number: value }) : String(value);
  if (field.type === 'slider') {
    const point = field.options?.find((option) => option.value === value);
    return point && point.label !== String(value) ? `${written} (${point.label})` : written;
  }
  return menuOf(field, t).find((item) => item.value === value)?.label ?? written;
}
