import { z } from 'zod';
import { digest } from '../../store/names.js';
import type { State } from '../../store/redis/state.js';
import { linkNumberOf } from '../auth/link-numbers.js';
import type { Core } from '../core.js';
import { type CopyRef, parseCopyId } from '../ids.js';

const LIFETIME_MS = 90 * 24 * 3_600_000;

/** Each copy goes by the number in its own link, which a restore never gives to another. */
const listSchema = z.array(z.object({ questionId: z.string(), copy: z.number() }));

/** Links to exact lists of copies. A list would not fit in a text message, so it is stored. */
export class ReviewLinks {
  private readonly state: State;

  constructor(private readonly core: Core) {
    this.state = core.store.state('_reviews');
  }

  /** The same list gives the same link. Copies that are gone are left out, and the rest must share one address. */
  async create(copyIds: string[]): Promise<string> {
    const refs = [...new Set(copyIds)].flatMap((id) => parseCopyId(id) ?? []);
    const outlines = await this.core.store.questions.outlines(refs.map(({ questionId }) => questionId));
    const progresses = new Map(outlines.map(({ record }) => [record.id, record.progress]));
    const addresses = new Set<string | null>();
    const list = refs.flatMap(({ questionId, copy }) => {
      const progress = progresses.get(questionId);
      const sent = progress?.copies[copy];
      if (!progress || !sent) return [];
      addresses.add(sent.address);
      return { questionId, copy: linkNumberOf(progress, copy) };
    });
    if (addresses.size > 1)
      throw new Error('A review link can list only the copies that went to one address.');

    const text = JSON.stringify(list);
    const name = this.core.tokens.nameList(text);
    await this.state.set(`list:${digest(name)}`, text, { ttlMs: LIFETIME_MS });
    return this.core.tokens.reviewUrlOf(name);
  }

  /** Empty once it has run out. */
  async listOf(name: string): Promise<CopyRef[]> {
    return listSchema.parse(JSON.parse((await this.state.get(`list:${digest(name)}`)) ?? '[]'));
  }
}
