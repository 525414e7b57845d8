import { checkField, countRangeOf, rangeOf } from '../check-field.js';
import { menuOf } from '../menu.js';
import type { Field } from '../request.js';
import { hasCrossedLabels } from './confirm-wording.js';
import { exampleFor } from './example.js';

export { exampleFor };

/** One short sentence on what to reply. It never names a word that a carrier takes as an opt-out. */
export function instructionFor(field: Field): string {
  if (field.secret) return 'Type this on the answer page, never in a reply.';
  const example = exampleFor(field);
  const suchAs = example === null ? '' : `, such as ${example}`;
  const menu = menuOf(field);
  const key = menu[0]?.key === 'A' ? 'letter' : 'number';
  switch (field.type) {
    case 'confirm':
      return hasCrossedLabels(field)
        ? `Reply ${menu.map((item) => item.key).join(' or ')}.`
        : 'Reply YES or NO.';
    case 'select':
      return `Reply with one ${key}.`;
    case 'multiselect':
      return `Reply with ${countWords(field, key)}${suchAs}.`;
    case 'number':
    case 'slider':
      return `Reply with ${numberWords(field)}${suchAs}.`;
    case 'date': {
      const { min, max } = field.validation ?? {};
      return `Reply with a date${bounds(min, max, 'on or after', 'on or before')}${suchAs}.`;
    }
    default:
      return `Reply with ${menu.length > 0 ? `a ${key}, or your own` : 'your'} answer${lengthWords(field)}.`;
  }
}

function countWords(field: Field, key: string): string {
  const { min, max } = countRangeOf(field);
  const least = Math.max(1, Math.ceil(min));
  const most = Math.floor(max);
  const orNone = checkField(field, []).ok ? ' (or NONE)' : '';
  if (least === most) return least === 1 ? `one ${key}${orNone}` : `${least} ${key}s`;
  if (most < (field.options?.length ?? 0)) return `${least} to ${most} ${key}s${orNone}`;
  return `${least === 1 ? 'one' : least} or more ${key}s${orNone}`;
}

function numberWords(field: Field): string {
  const { min, max, step } = rangeOf(field);
  const isWhole = step === 1 && Number.isInteger(min ?? 0);
  const steps = step === undefined || isWhole ? '' : ` in steps of ${step}`;
  return `a ${isWhole ? 'whole ' : ''}number${bounds(min, max, 'of at least', 'of at most')}${steps}`;
}

function lengthWords({ validation: { minLength, maxLength } = {} }: Field): string {
  const range = bounds(minLength || undefined, maxLength, 'at least', 'up to');
  return range && ` (${range.trim()} characters)`;
}

type Bound = string | number | undefined;

function bounds(min: Bound, max: Bound, atLeast: string, atMost: string): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  if (min !== undefined) return ` ${atLeast} ${min}`;
  return max === undefined ? '' : ` ${atMost} ${max}`;
}
