import { ADDRESSES, type StandInName } from './cast.js';
import { type MailMessage, type MailStandIn, startMailStandIn } from './stand-ins/mail/index.js';
import { type SlackStandIn, startSlackStandIn } from './stand-ins/slack/index.js';
import { startTeamsStandIn, type TeamsStandIn, userIn } from './stand-ins/teams/index.js';
import { startTelegramStandIn, type TelegramStandIn } from './stand-ins/telegram/index.js';
import { startTwilioStandIn, type TwilioStandIn } from './stand-ins/twilio/index.js';
import type { Act, View } from './view.js';

const SHOWN = 40;
/** Not in a digest's id, since a digest stays open when its first question closes. */
const QUESTION_ID = /\bq_[0-9a-v]{20}\b(?!\.\d+\.d)/;

/** The stand-ins for the channels that have no real settings. */
export interface Stage {
  slack: SlackStandIn | null;
  sms: TwilioStandIn | null;
  /** The same Twilio as `sms`. */
  voice: TwilioStandIn | null;
  email: MailStandIn | null;
  telegram: TelegramStandIn | null;
  teams: TeamsStandIn | null;
}

export async function startStage(names: StandInName[]): Promise<Stage> {
  // Texts and calls share an account's settings, so a stand-in for one would take them from a real other.
  const hasTwilio = names.includes('sms') && names.includes('voice');
  const twilio = hasTwilio ? await startTwilioStandIn({ autoDeliver: true, voice: true }) : null;
  return {
    slack: names.includes('slack') ? await startSlackStandIn({ users: [ADDRESSES.slack] }) : null,
    sms: twilio,
    voice: twilio,
    email: names.includes('email') ? await startMailStandIn() : null,
    teams: names.includes('teams') ? await startTeamsStandIn({ allInstalled: true }) : null,
    telegram: names.includes('telegram') ? await startTelegramStandIn({ allStarted: true }) : null,
  };
}

export function standInsOf({ slack, sms, email, teams, telegram }: Stage): NonNullable<Stage[StandInName]>[] {
  return [slack, sms, email, teams, telegram].filter((standIn) => standIn !== null);
}

export function panesOf({ slack, sms, email, teams, telegram }: Stage): Pick<View, StandInName> {
  const slackMessages = [
    ...(slack?.messages.slice(-SHOWN) ?? []),
    ...(slack?.ephemerals.slice(-SHOWN) ?? []),
  ];
  return {
    slack: slack && {
      messages: slackMessages
        .sort((left, right) => (left.ts < right.ts ? -1 : 1))
        .slice(-SHOWN)
        .map((message) => ({
          ...message,
          entries: slack.as(slackUserIn(message.channel)).entriesIn(message),
        })),
      modal: [...slack.modals.values()].at(-1) ?? null,
    },
    teams: teams?.tenant.messages.slice(-SHOWN) ?? null,
    telegram:
      telegram?.chats.messages.slice(-SHOWN).map(({ id, chat, from, text, file, buttons }) => ({
        ...{
          id,
          chat,
          text: file ? `[File: ${file.name || file.as}]` : text,
          isOwn: from !== telegram.chats.botId,
        },
        buttons: buttons.map((button) => button.text),
      })) ?? null,
    sms:
      sms?.messages
        .slice(-SHOWN)
        .map((text) => ({ ...text, questionId: QUESTION_ID.exec(sms.callbackOf(text.sid) ?? '')?.[0] })) ??
      null,
    voice: sms?.calls.all.slice(-SHOWN) ?? null,
    email:
      email?.messages.slice(-SHOWN).map(({ messageId, references, to, subject, replies }) => ({
        id: messageId,
        questionId: QUESTION_ID.exec(references.join())?.[0],
        ...{ to, subject, replies },
      })) ?? null,
  };
}

/** Does at a stand-in what the visitor did in its pane. The stand-in then calls the broker as the provider would. */
export async function perform(
  { slack, sms, email, teams, telegram }: Stage,
  act: Exclude<Act, { do: 'run' | 'run-own' }>,
): Promise<void> {
  if (act.do === 'text') return void (await sms?.text(act.from, act.text));
  if (act.do === 'pick-up') return sms?.calls.pickUp(act.sid);
  if (act.do === 'key') return void (await sms?.calls.press(act.sid, act.key));
  if (act.do === 'hang-up')
    return sms?.calls.end(act.sid, sms.calls.find(act.sid)?.status === 'ringing' ? 'no-answer' : 'completed');
  if (act.do === 'mail') return email?.reply(mailOf(email, act.id)?.id ?? act.id, act.text);
  if (act.do === 'tap' || act.do === 'chat') {
    const { chat } = act;
    const from = chat > 0 ? chat : Number(ADDRESSES.telegram);
    const message = telegram?.chats.find(chat, act.do === 'tap' ? act.id : act.under);
    if (act.do === 'chat') await telegram?.write(from, act.text, { chat, under: message });
    else if (message) await telegram?.press(from, message, act.label);
    return;
  }
  if (act.do === 'teams-press' || act.do === 'teams-write') {
    const wanted = act.do === 'teams-press' ? act.id : act.under;
    const message = teams?.tenant.messages.find(({ id }) => id === wanted);
    const user = userIn(message?.conversation ?? '') ?? ADDRESSES.teams;
    if (act.do === 'teams-write') await teams?.write(user, act.text, { under: message });
    else if (message) await teams?.press(user, message, act.button, act.entered);
    return;
  }
  if (!slack) return;
  const person = slack.as(slackUserFor(slack, act));
  switch (act.do) {
    case 'press':
      return void (await person.press(act.surface, act.actionId, act.blockId));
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
  return slackUserIn(place?.channel);
}

function slackUserIn(channel = ''): string {
  return channel.startsWith('D') ? channel.slice(1) : ADDRESSES.slack;
}

export function mailOf(email: MailStandIn | null, id: string): MailMessage | undefined {
  return email?.messages.findLast(({ messageId }) => messageId === id);
}
