import { createHash } from 'node:crypto';

/** A seeded stream of choices. Streams with different names are independent, so one's use never shifts another. */
export class Random {
  private drawn = 0;

  constructor(
    private readonly seed: number,
    private readonly name: string,
  ) {}

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    const digest = createHash('sha256')
      .update(`${this.seed}/${this.name}/${this.drawn++}`)
      .digest();
    return digest.readUInt32BE() % limit;
  }

  percent(chance: number): boolean {
    return this.below(100) < chance;
  }

  pick<T>(items: readonly T[]): T {
    const item = items[this.below(items.length)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }

  shuffle<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.below(2 ** 32) }))
      .sort((left, right) => left.place - right.place)
      .map(({ item }) => item);
  }
}
