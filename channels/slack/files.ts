import { z } from 'zod';
import type { CarriedFile, IncomingFile } from '../../src/channel/index.js';
import type { Slack } from './client.js';
import { placeOf } from './place.js';

/** In a channel that is shared with another workspace, a file may come with nothing but its id. */
export const sharedFileSchema = z
  .object({
    name: z.string(),
    size: z.number(),
    mimetype: z.string(),
    subtype: z.string(),
    url_private: z.string(),
  })
  .partial()
  .catch({});
export type SharedFile = z.infer<typeof sharedFileSchema>;

export function incomingFile(
  { config }: Slack,
  { name = '', size, mimetype, url_private: url = '' }: SharedFile,
): IncomingFile {
  const origins = ['https://files.slack.com', new URL(config.apiUrl).origin].filter(
    (each) => each !== 'https://slack.com',
  );
  const headers = { authorization: `Bearer ${config.botToken}` };
  // A file that is kept elsewhere, as in Google Drive, has that service's address, which must not get the token.
  const allows = ({ origin }: URL): boolean => origins.includes(origin);
  return { name, size, locate: () => ({ url, headers, allows, type: mimetype ?? 'unknown' }) };
}

/** Shares files in a thread. The question links to them, so a failure is only logged. */
export async function upload(slack: Slack, thread: string, files: CarriedFile[]): Promise<void> {
  const { channel, ts = '' } = placeOf(thread);
  try {
    for (const file of files) {
      const content = { file: await file.read(), filename: file.name };
      await slack.api.filesUploadV2({ channel_id: channel, thread_ts: ts, ...content });
    }
  } catch (error) {
    slack.warn('an attachment goes as a link only', error);
  }
}
