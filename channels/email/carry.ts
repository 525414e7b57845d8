import type { SendMailOptions } from 'nodemailer';
import { type CarriedFile, DeliveryError, harmlessTypeOf, type Log } from '../../src/channel/index.js';
import type { Smtp } from './smtp.js';

/** The mail links to its files too, so it goes without them if they cannot be read, or if the server refuses them. */
export async function sendWithFiles(
  smtp: Smtp,
  mail: SendMailOptions,
  files: CarriedFile[],
  log: Log,
): Promise<void> {
  if (files.length === 0) return smtp.send(mail);
  try {
    const attachments = await Promise.all(
      files.map(async (file) => ({
        filename: file.name,
        contentType: harmlessTypeOf(file),
        content: await file.read(),
      })),
    );
    await smtp.send({ ...mail, attachments });
  } catch (error) {
    if (error instanceof DeliveryError && error.retryable) throw error;
    log.warn({ channel: 'email', error: String(error) }, 'an attachment goes as a link only');
    await smtp.send(mail);
  }
}
