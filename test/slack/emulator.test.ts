import { createHmac } from 'node:crypto';
import { WebClient } from '@slack/web-api';
import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { startEmulate } from '../support/emulate.js';
import { buttonsOf, confirm, wordsOf } from './support.js';

// The channel's calls, against a Slack that this project did not write.

const scopes = ['app_mentions:read', 'channels:read', 'chat:write', 'groups:read', 'im:history'];
const emulator = await startEmulate('slack', {
  strict_scopes: true,
  users: [{ name: 'ann' }, { name: 'bot' }],
  channels: [{ name: 'ops' }],
  tokens: [
    { token: 'xoxb-app', user: 'bot', scopes },
    {
      token: 'xoxb-observer',
      user: 'bot',
      scopes: [...scopes, 'channels:history', 'im:write', 'users:read'],
    },
  ],
});
const SLACK_API_URL = `${emulator.url}/api/`;
const broker = await startBroker({
  env: { SLACK_API_URL, SLACK_BOT_TOKEN: 'xoxb-app', SLACK_SIGNING_SECRET: 'secret' },
});
afterAll(() => broker.stop().finally(() => emulator.close()));

const observer = new WebClient('xoxb-observer', { slackApiUrl: SLACK_API_URL });
const ann = (await observer.users.list({})).members.find(({ name }) => name === 'ann').id;
const ops = (await observer.conversations.list()).channels.find(({ name }) => name === 'ops').id;

async function press(channel: string, copyId: string, actionId: string) {
  const { trigger_id } = await observer.apiCall('views.generateTriggerId', { user_id: ann });
  const actions = [{ type: 'button', action_id: actionId, value: copyId }];
  const payload = {
    type: 'block_actions',
    team: { id: 'T1' },
    user: { id: ann },
    channel: { id: channel },
    trigger_id,
    actions,
  };
  const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
  const time = Math.floor(Date.now() / 1000);
  const { status } = await broker.anonymous.post('/channels/slack/events', body, {
    'content-type': 'application/x-www-form-urlencoded',
    'x-slack-request-timestamp': `${time}`,
    'x-slack-signature': `v0=${createHmac('sha256', 'secret').update(`v0:${time}:${body}`).digest('hex')}`,
  });
  expect(status).toBe(200);
  return trigger_id;
}

test.each([
  ['a person', ann],
  ['a channel id', ops],
  ['a channel name', '#ops'],
])('%s is asked in a thread, opens a modal, answers, and sees the outcome', async (jobId, to) => {
  const ask = async () => {
    const { id } = await broker.ask(confirm, { jobId, to: `slack:${to}` });
    expect(await broker.delivered(id)).toMatchObject([{ status: 'sent' }]);
    return id;
  };
  const [first, second] = [await ask(), await ask()];
  const channel = to === ann ? (await observer.conversations.open({ users: ann })).channel.id : ops;
  const { messages } = await observer.conversations.history({ channel });
  const { ts } = messages.find((message) => JSON.stringify(message).includes(first));
  const reply = async () => (await observer.conversations.replies({ channel, ts })).messages[1];
  expect(buttonsOf(await reply())).toContain('Yes');

  await press(channel, `${second}.0`, 'open');
  await press(channel, `${second}.0`, 'pick:0');
  expect((await broker.settled(second)).answer.value).toBe(true);
  await expect.poll(async () => wordsOf((await reply()).blocks)).toContain(`Answered by <@${ann}> in Slack`);
  expect(broker.logs.filter((line) => /"level":"(warn|error)"/.test(line))).toEqual([]);
});
