import { type Copy, isDatabaseDown } from '../../channel/index.js';
import { type Translator, translator } from '../../messages/index.js';
import {
  type BulkAnswer,
  type BulkResult,
  MAX_REVIEWED,
  type Review,
  type ReviewItem,
} from '../../protocol/review.js';
import type { Outline } from '../../store/question-store.js';
import { positionOfLink } from '../auth/link-numbers.js';
import { copyOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { whyAlone } from '../transitions/eligibility.js';
import { type LinkHolders, linkViewOf } from './by-link.js';
import { answerInBulk } from './in-bulk.js';
import { ReviewLinks } from './review-links.js';

interface Listed {
  /** The token of this copy's own link. */
  token: string;
  copy: Copy;
  outline: Outline;
}

/** A review link that has been opened. It does what the links of its copies do, and nothing else. */
export class LinkedReview {
  readonly t: Translator;
  /** The channel that the link was sent on. */
  readonly channel: string;

  private constructor(
    readonly name: string,
    private readonly links: LinkHolders,
    private readonly listed: Listed[],
    first: Copy,
  ) {
    this.t = translator(first);
    this.channel = first.channel;
  }

  /** Changes nothing. Null if the link is not ours, has run out, or has no question left. A forged one costs no call to Redis. */
  static async open(core: Core, links: LinkHolders, token: string): Promise<LinkedReview | null> {
    const name = core.tokens.verifyReview(token);
    const listed = name ? await listedIn(core, name) : [];
    return name && listed[0] ? new LinkedReview(name, links, listed, listed[0].copy) : null;
  }

  /** The open questions, and then the closed ones. */
  async show(): Promise<Review> {
    const open = this.listed.filter(({ copy }) => !copy.closure);
    const shown = [...open.slice(0, MAX_REVIEWED), ...this.listed.filter(({ copy }) => copy.closure)];
    return {
      items: await Promise.all(shown.map((each) => this.itemOf(each))),
      hasMore: open.length > MAX_REVIEWED,
    };
  }

  answer(body: BulkAnswer): Promise<BulkResult[]> {
    return answerInBulk(body, this.t, async (id, content, batch) => {
      const listed = this.listed.find(({ copy }) => copy.question.id === id);
      return listed ? this.links.replyInBatch(listed.token, content, batch) : null;
    });
  }

  private async itemOf({ copy, outline }: Listed): Promise<ReviewItem> {
    const alone = whyAlone(outline.record);
    const context = alone || copy.closure ? null : ((await outline.whole()).asked.context ?? null);
    return {
      ...linkViewOf(copy),
      ...{ id: copy.question.id, pageUrl: copy.pageUrl, context },
      whyAlone: alone ? this.t.write(alone) : undefined,
    };
  }
}

/** A list's link, and the page of its next open question, going round. */
export interface WayOn {
  listUrl: string;
  nextUrl: string | undefined;
}

/** For someone who has both a list's name and the link of a copy on it. Either alone gives null. */
export async function wayOnFrom(core: Core, name: string, token: string): Promise<WayOn | null> {
  const listed = name ? await listedIn(core, name) : [];
  const index = listed.findIndex((each) => each.token === token.toLowerCase());
  if (index < 0) return null;
  const next = [...listed.slice(index + 1), ...listed.slice(0, index)].find(({ copy }) => !copy.closure);
  return { listUrl: core.tokens.reviewUrlOf(name), nextUrl: next?.copy.pageUrl };
}

/** A question that is on the list twice, as with a reminder, counts once. */
async function listedIn(core: Core, name: string): Promise<Listed[]> {
  const refs = await new ReviewLinks(core).listOf(name);
  const numbers = new Map(refs.map(({ questionId, copy }) => [questionId, copy]));
  const outlines = await outlinesOf(core, [...numbers.keys()]);
  return outlines.flatMap((outline) => {
    const { record } = outline;
    const ref = { questionId: record.id, copy: numbers.get(record.id) ?? -1 };
    const copy = copyOf(record, positionOfLink(record.progress, ref.copy), core);
    return copy ? { token: core.tokens.issue('link', ref), copy, outline } : [];
  });
}

/** While the database is down, those that have moved there are left out, so that the rest can be answered. */
function outlinesOf({ store }: Core, ids: string[]): Promise<Outline[]> {
  return store.questions.outlines(ids).catch(async (error: unknown) => {
    const fresh = isDatabaseDown(error) && (await store.archive?.fresh.questions.outlines(ids));
    if (!fresh || fresh.length === 0) throw error;
    return fresh;
  });
}
