import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FormValue } from '../../questions/request.js';

const PAUSE_MS = 600;

/** Saves `values` once typing pauses, or the form is left. Null saves nothing. Returns whether they are saved. */
export function useDraft(
  values: FormValue | null,
  save: ((values: FormValue) => Promise<unknown>) | undefined,
): boolean {
  const wanted = save && values && JSON.stringify(values);
  const [saved, setSaved] = useState<string>();
  // One save at a time, or an older draft could land on a newer one.
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const due = useRef<() => void>(undefined);
  // Before the effect below, whose own clean-up drops the save that is due.
  useLayoutEffect(() => () => due.current?.(), []);

  useLayoutEffect(() => {
    if (!save || !values || !wanted) return;
    const stop = (): void => {
      due.current = undefined;
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', flush);
    };
    const flush = (): void => {
      stop();
      // A draft that fails to save is still on the screen, and the next change tries again.
      queue.current = queue.current
        .then(() => save(values))
        .then(
          () => setSaved(wanted),
          () => {},
        );
    };
    const timer = setTimeout(flush, PAUSE_MS);
    due.current = flush;
    document.addEventListener('visibilitychange', flush);
    return stop;
  }, [wanted]);

  return saved !== undefined && saved === wanted;
}
