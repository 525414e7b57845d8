import { checkField, countRangeOf, rangeOf } from '../model/check-field.js';
import { menuOf } from '../model/menu.js';
import { PatternBudget } from '../model/pattern.js';
import type { Field } from '../model/request.js';
import { commandWordOf } from './commands.js';
import { keyReply } from './menu-names.js';
import { tidy } from './normalize.js';
import { writeNumber } from './numerals.js';

/** Carriers stop all texts to someone who replies with one of these. */
const OPT_OUT = /^(?:stop(?:all)?|cancel|end|quit|unsubscribe|revoke|optout)\W*$/i;

/** A reply that the field accepts in any locale, or null if none is known. */
export function exampleFor(field: Field): string | null {
  if (field.secret || field.type === 'file') return null;
  const menu = menuOf(field);
  const keys = (count: number): string =>
    menu
      .slice(0, count)
      .map((item) => keyReply(menu, item))
      .join(', ');
  const budget = PatternBudget.shared;
  const isValid = (value: unknown): boolean => budget.cover(() => checkField(field, value)).ok;
  switch (field.type) {
    case 'confirm':
    case 'select':
      return keys(1);
    case 'multiselect': {
      const { min, max } = countRangeOf(field);
      return keys(Math.max(Math.ceil(min), Math.min(2, Math.floor(max))));
    }
    case 'number':
    case 'slider':
      return (
        numbersToTry(field)
          .filter(isValid)
          .map(writeNumber)
          .find((text) => !text.includes('e')) ?? null
      );
    case 'date': {
      const { min, max } = field.validation ?? {};
      const dates = [...(field.examples ?? []), field.defaultValue, '2030-03-15', min, max];
      return dates.map(String).find(isValid) ?? null;
    }
    default: {
      const texts = [...(field.examples ?? []), ...(field.suggestions ?? [])].map((text) => text.trim());
      const isTypable = (text: string): boolean =>
        tidy(text) !== '' && commandWordOf(text) === null && !OPT_OUT.test(text);
      return texts.find((text) => isTypable(text) && isValid(text)) ?? null;
    }
  }
}

function numbersToTry(field: Field): number[] {
  const { min, max, step = 1 } = rangeOf(field);
  const base = min ?? 0;
  const onStep = (near: number): number =>
    Number((base + Math.floor((near - base) / step) * step).toPrecision(12));
  const middle = min !== undefined && max !== undefined && max - min <= 20 ? (min + max) / 2 : 10;
  const given = [...(field.examples ?? []).map(Number.parseFloat), field.defaultValue];
  return [...given, onStep(middle), min, max, onStep(max ?? 0)].filter((each) => typeof each === 'number');
}
