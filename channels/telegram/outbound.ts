import {
  type Card,
  type Destination,
  type Sent,
  type Transport,
  type TransportHost,
  translator,
} from '../../src/channel/index.js';
import { type Bot, isGroup, Refused } from './bot.js';
import { draw } from './draw.js';
import { sendFile } from './files.js';

const NOTHING_TO_EDIT = /message is not modified|message to edit not found/;
/** As long as a question's own message may be tried again. */
const RETRIED_MS = 86_400_000;

export function outbound(
  bot: Bot,
  { state, log }: TransportHost,
): Pick<Transport, 'post' | 'edit' | 'editDigest' | 'isMember'> {
  /** A group gets a new id when it becomes a supergroup. Its address goes on working. */
  const chatOf = async (address: string): Promise<string> =>
    (isGroup(address) && (await state.get(`moved:${address}`))) || address;

  async function send(address: string, card: Card, under?: number): Promise<string> {
    const chat = await chatOf(address);
    const { text, ...more } = draw(card, isGroup(chat));
    const reply_parameters = under ? { message_id: under, allow_sending_without_reply: true } : undefined;
    try {
      const sent = await bot.call((api) => api.sendMessage(chat, text, { ...more, reply_parameters }));
      return bot.refOf(chat, sent.message_id);
    } catch (error) {
      if (!(error instanceof Refused && error.movedTo) || chat !== address) throw error;
      await state.set(`moved:${address}`, String(error.movedTo));
      log.info({ channel: 'telegram', from: address, to: error.movedTo }, 'a group has a new id');
      return send(address, card);
    }
  }

  async function edit(ref: string, card: Card): Promise<void> {
    const at = bot.messageAt(ref);
    if (!at) return;
    const { text, ...more } = draw(card, isGroup(at.chat));
    try {
      await bot.call((api) => api.editMessageText(at.chat, at.id, text, more));
    } catch (error) {
      if (!(error instanceof Refused && (error.movedTo || NOTHING_TO_EDIT.test(error.message)))) throw error;
    }
  }

  /** Before the question, so that they are seen before its buttons. It links to them, so it goes out even if they fail. */
  async function sendFiles({ address, copy, files, showsIn }: Destination): Promise<void> {
    try {
      for (const file of files) {
        const key = `file:${copy?.id}:${file.id}`;
        if (await state.get(key)) continue;
        const chat = await chatOf(address);
        await showsIn(bot.refOf(chat, await sendFile(bot, chat, file)));
        await state.set(key, 'sent', { ttlMs: RETRIED_MS });
      }
    } catch (error) {
      log.warn({ channel: 'telegram', error: String(error) }, 'an attachment goes as a link only');
    }
  }

  async function post(to: Destination, card: Card): Promise<Sent> {
    const { address, place, showsIn } = to;
    await sendFiles(to);
    const cause = place ? bot.messageAt(place) : null;
    if (cause && card.link?.lead) {
      // A link answers for whoever holds it, so it goes to the member alone.
      try {
        return { ref: await send(address, card) };
      } catch (error) {
        if (!(error instanceof Refused) || error.retryable) throw error;
        const t = translator(card);
        const text = t.write([card.kind === 're-ask' ? card.text : '', t('telegram.startFirst')]);
        return post(
          { address, place, showsIn, copy: null, files: [], isFirst: false },
          { ...card, text, link: null },
        );
      }
    }
    const ref = await send(cause?.chat ?? address, card, cause?.id);
    await showsIn(ref);
    return { ref };
  }

  return {
    post,
    edit,
    editDigest: edit,
    async isMember({ from, room }, { to }) {
      const chat = await chatOf(to);
      if (room) return room === to || room === chat;
      const member = await bot.call((api) => api.getChatMember(chat, Number(from)));
      return member.status === 'restricted' ? member.is_member : !['left', 'kicked'].includes(member.status);
    },
  };
}
