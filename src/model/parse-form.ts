import { checkField } from './check-field.js';
import { brokenRules } from './form.js';
import { conditionFaults, withTypedCondition } from './parse-condition.js';
import { asTypeOf, isEmpty, parseField, wordingOf } from './parse-field.js';
import { accept, type Checked, type Problem, refuse, under } from './problem.js';
import { type Field, type Form, type FormValue, isRecord, own, type Rule } from './request.js';
import { present, type WrittenField, type WrittenRequest } from './written-request.js';

export function parseForm(written: WrittenRequest, id: string, fromModel: boolean): Checked<Form> {
  if (!written.fields)
    return refuse('fields', 'required', 'A form needs "fields": requests that each have an id.');
  if (written.secret)
    return refuse(
      'secret',
      'secret',
      'A whole form cannot be secret. Put "secret" on each text field that is.',
    );
  const parsed = written.fields.map(parseFormField);
  const fields = parsed.flatMap((each) => (each.ok ? [each.value] : []));
  const faults = parsed.flatMap((each, index) => (each.ok ? [] : under(`fields.${index}`, each.problems)));
  if (faults.length > 0) return { ok: false, problems: faults };

  const rules = written.rules?.map(({ message, ...rule }): Rule => ({ ...rule, ...present({ message }) }));
  const problems = [
    ...fields.flatMap((field, index) => under(`fields.${index}`, referenceFaults(field, index, fields))),
    ...(rules ?? []).flatMap((rule, index) => under(`rules.${index}`, ruleFaults(rule, fields))),
    ...under('values', unknownValues(written.values ?? {}, fields)),
    ...under('defaultValue', defaultFaults(written.defaultValue, fields)),
  ];
  if (problems.length > 0) return { ok: false, problems };

  const form: Form = {
    id,
    type: 'form',
    prompt: written.prompt,
    ...wordingOf(written),
    fields: fields.map((field) => withTypedCondition(field, fields)),
    ...present({ rules }),
  };
  const offered = withDefaults(
    form,
    isRecord(written.defaultValue) ? usable(form, written.defaultValue) : {},
  );
  const values = usable(form, written.values ?? {});
  if (!fromModel) return accept(withKnown(offered, values));
  // With nothing to ask a form settles at once, and a model must not settle its own question.
  if (fields.length === 0) return refuse('fields', 'required', 'A form needs at least one field.');
  return accept(withDefaults(offered, values));
}

function parseFormField(written: WrittenField): Checked<Field> {
  const type = written.type ?? written.inputType;
  if (!written.id) return refuse('id', 'required', 'Each field of a form needs an id.');
  if (written.id === '__proto__') return refuse('id', 'reserved', 'This id is reserved. Choose another.');
  if (!type) return refuse('type', 'required', 'Each field of a form needs a type.');
  if (type === 'form') return refuse('type', 'nesting', 'A form cannot hold a form. Move its fields up.');
  const field = parseField(written, type, written.id);
  if (!field.ok || !written.when) return field;
  const { field: parent, equals, in: among } = written.when;
  // Alone, `equals: null` tests for a skipped field. Beside `in`, it is how some writers leave it out.
  const isOneTest = among ? among.length > 0 && (equals ?? null) === null : equals !== undefined;
  if (!isOneTest) {
    return refuse('when', 'condition', 'Give either "equals", or "in" with at least one value.');
  }
  return accept({ ...field.value, when: among ? { field: parent, in: among } : { field: parent, equals } });
}

function noSuchField(field: string, id: string, fields: Field[]): Problem {
  const ids = fields.map((each) => each.id).join(', ') || 'none';
  return { field, rule: 'unknown_field', message: `The form has no field "${id}". Its fields are: ${ids}.` };
}

