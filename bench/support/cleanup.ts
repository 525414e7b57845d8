/** Registers something to do when the part ends. The last one registered runs first. */
export type Defer = (cleanUp: () => unknown) => void;

export async function withCleanUp<T>(work: (defer: Defer) => Promise<T>): Promise<T> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work((cleanUp) => cleanUps.unshift(cleanUp));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
