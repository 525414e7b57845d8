import { EMPTY_DRAFT, type FormDraft } from '../../model/form.js';
import type { AnswerBody, AskedQuestion, Links } from '../../protocol/questions.js';
import type { Progress, QuestionRecord, Target } from '../../store/record.js';
import { Audit, actorOf } from '../audit.js';
import { linkNumberOf } from '../auth/link-numbers.js';
import type { Principal } from '../auth/principal.js';
import { proofOf } from '../auth/principal.js';
import { changeFor, readFor, requirePending } from '../change-question.js';
import { type Core, splitAddress } from '../core.js';
import { allowedTargets } from '../directory/permission.js';
import { violation } from '../directory/policies.js';
import { isAddress, standardName, targetOfPerson } from '../directory/routing.js';
import { Refusal } from '../errors.js';
import { filesOfReply } from '../files/uses.js';
import { isBarred } from '../transitions/eligibility.js';
import { enrol, indexOfRecipient } from '../transitions/recipients.js';
import { applyReply } from '../transitions/reply.js';
import type { Responder } from '../transitions/responder.js';
import { askedQuestionOf, questionOf } from '../views.js';
import { contentOf, requireAccepted } from './api-reply.js';
import { lookUpHandOver } from './hand-over.js';

/** An admin key answering, for itself or on the word of the person in `by`. */
export class Answering {
  constructor(private readonly core: Core) {}

  async answer(
    caller: Principal,
    id: string,
    body: AnswerBody,
  ): Promise<{ view: AskedQuestion; isPassedOn: boolean }> {
    if (body.by === undefined) return this.answerAs(caller, null, id, body);
    const person = await this.identify(body.by);
    const act = { action: 'question.answer', target: id, detail: { by: person.name } };
    return new Audit(this.core).record(actorOf(caller), act, () => this.answerAs(caller, person, id, body));
  }

  private async answerAs(
    caller: Principal,
    person: Target | null,
    id: string,
    body: AnswerBody,
  ): Promise<{ view: AskedQuestion; isPassedOn: boolean }> {
    const { channel = 'api' } = body;
    const handsOverTo = await lookUpHandOver(this.core, id, contentOf(body));
    const files = await filesOfReply(this.core, id, contentOf(body), caller.name);
    const { record, result } = await changeFor(this.core, caller, 'answer', id, (change) => {
      const speaker = person ? speakerFor(change.progress, person, channel) : keyHolder(caller, channel);
      const responder = { ...speaker, files, handsOverTo, proof: proofOf(caller) };
      if (!body.dismiss && body.message === undefined) requireVoter(change.record, responder);
      return applyReply(change, responder, contentOf(body), this.core);
    });
    requireAccepted(result, questionOf(record));
    return { view: askedQuestionOf(record), isPassedOn: result.kind === 'passed-on' };
  }

  async putDraft(
    caller: Principal,
    id: string,
    by: string,
    values: Record<string, unknown>,
  ): Promise<FormDraft> {
    const person = await this.identify(by);
    const files = await filesOfReply(this.core, id, { kind: 'draft', values }, caller.name);
    const { record, result } = await changeFor(this.core, caller, 'answer', id, (change) =>
      applyReply(
        change,
        { ...speakerFor(change.progress, person, 'api'), files, proof: proofOf(caller) },
        { kind: 'draft', values },
        this.core,
      ),
    );
    requireAccepted(result, questionOf(record));
    return draftOf(record, person);
  }

  async getDraft(caller: Principal, id: string, by: string): Promise<FormDraft> {
    return draftOf(await readFor(this.core, caller, id), await this.identify(by));
  }

  /** Makes `by` a recipient if they are not one, and sends them nothing. Asking twice gives the same links. */
  async createLinks(caller: Principal, id: string, by: string): Promise<Links> {
    if (caller.role === 'embed' && caller.to) await allowedTargets(this.core, caller, [by], 'by');
    const person = await this.identify(by);
    const { result: copy } = await changeFor(this.core, caller, 'link', id, (change) => {
      const { progress } = change;
      const asked = indexOfRecipient(progress, person);
      if (isBarred(change.record, person.name))
        throw Refusal.at(
          'by',
          'barred',
          `${JSON.stringify(person.name)} may not answer this question.`,
          'forbidden',
        );
      const { approvers, policies = [] } = change.asked;
      if (asked < 0 && approvers) throw violation(policies, `It can be put only to ${approvers.join(', ')}.`);
      const recipient = asked >= 0 ? asked : enrol(change, { ...person, addresses: [] });
      const existing = progress.copies.findIndex(
        (each) => each.recipient === recipient && each.address === null,
      );
      if (existing >= 0) return linkNumberOf(progress, existing);
      change.note('link', { for: person.name, key: caller.name });
      progress.undeliverable = undefined;
      return linkNumberOf(progress, progress.copies.push({ recipient, address: null, status: 'sent' }) - 1);
    });
    return this.core.tokens.linksOf({ questionId: id, copy });
  }

  /** `by` may be a person, an address, or any name that an app knows its user by. */
  private async identify(by: string): Promise<Target> {
    const { people } = this.core.store;
    const name = await standardName(this.core, by);
    const person = isAddress(name) ? await people.at(name) : await people.get(name);
    return person ? targetOfPerson(person) : { name, addresses: [] };
  }
}

type Speaker = Omit<Responder, 'proof'>;

function draftOf({ progress }: QuestionRecord, person: Target): FormDraft {
  const { name } = speakerFor(progress, person, 'api');
  return progress.conversations?.find((each) => each.with === name)?.draft ?? EMPTY_DRAFT;
}

/** A key has no vote of its own, and the error can name the field that is missing. */
function requireVoter(record: QuestionRecord, { isPerson }: Responder): void {
  if (!record.asked.quorum || isPerson) return;
  requirePending(record);
  const message = 'This question needs a quorum, so "by" must name a registered person who was asked.';
  throw Refusal.at('by', 'quorum', message, 'invalid_answer');
}

export function keyHolder({ name }: Principal, channel: string): Speaker {
  return { name, recipient: null, channel, isAnonymous: true, isPrivate: true };
}

/** The person as the recipient that they are, or that they speak for as a member of a shared room. */
function speakerFor(progress: Progress, person: Target, channel: string): Speaker {
  const { recipients } = progress;
  const own = indexOfRecipient(progress, person);
  const recipient = recipients[own];
  if (recipient) return { ...recipient, recipient: own, channel, isPrivate: true };
  const channels = person.addresses.map((address) => splitAddress(address).channel);
  const room = recipients.findIndex(
    ({ shared, left, name }) => shared && !left && channels.includes(splitAddress(name).channel),
  );
  // Someone who has dismissed it or been replaced finds it closed, as they would on any channel.
  const index = room >= 0 ? room : recipients.findLastIndex(({ name }) => name === person.name);
  return { ...person, recipient: index >= 0 ? index : null, channel, isPrivate: true };
}
