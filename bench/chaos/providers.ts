import { type MailStandIn, startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import {
  type SlackMessage,
  type SlackStandIn,
  startSlackStandIn,
} from '../../src/sandbox/stand-ins/slack/index.js';
import { startTwilioStandIn, type TwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import type { Defer } from '../support/cleanup.js';
import { acknowledge, type Story } from './evidence.js';
import type { Faults } from './faults.js';
import { numberIn } from './requests.js';

export const RECEIPT = /\bRecorded:/;
const MAIL_HANG_MS = 8000;

/** The stand-ins, and what their people have received, by the question's number. */
export interface Providers {
  slack: SlackStandIn;
  twilio: TwilioStandIn;
  mail: MailStandIn;
  slackMessages: Map<number, SlackMessage[]>;
  smsCodes: Map<number, string>;
  mailIds: Map<number, string>;
}

export async function startProviders(
  defer: Defer,
  brokerUrl: string,
  stories: Story[],
  faults: Faults,
): Promise<Providers> {
  const providers: Providers = {
    slack: await startSlackStandIn(),
    twilio: await startTwilioStandIn({ autoDeliver: true }),
    mail: await startMailStandIn(),
    slackMessages: new Map(),
    smsCodes: new Map(),
    mailIds: new Map(),
  };
  for (const standIn of [providers.slack, providers.twilio, providers.mail]) {
    standIn.connect(brokerUrl);
    defer(standIn.close);
  }
  for (const watch of [watchSlack, watchTexts, watchMail]) watch(providers, stories);
  spoil(providers, faults);
  return providers;
}

export function isOpen({ blocks }: SlackMessage): boolean {
  return blocks.some(({ block_id }) => block_id === 'buttons');
}

function watchSlack({ slack, slackMessages }: Providers, stories: Story[]): void {
  slack.onChange((change) => {
    if (change.kind !== 'message' || change.message.edits > 0) return;
    const { message } = change;
    const number = numberIn(JSON.stringify(message.blocks));
    const story = stories[number];
    if (!story) return;
    if (RECEIPT.test(message.text))
      acknowledge(story.answers[`slack:${message.channel.slice(1)}`], 'recorded');
    if (!isOpen(message)) return;
    story.copies.slack += 1;
    slackMessages.set(number, [...(slackMessages.get(number) ?? []), message]);
  });
}

function watchTexts({ twilio, smsCodes }: Providers, stories: Story[]): void {
  twilio.onChange(({ origin, status, body }) => {
    const story = stories[numberIn(body)];
    if (!story || origin !== 'api' || status !== 'queued') return;
    story.copies.sms += 1;
    // The first text's code must work even if the question is sent again.
    if (story.copies.sms === 1) smsCodes.set(story.plan.number, /^#(\w+)/.exec(body)?.[1] ?? '');
  });
}

function watchMail({ mail, mailIds }: Providers, stories: Story[]): void {
  mail.onChange(({ id, to, subject, text, autoSubmitted, replies }) => {
    const story = stories[numberIn(subject)];
    if (!story || replies.length > 0) return;
    if (RECEIPT.test(text)) acknowledge(story.answers[`email:${to}`], 'recorded');
    if (autoSubmitted !== 'auto-generated') return;
    story.copies.email += 1;
    if (story.copies.email === 1) mailIds.set(story.plan.number, id);
  });
}

function spoil({ slack, twilio, mail }: Providers, faults: Faults): void {
  slack.script(() => {
    const mishap = faults.next('slack');
    if (!mishap) return undefined;
    if (mishap.trouble === 'hang') return { kind: 'hang', takesEffect: mishap.takesEffect };
    return mishap.trouble === 'fail'
      ? { kind: 'status', status: 500 }
      : { kind: 'rate-limit', retryAfterSeconds: 1 };
  });
  twilio.setFaults(() => {
    const mishap = faults.next('sms');
    if (!mishap) return undefined;
    if (mishap.trouble === 'hang') return { kind: 'hang', sent: mishap.takesEffect };
    return { kind: mishap.trouble === 'fail' ? 'error' : 'rate-limit' };
  });
  mail.setFaults(() => {
    const mishap = faults.next('email');
    if (!mishap) return null;
    if (mishap.trouble === 'hang') return { hangMs: MAIL_HANG_MS };
    return mishap.trouble === 'fail' ? { code: 451 } : { code: 421, message: 'Too many messages' };
  });
}
