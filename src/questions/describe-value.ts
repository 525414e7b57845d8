import { menuOf } from './menu.js';
import { type Field, type FieldValue, type InputRequest, isRecord, own, type Value } from './request.js';
import { MASK } from './secrets.js';

/** A value in the words that the person saw: labels rather than option values, and never a secret. */
export function describeValue(request: InputRequest, value: Value): string {
  if (request.type !== 'form') return isRecord(value) ? '' : describeFieldValue(request, value);
  const values = isRecord(value) ? value : {};
  return request.fields
    .flatMap((field) => {
      const each = own(values, field.id);
      return each === undefined ? [] : [`${labelOf(field)} ${describeFieldValue(field, each)}`];
    })
    .join('\n');
}

function labelOf({ prompt }: Field): string {
  return /[?:]$/.test(prompt) ? prompt : `${prompt}:`;
}

function describeFieldValue(field: Field, value: FieldValue): string {
  if (value === null) return '(skipped)';
  if (field.secret) return MASK;
  if (Array.isArray(value))
    return value.map((each) => describeFieldValue(field, each)).join(', ') || '(none)';
  if (field.type === 'date') return describeDate(String(value));
  if (field.type === 'slider') {
    const point = field.options?.find((option) => option.value === value);
    return point && point.label !== String(value) ? `${value} (${point.label})` : String(value);
  }
  return menuOf(field).find((item) => item.value === value)?.label ?? String(value);
}

/** With the weekday and the month's name, so that a wrong day stands out: `Friday 15 March 2030`. */
export function describeDate(date: string): string {
  return new Intl.DateTimeFormat('en-GB', { dateStyle: 'full', timeZone: 'UTC' })
    .format(new Date(`${date}T00:00:00Z`))
    .replace(',', '');
}
