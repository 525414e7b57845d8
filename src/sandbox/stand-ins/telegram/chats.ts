import { EventEmitter } from 'node:events';
import type { SentFile } from '../file.js';

export const BOT_NAME = 'askwire_sandbox_bot';

export interface ChatMessage {
  id: number;
  chat: number;
  from: number;
  text: string;
  /** What is shown as code, and so is neither a mention nor a command. */
  code: string[];
  buttons: { text: string; callback_data: string }[];
  replyTo?: number;
  /** `text` is then its caption. */
  file?: { id: string; name: string; size: number; as: 'photo' | 'document' };
}

export interface Update {
  update_id: number;
  [kind: string]: unknown;
}

/** What Telegram remembers for one bot. */
export class Chats extends EventEmitter<{ message: []; update: []; acknowledged: [] }> {
  readonly messages: ChatMessage[] = [];
  /** The chats that the bot may write to. */
  readonly known = new Set<number>();
  readonly blocked = new Set<number>();
  /** Who is in each group. */
  readonly members = new Map<number, number[]>();
  /** The new id of each group that has become a supergroup. */
  readonly moved = new Map<number, number>();
  readonly files = new Map<string, Buffer>();
  readonly unansweredPresses = new Set<string>();
  /** What the bot has yet to acknowledge. */
  pending: Update[] = [];
  webhook: { url: string; secret: string } | null = null;

  constructor(readonly botId: number) {
    super();
    this.setMaxListeners(0);
  }

  add(written: Omit<ChatMessage, 'id'>): ChatMessage {
    const message = { ...written, id: this.messages.length + 1 };
    this.messages.push(message);
    this.emit('message');
    return message;
  }

  /** Telegram keeps no photo's name. */
  keep({ name, content }: Omit<SentFile, 'type'>, as: 'photo' | 'document'): ChatMessage['file'] {
    const id = `file_${this.files.size}`;
    this.files.set(id, content);
    return { id, name: as === 'photo' ? '' : name, size: content.length, as };
  }

  find(chat: number, id: number | undefined): ChatMessage | undefined {
    const message = this.messages[(id ?? 0) - 1];
    return message?.chat === chat ? message : undefined;
  }

  acknowledge(isDone: (update: Update) => boolean): void {
    this.pending = this.pending.filter((update) => !isDone(update));
    this.emit('acknowledged');
  }

  /** A message as the Bot API writes it. */
  wire({ id, chat, from, text, replyTo, file }: ChatMessage): object {
    const sent = { file_id: file?.id, file_size: file?.size };
    const enclosed =
      file?.as === 'photo'
        ? { photo: [{ file_id: 'thumbnail' }, sent] }
        : { document: { ...sent, file_name: file?.name } };
    const parent = this.find(chat, replyTo);
    return {
      message_id: id,
      date: Math.floor(Date.now() / 1000),
      chat: { id: chat, type: chat < 0 ? 'supergroup' : 'private' },
      from: { id: from, is_bot: from === this.botId, first_name: 'Sam' },
      ...(file ? { ...enclosed, caption: text || undefined } : { text }),
      reply_to_message: parent && this.wire({ ...parent, replyTo: undefined }),
    };
  }
}
