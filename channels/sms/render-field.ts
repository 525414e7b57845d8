import {
  defaultOf,
  describeValue,
  type Field,
  type FieldValue,
  instructionFor,
  isRequired,
  type MenuItem,
  menuOf,
} from '../../src/channel/index.js';
import { brief, inline } from './gsm.js';
import { gistOf, keywordOf } from './not-answers.js';

const LONGEST_HINT = 80;
const MAX_EXAMPLES = 3;

/** The menu, or a slider's named points. */
export function choiceLines(field: Field, withDescriptions: boolean): string[] {
  if (field.type === 'slider') {
    const points = (field.options ?? []).map(({ value, label }) => inline(`${value} = ${label}`));
    return points.length > 0 ? [`Scale: ${points.join(', ')}`] : [];
  }
  return menuOf(field).map((item) => {
    const description = withDescriptions && item.description ? ` - ${inline(item.description)}` : '';
    return `${item.key}. ${inline(item.label)}${markOf(item)}${description}`;
  });
}

function markOf({ isDefault, recommended }: MenuItem): string {
  if (isDefault) return ' (default)';
  return recommended ? ' (recommended)' : '';
}

/** What to reply, and what else may be replied. */
export function howToReply(field: Field, { canGoBack }: { canGoBack: boolean }): string {
  const labels = [...menuOf(field), ...(field.options ?? [])].map(({ label }) => gistOf(label));
  const fallback = defaultOf(field);
  // A label comes before the command that it spells.
  const skip = labels.includes('skip') ? 'SKIP THIS QUESTION' : 'SKIP';
  const commands = [
    fallback !== undefined && !labels.includes('default') && `DEFAULT for ${shown(field, fallback)}`,
    !isRequired(field) && `${skip} to leave it empty`,
    canGoBack && !labels.includes('back') && 'BACK',
  ].filter(Boolean);
  return [
    brief(instructionFor(field), 3 * LONGEST_HINT),
    examplesOf(field),
    commands.length > 0 && `Or ${commands.join(', or ')}.`,
    keywordWarning(field, labels),
  ]
    .filter(Boolean)
    .join(' ');
}

export function shown(field: Field, value: FieldValue): string {
  return brief(describeValue(field, value), LONGEST_HINT);
}

function examplesOf({ examples = [] }: Field): string | false {
  const usable = examples.filter((example) => !keywordOf(example)).slice(0, MAX_EXAMPLES);
  return usable.length > 0 && `E.g. ${usable.map((each) => `"${brief(each, LONGEST_HINT)}"`).join(', ')}.`;
}

/** The carrier acts on these words before askwire sees them. */
function keywordWarning(field: Field, labels: string[]): string | false {
  const word = labels.find((label) => keywordOf(label) === 'stop') ?? labels.find(keywordOf);
  if (!word) return false;
  const key = menuOf(field)[0]?.key === 'A' ? 'letter' : 'number';
  const effect = keywordOf(word) === 'stop' ? 'opts you out of all texts' : 'goes to your carrier';
  return `Use the ${key}: the word "${word}" alone ${effect}.`;
}
