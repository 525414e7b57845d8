import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from 'askwire/server';
import { type MailStandIn, startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { type SlackStandIn, startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { startTelegramStandIn, type TelegramStandIn } from '../../src/sandbox/stand-ins/telegram/index.js';
import { startTwilioStandIn, type TwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';

export interface Office {
  url: string;
  adminKey: string;
  slack: SlackStandIn;
  twilio: TwilioStandIn;
  mail: MailStandIn;
  telegram: TelegramStandIn;
  /** Each waits for the person's message, and answers it as they would. */
  pressInSlack(user: string, button: string): Promise<void>;
  replyByText(phone: string, text: string): Promise<void>;
  close(): Promise<void>;
}

/** A broker of its own, whose channels talk to local stand-ins. */
export async function openOffice(): Promise<Office> {
  const standIns = await Promise.all([
    startSlackStandIn(),
    startTwilioStandIn(),
    startMailStandIn(),
    startTelegramStandIn({ allStarted: true }),
  ]);
  const [slack, twilio, mail, telegram] = standIns;
  const folder = await mkdtemp(join(tmpdir(), 'askwire-refunds-'));
  const closeRest = async (): Promise<void> => {
    await Promise.all([
      ...standIns.map((each) => each.close()),
      rm(folder, { recursive: true, force: true }),
    ]);
  };
  // No other setting is passed on, so that nobody real can be asked.
  const { PATH, HOME, REDIS_URL } = process.env;
  const env = {
    ...{ PATH, HOME, REDIS_URL, ...slack.env, ...twilio.env, ...mail.env, ...telegram.env },
    PORT: '0',
    ASKWIRE_DATA_DIR: folder,
    ASKWIRE_NAMESPACE: `refunds-${randomUUID().slice(0, 8)}`,
    ASKWIRE_SECRET: randomUUID(),
    ASKWIRE_LOG_LEVEL: 'error',
  };
  const server = await startServer({ env }).catch(async (error: unknown) => {
    await closeRest();
    throw error;
  });
  for (const each of standIns) each.connect(server.url, server.publicUrl);
  return {
    ...{ slack, twilio, mail, telegram },
    url: server.url,
    adminKey: server.adminKey,
    async pressInSlack(user, button) {
      const message = await arrival(() => slack.messages.find(({ channel }) => channel === `D${user}`));
      await slack.as(user).press(message, button);
    },
    async replyByText(phone, text) {
      await arrival(() => twilio.messages.find(({ to }) => to === phone));
      await twilio.text(phone, text);
    },
    close: () => server.close().finally(closeRest),
  };
}

export async function arrival<T>(find: () => T | undefined): Promise<T> {
  for (let tries = 0; tries < 600; tries++) {
    const found = find();
    if (found) return found;
    await sleep(50);
  }
  throw new Error('No message arrived.');
}
