import { createContext, type VNode } from 'preact';
import { useContext, useRef } from 'preact/hooks';
import { maxBytesOf } from '../../model/check-field.js';
import { describeFile } from '../../model/describe-value.js';
import type { FileInfo } from '../../model/file.js';
import { FILE_STATES, fileIn, nameOf, uploadNameOf } from '../../reading/entries.js';
import { Icon } from '../icon.js';
import { useTranslator } from '../language.js';
import type { ControlProps } from './controls.js';

export type StoreFile = (file: File) => Promise<FileInfo>;

/** How a live form stores a file for its question. */
export const FileStorage = createContext<StoreFile | undefined>(undefined);

/** With a script, a file is stored as soon as it is chosen. Without one, it is posted with the form. */
export function FileBox({ field, entry: [entry], ties, onChange }: ControlProps): VNode {
  const t = useTranslator();
  const store = useContext(FileStorage);
  const input = useRef<HTMLInputElement>(null);
  /** A slow upload must not take the place of a later choice. */
  const latest = useRef<File | undefined>(undefined);
  const file = fileIn(entry);

  async function choose(chosen: File | undefined): Promise<void> {
    if (!chosen || !onChange) return;
    latest.current = chosen;
    const isOver = chosen.size > maxBytesOf(field);
    onChange([isOver ? FILE_STATES.tooLarge : FILE_STATES.sending]);
    // So that choosing the same file again, after a failure, is a change.
    if (input.current) input.current.value = '';
    if (isOver) return;
    const stored = await store?.(chosen).catch(() => undefined);
    if (latest.current === chosen) onChange([stored ? JSON.stringify(stored) : FILE_STATES.failed]);
  }

  function remove(): void {
    latest.current = undefined;
    onChange?.([]);
    input.current?.focus();
  }

  const picker = (
    <input
      {...ties}
      ref={input}
      class={onChange ? undefined : 'input'}
      type="file"
      name={uploadNameOf(field)}
      accept={field.validation?.accept?.join(',')}
      onChange={(event) => choose(event.currentTarget.files?.[0])}
    />
  );
  if (!onChange) {
    return (
      <div class="choices">
        {file && (
          <label class="choice">
            <input type="checkbox" name={nameOf(field)} value={entry} checked />
            <bdi class="choice-text">{describeFile(file, t)}</bdi>
          </label>
        )}
        {picker}
      </div>
    );
  }
  return (
    <div class="file-box">
      {picker}
      <Icon name="clip" />
      <span class="file-name" aria-live="polite">
        {file ? (
          <>
            <bdi>{file.name}</bdi> <span class="hint">{t.write({ bytes: file.size })}</span>
          </>
        ) : (
          t(entry === FILE_STATES.sending ? 'file.sending' : 'file.choose')
        )}
      </span>
      {entry && (
        <button type="button" class="button small" onClick={remove}>
          {t('file.remove')}
        </button>
      )}
    </div>
  );
}
