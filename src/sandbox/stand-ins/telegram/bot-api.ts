import { once } from 'node:events';
import express, { type Express } from 'express';
import { z } from 'zod';
import { BOT_NAME, type ChatMessage, type Chats } from './chats.js';
import { readUploads } from './uploads.js';

export interface TelegramFault {
  status: number;
  description?: string;
  parameters?: { retry_after?: number; migrate_to_chat_id?: number };
}
export type FaultScript = (method: string, chat: number | undefined) => TelegramFault | undefined;

class Refusal extends Error {
  constructor(readonly fault: TelegramFault) {
    super(fault.description);
  }
}

function refuse(status: number, description: string, parameters?: TelegramFault['parameters']): never {
  throw new Refusal({ status, description, parameters });
}

const buttonSchema = z.object({
  text: z.string().trim().min(1, 'text buttons are unallowed in the inline keyboard'),
  callback_data: z.string().refine((data) => data && Buffer.byteLength(data) <= 64, 'BUTTON_DATA_INVALID'),
});
const drawingSchema = z.object({
  chat_id: z.coerce.number(),
  message_id: z.int().optional(),
  text: z
    .string()
    .trim()
    .min(1, 'message text is empty')
    .max(4096, 'message is too long')
    .refine((text) => !/\p{Cs}/u.test(text), 'strings must be encoded in UTF-8'),
  parse_mode: z.never('this stand-in reads no markup').optional(),
  entities: z
    .array(z.object({ type: z.enum(['code', 'pre']), offset: z.int(), length: z.int() }))
    .default([]),
  reply_markup: z.object({ inline_keyboard: z.array(z.array(buttonSchema).max(8)) }).optional(),
  reply_parameters: z.object({ message_id: z.int() }).optional(),
});
const MB = 1024 * 1024;
const uploadSchema = z.object({ name: z.string(), content: z.instanceof(Buffer) });
const pollSchema = z.object({ offset: z.int().default(0), timeout: z.number().default(0) });
const webhookSchema = z.object({ url: z.url(), secret_token: z.string().regex(/^[\w-]{1,256}$/) });

