import { simpleParser } from 'mailparser';

/** A mail as its recipient got it. */
export interface MailMessage {
  id: string;
  at: string;
  to: string;
  from: string;
  replyTo: string | null;
  subject: string;
  text: string;
  /** Null on all but the newest messages, which keeps a long run small. */
  html: string | null;
  attachments: { name: string; type: string; size: number }[];
  messageId: string;
  inReplyTo: string | null;
  references: string[];
  autoSubmitted: string | null;
  /** What the recipient has sent back. */
  replies: { at: string; text: string }[];
  bounced: boolean;
}

export async function readMessage(raw: Buffer, to: string): Promise<Omit<MailMessage, 'id'>> {
  const mail = await simpleParser(raw, { skipHtmlToText: true, skipTextToHtml: true, skipImageLinks: true });
  const autoSubmitted = mail.headers.get('auto-submitted');
  return {
    at: new Date().toISOString(),
    to,
    from: mail.from?.value[0]?.address ?? '',
    replyTo: mail.replyTo?.value[0]?.address ?? null,
    subject: mail.subject ?? '',
    text: mail.text ?? '',
    html: mail.html || null,
    attachments: mail.attachments.map(({ filename = '', contentType, size }) => ({
      name: filename,
      type: contentType,
      size,
    })),
    messageId: mail.messageId ?? '',
    inReplyTo: mail.inReplyTo ?? null,
    references: [mail.references ?? []].flat(),
    autoSubmitted: typeof autoSubmitted === 'string' ? autoSubmitted : null,
    replies: [],
    bounced: false,
  };
}
