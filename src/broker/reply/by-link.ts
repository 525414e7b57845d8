import type { Copy, ReplyContent, ReplyResult } from '../../channel/index.js';
import type { Verdict } from '../../present/verdict.js';
import type { LinkAnswerBody, LinkDraftBody, LinkView } from '../../protocol/questions.js';
import type { QuestionRecord } from '../../store/record.js';
import { positionOfLink } from '../auth/link-numbers.js';
import { type Principal, proofOf } from '../auth/principal.js';
import { changeQuestion } from '../change-question.js';
import { closureOf, copyOf } from '../copy-view.js';
import { type Core, splitAddress } from '../core.js';
import { targetOfPerson } from '../directory/routing.js';
import { Refusal } from '../errors.js';
import type { EventHub, Wait } from '../events/hub.js';
import { filesOfReply } from '../files/uses.js';
import { messagesSeenBy } from '../query/threads.js';
import { applyReply } from '../transitions/reply.js';
import { contentOf, requireAccepted } from './api-reply.js';
import { lookUpHandOver } from './hand-over.js';
import type { Applied } from './in-bulk.js';
import { resultOf } from './result.js';
import { type Signer, whyNotAdmitted } from './signer.js';

type LinkCopy = Copy & Pick<LinkView, 'signedInAs'>;

/** What the holder of a link can do. A link acts for its recipient, whoever holds it. */
export class LinkHolders {
  constructor(
    private readonly core: Core,
    private readonly hub: EventHub,
    /** Null for someone whose sign-in has ended. */
    private readonly signer?: Signer | null,
  ) {}

  /** The same, for this one link, as whoever has signed in on its page. */
  async signedIn(token: string, principal: Principal | null): Promise<LinkHolders> {
    const { core, hub } = this;
    const person = principal?.role === 'person' && (await core.store.people.get(principal.name));
    if (!person || (await whyNotAdmitted(core, token, person))) return new LinkHolders(core, hub, null);
    return new LinkHolders(core, hub, { person: targetOfPerson(person), proof: proofOf(principal) });
  }

  /** Changes nothing. A forged token costs no call to Redis. */
  async open(token: string, wait: Wait = { waitMs: 0 }, after?: string): Promise<LinkCopy | null> {
    const ref = this.core.tokens.verify('link', token);
    if (!ref) return null;
    const view = async (record: QuestionRecord | null): Promise<LinkCopy | null> =>
      record && this.copyOf(record, ref.copy);
    // A vote by someone else, a change to the draft, a message, or a closure of this copy, is news too.
    let first: string | undefined;
    const isNews = (copy: Copy | null): boolean => {
      const seen = JSON.stringify([
        copy?.closure,
        copy?.question.votes,
        copy?.draft.values,
        copy?.messages?.length,
      ]);
      first ??= seen;
      if (after !== undefined && (copy?.messages?.at(-1)?.id ?? '') > after) return true;
      return !copy || seen !== first || (copy.closure !== null && copy.closure.kind !== 'voted');
    };
    return this.hub.until(ref.questionId, view, isNews, wait);
  }

  /**
   * Notes the first time that each link of a pending question is fetched. A mail scanner may be the one, so nothing
   * but the history depends on it, and a failure to note it keeps nobody from the page.
   */
  async noteOpened(token: string): Promise<void> {
    const ref = this.core.tokens.verify('link', token);
    if (!ref) return;
    await changeQuestion(this.core, ref.questionId, (change) => {
      const { progress } = change;
      const copy = progress.copies[positionOfLink(progress, ref.copy)];
      const recipient = copy && progress.recipients[copy.recipient];
      if (!copy || !recipient || copy.wasOpened || progress.settlement) return;
      copy.wasOpened = true;
      change.note('link.opened', { for: recipient.name, to: copy.address });
    }).catch((err: unknown) =>
      this.core.log.warn({ questionId: ref.questionId, err }, 'an opened link was not noted'),
    );
  }

  /** For the answer page. */
  async reply(token: string, content: ReplyContent): Promise<ReplyResult> {
    const replied = await this.apply(token, content, false);
    return replied ? resultOf(replied.verdict, replied.copy, content) : { kind: 'unknown' };
  }

  /** For the review page. `batch` is how many are answered together. */
  async replyInBatch(token: string, content: ReplyContent, batch: number): Promise<Applied | null> {
    const replied = await this.apply(token, content, false, batch);
    return replied && { verdict: replied.verdict, view: linkViewOf(replied.copy) };
  }