function referenceFaults(field: Field, index: number, fields: Field[]): Problem[] {
  if (fields.findIndex((other) => other.id === field.id) !== index) {
    return [
      { field: 'id', rule: 'unique', message: `Two fields have the id "${field.id}". Make each differ.` },
    ];
  }
  const parentOf = (child: Field): Field | undefined => fields.find((each) => each.id === child.when?.field);
  if (!field.when) return [];
  const parent = parentOf(field);
  if (!parent) return [noSuchField('when.field', field.when.field, fields)];
  if (parent.secret) {
    return [
      { field: 'when.field', rule: 'secret', message: 'A condition on a secret would reveal it. Remove it.' },
    ];
  }
  const chain = [field.id];
  for (let at: Field | undefined = parent; at && chain.length <= fields.length; at = parentOf(at)) {
    chain.push(at.id);
    if (at !== field) continue;
    return [
      {
        field: 'when',
        rule: 'cycle',
        message: `The conditions form a cycle (${chain.join(' -> ')}). Remove one.`,
      },
    ];
  }
  return conditionFaults(field.when, parent);
}

function ruleFaults(rule: Rule, fields: Field[]): Problem[] {
  const [left, right] = [rule.field, rule.other].map((id) => fields.find((field) => field.id === id));
  if (!left) return [noSuchField('field', rule.field, fields)];
  if (!right) return [noSuchField('other', rule.other, fields)];
  if (left === right)
    return [{ field: 'other', rule: 'cycle', message: 'A rule compares two different fields.' }];
  const [leftKind, rightKind] = [left, right].map(kindOf);
  const isOrdered = leftKind === 'number' || leftKind === 'string';
  if (leftKind === rightKind && (isOrdered || rule.op === 'eq' || rule.op === 'ne')) return [];
  return [
    {
      field: 'op',
      rule: 'type',
      message: `"${rule.op}" cannot compare a ${left.type} with a ${right.type}.`,
    },
  ];
}

function kindOf({ type, options }: Field): string {
  if (type === 'number' || type === 'slider') return 'number';
  if (type === 'select') return typeof options?.[0]?.value;
  if (type === 'confirm') return 'boolean';
  if (type === 'file') return type;
  return type === 'multiselect' ? 'list' : 'string';
}

function unknownValues(values: Record<string, unknown>, fields: Field[]): Problem[] {
  return Object.keys(values)
    .filter((id) => !fields.some((field) => field.id === id))
    .map((id) => noSuchField(id, id, fields));
}

function defaultFaults(defaults: unknown, fields: Field[]): Problem[] {
  if (isEmpty(defaults)) return [];
  if (!isRecord(defaults))
    return [{ field: '', rule: 'default', message: "A form's default is an object by field id." }];
  const invalid = fields.flatMap((field) => {
    const value = own(defaults, field.id);
    const checked = isEmpty(value) ? null : checkField(field, asTypeOf(field, value));
    return !checked || checked.ok ? [] : checked.problems;
  });
  return [...unknownValues(defaults, fields), ...invalid];
}

/** The supplied values that their fields accept. */
function usable(form: Form, supplied: Record<string, unknown>): FormValue {
  const values: FormValue = {};
  for (const field of form.fields) {
    const value = own(supplied, field.id);
    if (value === undefined) continue;
    const checked = checkField(field, value === null ? null : asTypeOf(field, value));
    if (checked.ok) values[field.id] = checked.value;
  }
  return values;
}

function withDefaults(form: Form, defaults: FormValue): Form {
  const fields = form.fields.map((field) => ({
    ...field,
    ...present({ defaultValue: field.type === 'file' ? undefined : own(defaults, field.id) }),
  }));
  return { ...form, fields };
}

/** Known values that break a rule between themselves are asked after all, offered as defaults. */
function withKnown(form: Form, values: FormValue): Form {
  if (Object.keys(values).length === 0) return form;
  const doubted = new Set(brokenRules(form, values).map((problem) => problem.field));
  const pick = (isDoubted: boolean): FormValue =>
    Object.fromEntries(Object.entries(values).filter(([id]) => doubted.has(id) === isDoubted));
  return { ...withDefaults(form, pick(true)), values: pick(false) };
}
