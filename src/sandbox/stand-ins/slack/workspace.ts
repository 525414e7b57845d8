import { randomUUID } from 'node:crypto';
import type { Block, HomeView, ModalView } from './block-kit.js';
import { SlackFiles } from './files.js';

export const BOT_USER = 'U0ASKWIRE';
export const TEAM = 'T0SANDBOX';
const TRIGGER_MS = 3000;

/** What a person has put in a control: option values, a date or text. Null is empty. */
export type Entry = string | string[] | null;

export interface SlackChannel {
  id: string;
  name: string;
  members: string[];
  /** Default true. */
  hasBot?: boolean;
  isGroupDm?: boolean;
}

export interface SlackMessage {
  /** A direct message's channel is `D` and the person's id. */
  channel: string;
  ts: string;
  user: string;
  text: string;
  blocks: Block[];
  threadTs?: string;
  files?: { id: string; name: string }[];
  /** A thread reply that also shows in the channel. */
  broadcast?: boolean;
  /** Only this person sees it. */
  visibleTo?: string;
  /** Whether its links may unfurl. */
  unfurls?: boolean;
  edits: number;
}

export interface SlackModal {
  id: string;
  user: string;
  view: ModalView;
  /** By block id. A control with no entry holds its initial value. */
  entries: Record<string, Entry>;
  errors: Record<string, string>;
}

export interface SlackHome {
  user: string;
  view: HomeView;
}

export type SlackChange =
  | { kind: 'message' | 'ephemeral'; message: SlackMessage }
  | { kind: 'modal' | 'modal-closed'; modal: SlackModal }
  | { kind: 'home'; home: SlackHome };

/** An `ok: false` answer of the Web API. */
export class Refused extends Error {
  constructor(
    code: string,
    readonly more: object = {},
  ) {
    super(code);
  }
}

/** All that is in the stand-in's workspace. */
export class Workspace {
  readonly messages: SlackMessage[] = [];
  readonly ephemerals: SlackMessage[] = [];
  /** By user id. */
  readonly modals = new Map<string, SlackModal>();
  readonly homes = new Map<string, SlackHome>();
  readonly listeners = new Set<(change: SlackChange) => void>();
  readonly channels: SlackChannel[];
  readonly files = new SlackFiles();
  private readonly byTs = new Map<string, SlackMessage>();
  private readonly triggers = new Map<string, { user: string; at: number; isUsed: boolean }>();
  private readonly isOpenEnded: boolean;
  private lastMicroseconds = 0;

  constructor(
    readonly users: string[],
    channels: SlackChannel[] | undefined,
    /** The bot token's. */
    readonly scopes: string[] = [],
  ) {
    this.channels = channels ?? [];
    this.isOpenEnded = !channels;
  }

  /** Finds a conversation by a user id, a channel id or `#name`. */
  conversation(name: string): SlackChannel {
    const user = /^D?([UW][A-Z0-9]+)$/.exec(name)?.[1];
    if (user && (this.isOpenEnded || this.users.includes(user)))
      return { id: `D${user}`, name: user, members: [user] };
    const known = this.channels.find((each) => each.id === name || `#${each.name}` === name);
    if (known) return known;
    if (!this.isOpenEnded || !/^[#CG]/.test(name)) throw new Refused('channel_not_found');
    const id = name.startsWith('#') ? `C0SANDBOX${this.channels.length}` : name;
    const made = { id, name: name.replace('#', '').toLowerCase(), members: this.users };
    this.channels.push(made);
    return made;
  }

  requireScope(scope: string): void {
    if (!this.scopes.includes(scope))
      throw new Refused('missing_scope', { needed: scope, provided: this.scopes.join(',') });
  }

  nextTs(): string {
    this.lastMicroseconds = Math.max(this.lastMicroseconds + 1, Date.now() * 1000);
    return String(this.lastMicroseconds).replace(/\d{6}$/, '.$&');
  }

  post(content: Omit<SlackMessage, 'ts' | 'edits'>): SlackMessage {
    const message = { ts: this.nextTs(), edits: 0, ...content };
    (message.visibleTo ? this.ephemerals : this.messages).push(message);
    this.byTs.set(message.ts, message);
    this.emit({ kind: message.visibleTo ? 'ephemeral' : 'message', message });
    return message;
  }

  edit(message: SlackMessage, content: Pick<SlackMessage, 'text' | 'blocks'>): void {
    Object.assign(message, content, { edits: message.edits + 1 });
    this.emit({ kind: message.visibleTo ? 'ephemeral' : 'message', message });
  }

  remove({ ts }: SlackMessage): void {
    const index = this.messages.findIndex((message) => message.ts === ts);
    if (index >= 0) this.messages.splice(index, 1);
    this.byTs.delete(ts);
  }

  find({ channel, ts }: { channel: string; ts: string }): SlackMessage | undefined {
    const message = this.byTs.get(ts);
    return message?.channel === channel ? message : undefined;
  }

  /** What was entered stays only in the blocks that stay. */
  redraw(modal: SlackModal, view: ModalView): void {
    const kept = Object.entries(modal.entries).filter(([id]) =>
      view.blocks.some((each) => each.block_id === id),
    );
    Object.assign(modal, { view, entries: Object.fromEntries(kept), errors: {} });
    this.emit({ kind: 'modal', modal });
  }

  issueTrigger(user: string): string {
    const id = randomUUID();
    this.triggers.set(id, { user, at: Date.now(), isUsed: false });
    setTimeout(() => this.triggers.delete(id), 10 * TRIGGER_MS).unref();
    return id;
  }

  /** Returns whose trigger it was. */
  useTrigger(id: string): string {
    const trigger = this.triggers.get(id);
    if (!trigger) throw new Refused('invalid_trigger_id');
    if (trigger.isUsed) throw new Refused('exchanged_trigger_id');
    if (Date.now() - trigger.at > TRIGGER_MS) throw new Refused('expired_trigger_id');
    trigger.isUsed = true;
    return trigger.user;
  }

  emit(change: SlackChange): void {
    for (const listener of this.listeners) listener(change);
  }
}
