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
  // With a label such as "2" or "2 weeks", the reply "2" could mean the label or the second item.
  const isLettered = choices.some(({ label }) => /^[^\p{L}\p{N}]*\p{Nd}/u.test(label));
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
