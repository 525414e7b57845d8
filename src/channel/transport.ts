import type { Router } from 'express';
import type { MessageValue, Region } from '../messages/index.js';
import type { Copy } from '../model/copy.js';
import type { FileInfo } from '../model/file.js';
import type { Abilities, Card } from '../present/card.js';
import type { Address, Channel, ChannelHost, Finding, Sent } from './channel.js';
import type { ReplyContent, ReplyResult } from './inbox.js';

/** What is particular to one provider. The broker decides what is said, which question a reply is for, and what it means. */
export interface Transport extends Pick<Channel, 'capped' | 'intrusive' | 'retryDelays'> {
  can: Abilities;
  /** Its events have `emails`, so people may be given an email address even where no mail is sent. */
  matchesByEmail?: boolean;
  /** Takes what follows `NAME:` and returns its standard form. Throws an `AddressError`. */
  parseAddress(address: string): Address | Promise<Address>;
  /** Tries once, and throws a `DeliveryError`. The broker owns retries. */
  post(to: Destination, card: Card): Promise<Sent | undefined>;
  /** Draws a posted question again, where `can.edit` is true. Calls for one copy never overlap. */
  edit?(ref: string, card: Card, copy: Copy): Promise<void>;
  /** Draws a posted digest again with nothing to press, once all that it lists have closed. It needs `can.edit`. */
  editDigest?(ref: string, card: Card): Promise<void>;
  /** Whether a digest fits one message as you draw it. Without it, its `plainText` must fit `can.maxText`. */
  fits?(card: Card): boolean;
  /** Whether the sender may answer for a room. Without it, they must have written in that room. */
  isMember?(origin: Origin, copy: Copy): Promise<boolean>;
  /** Every way to write an address that reaches the same person, in a fixed order. */
  formsOf?(address: string): [string, ...string[]];
  /** The copies that were shown in a conversation or thread before the broker kept track of it. */
  shownEarlier?(place: string): Promise<string[]>;
  /** A link that opens a conversation, whose `hello` then carries the token. It is for `askwire people link`. */
  linkFor?(token: string): Promise<string>;
  /** Mounted at `/channels/NAME`, with no body parser in front. */
  receive?: Router;
  /** Opens a socket or poller. It must not throw or wait because the provider is down. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
  /** Tests the settings against the provider. */
  check?(): Promise<Finding[]>;
}

export interface Destination {
  /** The address that was asked, or for any card but a question, the person that it answers. */
  address: string;
  /** The `place` of the event that this card answers. If others are there, show it to `address` alone, or drop its link. */
  place: string | undefined;
  /** No question has reached this address before. Known only where questions have codes. */
  isFirst: boolean;
  /** The copy that the card is about. */
  copy: Copy | null;
  /** With `can.files`: the attachments to carry with this card, as many as fit. A reminder has none. */
  files: CarriedFile[];
  /** Says that replies in this thread may be for the copy. Call it before posting, or at once if the post starts the thread. */
  showsIn(thread: string): Promise<void>;
}

export interface CarriedFile extends FileInfo {
  /** Throws while the database is down. The card has a link to the file, so post it all the same. */
  read(): Promise<Buffer>;
}

/** A file that a person sent. The broker fetches it only if a question asks for one. */
export interface IncomingFile {
  /** Empty if it has none. */
  name: string;
  /** As the provider says, so that a file over the limit is not fetched. */
  size?: number;
  /** Its content, or where to download it. */
  locate(): Buffer | Download | Promise<Download>;
}

export interface Download {
  url: string;
  /** They go to the origin of `url` alone. */
  headers?: Record<string, string>;
  /** Whether an address is the provider's own. It is asked of `url` and of each redirect. */
  allows(url: URL): boolean;
  /** The type that the provider says it has. A page in its place is a request to sign in. */
  type?: string;
}

/** Where a question asks for a file, these are the reply, and the rest of the act does not apply. */
export interface Enclosed extends Pick<Typed, 'seems'> {
  files: IncomingFile[];
  /** The words that came with them. */
  text: string;
  /** The provider sends each file of an album in a message of its own, and this is one. */
  isOneOfMany?: boolean;
}

