import {
  type Block,
  type Control,
  controlsOf,
  initialOptionsOf,
  type Option,
  optionsOf,
} from './block-kit.js';
import type { Entry } from './workspace.js';

type FileOf = (id: string) => object;

/** What a control holds: the person's entry, or else its initial value. */
export function heldBy(control: Control, entry: Entry | undefined): string[] {
  if (entry !== undefined) return [entry ?? []].flat().filter((each) => each !== '');
  if ('initial_date' in control && control.initial_date) return [control.initial_date];
  if ('initial_value' in control && control.initial_value) return [control.initial_value];
  return initialOptionsOf(control).map(({ value }) => value);
}

/** A control's state as Slack reports it. An option is named by its value, or else by its label. */
export function stateOf(control: Control, entry: Entry | undefined, fileOf?: FileOf): object {
  const { type } = control;
  const held = heldBy(control, entry);
  const optionOf = (name: string): Option => {
    const offered = optionsOf(control);
    const option =
      offered.find(({ value }) => value === name) ?? offered.find(({ text }) => text.text === name);
    if (!option) throw new Error(`The control has no option "${name}".`);
    return option;
  };
  switch (type) {
    case 'button':
      return { type, value: control.value };
    case 'static_select':
    case 'radio_buttons':
      return { type, selected_option: held.map(optionOf)[0] ?? null };
    case 'multi_static_select':
    case 'checkboxes':
      return { type, selected_options: held.map(optionOf) };
    case 'file_input':
      return { type, files: held.map((id) => fileOf?.(id)) };
    case 'datepicker':
      return { type, selected_date: held[0] ?? null };
    default:
      return { type, value: held[0] ?? null };
  }
}

/** The `state` of a message or view. */
export function statesOf(blocks: Block[], entries: Record<string, Entry>, fileOf?: FileOf): object {
  const values = blocks.flatMap((block) =>
    controlsOf(block)
      .filter(({ type }) => type !== 'button')
      .map((control) => [
        block.block_id,
        { [control.action_id]: stateOf(control, entries[block.block_id ?? ''], fileOf) },
      ]),
  );
  return { values: Object.fromEntries(values) };
}

/** The errors that Slack's own client shows, without asking the app. */
export function missingEntries(blocks: Block[], entries: Record<string, Entry>): Record<string, string> {
  const missing = blocks.filter(
    (block) =>
      block.type === 'input' &&
      !block.optional &&
      heldBy(block.element, entries[block.block_id ?? '']).length === 0,
  );
  return Object.fromEntries(missing.map((block) => [block.block_id, 'Please complete this required field.']));
}

/** Finds a control by its block id or label, or a button also by its action id. */
export function findControl(blocks: Block[], name: string): { block: Block; control: Control } {
  for (const block of blocks) {
    for (const control of controlsOf(block)) {
      const names = [
        block.block_id,
        control.type === 'button' ? [control.action_id, control.text.text] : [],
        block.type === 'input' ? [block.label.text] : [],
      ];
      if (names.flat().includes(name)) return { block, control };
    }
  }
  throw new Error(`No control is named "${name}".`);
}
