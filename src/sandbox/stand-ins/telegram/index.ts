import { randomBytes, randomInt, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { z } from 'zod';
import type { SentFile } from '../file.js';
import { botApi, type FaultScript } from './bot-api.js';
import { type ChatMessage, Chats } from './chats.js';

export type { ChatMessage };

const ACKNOWLEDGED_MS = 30_000;

/** An update that the bot has acknowledged. */
export interface Delivered {
  /** Delivers it once more, as after a lost acknowledgement. */
  again(): Promise<Delivered>;
}

export interface Writing {
  /** Default: the chat of `under`, or else the person's own. */
  chat?: number;
  under?: ChatMessage;
  /** The text is its caption. A JPEG or PNG goes as a photo. */
  file?: SentFile;
  /** More fields of the message, as the Bot API names them. */
  fields?: object;
}

export interface TelegramStandIn {
  /** The settings that point the Telegram channel here. */
  env: Record<string, string>;
  chats: Chats;
  /** Says where the broker is. A webhook is called there, whatever host it was set with. */
  connect(brokerUrl: string): void;
  /** Returns the function that stops listening. */
  onChange(listener: () => void): () => void;
  /** The bot gets every message of a group, as it does where it is an admin. */
  write(from: number, text: string, writing?: Writing): Promise<Delivered>;
  press(from: number, message: ChatMessage, label: string): Promise<Delivered>;
  /** Sends any update, as it is given. */
  deliver(update: object): Promise<Delivered>;
  /** Lets a function decide the fate of every call. Null ends that. */
  setFaults(script: FaultScript | null): void;
  close(): Promise<void>;
}

/** A local Telegram for grammy to talk to. With `allStarted`, every chat has already pressed Start. */
export async function startTelegramStandIn({ allStarted = false } = {}): Promise<TelegramStandIn> {
  const chats = new Chats(randomInt(7e9, 8e9));
  const token = `${chats.botId}:${randomBytes(26).toString('base64url')}`;
  let faults: FaultScript | null = null;
  let brokerUrl = '';
  let lastUpdate = 0;
  const server = botApi(token, chats, (method, chat) => {
    if (allStarted && chat) chats.known.add(chat);
    return faults?.(method, chat);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  async function deliver(content: object): Promise<Delivered> {
    const update = { ...content, update_id: ++lastUpdate };
    const signal = AbortSignal.timeout(ACKNOWLEDGED_MS);
    if (chats.webhook) {
      const { status } = await fetch(brokerUrl + new URL(chats.webhook.url).pathname, {
        ...{ method: 'POST', body: JSON.stringify(update), signal },
        headers: {
          'content-type': 'application/json',
          'x-telegram-bot-api-secret-token': chats.webhook.secret,
        },
      });
      if (status !== 200) throw new Error(`The webhook answered ${status}.`);
    } else {
      chats.pending.push(update);
      chats.emit('update');
      while (chats.pending.includes(update)) await once(chats, 'acknowledged', { signal });
    }
    return { again: () => deliver(content) };
  }

  return {
    env: {
      TELEGRAM_BOT_TOKEN: token,
      TELEGRAM_API_URL: `http://127.0.0.1:${z.object({ port: z.number() }).parse(server.address()).port}`,
    },
    chats,
    deliver,
    connect(url) {
      brokerUrl = url.replace(/\/$/, '');
    },
    onChange(listener) {
      chats.on('message', listener);
      return () => void chats.off('message', listener);
    },
    write(from, text, { under, chat = under?.chat ?? from, fields, file: sent } = {}) {
      chats.known.add(chat);
      const file = sent && chats.keep(sent, /^image\/(?:jpeg|png)$/.test(sent.type) ? 'photo' : 'document');
      const message = chats.add({ chat, from, text, file, code: [], buttons: [], replyTo: under?.id });
      return deliver({ message: { ...chats.wire(message), ...fields } });
    },
    async press(from, message, label) {
      const data = message.buttons.find(({ text }) => text === label)?.callback_data;
      if (!data) throw new Error(`That message has no button "${label}".`);
      const id = randomUUID();
      chats.unansweredPresses.add(id);
      return deliver({
        callback_query: { id, from: { id: from, is_bot: false }, message: chats.wire(message), data },
      });
    },
    setFaults(script) {
      faults = script;
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
