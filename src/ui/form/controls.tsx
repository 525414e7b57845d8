import type { TargetedEvent, VNode } from 'preact';
import { rangeOf } from '../../model/check-field.js';
import { type MenuItem, menuOf } from '../../model/menu.js';
import { type Field, isRequired } from '../../model/request.js';
import { nameOf } from '../../reading/entries.js';
import { useTranslator } from '../language.js';

export interface ControlProps {
  field: Field;
  entry: string[];
  /** The attributes that tie the control to its label, hints and error. */
  ties: {
    id: string;
    'aria-label': string | undefined;
    'aria-describedby': string;
    'aria-invalid': boolean;
  };
  /** Absent where the page has no script. */
  onChange: ((entry: string[]) => void) | undefined;
}

export function Marks({ item }: { item: Pick<MenuItem, 'recommended' | 'isDefault'> }): VNode {
  const t = useTranslator();
  return (
    <>
      {item.recommended && <span class="badge accent">{t('page.recommended')}</span>}
      {item.isDefault && <span class="badge">{t('page.default')}</span>}
    </>
  );
}

export function Choices({ field, entry, ties, onChange }: ControlProps): VNode {
  const t = useTranslator();
  const isMany = field.type === 'multiselect';
  const toggle = (key: string, isOn: boolean): void =>
    onChange?.(isMany ? [...entry.filter((each) => each !== key), ...(isOn ? [key] : [])] : [key]);
  // A radio button cannot be unticked, so an optional choice needs one that means none.
  const none = {
    key: '',
    label: t('page.noAnswer'),
    description: undefined,
    recommended: false,
    isDefault: false,
  };
  const items = [...menuOf(field, t), ...(isMany || isRequired(field) ? [] : [none])];
  return (
    <div class={field.type === 'confirm' ? 'choices side-by-side' : 'choices'}>
      {items.map((item) => (
        <label class="choice" key={item.key}>
          <input
            type={isMany ? 'checkbox' : 'radio'}
            name={nameOf(field)}
            value={item.key}
            checked={entry.includes(item.key)}
            aria-invalid={ties['aria-invalid']}
            onChange={(event) => toggle(item.key, event.currentTarget.checked)}
          />
          <span class="choice-text">
            <span class="choice-label">
              <bdi>{item.label}</bdi> <Marks item={item} />
            </span>
            {item.description && (
              <span class="hint" dir="auto">
                {item.description}
              </span>
            )}
          </span>
        </label>
      ))}
    </div>
  );
}

type Box = ControlProps['ties'] & {
  class: string;
  name: string;
  value: string;
  placeholder: string | undefined;
  autocomplete: 'off' | undefined;
  'aria-required': boolean;
  onInput(event: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>): void;
};

function boxOf({ field, entry, ties, onChange }: ControlProps): Box {
  return {
    ...ties,
    class: 'input',
    name: nameOf(field),
    value: entry[0] ?? '',
    placeholder: field.placeholder,
    // Turned off, it also stops a browser from putting the text back after Back, which a plain form relies on.
    autocomplete: onChange && 'off',
    'aria-required': isRequired(field),
    onInput: (event) => onChange?.([event.currentTarget.value]),
  };
}

export function TextBox(props: ControlProps): VNode {
  if (!props.field.secret) return <input {...boxOf(props)} type="text" dir="auto" />;
  // `new-password` stops a browser from filling in a password that it has saved for this site.
  return <input {...boxOf(props)} type="password" autocomplete="new-password" />;
}

/** An HTML parser drops the first line break in a textarea. */
export function textAreaValue(text: string, isLive: boolean): string {
  return !isLive && /^[\r\n]/.test(text) ? `\n${text}` : text;
}

export function TextArea(props: ControlProps): VNode {
  const box = boxOf(props);
  return <textarea {...box} value={textAreaValue(box.value, Boolean(props.onChange))} rows={5} dir="auto" />;
}

export function NumberBox({ size, ...props }: ControlProps & { size?: number }): VNode {
  // A phone's number pad may have no minus key.
  const inputMode = (rangeOf(props.field).min ?? -1) >= 0 ? 'decimal' : 'text';
  return <input {...boxOf(props)} class="input short" type="text" inputMode={inputMode} size={size} />;
}

/** A half-typed date has no value, and must not pass for a blank. */
const HALF_TYPED = 'half-typed';

export function DateBox(props: ControlProps): VNode {
  const box = boxOf(props);
  const { min, max = '9999-12-31' } = props.field.validation ?? {};
  const read = ({ currentTarget }: TargetedEvent<HTMLInputElement>): void => {
    const text = currentTarget.validity.badInput ? HALF_TYPED : currentTarget.value;
    if (text !== box.value) props.onChange?.([text]);
  };
  return (
    <input
      {...box}
      class="input short"
      type="date"
      value={box.value === HALF_TYPED ? '' : box.value}
      min={min}
      max={max}
      onInput={read}
      onKeyUp={read}
      onBlur={read}
    />
  );
}

/** Without a script, a pick posts the form and comes back filled in. */
export function Suggestions({ field, onChange }: ControlProps): VNode {
  return (
    <div class="chips">
      {menuOf(field).map(({ key, label }) => (
        <button
          class="chip"
          key={key}
          type={onChange ? 'button' : 'submit'}
          name="pick"
          value={`${field.id}.${key}`}
          formNoValidate
          onClick={() => onChange?.([label])}
        >
          <bdi>{label}</bdi>
        </button>
      ))}
    </div>
  );
}
