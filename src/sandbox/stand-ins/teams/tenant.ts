import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { AdaptiveCard } from './card.js';

export interface TeamsMessage {
  id: string;
  conversation: string;
  /** A person's object id, or null for the bot. */
  from: string | null;
  /** The first message of its thread, in a channel. */
  root?: string;
  text: string;
  card?: AdaptiveCard;
  /** What the bot answered to the last press, which only the presser sees. */
  remark?: string;
}

/** What Teams remembers of one organisation and its one bot. */
export class Tenant extends EventEmitter<{ change: [] }> {
  readonly id = randomUUID();
  readonly appId = randomUUID();
  readonly messages: TeamsMessage[] = [];
  /** The directory, by object id. */
  readonly emails = new Map<string, string>();
  /** Where an account differs from an ordinary member's, as a guest's does. */
  readonly oddities = new Map<string, Record<string, string>>();
  /** The conversations that have the app. */
  readonly installed = new Set<string>();
  readonly blocked = new Set<string>();
  private lastId = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  add(written: Omit<TeamsMessage, 'id'>): TeamsMessage {
    this.lastId = Math.max(this.lastId + 1, Date.now());
    const message = { ...written, id: String(this.lastId) };
    this.messages.push(message);
    this.emit('change');
    return message;
  }

  find(conversation: string, id: string): TeamsMessage | undefined {
    return this.messages.findLast((each) => each.id === id && each.conversation === conversation);
  }
}

/** A person's own chat with the bot. */
export function chatOf(user: string): string {
  return `a:1${user}`;
}

export function userIn(conversation: string): string | undefined {
  return /^a:1(.+)/.exec(conversation)?.[1];
}
