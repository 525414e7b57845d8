import { type Message, type MessageValue, message, type Values } from '../messages/index.js';
import { acceptedBy, checkField, countRangeOf, maxBytesOf, rangeOf } from '../model/check-field.js';
import { menuOf } from '../model/menu.js';
import type { Field } from '../model/request.js';
import { hasCrossedLabels } from './confirm-wording.js';
import { exampleFor } from './example.js';
import { isText } from './read-text.js';

export const REVIEW_INSTRUCTION = message('reply.review');

const LONGEST_EXAMPLE = 60;

/** One short sentence on what to reply. It never names a word that a carrier takes as an opt-out. */
export function instructionFor(field: Field): Message {
  return instruction(field, field.type === 'select' || isText(field) ? null : exampleFor(field));
}

/** The instruction after a reply that was not read, with an example even where the first asking needs none. */
export function adviceFor(field: Field): Message {
  const example = exampleFor(field);
  return instruction(field, isText(field) && (example ?? '').length > LONGEST_EXAMPLE ? null : example);
}

function instruction(field: Field, example: string | null): Message {
  if (field.secret) return message('reply.secret');
  const menu = menuOf(field);
  const keys = menu[0]?.key === 'A' ? 'letters' : 'numbers';
  const suchAs = { hasExample: example === null ? 'no' : 'yes', example: example ?? '' };
  const { min, max, minLength, maxLength } = field.validation ?? {};
  switch (field.type) {
    case 'confirm':
      return hasCrossedLabels(field)
        ? message('reply.oneOf', { replies: { or: menu.map(({ key }) => key) } })
        : message('reply.yesOrNo');
    case 'select':
      return message('reply.option', { keys, ...suchAs });
    case 'multiselect':
      return message(keys === 'letters' ? 'reply.optionsByLetter' : 'reply.optionsByNumber', {
        ...countOf(field),
        ...suchAs,
      });
    case 'number':
    case 'slider':
      return numberInstruction(field, suchAs);
    case 'file':
      return message('file.reply', { limits: fileLimitsOf(field) });
    case 'date':
      return message('reply.date', { ...bounds(min, max), ...suchAs });
    default:
      return message(menu.length > 0 ? 'reply.textOrKey' : 'reply.text', {
        keys,
        ...bounds(minLength || undefined, maxLength),
        ...suchAs,
      });
  }
}

export function fileLimitsOf(field: Field): Message {
  const types = acceptedBy(field);
  return message('file.limits', { isAny: types ? 'no' : 'yes', types, max: { bytes: maxBytesOf(field) } });
}

function countOf(field: Field): Values {
  const range = countRangeOf(field);
  const min = Math.max(1, Math.ceil(range.min));
  const max = Math.floor(range.max);
  const fixed = min === 1 ? 'one' : 'exactly';
  const open = max < (field.options?.length ?? 0) ? 'between' : 'atLeast';
  return { count: min === max ? fixed : open, min, max, orNone: checkField(field, []).ok ? 'yes' : 'no' };
}

function numberInstruction(field: Field, suchAs: Values): Message {
  const { min, max, step } = rangeOf(field);
  const inLocale = (number?: number): MessageValue | undefined =>
    number === undefined ? number : { number };
  const values = { ...bounds(inLocale(min), inLocale(max)), ...suchAs };
  if (step === undefined) return message('reply.number', values);
  return step === 1 && Number.isInteger(min ?? 0)
    ? message('reply.wholeNumber', values)
    : message('reply.numberInSteps', { ...values, step: { number: step } });
}

function bounds(min: MessageValue | undefined, max: MessageValue | undefined): Values {
  if (min === undefined) return max === undefined ? { range: 'none' } : { range: 'max', max };
  return max === undefined ? { range: 'min', min } : { range: 'both', min, max };
}