/** Who acted, and where. */
export interface Origin {
  /** The person's address in standard form. */
  from: string;
  /** The provider's id for the message, so that a redelivery changes nothing. */
  messageId?: string;
  /** The copy, where the provider names it. Otherwise the broker works it out. */
  copyId?: string;
  /** The address of the room, if others are there too. */
  room?: string;
  /** The thread or message that this was written under, as `showsIn` was told of it. */
  thread?: string;
  /** Whatever the transport needs to answer there. It comes back as `Destination.place`. */
  place?: string;
  /** When the person wrote, if that may be well before now. */
  writtenAt?: number;
  /** Whether this was written after the message with that `ref` was posted. */
  follows?(ref: string): boolean;
  /**
   * Looks up the sender's email addresses, where a directory that the organisation runs vouches for them. It is
   * called while `from` is nobody's, which then becomes an address of the registered person who has one of them.
   */
  emails?(): Promise<string[]>;
  /** Shows a card in the provider's own response. If it throws, or the server stops first, the card is posted. */
  respond?(card: Card): Promise<void>;
}

export type Act =
  | Typed
  /** One of a card's `actions`. It needs the card's `copyId`. `comment` goes with an answer or a dismissal. */
  | { kind: 'press'; action: string; comment?: string }
  /** One yes or no for those of a digest's `others` that were ticked. It needs the digest's `copyId`. */
  | { kind: 'ticks'; copyIds: string[]; value: boolean }
  /** From the provider's own inputs. These need a `copyId` too. */
  | Extract<ReplyContent, { kind: 'draft' | 'message' }>
  /** `files` are the values of the fields with those ids. */
  | (Extract<ReplyContent, { kind: 'value' }> & { files?: Record<string, IncomingFile> })
  /** The person wrote, but which words are their answer cannot be told. */
  | { kind: 'unreadable'; why: MessageValue; offersPage?: boolean; enclosed?: Enclosed }
  /** Never meant as an answer, such as a picture or a call for help. They are told why, and what is open. */
  | { kind: 'aside'; why: MessageValue; isAsked?: boolean; enclosed?: Enclosed }
  /** Nothing can be recorded, and they are told why. */
  | { kind: 'refused'; why: MessageValue; offersPage?: boolean }
  /** They have opened a conversation. They are told its address, or with a token from `linkFor` it becomes theirs. */
  | { kind: 'hello'; token?: string }
  /** `say` is for where the carrier does not confirm it. */
  | { kind: 'opt-out' | 'opt-in'; say?: MessageValue };

export interface Typed {
  kind: 'text';
  text: string;
  comment?: string;
  /** What it looks like. A code in front overrules that. */
  seems?: 'automatic' | 'perhaps-automatic' | 'reaction';
  /** Where the provider splits long texts without a mark: whether this one is long enough to have been split. */
  isFull?: boolean;
  /** For a text that may come in numbered parts. */
  join?(line: LineView): Promise<Joined>;
}

/** The whole text, or why there is none yet, or null if this is no part. */
export type Joined = { text: string } | { why: MessageValue } | null;

export interface LineView {
  isIssued(code: string): boolean;
  open(): Promise<{ code: string; copy: Copy }[]>;
}

export type Inbound = Origin & Act;

/** What the broker hands a transport. */
export interface TransportHost extends ChannelHost {
  /**
   * Hands over what a person did, and sees that they are told what came of it. Null if it reached no question.
   * If it throws, nothing is stored for certain: fail the provider's request, or show `notStored`.
   */
  emit(event: Inbound): Promise<ReplyResult | null>;
  /** The copy as this person sees it, for the provider's own inputs. Null, once they are told, if they may not have it. */
  open(origin: Origin & { copyId: string }): Promise<Copy | null>;
  /** A person's language and time zone, or else the server's. */
  regionOf(from: string): Promise<Region>;
  /** Asks the person to try again. It needs no storage, so it is in the server's language. */
  notStored(): Card;
}
