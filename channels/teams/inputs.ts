import type { CardElement, IChoiceSetInput, IDateInput, ITextInput } from '@microsoft/teams.cards';
import {
  type Abilities,
  type Choice,
  type Entries,
  type Field,
  isChoice,
  isRequired,
  labelsFit,
  lines,
  menuOf,
  nameOf,
  oneLine,
  own,
  type Problem,
  presentField,
  type Translator,
  wordsOfProblem,
} from '../../src/channel/index.js';
import { isPlain, label, paragraphs } from './text.js';

export const CAN: Abilities = { buttons: 6, edit: true, forms: 'native', maxText: 8000 };

const MOST_EXPANDED = 8;
const LONGEST_CHOICE = 60;
/** A choice cannot be cleared once it is made, so an optional one has this to choose. */
const NO_CHOICE = '-';

/** What a card's inputs hold, and what is wrong with that. */
export interface Filling {
  entries: Entries;
  note: string;
  problems: Problem[];
}

export function listing(choices: Choice[]): CardElement[] {
  const each = choices.map(
    ({ key, label, tag, description }) =>
      `${key}. ${label}${tag && ` (${tag})`}${description && ` — ${description}`}`,
  );
  return paragraphs(lines(...each));
}

/** A field's input, with its errors. One that is a whole question has its prompt and hints above it already. */
export function inputOf(
  field: Field,
  isAlone: boolean,
  { entries, problems }: Filling,
  t: Translator,
): CardElement[] {
  const { choices, hints } = presentField(field, { ...CAN, buttons: 0 }, t);
  const menu = menuOf(field, t);
  const isClear = labelsFit(menu, LONGEST_CHOICE) && menu.every((item) => isPlain(item.label));
  const isListed = isChoice(field) ? !isClear || choices.some((each) => each.description) : !isAlone;
  const prompt = `${oneLine(field.prompt)} ${isRequired(field) ? '' : t('page.optional')}`;
  const errors = problems.filter((each) => each.field === field.id).map(wordsOfProblem);
  const help = lines(field.description, field.helpText, ...hints.map(oneLine));
  return [
    ...(isAlone || isPlain(prompt) ? [] : paragraphs(prompt, { weight: 'Bolder' })),
    {
      ...controlOf(field, own(entries, nameOf(field)) ?? [], isClear, t),
      id: nameOf(field),
      label: isAlone || !isPlain(prompt) ? t('page.answer') : label(prompt),
    },
    ...(isListed ? listing(choices) : []),
    ...paragraphs(isAlone ? '' : help, { isSubtle: true, size: 'Small' }),
    ...paragraphs(oneLine(t.write(errors)), { color: 'Attention' }),
  ];
}

/** Nothing is checked by the client: the broker does that, in the same words on every channel. */
function controlOf(
  field: Field,
  entry: string[],
  isClear: boolean,
  t: Translator,
): IChoiceSetInput | IDateInput | ITextInput {
  const held = { value: entry.join(','), placeholder: field.placeholder && label(field.placeholder) };
  if (field.type === 'date') return { type: 'Input.Date', ...held };
  // A number goes in a text box too, since a number box drops what it cannot read without a word.
  if (!isChoice(field))
    return {
      type: 'Input.Text',
      ...held,
      isMultiline: field.type === 'textarea' || held.value.includes('\n'),
    };
  const isMultiSelect = field.type === 'multiselect';
  const choices = menuOf(field, t).map(({ key, label: text }) => ({
    value: key,
    title: label(isClear ? text : `(${key}) ${text}`),
  }));
  if (!isMultiSelect && !isRequired(field)) choices.push({ value: NO_CHOICE, title: t('page.noAnswer') });
  const style = choices.length > MOST_EXPANDED ? 'compact' : 'expanded';
  return { type: 'Input.ChoiceSet', ...held, choices, isMultiSelect, style, wrap: true };
}

/** Teams sends each input as one string, or leaves an empty one out. */
export function entriesIn(fields: Field[], sent: Record<string, unknown>): Entries {
  return Object.fromEntries(
    fields.map((field) => {
      const text = String(own(sent, nameOf(field)) ?? '');
      return [nameOf(field), isChoice(field) ? text.split(',').filter((key) => key !== NO_CHOICE) : [text]];
    }),
  );
}
