import type { Field, Scalar } from './request.js';

export interface MenuItem {
  /** What to type to choose it: `1`, `2`, … or `A`, `B`, … */
  key: string;
  value: Scalar;
  label: string;
  description: string | undefined;
  recommended: boolean;
  isDefault: boolean;
}

/**
 * The choices of a confirm, select or multiselect, or the suggestions of a text, as every channel lists them.
 * The reply reader uses the same keys. Other types have no menu.
 */
export function menuOf(field: Field): MenuItem[] {
  const choices = choicesOf(field);
  const isLettered = choices.some(({ label }, index) => clashesWithNumbers(label, index + 1, choices.length));
  const defaults = [field.defaultValue].flat();
  return choices.map(({ value, label, description, recommended = false }, index) => ({
    key: isLettered ? letters(index) : String(index + 1),
    value,
    label,
    description,
    recommended,
    isDefault: defaults.includes(value),
  }));
}

/** True where a reply such as "2" could mean this label ("2", "2 weeks", "Tier 2") as well as another item. */
function clashesWithNumbers(label: string, position: number, count: number): boolean {
  const plain = label.normalize('NFKC');
  if (/\p{Nd}/u.test(plain) && !/\p{L}/u.test(plain)) return true;
  const numbers = plain.match(/(?<![\p{Nd}.,])\p{Nd}+(?![.,]?\p{Nd})/gu) ?? [];
  return numbers.map(Number).some((number) => number !== position && !(number < 1 || number > count));
}

function choicesOf(field: Field): NonNullable<Field['options']> {
  switch (field.type) {
    case 'confirm':
      return [
        { value: true, label: field.confirmText ?? 'Yes' },
        { value: false, label: field.cancelText ?? 'No' },
      ];
    case 'select':
    case 'multiselect':
      return field.options ?? [];
    default:
      return field.secret ? [] : (field.suggestions ?? []).map((text) => ({ value: text, label: text }));
  }
}

/** A, B, … Z, AA, AB, … */
function letters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}
