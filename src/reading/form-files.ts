import { type MessageValue, message } from '../messages/index.js';
import { checkField } from '../model/check-field.js';
import type { FileInfo } from '../model/file.js';
import { askedFields, type FormDraft, validEntries } from '../model/form.js';
import { wordsOfProblem } from '../model/problem.js';
import { type Field, type Form, type FormValue, fileFieldsOf, own } from '../model/request.js';
import { oneLine } from '../model/text.js';
import { excerpt } from './attempt.js';
import { commandWordOf } from './commands.js';
import { stepOf } from './form-conversation.js';
import { readFormLines } from './form-lines.js';
import { instructionFor } from './instruction.js';
import type { FormTurn, ReadingContext } from './reading.js';
import { splitEntries } from './split-entries.js';

// What files do to a form. A file goes to a field only where it can be for no other.

/** Where a form is asked one field at a time, the file is for the field that it has come to. */
export function fileForStep(form: Form, draft: FormDraft, [file, another]: FileInfo[]): FormTurn {
  const step = stepOf(form, draft);
  if (step.kind !== 'field' || step.field.type !== 'file')
    return { kind: 'unclear', message: message('file.notAsked'), draft };
  const { field } = step;
  if (another) return { kind: 'unclear', message: message('file.justOne'), draft };
  const checked = checkField(field, file);
  return checked.ok
    ? { kind: 'progress', draft: { values: { ...draft.values, [field.id]: checked.value } } }
    : { kind: 'invalid', message: [...checked.problems.map(wordsOfProblem), instructionFor(field)], draft };
}

/** A line such as `Receipt: bill.pdf` gives a file to a field. One file for one field needs no line. */
export function filesWithLines(
  form: Form,
  draft: FormDraft,
  text: string,
  files: FileInfo[],
  context: ReadingContext,
): FormTurn {
  const before = validEntries(form, draft.values);
  const placed = new Map<Field, FileInfo>();
  const lines = text.split(/\r\n|[\r\n]/).map((line) => ({
    line,
    entry: /[:：=?？]/.test(line) ? splitEntries(form, before, [line]).entries[0] : undefined,
  }));
  for (const { entry } of lines) {
    const [file, twin] = files.filter(({ name }) => entry && isSameName(name, entry.text));
    if (entry?.field.type === 'file' && file && !twin) placed.set(entry.field, file);
  }
  const left = files.filter((file) => ![...placed.values()].includes(file));
  const field = onlyOpenField(form, before, placed);
  const isSpokenFor = lines.some(
    ({ entry }) => entry && entry.field === field && namesAnother(entry.text, context),
  );
  if (field && !isSpokenFor && left.length === 1) for (const file of left.splice(0)) placed.set(field, file);

  const values: FormValue = { ...before };
  const faults: MessageValue[] = left.map(({ name }) => message('file.whichField', { name: excerpt(name) }));
  for (const [each, file] of placed) {
    const checked = checkField(each, file);
    if (checked.ok) values[each.id] = checked.value;
    else {
      delete values[each.id];
      faults.push(
        message('reAsk.ofField', { name: excerpt(file.name), problem: checked.problems.map(wordsOfProblem) }),
      );
    }
  }
  const rest = lines.flatMap(({ line, entry }) => (entry && placed.has(entry.field) ? [] : line)).join('\n');
  // A file alone is a whole reply, as one line is.
  const turn = readFormLines(form, { values }, rest.trim() || 'yes', context);
  // The other answers may have ruled its field out, and the form would then go without it.
  for (const [{ id }, { name }] of placed) {
    if (turn.kind === 'value' && own(values, id) && !own(turn.value, id))
      faults.push(message('reAsk.ofField', { name: excerpt(name), problem: message('reAsk.doesNotApply') }));
  }
  if (faults.length === 0) return turn;
  const kept =
    turn.kind === 'value'
      ? { values: validEntries(form, turn.value) }
      : 'draft' in turn
        ? turn.draft
        : { values };
  return { kind: 'unclear', message: { lines: faults }, draft: kept };
}

/** A line that skips its field, or names a file that did not come, says that this file is not for it. */
function namesAnother(typed: string, { locale }: ReadingContext): boolean {
  return commandWordOf(typed, locale) === 'SKIP' || /\S\.[a-z]\w{1,3}$/i.test(typed.trim());
}

function isSameName(name: string, typed: string): boolean {
  const plain = (text: string): string => oneLine(text).normalize().toLowerCase();
  return plain(name) === plain(typed);
}

function onlyOpenField(form: Form, entered: FormValue, placed: Map<Field, FileInfo>): Field | undefined {
  const all = fileFieldsOf(form).filter((field) => !placed.has(field));
  const asked = askedFields(form, entered);
  // A field that the same reply may yet bring up is a rival too.
  const mayBeAsked = (field: Field): boolean =>
    asked.includes(field) || own(entered, field.when?.field ?? '') === undefined;
  const open = all.length === 1 ? all : all.filter((field) => mayBeAsked(field) && !own(entered, field.id));
  return open.length === 1 ? open[0] : undefined;
}
