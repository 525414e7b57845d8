import type { Status } from '../questions/question.js';
import type { Database } from './database.js';
import type { Scope } from './keys.js';

export interface Slice {
  order: 'newest' | 'oldest';
  /** Start just past this id. */
  after?: string;
  limit: number;
}

/** Finds question ids without a scan. A question is in one index a scope: the one for its status. */
export class Indexes {
  constructor(private readonly db: Database) {}

  async ids(scope: Scope, statuses: readonly Status[], slice: Slice): Promise<string[]> {
    // Pending is read first, so a question that settles meanwhile is seen twice rather than not at all.
    const lists = await Promise.all(
      statuses.map((status) => idsIn(this.db, this.db.keys.index(scope, status), slice)),
    );
    const ids = [...new Set(lists.flat())].sort();
    return (slice.order === 'newest' ? ids.reverse() : ids).slice(0, slice.limit);
  }

  count(scope: Scope, status: Status): Promise<number> {
    return this.db.run((redis) => redis.zcard(this.db.keys.index(scope, status)));
  }
}

export function idsIn(db: Database, key: string, { order, after, limit }: Slice): Promise<string[]> {
  return db.run((redis) =>
    order === 'newest'
      ? redis.zrevrangebylex(key, after ? `(${after}` : '+', '-', 'LIMIT', 0, limit)
      : redis.zrangebylex(key, after ? `(${after}` : '-', '+', 'LIMIT', 0, limit),
  );
}
