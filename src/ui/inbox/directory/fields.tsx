import { type ComponentChildren, h, type VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { Notice } from '../../notice.js';

interface FieldProps {
  label: string;
  name: string;
  value?: string;
  hint?: ComponentChildren;
  required?: boolean;
  type?: 'text' | 'password' | 'time' | 'datetime-local' | 'number' | 'lines';
  /** Makes it a list to choose from. */
  options?: readonly string[];
}

/** A field of a dialog's form, which the dialog reads when it is sent. */
export function Field({ label, name, value, hint, required, type = 'text', options }: FieldProps): VNode {
  const id = useId();
  const shared = { id, name, required, class: 'input', 'aria-describedby': hint ? `${id}-hint` : undefined };
  const typed = {
    ...shared,
    defaultValue: value,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: false,
  } as const;
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      {options ? (
        <select {...shared}>
          {options.map((option) => (
            <option key={option} selected={option === value}>
              {option}
            </option>
          ))}
        </select>
      ) : type === 'lines' ? (
        <textarea {...typed} rows={3} />
      ) : (
        h<Record<string, unknown>>('input', { ...typed, type })
      )}
      {hint && (
        <p id={`${id}-hint`} class="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

export function textIn(fields: FormData, name: string): string | undefined {
  return String(fields.get(name) ?? '').trim() || undefined;
}

/** The items of a field, on their own lines or between commas. */
export function listIn(fields: FormData, name: string): string[] {
  return (textIn(fields, name) ?? '').split(/[\n,;]/).flatMap((item) => item.trim() || []);
}

/** Shows a link or key that the server keeps only a hash of. */
export function ShownOnce({ what, value }: { what: string; value: string }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState('');
  async function copy(): Promise<void> {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(value);
      setSaid('Copied.');
    } catch {
      // A page that is served over plain http has no clipboard.
      setSaid('It is selected. Copy it with the keyboard or the menu.');
    }
  }
  return (
    <Notice tone="success">
      <div class="stack">
        <label class="field">
          Copy the {what} now. It is shown only this once.
          <input ref={input} class="input" readOnly value={value} onFocus={() => input.current?.select()} />
        </label>
        <p class="row">
          <button type="button" class="button small" onClick={copy}>
            Copy
          </button>
          {said}
        </p>
      </div>
    </Notice>
  );
}
