import type { Proof } from '../../protocol/history.js';
import type { Target } from '../../store/record.js';
import { positionOfLink } from '../auth/link-numbers.js';
import { copyOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { isInRoom } from '../directory/routing.js';
import { isBarred } from '../transitions/eligibility.js';

/** A person who has signed in on a question's page, and may answer through its link. */
export interface Signer {
  person: Target;
  proof: Proof;
}

/** Why this registered person may not answer through this link, if so. */
export async function whyNotAdmitted(
  core: Core,
  token: string,
  { name, addresses }: Pick<Target, 'name' | 'addresses'>,
): Promise<'notAsked' | 'notMember' | 'requester' | null> {
  const ref = core.tokens.verify('link', token);
  const record = ref && (await core.store.questions.get(ref.questionId));
  if (!record) return 'notAsked';
  const position = positionOfLink(record.progress, ref.copy);
  const recipient = record.progress.recipients[record.progress.copies[position]?.recipient ?? -1];
  const copy = copyOf(record, position, core);
  if (!recipient || !copy) return 'notAsked';
  if (isBarred(record, name, ...addresses))
    return record.asked.requestedBy?.name === name ? 'requester' : 'notAsked';
  if (recipient.isPerson) return recipient.name === name ? null : 'notAsked';
  // They may have been asked at a bare address, and registered since.
  if (!recipient.shared)
    return recipient.addresses.some((address) => addresses.includes(address)) ? null : 'notAsked';
  return (await isInRoom(core, addresses, copy)) ? null : 'notMember';
}
