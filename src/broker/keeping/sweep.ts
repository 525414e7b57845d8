/** Deals with the batch that follows a cursor. It gives how many it dealt with, and the next cursor unless that was the last. */
export type Sweep = (after: string | undefined) => Promise<{ done: number; next?: string }>;

/** A loop's step, which goes through everything again and again. It returns how long to pause. */
export function stepOf(sweep: Sweep, restMs: number): () => Promise<number> {
  let after: string | undefined;
  return async () => {
    const { done, next } = await sweep(after);
    after = next;
    if (next === undefined) return restMs;
    // What cannot be dealt with yet is seen again on every pass, so it is gone through slowly.
    return done > 0 ? 1 : restMs / 5;
  };
}
