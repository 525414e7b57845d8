import type { ReplyContent } from '../../channel/index.js';
import { english, message, type Translator, translator } from '../../messages/index.js';
import type { RowsQuery } from '../../protocol/inbox.js';
import {
  type BulkAnswer,
  type BulkResult,
  MAX_REVIEWED,
  type Next,
  type Review,
  type ReviewItem,
} from '../../protocol/review.js';
import type { QuestionRecord } from '../../store/record.js';
import { can, type Principal, placeOf, proofOf, recipientOf } from '../auth/principal.js';
import { changeFor } from '../change-question.js';
import { closureOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { listRecords } from '../query/listing.js';
import { inboxQuestionOf } from '../query/web-inbox-views.js';
import { whyAlone } from '../transitions/eligibility.js';
import { applyReply } from '../transitions/reply.js';
import type { Responder } from '../transitions/responder.js';
import { keyHolder } from './by-key.js';
import { type Applied, answerInBulk } from './in-bulk.js';

/** A person as the recipient that they are. No answer link is made, so nothing outlives the inbox's own link. */
export function responderIn(record: QuestionRecord, person: Principal): Responder {
  const recipient = recipientOf(record, person);
  if (!recipient) throw Refusal.notFound('question', record.id);
  const place = placeOf(record, person);
  return { ...recipient, recipient: place, channel: 'web', isPrivate: true, proof: proofOf(person) };
}

/** Going through what waits in an inbox: several questions at once, or one after another. */
export class InboxReview {
  constructor(private readonly core: Core) {}

  /** Oldest first. */
  async show(viewer: Principal, query: RowsQuery): Promise<Review> {
    requireAnswerer(viewer);
    const { data, nextCursor } = await listRecords(
      this.core,
      viewer,
      { ...query, status: 'pending', order: 'oldest', limit: MAX_REVIEWED },
      [{ matches: (record) => isWaitingFor(viewer, record) }],
    );
    return { items: data.map((record) => this.itemOf(record, viewer)), hasMore: nextCursor !== null };
  }

  answer(viewer: Principal, body: BulkAnswer): Promise<BulkResult[]> {
    requireAnswerer(viewer);
    return answerInBulk(body, this.languageOf(viewer), (id, content, batch) =>
      this.apply(viewer, id, content, batch).catch((error: unknown) => {
        if (error instanceof Refusal && error.code === 'not_found') return null;
        throw error;
      }),
    );
  }

  /** The person's oldest urgent question, or else their oldest. */
  async next(person: Principal): Promise<Next> {
    const first = async (isUrgent: boolean): Promise<QuestionRecord | undefined> => {
      const matches = (record: QuestionRecord): boolean =>
        isWaitingFor(person, record) && (!isUrgent || record.asked.urgent === true);
      const query = { status: 'pending', order: 'oldest', limit: 1 } as const;
      return (await listRecords(this.core, person, query, [{ matches }])).data[0];
    };
    const record = (await first(true)) ?? (await first(false));
    return { next: record ? { id: record.id, prompt: record.asked.request.prompt } : null };
  }

  private async apply(viewer: Principal, id: string, content: ReplyContent, batch: number): Promise<Applied> {
    const isPerson = viewer.role === 'person';
    const { record, result } = await changeFor(
      this.core,
      viewer,
      isPerson ? 'reply' : 'answer',
      id,
      (change) => {
        const who = isPerson ? responderIn(change.record, viewer) : keyHolder(viewer, 'web');
        return applyReply(change, { ...who, proof: { ...proofOf(viewer), batch } }, content, this.core);
      },
    );
    return { verdict: result, view: inboxQuestionOf(record, viewer, this.core) };
  }

  private itemOf(record: QuestionRecord, viewer: Principal): ReviewItem {
    const { routing: _, ...view } = inboxQuestionOf(record, viewer, this.core);
    // An admin has no vote, and must say for each question whose it is.
    const needsVoter = viewer.role !== 'person' && record.asked.quorum;
    const alone = whyAlone(record) ?? (needsVoter ? message('refusal.alone') : null);
    return alone ? { ...view, context: null, whyAlone: this.languageOf(viewer).write(alone) } : view;
  }

  private languageOf({ role, locale, timezone }: Principal): Translator {
    const { region } = this.core;
    if (role !== 'person') return english;
    return translator({ locale: locale ?? region.locale, timezone: timezone ?? region.timezone });
  }
}

function isWaitingFor(viewer: Principal, record: QuestionRecord): boolean {
  return viewer.role !== 'person' || !closureOf(record, recipientOf(record, viewer));
}

function requireAnswerer(viewer: Principal): void {
  if (!can(viewer, 'reply') && !can(viewer, 'answer'))
    throw new Refusal('forbidden', 'An auditor answers nothing. Sign in with an admin key.');
}
