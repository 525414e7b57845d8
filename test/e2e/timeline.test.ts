import { afterAll, expect, test } from 'vitest';
import { startWorld } from './world.js';

const world = await startWorld();
const { broker, slack, mail } = world;
afterAll(() => world.stop());
const MINUTE = 60_000;
const [ANN_PHONE, CY_MAIL] = ['+12025550123', 'cy@example.com'];
const hasControls = ({ blocks }) => blocks.some(({ type }) => type === 'actions');

test('Slack at once, SMS later, then a group; two approvals close every copy and resume once', async () => {
  await broker.admin.put('/api/people/ann', { addresses: ['slack:U0ANN', `sms:${ANN_PHONE}`] });
  await broker.admin.put('/api/people/bob', { addresses: ['slack:U0BOB'] });
  await broker.admin.put('/api/people/cy', { addresses: [`email:${CY_MAIL}`] });
  await broker.admin.put('/api/groups/leads', { members: ['bob', 'cy'] });
  const resumes = broker.resumes('agents');
  const reached = async () => (await broker.delivered(id)).map(({ to, status }) => `${to} ${status}`);

  // 0:00
  const { id } = await broker.ask(
    { type: 'confirm', prompt: 'Fail over the database?' },
    {
      to: 'ann',
      remind: { every: '10m', times: 1 },
      escalate: [{ after: '30m', to: 'leads' }],
      quorum: 2,
      resume: { queue: 'agents' },
    },
  );
  const annInSlack = await world.slackMessageOf(id);
  expect(await reached()).toEqual(['slack:U0ANN sent']);

  // 0:10
  broker.skip(10 * MINUTE);
  await world.textTo(ANN_PHONE);
  expect(await reached()).toEqual(['slack:U0ANN sent', `sms:${ANN_PHONE} sent`]);

  // The server is down when the escalation comes due.
  await broker.restart(() => broker.skip(20 * MINUTE));
  const cyMail = await world.mailTo(CY_MAIL);
  await expect.poll(() => slack.messages.some(({ channel }) => channel === 'DU0BOB')).toBe(true);
  const bobInSlack = slack.messages.find(({ channel }) => channel === 'DU0BOB');

  expect(await world.texts(ANN_PHONE, 'yes')).toContain('1 of 2');
  await expect.poll(() => JSON.stringify(bobInSlack)).toContain('1 of 2');
  expect([(await broker.get(id)).status, hasControls(bobInSlack)]).toEqual(['pending', true]);
  await slack.as('U0BOB').press(bobInSlack, 'Yes');

  await expect.poll(() => resumes).toHaveLength(1);
  expect(resumes[0].data).toMatchObject({
    answer: { value: true },
    votes: [
      { by: 'ann', channel: 'sms' },
      { by: 'bob', channel: 'slack' },
    ],
  });
  await expect.poll(() => [annInSlack, bobInSlack].map(hasControls)).toEqual([false, false]);
  await mail.reply(cyMail.id, 'no');
  expect((await world.mailTo(CY_MAIL, 2)).text).toContain('Approved by ann, bob');

  const story = (await broker.history(id)).map(({ type }) => type).filter((type) => type !== 'delivery');
  expect(story.filter((type) => type !== 'resume')).toEqual([
    'asked',
    'reminder',
    'escalation',
    'vote',
    'vote',
    'outcome',
    'reply.late',
  ]);
  expect([resumes.length, (await broker.get(id)).deliveries.length]).toEqual([1, 4]);
});
