import type { FileInfo } from '../../model/file.js';
import type { Proof } from '../../protocol/history.js';
import type { Change } from '../../store/change.js';
import { nameKey } from '../../store/names.js';
import type { Conversation, Target, Writer } from '../../store/record.js';

/** Who replies, once the broker has made sure of it. */
export interface Responder extends Pick<Target, 'name' | 'isPerson' | 'locale' | 'timezone'> {
  /** The stored files that their reply may give, from `filesOfReply`. */
  files?: FileInfo[];
  channel: string;
  /** The channel that sent the link which they used. */
  linkFrom?: string;
  /** Where the copy went that they reply to. */
  askedAt?: string | null;
  /** The recipient that they speak for. Null for an admin who was not asked. */
  recipient: number | null;
  /** A key, which several people may share. It keeps no draft, so that their forms cannot mix. */
  isAnonymous?: boolean;
  /** A secret may be typed here: on the answer page or at a masked prompt. */
  isPrivate: boolean;
  /** The registered person at their address, who may not have been one when it was asked. */
  person?: string;
  addresses?: string[];
  proof: Proof;
  /** Whom their HAND OVER names. Null if that is nobody who may be asked. */
  handsOverTo?: Target | null;
  /** Where the agent's reply to them would go. */
  reach?: Writer['reach'];
}

export function conversationOf({ progress }: Change, responder: Responder): Conversation {
  const fresh: Conversation = { with: responder.name, failures: 0 };
  if (responder.isAnonymous) return fresh;
  const known = progress.conversations?.find((each) => each.with === responder.name);
  if (!known) progress.conversations = [...(progress.conversations ?? []), fresh];
  return known ?? fresh;
}

/** All that tells who they are. A name can be changed, and an address or an account can pass to another name. */
export function aliasesOf({ name, person, addresses = [], proof }: Responder): string[] {
  const account = proof.via === 'session' ? proof.subject : undefined;
  return [nameKey(name), person && nameKey(person), ...addresses, account].flatMap((each) => each ?? []);
}

/** How the history names a responder. */
export function signatureOf({ name, channel }: Responder): { by: string; channel: string } {
  return { by: name, channel };
}