  // The rest is for an `answerUrl`, where a refusal is an error.

  async view(token: string, wait: Wait, after?: string): Promise<LinkView> {
    const copy = await this.open(token, wait, after);
    if (!copy) throw Refusal.unknownLink();
    return linkViewOf(copy);
  }

  answer(token: string, body: LinkAnswerBody): Promise<{ view: LinkView; isPassedOn: boolean }> {
    return this.accept(token, contentOf(body));
  }

  async putDraft(token: string, body: LinkDraftBody): Promise<LinkView> {
    return (await this.accept(token, { kind: 'draft', ...body })).view;
  }

  private async accept(
    token: string,
    content: ReplyContent,
  ): Promise<{ view: LinkView; isPassedOn: boolean }> {
    const replied = await this.apply(token, content, true);
    if (!replied) throw Refusal.unknownLink();
    requireAccepted(replied.verdict, replied.copy.question);
    return { view: linkViewOf(replied.copy), isPassedOn: replied.verdict.kind === 'passed-on' };
  }

  private async apply(
    token: string,
    content: ReplyContent,
    isAnswerUrl: boolean,
    batch?: number,
  ): Promise<{ verdict: Verdict; copy: Copy } | null> {
    const ref = this.core.tokens.verify('link', token);
    if (!ref) return null;
    const files = await filesOfReply(this.core, ref.questionId, content);
    const handsOverTo = await lookUpHandOver(this.core, ref.questionId, content);
    const changed = await changeQuestion(this.core, ref.questionId, (change) => {
      const copy = change.progress.copies[positionOfLink(change.progress, ref.copy)];
      const recipient = copy && change.progress.recipients[copy.recipient];
      if (!copy || !recipient) return null;
      const channel =
        isAnswerUrl && splitAddress(copy.address ?? '').channel === 'webhook' ? 'webhook' : 'web';
      // Everyone in a shared room holds the same link, so it keeps no draft.
      const responder = {
        ...recipient,
        channel,
        linkFrom: copy.address ? splitAddress(copy.address).channel : undefined,
        askedAt: copy.address,
        recipient: copy.recipient,
        isPrivate: true,
        files,
        proof: { via: 'link', batch } as const,
        isAnonymous: recipient.shared,
        handsOverTo,
        ...(this.signer && { ...this.signer.person, proof: this.signer.proof, isAnonymous: false }),
      };
      return applyReply(change, responder, content, this.core);
    });
    if (changed.kind !== 'stored' || !changed.result) return null;
    const copy = await this.copyOf(changed.record, ref.copy);
    return copy && { verdict: changed.result, copy };
  }

  private async copyOf(record: QuestionRecord, linkNumber: number): Promise<LinkCopy | null> {
    const position = positionOfLink(record.progress, linkNumber);
    const person = this.signer?.person;
    const copy = copyOf(record, position, this.core, person);
    const recipient = record.progress.recipients[record.progress.copies[position]?.recipient ?? -1];
    if (!copy || !recipient) return null;
    return {
      ...copy,
      // In a room's copy, they see their own vote.
      ...(person && { person: person.name, closure: closureOf(record, { ...recipient, ...person }) }),
      signedInAs: this.signer === null ? null : person?.name,
      messages: await messagesSeenBy(this.core, record, recipient),
    };
  }
}

export function linkViewOf({
  question,
  person,
  closure,
  draft,
  locale,
  timezone,
  messages,
  pageUrl,
  signedInAs,
  attachments,
}: Partial<LinkCopy> &
  Pick<Copy, 'messages' | 'question' | 'person' | 'closure' | 'draft' | 'locale' | 'timezone'>): LinkView {
  const { request, context, agent, status, reason, answer, expiresAt, settledAt, settledBy, quorum, votes } =
    question;
  return {
    request,
    context,
    agent,
    status,
    reason,
    answer,
    expiresAt,
    settledAt,
    settledBy,
    quorum,
    votes,
    vote: votes.find(({ by }) => by === person),
    owner: question.owner,
    requestedBy: question.requestedBy,
    signIn: question.signIn,
    remember: question.remember,
    standing: question.standing,
    handOver: question.handOver,
    ...(question.signIn && { pageUrl, signInUrl: pageUrl && `${pageUrl}/sign-in`, signedInAs }),
    conversation: question.conversation,
    replaces: question.replaces,
    urgent: question.urgent,
    replacedBy: question.replacedBy,
    attachments,
    messages,
    closure,
    draft,
    locale,
    timezone,
  };
}
