import type { ReplyContent } from '../../channel/index.js';
import { STATUSES } from '../../model/question.js';
import type { InboxQuestion, Rows, RowsQuery } from '../../protocol/inbox.js';
import { folded } from '../../store/search.js';
import { can, type Principal, placeOf, reachOf, recipientOf } from '../auth/principal.js';
import { changeFor, readFor } from '../change-question.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import type { EventHub, Wait } from '../events/hub.js';
import { filesOfReply } from '../files/uses.js';
import { requireAccepted } from '../reply/api-reply.js';
import { responderIn } from '../reply/by-inbox.js';
import { lookUpHandOver } from '../reply/hand-over.js';
import { setbackOf, withSetback } from '../resume/queued.js';
import { Resumes } from '../resume/resumes.js';
import { applyReply } from '../transitions/reply.js';
import type { Filter } from './filters.js';
import { listRecords } from './listing.js';
import { messagesSeenBy } from './threads.js';
import { inboxQuestionOf, rowOf } from './web-inbox-views.js';

/** What the web inbox shows: all questions to an admin, and to a person those that were put to them. */
export class WebInbox {
  constructor(
    private readonly core: Core,
    private readonly hub: EventHub,
  ) {}

  async list(viewer: Principal, { folder, ...query }: RowsQuery): Promise<Rows> {
    if (folder === 'failed') return this.listFailed(viewer, query);
    const seesAll = reachOf(viewer.role, 'read') === 'all';
    const more: Filter[] = [];
    if (!seesAll && folder === 'pending')
      more.push({ matches: (record) => !recipientOf(record, viewer)?.left });
    // Indexes go by the exact spelling. Where no agent has it, the questions are read for any other.
    const { agent } = query;
    const isLoose = agent !== undefined && !(await this.hasAgent(agent));
    if (isLoose) more.push({ matches: ({ asked }) => folded(asked.agent ?? '') === folded(agent) });
    const { data, nextCursor } = await listRecords(
      this.core,
      viewer,
      { ...query, agent: isLoose ? undefined : agent, status: folder },
      more,
    );
    const { order, limit, cursor, ...filters } = query;
    const isWhole = seesAll && folder === 'pending' && !Object.values(filters).some(Boolean);
    return {
      data: data.map((record) => rowOf(record, viewer, this.core)),
      nextCursor,
      total: isWhole ? await this.core.store.questions.count({ by: 'all' }, 'pending') : null,
    };
  }

  async get(viewer: Principal, id: string): Promise<InboxQuestion> {
    const record = await readFor(this.core, viewer, id);
    const question = inboxQuestionOf(record, viewer, this.core);
    const { routing } = question;
    if (routing) routing.resume = withSetback(routing.resume, await setbackOf(this.core, record));
    const recipient = routing ? undefined : record.progress.recipients[placeOf(record, viewer)];
    return { ...question, messages: await messagesSeenBy(this.core, record, recipient) };
  }

  async reply(person: Principal, id: string, content: ReplyContent): Promise<void> {
    const handsOverTo = await lookUpHandOver(this.core, id, content);
    const files = await filesOfReply(this.core, id, content);
    const { record, result } = await changeFor(this.core, person, 'reply', id, (change) =>
      applyReply(change, { ...responderIn(change.record, person), files, handsOverTo }, content, this.core),
    );
    // In the person's own view, since the usual words may hold someone's address.
    requireAccepted(result, inboxQuestionOf(record, person, this.core));
  }

  /** Waits until any question has changed since `after`, and returns the position to wait from next. */
  async nextChange(after: number | undefined, { waitMs, signal }: Wait): Promise<number> {
    const { hub } = this;
    if (after === undefined || hub.position > after || hub.isStopping || signal?.aborted) return hub.position;
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        stopListening();
        resolve();
      };
      const timer = setTimeout(wake, waitMs);
      const stopListening = hub.listen({ event: wake, interrupted: wake });
      signal?.addEventListener('abort', wake);
    });
    return hub.position;
  }

  private async hasAgent(name: string): Promise<boolean> {
    const slice = { order: 'newest', limit: 1 } as const;
    return (await this.core.store.questions.ids({ by: 'agent', name }, STATUSES, slice)).length > 0;
  }

  private async listFailed(viewer: Principal, query: RowsQuery): Promise<Rows> {
    if (!can(viewer, 'inspect')) throw new Refusal('forbidden', 'Only an admin can list failed resumes.');
    const { data, nextCursor } = await new Resumes(this.core).listFailed(query);
    const errors = new Map(data.map(({ questionId, error }) => [questionId, error]));
    const outlines = await this.core.store.questions.outlines([...errors.keys()]);
    return {
      data: outlines.map(({ record }) => rowOf(record, viewer, this.core, errors.get(record.id))),
      nextCursor,
      total: null,
    };
  }
}
