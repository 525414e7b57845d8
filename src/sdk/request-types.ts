import type { FileInfo } from '../model/file.js';
import type { FieldType, Rule, Scalar, Validation } from '../model/request.js';

// Requests as a program writes them, and the types of their answers. Lists are readonly so that literals survive.

type Given = Scalar | readonly Scalar[] | FileInfo | null;

interface Wording {
  id?: string;
  prompt: string;
  description?: string;
  helpText?: string;
  confirmText?: string;
  cancelText?: string;
  cancelable?: boolean;
  importance?: 'critical' | 'decision' | 'minor';
  rationale?: string;
}

type OptionInput = Scalar | { value: Scalar; label?: string; description?: string; recommended?: boolean };

export interface FieldInput extends Wording {
  type: FieldType;
  placeholder?: string;
  options?: readonly OptionInput[];
  suggestions?: readonly string[];
  examples?: readonly string[];
  defaultValue?: Given;
  validation?: Omit<Validation, 'accept'> & { accept?: string | readonly string[] };
  secret?: boolean;
}

interface FormFieldInput extends FieldInput {
  id: string;
  when?: { field: string; equals?: Given; in?: readonly Given[] };
}

export interface FormInput extends Wording {
  type: 'form';
  fields: readonly FormFieldInput[];
  /** What is already known. A missing or invalid value is asked for. */
  values?: Readonly<Record<string, unknown>>;
  rules?: readonly Rule[];
}

export type RequestInput = FieldInput | FormInput;

/** The type of the value that answers a request. */
export type AnswerOf<R extends RequestInput> = R extends FormInput
  ? FormAnswer<R['fields'][number]>
  : FieldAnswer<R>;

type FieldAnswer<F> = F extends FieldInput ? Values<F>[F['type']] | Skipped<F> : never;

interface Values<F> {
  confirm: boolean;
  select: Choice<F>;
  multiselect: Choice<F>[];
  text: string;
  textarea: string;
  number: number;
  slider: number;
  date: string;
  file: FileInfo;
}

type Choice<F> = F extends { options: readonly (infer O)[] }
  ? O extends { value: infer V }
    ? V
    : O
  : Scalar;

/** Null, unless the field is certain to be required. */
type Skipped<F extends FieldInput> = F extends { validation: { required: true } }
  ? never
  : 'textarea' extends F['type']
    ? null
    : 'validation' extends keyof F
      ? 'required' extends keyof NonNullable<F['validation']>
        ? null
        : never
      : never;

type IsConditional<F> = F extends { when?: undefined; id: string } ? false : true;

type FormAnswer<F extends FormFieldInput> = Flat<
  { [E in F as IsConditional<E> extends true ? never : E['id']]: FieldAnswer<E> } & {
    [E in F as IsConditional<E> extends true ? E['id'] : never]?: FieldAnswer<E>;
  }
>;

type Flat<T> = { [K in keyof T]: T[K] } & {};
