import { FIELD_TYPES, IMPORTANCES, RULE_OPS } from '../model/request.js';

// What a model is told of `ask_human`, as JSON Schema. It only teaches: `parseRequest` checks, and takes more.

export type JsonSchema = Record<string, unknown>;

export const ASK_TOOL_DESCRIPTION = [
  'Ask a person to approve, choose or supply something, and get their typed answer.',
  'Use it before an action that is costly or hard to undo, and for what only a person knows.',
  'Do not ask what you were told or can look up.',
  'They may be away from this conversation, so make the question stand on its own.',
  'For several values, ask one "form".',
  'Only status "answered" carries a value. On a "confirm", only the value true is a yes.',
  '"cancelled" and "expired" are not consent: say what will not happen, and offer alternatives.',
].join(' ');

export function text(description: string): JsonSchema {
  return { type: 'string', description };
}

function object(properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return { type: 'object', properties, required };
}

function anyOf(...types: string[]): JsonSchema {
  return { anyOf: types.map((type) => ({ type })) };
}

const scalar = anyOf('string', 'number', 'boolean');
const option = object(
  {
    value: scalar,
    label: { type: 'string' },
    description: { type: 'string' },
    recommended: { type: 'boolean' },
  },
  ['value'],
);

const fieldProperties = {
  prompt: text('The question, in one plain sentence.'),
  description: text('Plain text shown under the question.'),
  options: {
    type: 'array',
    items: { anyOf: [{ type: 'string' }, option] },
    description: 'The choices of a "select" or "multiselect".',
  },
  suggestions: {
    type: 'array',
    items: { type: 'string' },
    description: 'Quick picks on a "text". Any other text is accepted too.',
  },
  defaultValue: {
    anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }, { type: 'array', items: scalar }],
    description: 'Offered to the person.',
  },
  validation: {
    ...object({
      required: { type: 'boolean' },
      min: anyOf('number', 'string'),
      max: anyOf('number', 'string'),
      step: { type: 'number' },
      minLength: { type: 'integer' },
      maxLength: { type: 'integer' },
      pattern: { type: 'string' },
      accept: { type: 'array', items: { type: 'string' } },
      maxBytes: { type: 'integer' },
    }),
    description:
      'min and max bound a number, a date (YYYY-MM-DD) or a count of choices. A "slider" needs both. A "file" takes accept, such as ["image/*"].',
  },
  secret: {
    type: 'boolean',
    description: 'On a "text", for a password or token. You get "***": only your program can read the value.',
  },
};

const formField = object(
  {
    id: text('Its key in the answer.'),
    type: { type: 'string', enum: [...FIELD_TYPES] },
    ...fieldProperties,
    when: {
      ...object({ field: { type: 'string' }, equals: scalar, in: { type: 'array', items: scalar } }, [
        'field',
      ]),
      description: 'Ask this only if that field has that value.',
    },
  },
  ['id', 'type', 'prompt'],
);

const rule = object(
  {
    field: { type: 'string' },
    op: { type: 'string', enum: [...RULE_OPS] },
    other: { type: 'string' },
    message: { type: 'string' },
  },
  ['field', 'op', 'other'],
);

/** A request's fields and `context`, with whatever else the host lets a model set. */
export function askToolSchema(more: Record<string, JsonSchema> = {}): JsonSchema {
  const properties = {
    type: { type: 'string', enum: [...FIELD_TYPES, 'form'], description: '"confirm" is yes or no.' },
    ...fieldProperties,
    context: text('Markdown that the person needs in order to decide: a diff, a query, your reasoning.'),
    id: text('A name for this request, of letters, digits, - and _.'),
    confirmText: text('The label of yes, or of submitting.'),
    cancelText: text('The label of no, or of dismissing.'),
    fields: { type: 'array', items: formField, description: 'The inputs of a "form", up to 30.' },
    values: { type: 'object', description: 'Prefills a "form", by field id. Every field is still asked.' },
    rules: { type: 'array', items: rule, description: 'Comparisons between two fields of a "form".' },
    importance: {
      type: 'string',
      enum: [...IMPORTANCES],
      description: `"critical", the default, always reaches a person. The job's mode may settle the others with their default.`,
    },
    rationale: text('Why your default or recommended option is right.'),
    ...more,
  };
  return object(properties, ['type', 'prompt']);
}
