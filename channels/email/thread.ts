import { hash, randomUUID } from 'node:crypto';
import { type Card, type Copy, isDigestId } from '../../src/channel/index.js';

// Every id that we write holds the copy's signed token. So In-Reply-To and bounces are matched with
// nothing stored, even when they arrive before the send has returned.

export const TOKEN_LENGTH = 41;
const TOKEN = /(?<![0-9a-z])aw[0-9a-z]{39}(?![0-9a-z])/gi;
const NOTE_ID = /aw[0-9a-z]{39}\.note-/i;

interface Threading {
  messageId: string;
  inReplyTo?: string;
  references: string[];
}

/**
 * The id is the same on every try, so that a mailbox can drop a double. The references keep reminders and
 * a changed question in the thread, and carry the token where a provider replaces Message-ID.
 */
export function questionThreading({ id, question, replyToken }: Copy, domain: string): Threading {
  return {
    messageId: `<${replyToken}@${domain}>`,
    references: [...(isDigestId(id) ? [] : [question.replaces ?? [], question.id]), `${replyToken}.thread`]
      .flat()
      .map((id) => `<${id}@${domain}>`),
  };
}

/** A later try may list more questions, and must not be dropped as a double. */
export function digestThreading(digest: Copy, domain: string, { link }: Card): Threading {
  const mark = hash('sha256', link?.url ?? '').slice(0, 12);
  return { ...questionThreading(digest, domain), messageId: `<${digest.replyToken}.${mark}@${domain}>` };
}

/** For a receipt, a re-ask or a message, which follows the person's mail if that has an id. */
export function noteThreading(
  copy: Copy,
  domain: string,
  theirId: string | undefined,
  card: Card,
): Threading {
  const { messageId, references } = questionThreading(copy, domain);
  // Its id too is the same on every try. A mail gets one receipt, but any number of messages.
  const words = card.kind === 'message' ? card.text + card.quote + card.instruction : '';
  const mark = hash('sha256', (theirId ?? randomUUID()) + words).slice(0, 12);
  return {
    messageId: `<${copy.replyToken}.note-${mark}@${domain}>`,
    inReplyTo: theirId ?? messageId,
    references: [...references, messageId, ...(theirId ? [theirId] : [])],
  };
}

/** All that looks like a token, in order. Only the broker can tell which are genuine. */
export function tokensIn(text: string): string[] {
  return [...new Set(text.match(TOKEN)?.map((token) => token.toLowerCase()))];
}

export function holdsNoteId(text: string): boolean {
  return NOTE_ID.test(text);
}
