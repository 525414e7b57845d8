import { z } from 'zod';
import type { CarriedFile, IncomingFile } from '../../src/channel/index.js';
import { type Bot, Refused } from './bot.js';

const sentFile = z.object({
  file_id: z.string(),
  file_name: z.string().default(''),
  file_size: z.number().optional(),
});

/** A sticker, an animation or a voice note is a reply of its own kind, and no file. */
export const filesSchema = z.object({
  caption: z.string().optional(),
  media_group_id: z.string().optional(),
  /** In several sizes, the largest last. */
  photo: z.array(sentFile).optional(),
  document: sentFile.optional(),
  video: sentFile.optional(),
  audio: sentFile.optional(),
  animation: z.unknown().optional(),
});

export function filesIn(
  bot: Bot,
  { photo, document, video, audio, animation }: z.infer<typeof filesSchema>,
): IncomingFile[] {
  const file = animation ? undefined : (document ?? photo?.at(-1) ?? video ?? audio);
  return file ? [{ name: file.file_name, size: file.file_size, locate: () => bot.locate(file.file_id) }] : [];
}

/** Returns the message's id. Telegram shrinks a photo, and refuses one of an odd shape, which then goes as a document. */
export async function sendFile(bot: Bot, chat: string, file: CarriedFile): Promise<number> {
  const { InputFile } = await import('grammy');
  // grammy writes the name into a header as it stands.
  const content = new InputFile(await file.read(), file.name.replace(/[";]/g, '_'));
  const quietly = { disable_notification: true };
  const asDocument = (): Promise<{ message_id: number }> =>
    bot.call((api) => api.sendDocument(chat, content, quietly));
  if (!['image/png', 'image/jpeg'].includes(file.type)) return (await asDocument()).message_id;
  const sent = await bot
    .call((api) => api.sendPhoto(chat, content, quietly))
    .catch((error: unknown) =>
      error instanceof Refused && !error.retryable ? asDocument() : Promise.reject(error),
    );
  return sent.message_id;
}
