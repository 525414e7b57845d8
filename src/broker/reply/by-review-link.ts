import type { Copy } from '../../channel/index.js';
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
    private readonly links: LinkHolders,
    private readonly listed: Listed[],
    first: Copy,
  ) {
    this.t = translator(first);
    this.channel = first.channel;
  }

  /** Changes nothing. Null if the link is not ours, has run out, or has no question left. */
  static async open(core: Core, links: LinkHolders, reviewToken: string): Promise<LinkedReview | null> {
    const refs = (await new ReviewLinks(core).listOf(reviewToken)) ?? [];
    const numbers = new Map(refs.map(({ questionId, copy }) => [questionId, copy]));
    const outlines = numbers.size > 0 ? await core.store.questions.outlines([...numbers.keys()]) : [];
    const listed = outlines.flatMap((outline) => {
      const { record } = outline;
      const ref = { questionId: record.id, copy: numbers.get(record.id) ?? -1 };
      const copy = copyOf(record, positionOfLink(record.progress, ref.copy), core);
      return copy ? { token: core.tokens.issue('link', ref), copy, outline } : [];
    });
    return listed[0] ? new LinkedReview(links, listed, listed[0].copy) : null;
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

  /** The page of the next open question, going round the list. Null if that link is not one of this list's. */
  after(token: string): { nextUrl: string | undefined } | null {
    const index = this.listed.findIndex((each) => each.token === token.toLowerCase());
    if (index < 0) return null;
    const others = [...this.listed.slice(index + 1), ...this.listed.slice(0, index)];
    return { nextUrl: others.find(({ copy }) => !copy.closure)?.copy.pageUrl };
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
