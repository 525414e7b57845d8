import { z } from 'zod';
import { fileSchema } from './file.js';

// The shapes here are those of a request that `parseRequest` has accepted.

export const FIELD_TYPES = [
  'confirm',
  'select',
  'multiselect',
  'text',
  'textarea',
  'number',
  'slider',
  'date',
  'file',
] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export const IMPORTANCES = ['critical', 'decision', 'minor'] as const;
export const RULE_OPS = ['eq', 'ne', 'lt', 'lte', 'gt', 'gte'] as const;
export const ID_PATTERN = /^[A-Za-z0-9_-]{1,64}$/;

export const scalarSchema = z.union([z.string(), z.number(), z.boolean()], {
  error: 'Expected a string, a number or a boolean.',
});
export type Scalar = z.infer<typeof scalarSchema>;

const plainValues = [scalarSchema, z.array(scalarSchema), z.null()] as const;

export const fieldValueSchema = z.union([...plainValues, fileSchema]);
export type FieldValue = z.infer<typeof fieldValueSchema>;

export const formValueSchema = z.record(z.string(), fieldValueSchema);
export type FormValue = z.infer<typeof formValueSchema>;

/** A file has the shape of a form's value, and only the request tells which it is. */
export const valueSchema = z.union([...plainValues, formValueSchema]);
export type Value = z.infer<typeof valueSchema>;

const optionSchema = z.object({
  value: scalarSchema,
  label: z.string(),
  description: z.string().optional(),
  recommended: z.boolean().optional(),
});
export type Option = z.infer<typeof optionSchema>;

const validationSchema = z.object({
  required: z.boolean().optional(),
  min: z.union([z.number(), z.string()]).optional(),
  max: z.union([z.number(), z.string()]).optional(),
  step: z.number().optional(),
  minLength: z.number().optional(),
  maxLength: z.number().optional(),
  pattern: z.string().optional(),
  accept: z.array(z.string()).optional(),
  maxBytes: z.number().optional(),
});
export type Validation = z.infer<typeof validationSchema>;

const conditionSchema = z.object({
  field: z.string(),
  equals: fieldValueSchema.optional(),
  in: z.array(fieldValueSchema).optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

const ruleSchema = z.object({
  field: z.string(),
  op: z.enum(RULE_OPS),
  other: z.string(),
  message: z.string().optional(),
});
export type Rule = z.infer<typeof ruleSchema>;

const common = {
  id: z.string(),
  prompt: z.string(),
  description: z.string().optional(),
  helpText: z.string().optional(),
  confirmText: z.string().optional(),
  cancelText: z.string().optional(),
  cancelable: z.boolean().optional(),
  importance: z.enum(IMPORTANCES).optional(),
  rationale: z.string().optional(),
};

const fieldSchema = z.object({
  ...common,
  type: z.enum(FIELD_TYPES),
  placeholder: z.string().optional(),
  options: z.array(optionSchema).optional(),
  suggestions: z.array(z.string()).optional(),
  examples: z.array(z.string()).optional(),
  defaultValue: fieldValueSchema.optional(),
  validation: validationSchema.optional(),
  secret: z.boolean().optional(),
  when: conditionSchema.optional(),
});
/** A request for one value: a whole question, or one field of a form. */
export type Field = z.infer<typeof fieldSchema>;

const formSchema = z.object({
  ...common,
  type: z.literal('form'),
  fields: z.array(fieldSchema),
  /** Known values. Each is valid, so a field that has one is not asked. */
  values: formValueSchema.optional(),
  rules: z.array(ruleSchema).optional(),
});
export type Form = z.infer<typeof formSchema>;

export const requestSchema = z.discriminatedUnion('type', [fieldSchema, formSchema]);
export type InputRequest = Field | Form;

export function isRequired(field: Field): boolean {
  return field.validation?.required ?? field.type !== 'textarea';
}

export function isCancelable(request: InputRequest): boolean {
  return request.cancelable ?? true;
}

export function fieldsOf(request: InputRequest): Field[] {
  return request.type === 'form' ? request.fields : [request];
}

/** The fields for which a person may have to send a file. */
export function fileFieldsOf(request: InputRequest): Field[] {
  const known = request.type === 'form' ? request.values : undefined;
  return fieldsOf(request).filter(({ type, id }) => type === 'file' && own(known, id) === undefined);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads by field id. An id may be `constructor`, so inherited properties must not count. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Equal for bodies that differ only in the order of their keys. */
export function sortedJson(body: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value)
      ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)))
      : value;
  return JSON.stringify(body, sorted);
}
