import { hash } from 'node:crypto';
import { z } from 'zod';
import { type Act, type Inbound, message, type Origin, type TransportHost } from '../../src/channel/index.js';
import { type Bot, isGroup, Refused } from './bot.js';
import { draw } from './draw.js';
import { filesIn, filesSchema } from './files.js';

const MOST_TRIES = 3;
/** The apps split a long text at a break, which may come as early as this. */
const SHORTEST_PART = 2048;

const peer = z.object({ id: z.int().transform(String), is_bot: z.boolean().optional() });
const postedSchema = z.object({ message_id: z.int(), chat: peer, from: peer.optional() });
const messageSchema = postedSchema.extend({
  ...filesSchema.shape,
  from: peer,
  date: z.number(),
  edit_date: z.number().optional(),
  text: z.string().optional(),
  reply_to_message: postedSchema.optional(),
  external_reply: z.unknown().optional(),
  sender_chat: z.unknown().optional(),
  forward_origin: z.unknown().optional(),
  via_bot: z.unknown().optional(),
  entities: z.array(z.object({ type: z.string() })).default([]),
});
type Message = z.infer<typeof messageSchema>;

const updateSchema = z.object({
  update_id: z.int(),
  message: messageSchema.optional(),
  edited_message: messageSchema.optional(),
  callback_query: z
    .object({ id: z.string(), from: peer, message: postedSchema, data: z.string() })
    .optional(),
});
type Update = z.infer<typeof updateSchema>;

/** Returns once Telegram may forget the update. If it throws, the update must come again. */
export async function takeUpdate(bot: Bot, host: TransportHost, sent: unknown): Promise<void> {
  const { data: update } = updateSchema.safeParse(sent);
  if (!update) return host.log.warn({ channel: 'telegram' }, 'an update of an unknown shape was passed over');
  const event = await eventOf(bot, update);
  if (!event) return;
  try {
    await host.emit(event);
  } catch (error) {
    // While Redis is away this count fails too, so only an update that is itself at fault is given up.
    const tries = await host.state.increment(`tries:${event.messageId}`, { ttlMs: 86_400_000 });
    if (tries < MOST_TRIES) throw error;
    host.log.error({ channel: 'telegram', error: String(error) }, 'a reply could not be stored');
    const { text } = draw(host.notStored(), false);
    await bot
      .call((api) => api.sendMessage(event.room ?? event.from, text))
      .catch((fault: unknown) => {
        if (!(fault instanceof Refused) || fault.retryable) throw fault;
      });
  }
  const press = update.callback_query;
  // This only stops the button's spinner, and Telegram refuses it for an old press.
  if (press) bot.call((api) => api.answerCallbackQuery(press.id)).catch(() => {});
}

async function eventOf(bot: Bot, update: Update): Promise<Inbound | null> {
  const { callback_query: press, message: written = update.edited_message } = update;
  if (press) {
    const [copyId = '', action = ''] = press.data.split(' ');
    const origin = originOf(bot, press.from.id, press.message);
    return { ...origin, messageId: `press:${press.id}`, kind: 'press', copyId, action };
  }
  if (!written || (written.from.is_bot && !written.sender_chat)) return null;
  const { chat, from, message_id: id, reply_to_message: parent, caption = '', text = caption } = written;
  const mention = text.includes('@') && isGroup(chat.id) && new RegExp(`@${await bot.username()}\\b`, 'gi');
  const words = mention ? text.replace(mention, '') : text;
  const isAddressed = !isGroup(chat.id) || parent?.from?.id === bot.id || words !== text || text === '/start';
  const act = isAddressed && actOf(bot, written, words.trim());
  if (!act) return null;
  const version = `${bot.refOf(chat.id, id)} ${written.edit_date}`;
  return {
    ...originOf(bot, from.id, written),
    ...act,
    // Short, since a button may have to carry it.
    messageId: hash('sha256', version, 'base64url').slice(0, 20),
    thread: parent ? bot.refOf(chat.id, parent.message_id) : written.external_reply ? 'elsewhere' : undefined,
    writtenAt: written.date * 1000,
    follows(ref) {
      const posted = bot.messageAt(ref);
      // A group that has moved counts its messages afresh.
      return posted !== null && (posted.chat !== chat.id || posted.id < id);
    },
  };
}

function originOf(bot: Bot, from: string, { chat, message_id }: z.infer<typeof postedSchema>): Origin {
  return isGroup(chat.id) ? { from, room: chat.id, place: bot.refOf(chat.id, message_id) } : { from };
}

function actOf(bot: Bot, written: Message, words: string): Act | null {
  const { text, edit_date, sender_chat, forward_origin, via_bot, entities } = written;
  // A live location is edited by itself. A file can be replaced by hand.
  if (edit_date)
    return text || filesIn(bot, written).length > 0 ? { kind: 'refused', why: message('chat.edited') } : null;
  const saysMore = entities.some(({ type }) => type === 'strikethrough' || type === 'text_link');
  if (!text || forward_origin || via_bot || saysMore) {
    const files = sender_chat || via_bot ? [] : filesIn(bot, written);
    // The caption of a forwarded file is someone else's.
    const enclosed = { files, text: forward_origin ? '' : words, isOneOfMany: 'media_group_id' in written };
    return { kind: 'aside', why: message('chat.textAlone'), enclosed };
  }
  const start = /^\/(?:start(?:\s+(\S+))?|help)$/i.exec(words);
  if (start) return { kind: 'hello', token: start[1] };
  if (sender_chat) return { kind: 'refused', why: message('telegram.anonymous') };
  // One tap on a command sends it, so it is never taken for an answer.
  if (/^\/\w+$/.test(words))
    return { kind: 'aside', why: [message('reAsk.command'), message('reply.inQuotes')], isAsked: true };
  return { kind: 'text', text: words, isFull: text.length >= SHORTEST_PART };
}
