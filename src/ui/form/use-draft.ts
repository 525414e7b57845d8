import { useEffect, useRef, useState } from 'preact/hooks';
import type { FormValue } from '../../questions/request.js';

const PAUSE_MS = 600;

/** Saves `values` once typing pauses, or the page is left. Null saves nothing. Returns whether they are saved. */
export function useDraft(
  values: FormValue | null,
  save: ((values: FormValue) => Promise<unknown>) | undefined,
): boolean {
  const wanted = save && values && JSON.stringify(values);
  const [saved, setSaved] = useState<string>();
  // One save at a time, or an older draft could land on a newer one.
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  useEffect(() => {
    if (!save || !values || !wanted) return;
    const stop = (): void => {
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
    document.addEventListener('visibilitychange', flush);
    return stop;
  }, [wanted]);

  return saved !== undefined && saved === wanted;
}
