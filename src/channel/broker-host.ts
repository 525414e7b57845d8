import type { Message, Region } from '../messages/index.js';
import type { Copy } from '../model/copy.js';
import type { FileInfo } from '../model/file.js';
import type { Notice } from '../model/notice.js';
import type { Abilities } from '../present/card.js';
import type { Channel, ChannelHost, Sent } from './channel.js';
import type { Reply, ReplyResult } from './inbox.js';

// What `defineChannel` and the broker need of each other, beyond the public contract.

/** The part of a notice that is known before the reply's verdict. */
export type Envelope = Pick<
  Notice,
  'id' | 'to' | 'code' | 'needsCode' | 'mayLoop' | 'isInline' | 'offersPage'
> & {
  /** The question's own message will show a recorded answer, so that needs no receipt. */
  isRedrawn?: boolean;
};

export interface Replied {
  result: ReplyResult;
  notice: Notice | null;
}

/** One message or press that answers several questions. */
export interface Batch extends Omit<Reply, 'copyId' | 'content'> {
  answers: Pick<Reply, 'copyId' | 'content'>[];
  /** What they typed to give all of them one value, for each proof. */
  said?: string;
}

export interface SentDigest extends Sent {
  /** The copies that it had no room for. */
  unlisted: string[];
}

export interface Notices {
  /** As `Inbox.reply`, but the notice of what came of it is stored in the same write. */
  reply(reply: Reply, envelope: Envelope): Promise<Replied>;
  /**
   * Gives a result for each answer, in order, and tells the person nothing. A question that needs a sign-in is
   * `forbidden`, and so is a `value` for anything but a confirm without messages.
   */
  replyToMany(batch: Batch): Promise<ReplyResult[]>;
  /** The address of a page that lists exactly these copies, which all went to one address. */
  reviewLink(copyIds: string[]): Promise<string>;
  /** What stands for one message with these copies. */
  beginDigest(oldest: Copy, copies: Copy[]): Promise<Copy>;
  /** A message has now listed these copies, which their digest only counted. */
  noteListed(copyIds: string[]): Promise<void>;
  queue(notice: Notice): Promise<void>;
  /** The settings of the registered person at this address. */
  regionOf(from: string): Promise<Partial<Region>>;
  /** What to tell someone who opens a conversation: their address, or what came of their link's token. */
  greet(origin: { from: string; room?: string }, token: string | undefined): Promise<Message>;
  /** The registered person at this address. If there is none, it is given to whoever has one of the `emails`. */
  recognize(from: string, emails: () => Promise<string[]>): Promise<{ name: string; isNew: boolean } | null>;
  /** The server's own. */
  region: Region;
}

export interface BrokerHost extends ChannelHost {
  notices: Notices;
  files: {
    read(file: FileInfo): Promise<Buffer>;
    /** Stores what may become the answer. `read` is told how large it may be. */
    storeFor(
      questionId: string,
      upload: { name: string; read(maxBytes: number): Promise<Buffer> },
    ): Promise<FileInfo>;
  };
  /** Notes outside Redis that a code is going out, so that a Redis which forgets it is found out. */
  countCode(): Promise<void>;
}

export interface NotifyingChannel extends Channel {
  call?: Abilities['call'];
  /** Tries once, and throws a `DeliveryError`. False if the person was shown nothing after all. */
  notify?(notice: Notice, isRetry: boolean): Promise<boolean>;
  /** As `send`, for copies that go to one address in one message. `digest` stands for that message. */
  sendDigest?(digest: Copy, copies: Copy[]): Promise<SentDigest>;
  /** Whether this address is in the copy's room. Undefined where the provider cannot say. */
  isMember?(from: string, copy: Copy): Promise<boolean | undefined>;
  linkFor?(token: string): Promise<string>;
  matchesByEmail?: boolean;
}
