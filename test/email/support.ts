import { randomUUID } from 'node:crypto';
import MailComposer from 'nodemailer/lib/mail-composer';
import { afterAll, expect } from 'vitest';
import { type MailMessage, startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { startBroker } from '../support/broker.js';

export const CONFIRM = { type: 'confirm', prompt: 'Archive 47 notes?' };
export const VENUE = {
  type: 'select',
  prompt: 'Which venue?',
  options: [
    { value: 'hall', label: 'Town hall' },
    { value: 'garden', label: 'Garden', recommended: true, description: 'Seats 80' },
  ],
};

/** A broker whose email channel sends to a real SMTP server. Call it at the top of a test file. */
export async function startEmail(env: Record<string, string | undefined> = {}) {
  const mail = await startMailStandIn();
  const broker = await startBroker({ env: { ...mail.env, ...env } });
  mail.connect(broker.url);
  afterAll(async () => {
    await broker.stop();
    await mail.close();
  });

  const mailTo = (to: string) => mail.messages.filter((message) => message.to === to);
  /** Waits for the nth mail to an address. */
  const received = async (to: string, count = 1) => {
    await expect.poll(() => mailTo(to).length).toBeGreaterThanOrEqual(count);
    return mailTo(to)[count - 1];
  };
  return {
    mail,
    broker,
    mailTo,
    received,
    /** Asks at an address of its own, and waits for the mail. */
    async ask(request: object, asking: object = {}) {
      const to = newAddress();
      const { id } = await broker.ask(request, { to: `email:${to}`, ...asking });
      return { id, to, message: await received(to) };
    },
    async post(raw: Buffer | string, authorization = `Bearer ${mail.env.EMAIL_INBOUND_SECRET}`) {
      const response = await fetch(`${broker.url}/channels/email/inbound`, {
        method: 'POST',
        headers: { authorization, connection: 'close' },
        body: raw,
      });
      return { status: response.status, body: await response.json() };
    },
  };
}

export function newAddress() {
  return `ann.${randomUUID().slice(0, 8)}@example.com`;
}

/** A reply from the recipient, with whatever `fields` change. */
export function replyTo(message: MailMessage, fields: object) {
  return new MailComposer({
    from: { name: 'Ann Lee', address: message.to },
    to: message.replyTo,
    subject: `Re: ${message.subject}`,
    inReplyTo: message.messageId,
    ...fields,
  })
    .compile()
    .build();
}
