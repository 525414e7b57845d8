/** Things that arrive, for one reader who waits for them. */
export class Arrivals<T> {
  readonly items: T[] = [];
  #wake = (): void => {};

  push(item: T): void {
    this.items.push(item);
    this.#wake();
  }

  async take(...signals: AbortSignal[]): Promise<T> {
    for (;;) {
      for (const signal of signals) signal.throwIfAborted();
      const item = this.items.shift();
      if (item !== undefined) return item;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        for (const signal of signals) signal.addEventListener('abort', this.#wake);
      });
      for (const signal of signals) signal.removeEventListener('abort', this.#wake);
    }
  }
}
