import { ADDRESSES, type StandInName } from './cast.js';
import { type MailStandIn, startMailStandIn } from './stand-ins/mail/index.js';
import { type SlackStandIn, startSlackStandIn } from './stand-ins/slack/index.js';
import { startTwilioStandIn, type TwilioStandIn } from './stand-ins/twilio/index.js';
import type { Act, View } from './view.js';

const SHOWN = 40;

/** The stand-ins for the channels that have no real settings. */
export interface Stage {
  slack: SlackStandIn | null;
  sms: TwilioStandIn | null;
  email: MailStandIn | null;
}

export async function startStage(names: StandInName[]): Promise<Stage> {
  return {
    slack: names.includes('slack') ? await startSlackStandIn({ users: [ADDRESSES.slack] }) : null,
    sms: names.includes('sms') ? await startTwilioStandIn({ autoDeliver: true }) : null,
    email: names.includes('email') ? await startMailStandIn() : null,
  };
}

export function standInsOf({ slack, sms, email }: Stage): (SlackStandIn | TwilioStandIn | MailStandIn)[] {
  return [slack, sms, email].filter((standIn) => standIn !== null);
}

export function panesOf({ slack, sms, email }: Stage): Pick<View, StandInName> {
  const slackMessages = [
    ...(slack?.messages.slice(-SHOWN) ?? []),
    ...(slack?.ephemerals.slice(-SHOWN) ?? []),
  ];
  return {
    slack: slack && {
      messages: slackMessages.sort((left, right) => (left.ts < right.ts ? -1 : 1)).slice(-SHOWN),
      modal: [...slack.modals.values()].at(-1) ?? null,
    },
    sms: sms?.messages.slice(-SHOWN) ?? null,
    email:
      email?.messages.slice(-SHOWN).map(({ id, to, subject, replies }) => ({ id, to, subject, replies })) ??
      null,
  };
}

/** Does at a stand-in what the visitor did in its pane. The stand-in then calls the broker as the provider would. */
export async function perform(
  { slack, sms, email }: Stage,
  act: Exclude<Act, { do: 'run' | 'run-own' }>,
): Promise<void> {
  if (act.do === 'text') return void (await sms?.text(act.from, act.text));
  if (act.do === 'mail') return email?.reply(act.id, act.text);
  if (!slack) return;
  const person = slack.as(slackUserFor(slack, act));
  switch (act.do) {
    case 'press':
      return void (await person.press(act.surface, act.actionId));
    case 'enter':
      return void (await person.enter(act.surface, act.blockId, act.entry));
    case 'submit':
      return void (await person.submit());
    case 'close':
      return void (await person.closeModal());
    case 'type': {
      const escaped = act.text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
      const isShared = act.under && !act.under.channel.startsWith('D');
      return void (await person.type(isShared ? `${slack.mention} ${escaped}` : escaped, act.under));
    }
  }
}

/** The visitor plays whoever a direct message went to, so that their own agents can ask any user. */
function slackUserFor({ modals }: SlackStandIn, act: Act): string {
  const place = act.do === 'type' ? act.under : 'surface' in act ? act.surface : 'modal';
  if (place === 'modal') return [...modals.keys()].at(-1) ?? ADDRESSES.slack;
  return place?.channel.startsWith('D') ? place.channel.slice(1) : ADDRESSES.slack;
}
