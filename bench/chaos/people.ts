import { linksSchema } from '../../src/protocol/questions.js';
import type { SlackMessage, SlackPerson } from '../../src/sandbox/stand-ins/slack/index.js';
import { ADMIN_KEY } from '../support/server.js';
import { type Call, call, insist, until } from './api.js';
import { isSentToSlack } from './check.js';
import type { Acknowledgement, Story } from './evidence.js';
import type { PlannedReply, Way } from './plan.js';
import { isOpen, RECEIPT } from './providers.js';
import { look, questionUrl, type World } from './world.js';

/** One try at answering. Null if the person is left in doubt, and so tries again. */
type Try = (world: World, story: Story, reply: PlannedReply) => Promise<Acknowledgement | null>;

const SLACK_REDELIVERIES = 3;

export const TRIES: Record<Way, Try> = {
  'Slack controls': useSlackControls,
  'Slack thread': typeInSlack,
  SMS: sendText,
  email: ({ mail, mailIds }, { plan }, { answer }) =>
    mail.reply(mailIds.get(plan.number) ?? '', answer.typed).then(
      () => 'taken',
      () => null,
    ),
  answerUrl: ({ answerUrls }, { plan }, { answer }) =>
    post(answerUrls.get(plan.number) ?? '', { body: { value: answer.value } }),
  async 'web page'(world, story, { by, answer }) {
    const linking = { key: ADMIN_KEY, body: { by } };
    const { pageUrl } = await insist(linksSchema, `${questionUrl(world, story)}/links`, linking);
    return post(`${pageUrl}/live`, { body: { value: answer.value } });
  },
  API: (world, story, { by, answer }) =>
    post(`${questionUrl(world, story)}/answer`, { key: ADMIN_KEY, body: { by, value: answer.value } }),
};

/** A 409 says that the question has settled, perhaps by an earlier try whose response was lost. */
export async function post(url: string, options: Call): Promise<Acknowledgement | null> {
  const reply = await call(url, options);
  return reply && (reply.status === 409 ? 'taken' : 'recorded');
}

async function sendText(
  { twilio, smsCodes }: World,
  { plan }: Story,
  { by, answer }: PlannedReply,
): Promise<Acknowledgement | null> {
  const text = `${smsCodes.get(plan.number)} ${answer.typed}`;
  const { status, replies } = await twilio.text(by.replace('sms:', ''), text);
  const said = replies.join('\n');
  if (status !== 200 || said.includes('Please send it again')) return null;
  // Silence counts too: nothing has told the person to repeat it.
  if (said === '' || said.includes('Already closed')) return 'taken';
  if (RECEIPT.test(said)) return 'recorded';
  throw new Error(`The text "${text}" was answered with: ${said}`);
}

export function readerOf({ slack }: World, { channel }: SlackMessage): SlackPerson {
  return slack.as(channel.slice(1));
}

async function typeInSlack(
  world: World,
  story: Story,
  { answer }: PlannedReply,
): Promise<Acknowledgement | null> {
  // Under a post that askwire has no record of, a typed reply is rightly turned away.
  const stored = await until('the post to be recorded', async () => {
    const seen = await look(world, story);
    return (isSentToSlack(seen) || seen.status !== 'pending') && seen;
  });
  const message = world.slackMessages.get(story.plan.number)?.at(-1);
  if (!message || !isSentToSlack(stored)) return null;
  let ack = await readerOf(world, message).type(answer.typed, message);
  for (let count = 0; !ack.ok && count < SLACK_REDELIVERIES; count++) ack = await ack.retry();
  return ack.ok ? 'taken' : null;
}

async function useSlackControls(
  world: World,
  story: Story,
  { answer: { inSlack } }: PlannedReply,
): Promise<Acknowledgement | null> {
  const message = world.slackMessages.get(story.plan.number)?.[0];
  if (!message) return null;
  if (!isOpen(message)) return 'taken';
  const person = readerOf(world, message);
  if (typeof inSlack === 'string') {
    await person.press(message, inSlack);
    // Slack's own acknowledgement promises nothing. Pressing until the message closes would mend a lost update.
    return (await look(world, story)).status === 'pending' ? null : 'taken';
  }
  await person.press(message, 'open');
  if (!world.slack.modals.get(person.id)?.view.blocks.some(({ type }) => type === 'input')) return null;
  for (const [input, entry] of Object.entries(inSlack)) await person.enter('modal', input, entry);
  // A modal closes only on an empty acknowledgement.
  const { ok, body } = await person.submit();
  return ok && body === undefined ? 'recorded' : null;
}
