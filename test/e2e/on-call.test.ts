import { afterAll, expect, test } from 'vitest';
import { startWorld } from './world.js';

// Monday 25 March 2030, 08:30 in Berlin. The clocks go forward on the Sunday after.
const world = await startWorld({}, Date.parse('2030-03-25T07:30:00Z'));
const { broker, twilio } = world;
afterAll(() => world.stop());
const [BOB, CY] = ['+12025550124', '+12025550125'];
const goTo = (time) => broker.skip(Date.parse(time) - broker.now());
const onDuty = async () => (await broker.admin.get('/api/groups/on-call')).body.onDuty;
const ask = (prompt, more = {}) =>
  broker.ask({ type: 'confirm', prompt }, { to: 'on-call', resume: { queue: 'agents' }, ...more });
const yesTo = (number, { body }) => world.texts(number, `${/#(\w+)/.exec(body)[1]} yes`);

test('a change of shift, a holiday and an urgent question in quiet hours, across restarts', async () => {
  const night = { timezone: 'Europe/Berlin', quietHours: { start: '22:00', end: '07:00' } };
  await broker.admin.put('/api/people/ann', { addresses: ['slack:U0ANN'] });
  await broker.admin.put('/api/people/bob', { addresses: [`sms:${BOB}`], ...night });
  await broker.admin.put('/api/people/cy', { addresses: [`sms:${CY}`], ...night });
  await broker.admin.put('/api/groups/on-call', {
    members: ['ann', 'bob'],
    rotation: { every: '1w', start: '2030-03-18T09:00', timezone: 'Europe/Berlin' },
  });
  const resumes = broker.resumes('agents');

  // Ann is asked in the last half hour of her shift. The server is down when it ends.
  const disk = await ask('Grow the disk?', { remind: { every: '1h', times: 1 } });
  const inSlack = await world.slackMessageOf(disk.id);
  await broker.delivered(disk.id);
  expect(await onDuty()).toBe('ann');
  await broker.restart(() => goTo('2030-03-25T08:31:00Z'));
  const reminder = await world.textTo(BOB);
  expect(reminder.body).toMatch(/Reminder.*Grow the disk.*covering for on-call/s);
  await expect.poll(() => JSON.stringify(inSlack)).toContain('passed to someone else');
  await yesTo(BOB, reminder);

  // Bob takes two days off. At 03:00 a routine question waits for Cy's morning, and an urgent one wakes her.
  await broker.admin.put('/api/people/bob', {
    addresses: [`sms:${BOB}`],
    ...night,
    away: { until: '2030-03-29T09:00:00+01:00', to: 'cy' },
  });
  goTo('2030-03-27T02:00:00Z');
  const routine = await ask('Rotate the logs?');
  await expect
    .poll(() => broker.history(routine.id))
    .toContainEqual(expect.objectContaining({ reason: 'quiet_hours', person: 'cy' }));
  await ask('PROD DOWN: fail over?', { urgent: true });
  const urgent = await world.textTo(CY);
  expect(urgent.body).toContain('PROD DOWN');
  await broker.restart();
  await yesTo(CY, urgent);
  expect(twilio.messages.filter(({ body }) => body.includes('Rotate the logs'))).toEqual([]);
  goTo('2030-03-27T06:00:01Z');
  await yesTo(CY, await world.textTo(CY, 2));

  await expect.poll(() => resumes.map(({ data }) => data.settledBy)).toEqual(['bob', 'cy', 'cy']);

  // Bob is back. His shift ends at 09:00 summer time, an hour short of a week.
  goTo('2030-04-01T06:58:00Z');
  expect((await ask('Renew the certificate?')).to).toEqual(['bob']);
  goTo('2030-04-01T07:00:00Z');
  expect(await onDuty()).toBe('ann');
});
