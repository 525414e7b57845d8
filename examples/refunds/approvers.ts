import { controlsOf, optionsOf } from '../../src/sandbox/stand-ins/slack/block-kit.js';
import type { SlackMessage } from '../../src/sandbox/stand-ins/slack/index.js';
import { arrival, type Office } from './office.js';

// The people of the month's end. Each acts only on what their own messages show.

const [SLACK_USER, PHONE, MAILBOX, CHAT] = ['U0ANN', '+12025550123', 'cy@example.com', 5_000_000_004];

export const APPROVERS = {
  ann: `slack:${SLACK_USER}`,
  bob: `sms:${PHONE}`,
  cy: `email:${MAILBOX}`,
  di: `telegram:${CHAT}`,
};

export interface Approver {
  name: string;
  /** How many messages the questions came in. */
  messages: number;
  /** Answers all that they were asked, and says what it took. */
  clear(): Promise<string[]>;
}

/** Waits until each has been sent something. */
export async function approversIn(office: Office, doubtful: string[]): Promise<Approver[]> {
  const { slack, twilio, mail, telegram } = office;
  const inSlack = (): SlackMessage[] => slack.messages.filter(({ channel }) => channel === `D${SLACK_USER}`);
  const texts = (): string[] => twilio.messages.filter(({ to }) => to === PHONE).map(({ body }) => body);
  const { chats } = telegram;
  const inboxes = [inSlack, texts, () => mail.messages, () => chats.messages];
  await arrival(() => inboxes.every((inbox) => inbox().length > 0) || undefined);

  /** Ticks the doubtful ones and refuses them, and then approves the rest. */
  async function ann(): Promise<string[]> {
    const person = slack.as(SLACK_USER);
    const digest = await arrival(() => inSlack()[0]);
    const done: string[] = [];
    for (const block of digest.blocks) {
      const boxes = controlsOf(block).flatMap(optionsOf);
      const ticks = boxes.filter(({ text }) => doubtful.some((order) => text.text.includes(order)));
      if (ticks.length > 0)
        await person.enter(
          digest,
          block.block_id ?? '',
          ticks.map(({ value }) => value),
        );
      done.push(...ticks.map(() => 'a tick'));
    }
    for (const label of ['Refuse those ticked', 'Yes to all']) {
      await person.press(digest, label);
      done.push(label);
    }
    await person.press(await arrival(() => slack.ephemerals.find(asksToConfirm)), 'Confirm');
    return [...done, 'Confirm'];
  }

  /** A text may have no room for all of them, and then says to reply MORE. */
  async function bob(): Promise<string[]> {
    const hasMore = texts()[0]?.includes('Reply MORE');
    const replies = ['ALL YES', 'YES', ...(hasMore ? ['MORE', 'ALL YES', 'YES'] : [])];
    for (const reply of replies) {
      const count = texts().length;
      await twilio.text(PHONE, reply);
      await arrival(() => texts()[count]);
    }
    return replies;
  }

  async function cy(): Promise<string[]> {
    await mail.reply((await arrival(() => mail.messages[0])).id, 'All yes');
    await mail.reply((await arrival(() => mail.messages.find(asksToConfirm))).id, 'Yes');
    return ['All yes', 'Yes'];
  }

  async function di(): Promise<string[]> {
    await telegram.press(CHAT, await arrival(() => chats.messages[0]), 'Yes to all');
    await telegram.press(CHAT, await arrival(() => chats.messages.find(asksToConfirm)), 'Confirm');
    return ['Yes to all', 'Confirm'];
  }

  return [
    { name: 'ann (Slack)', messages: inSlack().length, clear: ann },
    { name: 'bob (SMS)', messages: texts().length, clear: bob },
    { name: 'cy (mail)', messages: mail.messages.length, clear: cy },
    { name: 'di (Telegram)', messages: chats.messages.length, clear: di },
  ];
}

function asksToConfirm({ text }: { text: string }): boolean {
  return text.includes('Say yes to');
}
