import { randomUUID } from 'node:crypto';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { SentFile } from '../file.js';
import type { MailMessage } from './message.js';

/** A reply as a mail client writes it: the person's words, and the whole mail quoted below. */
export function composeReply(message: MailMessage, words: string, files: SentFile[] = []): Promise<Buffer> {
  const attribution = `On ${new Date(message.at).toUTCString()}, <${message.from}> wrote:`;
  const quoted = message.text.trimEnd().replace(/^/gm, '> ');
  return new MailComposer({
    from: message.to,
    to: message.replyTo ?? message.from,
    subject: `Re: ${message.subject.replace(/^Re: /, '')}`,
    inReplyTo: message.messageId,
    references: [...message.references, message.messageId],
    text: `${words}\n\n${attribution}\n${quoted}\n`,
    attachments: files.map(({ name, type, content }) => ({ filename: name, contentType: type, content })),
  })
    .compile()
    .build();
}

/** A delivery status notification (RFC 3464) that says the mailbox does not exist. */
export function composeBounce({ from, to, messageId }: MailMessage): Buffer {
  const lines = [
    'Return-Path: <>',
    'From: Mail Delivery System <MAILER-DAEMON@mail.example>',
    `To: ${from}`,
    'Subject: Undelivered Mail Returned to Sender',
    `Message-ID: <${randomUUID()}@mail.example>`,
    'Auto-Submitted: auto-replied',
    'Content-Type: multipart/report; report-type=delivery-status; boundary=part',
    '',
    '--part',
    'Content-Type: text/plain',
    '',
    'Your message could not be delivered.',
    '--part',
    'Content-Type: message/delivery-status',
    '',
    'Reporting-MTA: dns; mail.example',
    '',
    `Final-Recipient: rfc822; ${to}`,
    'Action: failed',
    'Status: 5.1.1',
    'Diagnostic-Code: smtp; 550 5.1.1 No such user',
    '--part',
    'Content-Type: text/rfc822-headers',
    '',
    `From: ${from}`,
    `To: ${to}`,
    `Message-ID: ${messageId}`,
    '--part--',
    '',
  ];
  return Buffer.from(lines.join('\r\n'));
}
