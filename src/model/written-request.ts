import { z } from 'zod';
import { FIELD_TYPES, fieldValueSchema, ID_PATTERN, IMPORTANCES, RULE_OPS, scalarSchema } from './request.js';

// A request as models and programs write it. Unknown fields are dropped, and null means absent.

const MAX_FORM_FIELDS = 30;

const TYPES = [...FIELD_TYPES, 'form'] as const;
const type = z.enum(TYPES, { error: `Use one of: ${TYPES.join(', ')}.` }).nullish();
const text = z.string().nullish();
const texts = z.array(scalarSchema).nullish();
const flag = z.boolean().nullish();
const bound = z.union([z.number(), z.string()], { error: 'Expected a number or a date.' }).nullish();
const length = z.int().min(0).nullish();

const requestIdSchema = z
  .string()
  .regex(ID_PATTERN, 'An id is 1 to 64 letters, digits, hyphens or underscores.');

const option = z.union(
  [
    scalarSchema,
    z.object({ value: scalarSchema, label: scalarSchema.nullish(), description: text, recommended: flag }),
    z.object({ value: z.null().optional(), label: scalarSchema, description: text, recommended: flag }),
  ],
  { error: 'An option is a string, or an object with a "value", a "label" or both.' },
);

const writtenFieldSchema = z.object({
  id: requestIdSchema.nullish(),
  type,
  inputType: type,
  prompt: z.string().regex(/\S/, 'The prompt is empty. Write the question.'),
  description: text,
  helpText: text,
  placeholder: scalarSchema.nullish(),
  options: z.array(option).nullish(),
  suggestions: texts,
  examples: texts,
  defaultValue: z.unknown().optional(),
  validation: z
    .object({
      required: flag,
      min: bound,
      max: bound,
      step: z.number().positive().nullish(),
      minLength: length,
      maxLength: length,
      pattern: text,
      accept: z
        .union([z.string(), z.array(z.string())], { error: 'Give a list such as ["image/*", ".pdf"].' })
        .nullish(),
      maxBytes: length,
    })
    .nullish(),
  confirmText: text,
  cancelText: text,
  cancelable: flag,
  secret: flag,
  importance: z.enum(IMPORTANCES).nullish(),
  rationale: text,
  when: z
    .object({
      field: z.string(),
      equals: fieldValueSchema.optional(),
      in: z.array(fieldValueSchema).nullish(),
    })
    .nullish(),
});
export type WrittenField = z.infer<typeof writtenFieldSchema>;

export const writtenRequestSchema = writtenFieldSchema.extend({
  fields: z
    .array(writtenFieldSchema)
    .max(MAX_FORM_FIELDS, `A form holds at most ${MAX_FORM_FIELDS} fields. Split it in two.`)
    .nullish(),
  values: z.record(z.string(), z.unknown()).nullish(),
  rules: z
    .array(z.object({ field: z.string(), op: z.enum(RULE_OPS), other: z.string(), message: text }))
    .nullish(),
});
export type WrittenRequest = z.infer<typeof writtenRequestSchema>;

/** Drops null and undefined properties, so that they are neither stored nor shown. */
export function present<T extends object>(object: T): { [K in keyof T]?: NonNullable<T[K]> } {
  const kept: { [K in keyof T]?: NonNullable<T[K]> } = {};
  for (const key in object) {
    const value = object[key];
    if (value !== null && value !== undefined) kept[key] = value;
  }
  return kept;
}
