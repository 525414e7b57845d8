import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { CardAction, Element, Execute, Input, Run } from '../stand-ins/teams/card.js';
import { ExternalLink } from './pane.js';

interface Acting {
  /** What the visitor has changed in the inputs, by id. */
  entered: Record<string, string>;
  onEnter(id: string, value: string): void;
  onPress(button: Execute): void;
}

export function TeamsCard({ body, ...acting }: Acting & { body: Element[] }): VNode {
  const parts = body.map((element) => {
    if (element.type === 'RichTextBlock')
      return <p class={`teams-${element.spacing}`}>{element.inlines.map(runOf)}</p>;
    if (element.type === 'ActionSet') return <Actions actions={element.actions} {...acting} />;
    if (element.type !== 'Container') return <Control key={element.id} input={element} {...acting} />;
    return (
      <div class={element.style ? 'teams-box' : 'teams-item'}>
        <TeamsCard body={element.items} {...acting} />
      </div>
    );
  });
  return <>{parts}</>;
}

function runOf({ text, weight, size, color, fontType, isSubtle, selectAction }: Run): VNode {
  const styles = [weight, size && `size-${size}`, color, fontType, isSubtle && 'subtle'].filter(Boolean);
  const run = <span class={styles.map((style) => `teams-${style}`).join(' ')}>{text}</span>;
  return selectAction ? <ExternalLink href={selectAction.url}>{run}</ExternalLink> : run;
}

function Actions({ actions, ...acting }: Acting & { actions: CardAction[] }): VNode {
  const [unfolded, unfold] = useState<string | undefined>();
  const shown = actions.find(({ title }) => title === unfolded);
  const buttons = actions.map((action) => {
    const { type, title } = action;
    if (type === 'Action.OpenUrl') return <ExternalLink href={action.url}>{title}</ExternalLink>;
    if (type === 'Action.ShowCard')
      return (
        <button
          type="button"
          class="button"
          aria-expanded={action === shown}
          onClick={() => unfold(action === shown ? undefined : title)}
        >
          {title}
        </button>
      );
    return (
      <button
        type="button"
        class={`button teams-${action.style ?? 'default'}`}
        onClick={() => acting.onPress(action)}
      >
        {title}
      </button>
    );
  });
  return (
    <>
      <div class="teams-actions">{buttons}</div>
      {shown?.type === 'Action.ShowCard' && <TeamsCard body={shown.card.body} {...acting} />}
    </>
  );
}

function Control({ input, entered, onEnter }: Acting & { input: Input }): VNode {
  const name = useId();
  const value = entered[input.id] ?? input.value ?? '';
  const enter = (next: string): void => onEnter(input.id, next);
  if (input.type === 'Input.Toggle')
    return (
      <label class="slack-options">
        <span>
          <input
            type="checkbox"
            checked={value === 'true'}
            onChange={() => enter(String(value !== 'true'))}
          />{' '}
          {input.title}
        </span>
      </label>
    );
  if (input.type === 'Input.ChoiceSet') {
    const chosen = value.split(',').filter(Boolean);
    const toggled = (key: string): string[] =>
      chosen.includes(key) ? chosen.filter((each) => each !== key) : [...chosen, key];
    return (
      <fieldset class="slack-options teams-input">
        <legend>{input.label}</legend>
        {input.choices.map(({ title, value: key }) => (
          <label key={key}>
            <input
              type={input.isMultiSelect ? 'checkbox' : 'radio'}
              name={name}
              checked={chosen.includes(key)}
              onChange={() => enter(input.isMultiSelect ? toggled(key).join() : key)}
            />
            {title}
          </label>
        ))}
      </fieldset>
    );
  }
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    enter(currentTarget.value);
  const box = { id: name, class: 'input', value, placeholder: input.placeholder, onInput };
  return (
    <div class="teams-input">
      <label for={name}>{input.label}</label>
      {input.type === 'Input.Date' && <input {...box} type="date" />}
      {input.type === 'Input.Text' &&
        (input.isMultiline ? <textarea {...box} rows={2} /> : <input {...box} />)}
    </div>
  );
}
