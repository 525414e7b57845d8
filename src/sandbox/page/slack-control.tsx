import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Control, optionsOf } from '../stand-ins/slack/block-kit.js';
import { heldBy } from '../stand-ins/slack/entries.js';
import type { Entry } from '../stand-ins/slack/workspace.js';
import type { SurfaceView } from '../view.js';
import { usePerform } from './backstage.js';
import { SlackText } from './mrkdwn.js';

interface ControlProps<C = Control> {
  control: C;
  surface: SurfaceView;
  blockId: string;
  label?: string;
  /** What the stand-in holds for it, which is what a submit sends. */
  entry?: Entry;
}

export function SlackControl(props: ControlProps): VNode {
  const { control } = props;
  return control.type === 'button' ? (
    <Button {...props} control={control} />
  ) : (
    <Input {...props} control={control} />
  );
}

function Button({ control, surface, blockId }: ControlProps<Extract<Control, { type: 'button' }>>): VNode {
  const perform = usePerform();
  const press = (): void => {
    if (control.confirm && !window.confirm(control.confirm.text.text)) return;
    if (control.url) window.open(control.url, '_blank', 'noreferrer');
    void perform({ do: 'press', surface, blockId, actionId: control.action_id });
  };
  return (
    <button type="button" class={`button small slack-${control.style ?? 'plain'}`} onClick={press}>
      <SlackText {...control.text} />
    </button>
  );
}

function Input({
  control,
  surface,
  blockId,
  label = 'Your answer',
  entry,
}: ControlProps<Exclude<Control, { type: 'button' }>>): VNode {
  const perform = usePerform();
  const stored = heldBy(control, entry);
  const [held, setHeld] = useState(stored);
  const unsent = useRef(0);
  // It may change in another tab. While entries are on their way, it only lags behind them.
  useLayoutEffect(() => {
    if (unsent.current === 0) setHeld(stored);
  }, [JSON.stringify(stored)]);
  const enter = async (values: string[]): Promise<void> => {
    setHeld(values);
    unsent.current += 1;
    if (!(await perform({ do: 'enter', surface, blockId, entry: values }))) setHeld(stored);
    unsent.current -= 1;
  };
  const typed = {
    class: 'input',
    'aria-label': label,
    value: held[0] ?? '',
    placeholder: 'placeholder' in control ? control.placeholder?.text : undefined,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => enter([currentTarget.value]),
  };
  switch (control.type) {
    case 'plain_text_input':
      return control.multiline ? <textarea {...typed} /> : <input {...typed} />;
    case 'number_input':
      return <input {...typed} inputMode="decimal" />;
    case 'file_input':
      return <p class="hint">The sandbox's Slack cannot choose a file. Use the answer page.</p>;
    case 'datepicker':
      return <input {...typed} type="date" />;
    case 'static_select':
      return (
        <select {...typed}>
          <option value="">{typed.placeholder ?? 'Choose'}</option>
          {optionsOf(control).map(({ value, text }) => (
            <option key={value} value={value}>
              <SlackText {...text} />
            </option>
          ))}
        </select>
      );
    default: {
      const isSingle = control.type === 'radio_buttons';
      const toggled = (value: string): string[] =>
        held.includes(value) ? held.filter((each) => each !== value) : [...held, value];
      return (
        <fieldset class="slack-options" aria-label={label}>
          {optionsOf(control).map(({ value, text, description }) => (
            <label key={value}>
              <input
                type={isSingle ? 'radio' : 'checkbox'}
                name={JSON.stringify([surface, blockId])}
                checked={held.includes(value)}
                onChange={() => enter(isSingle ? [value] : toggled(value))}
              />
              <span>
                <SlackText {...text} />
                {description && (
                  <span class="hint">
                    <SlackText {...description} />
                  </span>
                )}
              </span>
            </label>
          ))}
        </fieldset>
      );
    }
  }
}
