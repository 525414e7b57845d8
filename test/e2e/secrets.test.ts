import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openEvents } from '../support/event-stream.js';
import { startRedis } from '../support/redis.js';
import { startWorld } from './world.js';

const [TYPED, KNOWN, REFUSED, MISPLACED] = ['typed', 'known', 'refused', 'misplaced'].map(
  (name) => `hunter2-${name}`,
);
const [PHONE, MAILBOX] = ['+12025550123', 'ann@example.com'];

test("a secret is nowhere in Redis's files, the logs, the API's other routes or any channel", async () => {
  // Without compression, so that whatever is written can be found.
  const redis = await startRedis({ args: ['--rdbcompression', 'no'] });
  const world = await startWorld({ REDIS_URL: redis.url });
  onTestFinished(() => world.stop().then(redis.stop));
  const { broker, slack, twilio, mail } = world;
  const [resumes, stream] = [broker.resumes('agents'), await openEvents(broker.url, broker.agentKey)];

  const inputs = { host: {}, password: { type: 'password' }, token: { type: 'password' } };
  await broker.admin.put('/api/workflows/deploy', { inputs });
  const asking = {
    jobId: 'j',
    values: { token: KNOWN },
    to: ['slack:U0ANN', `sms:${PHONE}`, `email:${MAILBOX}`],
    resume: { queue: 'agents' },
  };
  const started = await broker.agent.post('/api/workflows/deploy/start', asking);
  const { id } = started.body;

  // People type it where they should not.
  const [message, letter] = [
    await world.slackMessageOf(id),
    await world.mailTo(MAILBOX),
    await world.textTo(PHONE),
  ];
  await broker.delivered(id);
  await world.texts(PHONE, MISPLACED);
  await mail.reply(letter.id, `password: ${MISPLACED}`);
  await slack.as('U0ANN').type(MISPLACED, message);
  await expect
    .poll(async () => (await broker.history(id)).filter(({ type }) => type === 'reply.rejected'))
    .toHaveLength(3);

  const answerUrl = `/api/answers/${/\/a\/(\w+)/.exec(letter.text)[1]}`;
  const refused = await broker.anonymous.post(answerUrl, { value: { password: REFUSED } });
  const drafted = await broker.anonymous.put(`${answerUrl}/draft`, { values: { password: REFUSED } });
  const answered = await broker.anonymous.post(answerUrl, {
    value: { host: 'findable-host', password: TYPED },
  });
  expect([refused.status, drafted.status, answered.status]).toEqual([422, 200, 200]);
  await expect.poll(() => [resumes.length, stream.events.length, message.edits > 0]).toEqual([1, 2, true]);
  await world.texts(PHONE, 'too late');

  const forAsker = (await broker.agent.get(`/api/questions/${id}`)).body;
  expect(forAsker.answer.value).toEqual({ host: 'findable-host', password: TYPED, token: KNOWN });
  expect(forAsker.agentContext).toContain(TYPED);
  expect(resumes[0].data).toMatchObject({
    masked: true,
    answer: { value: { password: '***', token: '***' } },
  });

  const files = readdirSync(redis.dir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const places = {
    redis: files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join(),
    logs: broker.logs,
    replies: [started.body, refused.body, drafted.body, answered.body],
    admin: await broker.get(id),
    list: (await broker.agent.get('/api/questions')).body,
    history: await broker.history(id),
    events: stream.events,
    resumes,
    slack: [slack.messages.filter(({ user }) => user !== 'U0ANN'), slack.ephemerals],
    sms: twilio.messages.filter(({ direction }) => direction === 'outbound'),
    email: mail.messages.map(({ subject, text, html }) => [subject, text, html]),
  };
  expect(places.redis).toContain('findable-host');
  expect(Object.keys(places).filter((name) => JSON.stringify(places[name]).includes('hunter2'))).toEqual([]);
});
