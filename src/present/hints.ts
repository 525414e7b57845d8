import type { MessageValue, Translator } from '../messages/index.js';
import { countRangeOf, rangeOf } from '../model/check-field.js';
import type { Field } from '../model/request.js';
import { fileLimitsOf } from '../reading/instruction.js';

/** What to know before using a field's control: the help text, the limits and the examples. */
export function hintsOf(field: Field, t: Translator): string[] {
  return [field.helpText, limitsOf(field, t), examplesOf(field.examples, t)].flatMap((hint) => hint || []);
}

export function examplesOf(examples: string[] | undefined, t: Translator): string {
  return examples?.length ? t('hint.examples', { examples: examples.join('; ') }) : '';
}

/** Empty where the field takes anything of its type. */
export function limitsOf(field: Field, t: Translator): string {
  const between = <T>(
    key: 'hint.choose' | 'hint.number' | 'hint.date' | 'hint.length',
    [min, max]: (T | undefined)[],
    write: (bound: T) => MessageValue,
  ): string => {
    if (min === undefined) return max === undefined ? '' : t(key, { bounds: 'max', max: write(max) });
    if (max === undefined) return t(key, { bounds: 'min', min: write(min) });
    return t(key, { bounds: min === max ? 'exact' : 'both', min: write(min), max: write(max) });
  };
  const { min, max, minLength, maxLength } = field.validation ?? {};
  switch (field.type) {
    case 'multiselect': {
      const count = countRangeOf(field);
      const most = count.max < (field.options?.length ?? 0) ? count.max : undefined;
      if (count.min <= 1 && most === undefined) return t('hint.chooseAny');
      return between('hint.choose', [count.min || undefined, most], Number);
    }
    case 'number':
    case 'slider': {
      const { step = 1, ...range } = rangeOf(field);
      const steps = step === 1 ? '' : t('hint.step', { step: { number: step } });
      return t.write([between('hint.number', [range.min, range.max], (number) => ({ number })), steps]);
    }
    case 'file':
      return t.write(fileLimitsOf(field));
    case 'date':
      return between('hint.date', [min, max], (day) => ({ date: String(day) }));
    default:
      return between('hint.length', [minLength || undefined, maxLength], Number);
  }
}
