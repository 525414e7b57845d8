import { useLayoutEffect, useState } from 'preact/hooks';
import { type Field, type FormValue, fieldsOf, type InputRequest, own } from '../../model/request.js';
import { type Entries, nameOf } from '../../reading/entries.js';
import { type Kept, keepOnDevice } from './device.js';
import { changedFields, type DraftChange, draftChangeOf, missingFrom } from './draft.js';
import { useDraft } from './use-draft.js';
import type { KeptInput } from './use-input.js';

/** What would become of the input if the person left now. */
export type Progress = 'saved' | 'device' | 'partly' | 'failed' | 'elsewhere';

interface Keeping {
  request: InputRequest;
  /** As the server last gave it. */
  draft: FormValue;
  locale: string;
  /** Absent while no draft may be saved. */
  save: ((change: DraftChange) => Promise<unknown>) | undefined;
  /** Absent where nothing is kept in the browser. */
  deviceKey: string | undefined;
  isClosed: boolean;
}

/** Keeps the input in the draft, and the rest on this device. It claims only what it finds in one of the two. */
export function useProgress({ input, change }: KeptInput, keeping: Keeping): Progress | undefined {
  const { request, draft, locale, save, deviceKey, isClosed } = keeping;
  const { entries, comment, message, ticked, isSent } = input;
  const hasWords = comment !== '' || message !== '';
  const entriesOf = (fields: Field[]): Entries =>
    Object.fromEntries(fields.map((field) => [nameOf(field), entries[nameOf(field)] ?? []]));
  const edited = fieldsOf(request).filter(({ id }) => input.edited.includes(id));
  const unsaved = edited.filter(({ id, secret }) => !secret && input.unsaved.includes(id));

  const isSaving = save !== undefined && unsaved.length > 0;
  const saving = useDraft(isSaving ? JSON.stringify(entriesOf(unsaved)) : null, async () => {
    await save?.(draftChangeOf(unsaved, entries, locale));
    change((now) => {
      const changedSince = changedFields(unsaved, now.entries, entries);
      const saved = unsaved.filter((field) => !changedSince.includes(field)).map(({ id }) => id);
      return { unsaved: now.unsaved.filter((id) => !saved.includes(id)) };
    });
  });

  const missing = missingFrom(draft, edited, entries, locale);
  const replaced = missing.filter((field) => !unsaved.includes(field) && own(draft, field.id) !== undefined);
  const rest = missing.filter((field) => !field.secret && !replaced.includes(field));
  const isOver = isClosed && (isSent || (edited.length === 0 && !hasWords));
  const kept: Kept | null =
    !isOver && (rest.length > 0 || hasWords || ticked)
      ? { entries: entriesOf(rest), comment, message, ticked, draft, isSent }
      : null;
  const [isOnDevice, setOnDevice] = useState(false);
  useLayoutEffect(() => {
    if (deviceKey) setOnDevice(keepOnDevice(deviceKey, kept));
  }, [JSON.stringify(kept)]);

  if (saving === 'failing') return 'failed';
  if ((isSaving && saving === 'fine') || (edited.length === 0 && !hasWords)) return undefined;
  if (replaced.length > 0) return 'elsewhere';
  if (missing.length === 0 && !hasWords) return 'saved';
  return isOnDevice && rest.length === missing.length ? 'device' : 'partly';
}
