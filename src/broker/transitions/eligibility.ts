import { type Message, message } from '../../messages/index.js';
import { digest, isSameName } from '../../store/names.js';
import type { QuestionRecord, Target } from '../../store/record.js';
import type { Responder } from './responder.js';

// Who may decide a question, beyond having been asked.

/** The requester, and anyone who was taken off the question, under their name or any address of theirs. */
export function isBarred({ id, asked, progress }: QuestionRecord, ...names: (string | undefined)[]): boolean {
  const barred = [
    ...(asked.requestedBy ? [asked.requestedBy.name, ...asked.requestedBy.addresses] : []),
    ...(progress.revoked ?? []),
  ];
  // Of someone who has been erased, only digests are left.
  const isListed = (name: string): boolean =>
    barred.some((each) => isSameName(each, name)) || barred.includes(digest(id, name));
  return barred.length > 0 && names.some((name) => name !== undefined && isListed(name));
}

export function withoutBarred(record: QuestionRecord, targets: Target[]): Target[] {
  return targets.filter(({ name, addresses }) => !isBarred(record, name, ...addresses));
}

/** Why this responder may have no say in the question at all, if so. */
export function whyBarred(record: QuestionRecord, responder: Responder): Message | null {
  const { asked, progress } = record;
  if (isBarred(record, responder.name, responder.person, ...(responder.addresses ?? [])))
    return message(
      [responder.name, responder.person].includes(asked.requestedBy?.name)
        ? 'refusal.requester'
        : 'notice.notAsked',
    );
  if (asked.approvers && responder.recipient === null) return message('refusal.notApprover');
  // A room's link could be in anyone's hands, the barred person's too.
  const isRoomLink = responder.isAnonymous && responder.proof.via === 'link';
  return isRoomLink && (asked.requestedBy || progress.revoked) ? message('refusal.roomLink') : null;
}

/**
 * Why a question cannot be one of several that are answered at once, if so. A yes or no for many fits only a
 * confirm, and a list does not show the messages that may have changed what it means.
 */
export function whyAlone({ asked, progress }: QuestionRecord, isTyped = false): Message | null {
  if (asked.signIn) return message('refusal.signIn');
  const isPlain = asked.request.type === 'confirm' && !progress.messageIds?.length;
  return isPlain || isTyped ? null : message('refusal.alone');
}

export function mustSignIn({ asked }: QuestionRecord, { proof }: Responder): boolean {
  return asked.signIn === true && proof.via !== 'session';
}
