import type { Page, PageQuery } from '../../protocol/common.js';
import type { EntryOf } from '../../protocol/history.js';
import type { AskedQuestion, HistoryEntry, ListQuery } from '../../protocol/questions.js';
import type { QuestionRecord, Target } from '../../store/record.js';
import { Audit, actorOf } from '../audit.js';
import { can, type Principal } from '../auth/principal.js';
import { revealed } from '../auth/sealed.js';
import { changeFor, readable, readFor, requirePending } from '../change-question.js';
import type { Core } from '../core.js';
import { withStandIns } from '../directory/duty.js';
import { allowedTargets } from '../directory/permission.js';
import { underPolicies, violation } from '../directory/policies.js';
import { checkQuorum, checkSignIn, resolveTargets, withoutRequester } from '../directory/routing.js';
import { Refusal } from '../errors.js';
import type { EventHub, Wait } from '../events/hub.js';
import { releaseFiles } from '../files/uses.js';
import { QUESTION_ID } from '../ids.js';
import { entriesOf, setbackOf, withSetback } from '../resume/queued.js';
import { withoutBarred } from '../transitions/eligibility.js';
import { reassign, remainingTargets, sendAgain } from '../transitions/recipients.js';
import { withdraw } from '../transitions/settle.js';
import { askedQuestionOf, isoTime } from '../views.js';
import { listRecords } from './listing.js';
import { checkCursor } from './paging.js';

/** What a key can do with a question that has been asked, apart from answering it. */
export class Questions {
  constructor(
    private readonly core: Core,
    private readonly hub: EventHub,
  ) {}

  /** The one place where a secret answer is given out, and only to the name that asked. */
  async get(caller: Principal, id: string, wait: Wait = { waitMs: 0 }): Promise<AskedQuestion> {
    const record = await this.hub.until(
      id,
      (read) => readable(caller, id, read),
      ({ progress }) => Boolean(progress.settlement),
      wait,
    );
    const whole = can(caller, 'reveal', record) ? revealed(record, this.core.keyring) : record;
    const asked = askedQuestionOf(whole);
    const question = { ...asked, resume: withSetback(asked.resume, await setbackOf(this.core, record)) };
    if (whole === record) return question;
    return new Audit(this.core).record(
      actorOf(caller),
      { action: 'secret.read', target: id },
      () => question,
    );
  }

  async list(caller: Principal, query: ListQuery): Promise<Page<AskedQuestion>> {
    const { data, nextCursor } = await listRecords(this.core, caller, query);
    return { data: data.map(askedQuestionOf), nextCursor };
  }

  async history(caller: Principal, id: string, { cursor, limit }: PageQuery): Promise<Page<HistoryEntry>> {
    checkCursor(cursor, /^[1-9]\d{0,8}$/);
    const record = await readFor(this.core, caller, id);
    const start = Number(cursor ?? 0);
    // The first entry follows from the record, so a question that only waits stores no history.
    const stored = await this.core.store.questions.history(id, Math.max(0, start - 1), limit + 1);
    // A resume that has failed in its queue is known only there.
    const entries = [
      ...(start === 0 ? [askedEntry(record)] : []),
      ...stored,
      ...entriesOf(await setbackOf(this.core, record)),
    ];
    return {
      data: entries.slice(0, limit),
      nextCursor: entries.length > limit ? String(start + limit) : null,
    };
  }

  async cancel(caller: Principal, id: string): Promise<AskedQuestion> {
    const { record } = await changeFor(this.core, caller, 'ask', id, (change) => {
      requirePending(change.record);
      withdraw(change, caller.name, this.core);
    });
    return askedQuestionOf(record);
  }

  async reassign(caller: Principal, id: string, to: string[]): Promise<AskedQuestion> {
    const before = await readFor(this.core, caller, id);
    requirePending(before);
    const { asked, progress } = before;
    const targets = withoutRequester(
      await withStandIns(this.core, before, await allowedTargets(this.core, caller, to, 'to')),
      asked.requestedBy,
      'to',
    );
    if (targets.length > 0 && withoutBarred(before, targets).length === 0)
      throw Refusal.at(
        'to',
        'barred',
        'Each of these requested this question or was taken off it. Ask someone else.',
      );
    if (asked.signIn) checkSignIn(this.core, targets);
    await this.checkApprovers(before, targets);
    if (asked.quorum) {
      const later = remainingTargets({ ...before, progress: { ...progress, recipients: [] } });
      await checkQuorum(
        this.core,
        asked.quorum,
        [...withoutBarred(before, targets), ...later],
        (progress.votes ?? []).map(({ by }) => by),
        'to',
        [asked.requestedBy?.name, ...(progress.revoked ?? [])],
      );
    }
    const { record } = await changeFor(this.core, caller, 'manage', id, (change) => {
      requirePending(change.record);
      reassign(change, targets, caller.name, this.core);
    });
    return askedQuestionOf(record);
  }

  async resend(caller: Principal, id: string): Promise<AskedQuestion> {
    const { record } = await changeFor(this.core, caller, 'manage', id, (change) => {
      requirePending(change.record);
      if (!sendAgain(change, caller.name))
        throw Refusal.at(
          'to',
          'required',
          'This question waits for nobody who has an address. Reassign it instead.',
        );
    });
    return askedQuestionOf(record);
  }

  async erase(id: string): Promise<void> {
    const isErased =
      QUESTION_ID.test(id) &&
      (await this.core.store.questions.erase(id, (record) =>
        this.release(record).then(() => releaseFiles(this.core, record)),
      ));
    if (!isErased) throw Refusal.notFound('question', id);
  }

  private async checkApprovers(
    { asked: { approvers, policies = [] } }: QuestionRecord,
    targets: Target[],
  ): Promise<void> {
    const allowed =
      approvers && (await underPolicies(policies, () => resolveTargets(this.core, approvers, 'to')));
    if (allowed && !targets.every(({ name }) => allowed.some((each) => each.name === name)))
      throw violation(policies, `It can be put only to ${approvers.join(', ')}.`);
  }

  /** Refuses while anyone still needs the question, and drops the copy of its outcome that the queue keeps. */
  private async release({ id, asked, progress, resumed }: QuestionRecord): Promise<void> {
    if (!progress.settlement)
      throw new Refusal('not_settled', 'This question is still pending. Cancel it first.');
    await this.core.store.jobs.adopt(asked.jobId, asked.owner, progress.settlement.at);
    if (!asked.resume) return;
    const { queue } = asked.resume;
    if (resumed?.status !== 'sent' || (queue && !(await this.core.queues.isOutcomeTaken(queue, id)))) {
      throw new Refusal(
        'resume_unfinished',
        'The agent has not taken this outcome yet. Erase the question once it has.',
      );
    }
    if (queue) await this.core.queues.removeFinishedOutcome(queue, id);
  }
}

function askedEntry({ asked }: QuestionRecord): EntryOf<'asked'> {
  return { type: 'asked', at: isoTime(asked.createdAt), key: asked.owner, agent: asked.agent };
}
