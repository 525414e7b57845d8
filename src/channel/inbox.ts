import type { MessageValue } from '../messages/index.js';
import type { Copy } from '../model/copy.js';
import type { FileInfo } from '../model/file.js';
import type { Problem } from '../model/problem.js';
import type { FormStep } from '../reading/reading.js';

/**
 * How a channel hands over what comes back. A call that throws has not been stored for certain:
 * fail the provider's request, or tell the person to try again.
 */
export interface Inbox {
  reply(reply: Reply): Promise<ReplyResult>;
  report(report: Report): Promise<void>;
  /** With `from`, the draft is that member's own where the copy is shared. */
  get(copyId: string, from?: string): Promise<Copy | null>;
  getByReplyToken(token: string): Promise<Copy | null>;
  /** The newest open copy of each question put to this address, newest question first, up to 100. */
  listOpen(address: string): Promise<Copy[]>;
  isOptedOut(address: string): Promise<boolean>;
}

export interface Reply {
  copyId: string;
  /** The sender's address in standard form. Unless the copy is shared, it must be the copy's `to`. */
  from: string;
  /** The provider's id for the message. It is stored with the reply's effect, so a redelivery does nothing. */
  messageId?: string;
  /** When the person wrote, if that may be well before now. */
  writtenAt?: number;
  content: ReplyContent;
}

export type ReplyContent =
  /**
   * Typed words. A form takes one field a message, or with `wholeForm` one `field: value` a line.
   * With `step`, they count only while the form is at the step with that mark. `files` came with them, and are stored.
   */
  | { kind: 'text'; text: string; wholeForm?: boolean; comment?: string; step?: string; files?: FileInfo[] }
  /** From a native control. A form's value is whole; if it is refused, its valid fields become the draft. */
  | { kind: 'value'; value: unknown; comment?: string; always?: boolean }
  /**
   * Replaces a form's draft with the valid fields given, secrets aside, and submits nothing.
   * With `only`, the fields that it does not name stay as they were.
   */
  | { kind: 'draft'; values: Record<string, unknown>; only?: string[] }
  | { kind: 'dismiss'; comment?: string }
  /** `to` is a name, as the person wrote it. */
  | { kind: 'hand-over'; to: string; comment?: string }
  /** Words for the agent, passed on without being read. Without `text`, their next typed reply is. */
  | { kind: 'message'; text?: string }
  /** The person wrote, but the channel cannot tell which words are theirs. `message` tells them why, unless `words` do. */
  | { kind: 'unreadable'; message: string; words?: MessageValue };

/** `message` is plain text in the person's language. It does not name the question, so the channel adds that. */
export type ReplyResult =
  | { kind: 'accepted'; effect: 'answered' | 'dismissed' | 'snoozed'; copy: Copy; message: string }
  | { kind: 'vote-counted'; copy: Copy; message: string }
  /** Show `step`, after `message` if there is one. */
  | { kind: 'next-field'; copy: Copy; step: FormStep; message: string | null }
  | { kind: 'closed'; copy: Copy; message: string }
  /** Nothing is recorded. After three failed typed replies `message` is null: stay silent. */
  | {
      kind: 'invalid' | 'ambiguous';
      copy: Copy;
      problems: Problem[];
      message: string | null;
      isPassedOn?: true;
    }
  | { kind: 'forbidden'; message: string }
  | { kind: 'duplicate' }
  | { kind: 'unknown' };

export type Report =
  /** Reports may come in any order, even before `send` returns. The first final status stands. */
  | { kind: 'delivered'; copyId: string }
  | { kind: 'failed'; copyId: string; error: string }
  /** Something came back that is no reply, such as an out-of-office notice. The history keeps `reason`. */
  | { kind: 'ignored'; copyId: string; from: string; reason: string; messageId?: string }
  | { kind: 'opted-out' | 'opted-in'; address: string };