/** The few methods of the Bot API that askwire calls. They refuse what Telegram is known to refuse. */
export function botApi(token: string, chats: Chats, faultFor: FaultScript): Express {
  let poller: AbortController | undefined;

  function drawn(body: unknown): Omit<ChatMessage, 'id'> & { id?: number } {
    const { chat_id: chat, text, entities, ...more } = drawingSchema.parse(body);
    const migrate_to_chat_id = chats.moved.get(chat);
    if (migrate_to_chat_id)
      refuse(400, 'Bad Request: group chat was upgraded to a supergroup chat', { migrate_to_chat_id });
    if (chats.blocked.has(chat)) refuse(403, 'Forbidden: bot was blocked by the user');
    if (!chats.known.has(chat)) refuse(400, 'Bad Request: chat not found');
    return {
      ...{ chat, text, id: more.message_id, from: chats.botId, replyTo: more.reply_parameters?.message_id },
      code: entities.map(({ offset, length }) => text.slice(offset, offset + length)),
      buttons: more.reply_markup?.inline_keyboard.flat() ?? [],
    };
  }

  function sendFile(body: unknown, as: 'photo' | 'document'): object {
    const fields = z.record(z.string(), z.unknown()).parse(body);
    const upload = uploadSchema.parse(fields[as]);
    if (upload.content.length > (as === 'photo' ? 10 : 50) * MB) refuse(413, 'Request Entity Too Large');
    const message = drawn({ chat_id: fields.chat_id, text: as });
    return chats.wire(chats.add({ ...message, text: '', file: chats.keep(upload, as) }));
  }

  const methods: Record<string, (body: unknown, gone: AbortSignal) => unknown> = {
    getMe: () => ({ id: chats.botId, is_bot: true, first_name: 'askwire', username: BOT_NAME }),
    getWebhookInfo: () => ({ url: chats.webhook?.url ?? '', pending_update_count: chats.pending.length }),
    setWebhook(body) {
      const { url, secret_token } = webhookSchema.parse(body);
      chats.webhook = { url, secret: secret_token };
      return true;
    },
    deleteWebhook() {
      chats.webhook = null;
      return true;
    },
    async getUpdates(body, gone) {
      const { offset, timeout } = pollSchema.parse(body);
      if (chats.webhook) refuse(409, "Conflict: can't use getUpdates method while webhook is active");
      poller?.abort();
      const mine = new AbortController();
      poller = mine;
      chats.acknowledge(({ update_id }) => update_id < offset);
      // A timeout's signal can be collected before it fires, unless something reads it afterwards.
      const held = AbortSignal.timeout(timeout * 1000);
      const signal = AbortSignal.any([mine.signal, gone, held]);
      if (chats.pending.length === 0) await once(chats, 'update', { signal }).catch(() => {});
      if (held.aborted) return [];
      if (mine.signal.aborted) refuse(409, 'Conflict: terminated by other getUpdates request');
      return chats.pending.slice(0, 100);
    },
    sendMessage: (body) => chats.wire(chats.add(drawn(body))),
    sendPhoto: (body) => sendFile(body, 'photo'),
    sendDocument: (body) => sendFile(body, 'document'),
    getChatMember(body) {
      const { chat_id, user_id } = z.object({ chat_id: z.coerce.number(), user_id: z.int() }).parse(body);
      if (!chats.known.has(chat_id)) refuse(400, 'Bad Request: chat not found');
      const status = chats.members.get(chat_id)?.includes(user_id) ? 'member' : 'left';
      return { status, user: { id: user_id, is_bot: false, first_name: 'Someone' } };
    },
    getFile(body) {
      const { file_id } = z.object({ file_id: z.string() }).parse(body);
      const { length } = chats.files.get(file_id) ?? refuse(400, 'Bad Request: invalid file_id');
      if (length > 20 * MB) refuse(400, 'Bad Request: file is too big');
      return { file_id, file_size: length, file_path: `documents/${file_id}` };
    },
    editMessageText(body) {
      const { chat, id, text, code, buttons } = drawn(body);
      const message = chats.find(chat, id) ?? refuse(400, 'Bad Request: message to edit not found');
      if (message.from !== chats.botId) refuse(400, "Bad Request: message can't be edited");
      if (message.text === text && JSON.stringify(message.buttons) === JSON.stringify(buttons))
        refuse(400, 'Bad Request: message is not modified');
      Object.assign(message, { text, code, buttons });
      chats.emit('message');
      return chats.wire(message);
    },
    answerCallbackQuery: (body) =>
      chats.unansweredPresses.delete(
        z.object({ callback_query_id: z.string() }).parse(body).callback_query_id,
      ) || refuse(400, 'Bad Request: query is too old and response timeout expired or query ID is invalid'),
  };

  const app = express()
    .use(readUploads)
    .get('/file/:bot/documents/:id', ({ params }, res) => {
      const content = params.bot === `bot${token}` && chats.files.get(params.id);
      if (content) res.send(content);
      else res.status(404).json({ ok: false, error_code: 404, description: 'Not Found' });
    });
  return app.post('/:bot/:method', express.json(), async ({ params, body }, res) => {
    const gone = new AbortController();
    res.on('close', () => gone.abort());
    try {
      if (params.bot !== `bot${token}`) refuse(401, 'Unauthorized');
      const fault = faultFor(params.method, body?.chat_id && Number(body.chat_id));
      if (fault) throw new Refusal(fault);
      const method = Object.hasOwn(methods, params.method) ? methods[params.method] : undefined;
      res.json({ ok: true, result: await (method ?? refuse(404, 'Not Found'))(body, gone.signal) });
    } catch (error) {
      const why = error instanceof z.ZodError ? error.issues[0]?.message : String(error);
      const { status, ...rest } =
        error instanceof Refusal ? error.fault : { status: 400, description: `Bad Request: ${why}` };
      res.status(status).json({ ok: false, error_code: status, description: 'Failed', ...rest });
    }
  });
}
