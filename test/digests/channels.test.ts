import { afterAll, describe, expect, test } from 'vitest';
import { startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { controlsOf, optionsOf } from '../../src/sandbox/stand-ins/slack/block-kit.js';
import { startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { replyTo } from '../email/support.js';
import { startBroker } from '../support/broker.js';
import { codesOf, outcomes, refund, sendDigest } from './support.js';

const standIns = await Promise.all([
  startSlackStandIn(),
  startMailStandIn(),
  startTwilioStandIn({ autoDeliver: true }),
]);
const [slack, mail, twilio] = standIns;
// Nobody signs in here, so the provider is never called.
const signIn = { OIDC_ISSUER: 'http://127.0.0.1:1', OIDC_CLIENT_ID: 'askwire', OIDC_CLIENT_SECRET: 'unused' };
const broker = await startBroker({ env: { ...slack.env, ...mail.env, ...twilio.env, ...signIn } });
for (const each of standIns) each.connect(broker.url, broker.publicUrl);
afterAll(async () => {
  await broker.stop();
  await Promise.all(standIns.map((each) => each.close()));
});

const statuses = (ids: string[]) =>
  Promise.all(ids.map(async (id) => (await broker.get(id)).deliveries[0].status));

test("a carrier's report on a digest counts for each of its questions", async () => {
  const ids = await sendDigest(broker, 'sms:+12025550140', [1, 2].map(refund));
  await expect.poll(() => statuses(ids)).toEqual(['delivered', 'delivered']);
});

describe('in Slack', () => {
  const sentTo = (user: string) =>
    slack.messages.filter((each) => each.channel === `D${user}` && each.user !== user);
  const told = (user: string) =>
    JSON.stringify(slack.ephemerals.findLast(({ visibleTo }) => visibleTo === user));
  const boxesOf = ({ blocks }) =>
    blocks
      .flatMap(controlsOf)
      .flatMap(optionsOf)
      .map(({ text }) => text.text);

  test('boxes that are still ticked do not take back the approvals that they gave', async () => {
    await broker.admin.put('/api/people/ann', { addresses: ['slack:U0ANN'] });
    await broker.admin.put('/api/people/bob', { addresses: ['slack:U0BOB'] });
    const ids = await sendDigest(broker, ['ann', 'bob'], [1, 2, 3].map(refund), { quorum: 2 });
    const [ann, [digest]] = [slack.as('U0ANN'), sentTo('U0ANN')];
    const boxes = boxesOf(digest);
    await ann.press(digest, 'Approve those ticked');
    expect(told('U0ANN')).toContain('Tick at least one');
    await ann.enter(digest, 'ticks:0', [boxes[0]]);
    await ann.press(digest, 'Approve those ticked');
    expect(told('U0ANN')).toMatch(/K7 - .*1 of 2 approvals.*2 still need your answer/);
    await ann.enter(digest, 'ticks:0', boxes.slice(0, 2));
    await ann.press(digest, 'Refuse those ticked');
    expect(await outcomes(broker, ids)).toEqual(['pending', false, 'pending']);
    expect((await broker.get(ids[0])).votes).toMatchObject([{ by: 'ann', value: true }]);
    expect(sentTo('U0ANN')).toMatchObject([{ edits: 0 }]);
  });

  test('a long question is shown whole, one that needs a sign-in has no box, and a code brings its buttons', async () => {
    await broker.admin.put('/api/people/cy', {
      addresses: ['slack:U0CY', 'email:cy@example.com'],
      digest: '1h',
    });
    const signed = await broker.ask(refund(1), { to: 'cy', signIn: true });
    const long = { type: 'confirm', prompt: `Refund ${'all of '.repeat(20)}order 2?` };
    const city = { type: 'select', prompt: 'Which city?', options: ['Oslo', 'Lima'] };
    const ids = await sendDigest(broker, 'cy', [long, city]);
    const [cy, [digest]] = [slack.as('U0CY'), sentTo('U0CY')];
    expect(boxesOf(digest)).toEqual(['#Z2']);
    expect(JSON.stringify(digest.blocks)).toContain(long.prompt);

    await cy.type('K7 Z2 yes');
    await expect
      .poll(() => sentTo('U0CY').at(-1).text)
      .toContain('K7 - Not recorded. To answer this, sign in');
    await cy.type('D5', digest);
    await expect.poll(() => sentTo('U0CY').at(-1).text).toContain(city.prompt);
    await cy.press(sentTo('U0CY').at(-1), 'Lima');
    expect(told('U0CY')).toContain('Recorded: Lima');
    expect(await outcomes(broker, [signed.id, ...ids])).toEqual(['pending', true, 'Lima']);
  });

  test('ALL under an older digest covers that one, and a question outside any digest has no code', async () => {
    const older = await sendDigest(broker, 'slack:U0DI', [1, 2].map(refund));
    const newer = await sendDigest(broker, 'slack:U0DI', [3, 4].map(refund));
    const alone = await broker.ask(refund(5), { to: 'slack:U0DI' });
    await broker.delivered(alone.id);
    const di = slack.as('U0DI');
    await di.type('G3 yes');
    await di.type('all yes', sentTo('U0DI')[0]);
    const { retry } = await di.type('yes');
    await retry();
    expect(await outcomes(broker, [...older, ...newer, alone.id])).toEqual([
      true,
      true,
      'pending',
      'pending',
      'pending',
    ]);
  });

  test('its buttons outlast its oldest question, and go once the last has closed', async () => {
    const ids = await sendDigest(broker, 'slack:U0FLO', [1, 2, 3].map(refund));
    await broker.agent.post(`/api/questions/${ids[0]}/cancel`, {});
    expect((await broker.admin.delete(`/api/questions/${ids[0]}`)).status).toBe(204);
    const [flo, [digest]] = [slack.as('U0FLO'), sentTo('U0FLO')];
    await flo.enter(digest, 'ticks:0', boxesOf(digest).slice(1));
    await flo.press(digest, 'Approve those ticked');
    expect(await outcomes(broker, ids.slice(1))).toEqual([true, true]);
    await expect.poll(() => sentTo('U0FLO')[0].text).toBe('None of these waits for you any more');
    const [{ blocks, edits }] = sentTo('U0FLO');
    expect(JSON.stringify(blocks)).toMatch(/#Z2 Refund order 2.*#D5 Refund order 3.*See how each ended/);
    expect([blocks.flatMap(controlsOf).filter(({ url }) => !url), edits]).toEqual([[], 1]);
  });

  test('a digest with nothing to tick is still sent', async () => {
    const ids = await sendDigest(
      broker,
      'slack:U0EVE',
      ['Title?', 'Name?'].map((prompt) => ({ type: 'text', prompt })),
    );
    expect(await statuses(ids)).toEqual(['sent', 'sent']);
  });

  test('a room gets each question at once', async () => {
    const { id } = await broker.ask(refund(1), { to: 'slack:C0ROOM', digest: '15m' });
    await broker.delivered(id);
    expect(await broker.history(id)).not.toContainEqual(expect.objectContaining({ status: 'held' }));
  });
});

describe('by mail', () => {
  const sentTo = (address: string) => mail.messages.filter(({ to }) => to === address);
  async function deliver(...reply: Parameters<typeof replyTo>) {
    const headers = { authorization: `Bearer ${mail.env.EMAIL_INBOUND_SECRET}` };
    await fetch(`${broker.url}/channels/email/inbound`, {
      method: 'POST',
      headers,
      body: await replyTo(...reply),
    });
  }

  test.each([
    ['K7 yes\nZ2 no\nD5 no', [true, false, false]],
    ['Hi,\n\nK7 yes\nZ2 no\n\nThanks,\nEve', [true, false, 'pending']],
    ['K7 yes\n\nZ2 no\n\n-- \nEve Adams\nFinance', [true, false, 'pending']],
    ['Z2 Yes', ['pending', true, 'pending']],
    ['Yes', ['pending', 'pending', 'pending']],
    ['K7 yes\nZ2 yes\nbut only if Bob agrees', ['pending', 'pending', 'pending']],
  ])('a reply of %j', async (text, expected) => {
    const address = `eve+${mail.messages.length}@example.com`;
    const ids = await sendDigest(broker, `email:${address}`, [1, 2, 3].map(refund));
    const [digest] = sentTo(address);
    expect([digest.subject, codesOf(digest.text)]).toEqual(['3 questions for you', ['K7', 'Z2', 'D5']]);
    await mail.reply(digest.id, text);
    expect(await outcomes(broker, ids)).toEqual(expected);
    await expect.poll(() => sentTo(address)).toHaveLength(2);
  });

  test('someone to whom it was forwarded answers nothing, and the person is told', async () => {
    const ids = await sendDigest(broker, 'email:fay@example.com', [1, 2].map(refund));
    await deliver(sentTo('fay@example.com')[0], { from: 'gil@example.com', text: 'K7 Z2 yes' });
    await expect.poll(() => sentTo('fay@example.com')[1]?.text).toContain('A reply was not counted');
    expect([await outcomes(broker, ids), sentTo('gil@example.com')]).toEqual([['pending', 'pending'], []]);
  });

  test('a reply counts after the oldest question has been erased', async () => {
    const ids = await sendDigest(broker, 'email:gus@example.com', [1, 2, 3].map(refund));
    await broker.agent.post(`/api/questions/${ids[0]}/cancel`, {});
    expect((await broker.admin.delete(`/api/questions/${ids[0]}`)).status).toBe(204);
    await mail.reply(sentTo('gus@example.com')[0].id, 'K7 Z2 yes\nD5 no');
    expect(await outcomes(broker, ids.slice(1))).toEqual([true, false]);
    await expect.poll(() => sentTo('gus@example.com')[1]?.text).toContain('K7 - Not recorded');
  });

  test('a bounce fails each of its questions', async () => {
    const ids = await sendDigest(broker, 'email:hal@example.com', [1, 2].map(refund));
    await mail.bounce(sentTo('hal@example.com')[0].id);
    expect(await statuses(ids)).toEqual(['failed', 'failed']);
  });

  test('an urgent mail says so in its subject, and takes a reply', async () => {
    const { id } = await broker.ask(
      { type: 'text', prompt: 'Which region?' },
      { to: 'email:ida@example.com', urgent: true },
    );
    await broker.delivered(id);
    const [sent] = sentTo('ida@example.com');
    expect(sent.subject).toBe('Urgent: Which region?');
    await mail.reply(sent.id, 'Frankfurt');
    expect(await outcomes(broker, [id])).toEqual(['Frankfurt']);
  });
});
