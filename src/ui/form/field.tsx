import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { isChoice } from '../../model/menu.js';
import { type Field, type FieldValue, isRequired } from '../../model/request.js';
import { hintsOf } from '../../present/hints.js';
import { writeNumberIn } from '../../reading/numerals.js';
import { Icon } from '../icon.js';
import { useTranslator } from '../language.js';
import {
  Choices,
  type ControlProps,
  DateBox,
  NumberBox,
  Suggestions,
  TextArea,
  TextBox,
} from './controls.js';
import { FileBox } from './file-box.js';
import { Slider } from './slider.js';

interface FieldProps extends Pick<ControlProps, 'field' | 'entry' | 'onChange'> {
  /** The field is the whole question, so its prompt and description stand above it already. */
  isAlone: boolean;
  value: FieldValue | undefined;
  error: string | undefined;
}

/** One input with its label, hints and error. */
export function FieldView({ field, entry, onChange, isAlone, value, error }: FieldProps): VNode {
  const t = useTranslator();
  const id = useId();
  const ties = {
    id,
    'aria-label': isAlone ? field.prompt : undefined,
    'aria-describedby': `${id}-hints ${id}-error`,
    'aria-invalid': error !== undefined,
  };
  const control = { field, entry, ties, onChange };
  const label = (
    <>
      <bdi>{field.prompt}</bdi> {!isRequired(field) && <span class="optional">{t('page.optional')}</span>}
    </>
  );
  const lead = isAlone ? !isRequired(field) && t('page.mayBeBlank') : field.description;
  const body = (
    <>
      <Hints id={`${id}-hints`} hints={[...(lead ? [lead] : []), ...hintsOf(field, t)]} />
      <Control {...control} value={value} />
      {field.suggestions && !field.secret && <Suggestions {...control} />}
      {typeof value === 'number' &&
        !isChoice(field) &&
        entry[0]?.trim() !== writeNumberIn(t.locale, value) && (
          <p class="hint read-as">{t('page.readAs', { number: { number: value } })}</p>
        )}
      {field.secret && (
        <p class="hint with-icon">
          <Icon name="lock" />
          {t('page.secret')}
        </p>
      )}
      <FieldError id={`${id}-error`} error={error} />
    </>
  );
  return isChoice(field) ? (
    <fieldset class="field" aria-label={ties['aria-label']} aria-describedby={ties['aria-describedby']}>
      {!isAlone && <legend class="label">{label}</legend>}
      {body}
    </fieldset>
  ) : (
    <div class="field">
      {!isAlone && (
        <label class="label" for={id}>
          {label}
        </label>
      )}
      {body}
    </div>
  );
}

function Control({ value, ...props }: ControlProps & Pick<FieldProps, 'value'>): VNode {
  if (props.field.type === 'slider') {
    return <Slider {...props} value={typeof value === 'number' ? value : undefined} />;
  }
  const Chosen = CONTROLS[props.field.type];
  return <Chosen {...props} />;
}

const CONTROLS: Record<Exclude<Field['type'], 'slider'>, (props: ControlProps) => VNode> = {
  confirm: Choices,
  select: Choices,
  multiselect: Choices,
  text: TextBox,
  textarea: TextArea,
  number: NumberBox,
  date: DateBox,
  file: FileBox,
};

export function Hints({ id, hints }: { id?: string; hints: string[] }): VNode {
  return (
    <div id={id} class="hints">
      {hints.map((hint) => (
        <p class="hint" dir="auto">
          {hint}
        </p>
      ))}
    </div>
  );
}

/** Always in the page, since a screen reader announces only changes to a region that it already knows. */
export function FieldError({ id, error }: { id: string; error: string | undefined }): VNode {
  return (
    <div id={id} class="error" aria-live="polite">
      {error && (
        <p class="with-icon">
          <Icon name="alert" />
          {error}
        </p>
      )}
    </div>
  );
}
