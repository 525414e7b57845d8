import { countRangeOf, rangeOf } from '../../questions/check-field.js';
import { describeDate } from '../../questions/describe-value.js';
import type { Field } from '../../questions/request.js';

/** What to know before answering: the help text, the limits and the examples. */
export function hintsOf(field: Field): string[] {
  const examples = field.examples && `For example: ${field.examples.join(' · ')}`;
  return [field.helpText, limitsOf(field), examples].flatMap((hint) => hint || []);
}

function limitsOf(field: Field): string | undefined {
  const { min, max, minLength, maxLength } = field.validation ?? {};
  switch (field.type) {
    case 'multiselect':
      return countOf(field);
    case 'number':
    case 'slider': {
      const range = rangeOf(field);
      const steps = range.step !== undefined && range.step !== 1 && `in steps of ${range.step}`;
      return sentence([between(range.min, range.max), steps].filter(Boolean).join(', '));
    }
    case 'date': {
      const [first, last] = [min, max].map((day) => day && describeDate(String(day)));
      return sentence([first && `from ${first}`, last && `up to ${last}`].filter(Boolean).join(' '));
    }
    default: {
      const length = between(minLength || undefined, maxLength);
      return length && sentence(`${length} characters`);
    }
  }
}

function countOf(field: Field): string {
  const { min, max } = countRangeOf(field);
  const isCapped = max < (field.options?.length ?? 0);
  if (min <= 1 && !isCapped) return 'Choose all that apply.';
  return `Choose ${between(min || undefined, isCapped ? max : undefined)}.`;
}

function between(min: number | undefined, max: number | undefined): string | undefined {
  if (min === undefined) return max === undefined ? undefined : `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `exactly ${min}` : `from ${min} to ${max}`;
}

function sentence(words: string): string | undefined {
  return words ? `${words.charAt(0).toUpperCase()}${words.slice(1)}.` : undefined;
}
