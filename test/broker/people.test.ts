import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const [chat, phone] = [testChannel('chat'), testChannel('phone')];
const broker = await startBroker({ channels: [chat, phone] });
afterAll(() => broker.stop());
const { admin, agent, anonymous } = broker;
const confirm = { type: 'confirm', prompt: 'Pay?' };
for (const name of ['ann', 'bob', 'cy'])
  await admin.put(`/api/people/${name}`, { addresses: [`chat:${name}`, `phone:${name}`] });
await admin.put('/api/groups/finance', { members: ['ann', 'bob', 'cy'] });
await admin.put('/api/groups/everyone', { members: ['finance', 'Ann'] });
const says = async (id, name, text) => chat.reply(await chat.received(id, name), text);

describe('the directory', () => {
  test.each([
    ['people/dee', { addresses: ['chat:ann'] }, 'belongs to ann'],
    ['people/dee', { addresses: ['chat:#room'] }, 'shared'],
    ['people/dee', { addresses: [], timezone: 'Berlin' }, '"Berlin" is not a time zone'],
    ['people/dee', { addresses: [], quietHours: { start: '25:00', end: '07:00' } }, '"25:00"'],
    ['people/finance', { addresses: [] }, 'already a group'],
    ['people/a:b', { addresses: [] }, 'not a name'],
    ['groups/new', { members: [] }, 'at least one'],
    ['groups/new', { members: ['ghost'] }, '"ghost"'],
    ['groups/finance', { members: ['everyone'] }, 'finance -> everyone -> finance'],
  ])('refuses %s as %j', async (path, body, words) => {
    expect(await admin.put(`/api/${path}`, body)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(words) } },
    });
  });

  test('a person who is named several times is asked once', async () => {
    const { deliveries } = await broker.ask(confirm, { to: ['everyone', 'ANN', 'chat:ann'] });
    expect(deliveries.map(({ to }) => to)).toEqual(['chat:ann', 'chat:bob', 'chat:cy']);
  });

  test("a person's locale comes before the asker's", async () => {
    await admin.put('/api/people/hans', { addresses: ['chat:hans'], locale: 'de_DE' });
    const { id } = await broker.ask({ type: 'number', prompt: 'Budget?' }, { to: 'hans', locale: 'en-US' });
    await says(id, 'hans', '1.500');
    expect((await broker.get(id)).answer.value).toBe(1500);
  });

  test('a deleted person can still answer what they were asked, and frees their address', async () => {
    await admin.put('/api/people/temp', { addresses: ['chat:temp'] });
    await admin.put('/api/groups/temps', { members: ['temp'] });
    const { id } = await broker.ask(confirm, { to: 'temps' });
    await admin.delete('/api/people/temp');
    await says(id, 'temp', 'yes');
    expect((await broker.get(id)).settledBy).toBe('temp');
    expect(
      (await agent.post('/api/questions', { jobId: 'j', request: confirm, to: 'temps' })).body.error.message,
    ).toContain('Nobody is left');
    expect((await admin.put('/api/people/next', { addresses: ['chat:temp'] })).status).toBe(200);
  });
});

describe('dismissing', () => {
  test('removes one recipient, and cancels when the last has gone', async () => {
    const { id } = await broker.ask(confirm, { to: ['ann', 'bob'] });
    await says(id, 'ann', 'dismiss');
    expect(await says(id, 'ann', 'yes')).toMatchObject({
      kind: 'closed',
      copy: { question: { status: 'pending' } },
    });
    await says(id, 'bob', 'dismiss');
    expect(await broker.get(id)).toMatchObject({
      status: 'cancelled',
      reason: 'dismissed',
      settledBy: 'bob',
    });
  });

  test('brings an escalation forward rather than cancelling', async () => {
    const { id } = await broker.ask(confirm, { to: 'ann', escalate: [{ after: '1d', to: ['ann', 'bob'] }] });
    await says(id, 'ann', 'dismiss');
    expect(await says(id, 'bob', 'yes')).toMatchObject({ kind: 'accepted' });
    expect(chat.copiesOf(id, 'ann')).toHaveLength(1);
  });
});

test('reassigning closes the earlier copies and links', async () => {
  const { id } = await broker.ask(confirm, { to: 'ann' });
  const copy = await chat.received(id, 'ann');
  const waiting = anonymous.get(`${copy.answerUrl}?wait=30`);
  expect((await admin.post(`/api/questions/${id}/reassign`, { to: 'bob' })).body.to).toEqual(['bob']);

  expect((await waiting).body.closure.kind).toBe('reassigned');
  expect((await anonymous.post(copy.answerUrl, { value: true })).status).toBe(409);
  await expect.poll(() => chat.updates.find((each) => each.id === copy.id)?.closure.kind).toBe('reassigned');
  expect(await says(id, 'bob', 'yes')).toMatchObject({ kind: 'accepted' });
});

describe('a quorum', () => {
  const ask = (more = {}) => broker.ask(confirm, { to: 'finance', quorum: 2, ...more });

  test('needs different people, whatever channels they use, and everyone sees the count', async () => {
    const { id } = await ask({ to: ['finance', 'phone:ann'] });
    expect(await says(id, 'ann', 'yes')).toMatchObject({
      kind: 'vote-counted',
      message: expect.stringContaining('1 of 2'),
    });
    expect(await phone.reply(await phone.received(id, 'ann'), 'yes')).toMatchObject({ kind: 'vote-counted' });
    expect((await admin.post(`/api/questions/${id}/answer`, { value: true, by: 'ANN' })).body.status).toBe(
      'pending',
    );
    await chat.received(id, 'cy');
    await expect
      .poll(() =>
        chat.updates.some(
          ({ to, question }) => to === 'cy' && question.id === id && question.votes.length === 1,
        ),
      )
      .toBe(true);

    await says(id, 'bob', 'yes');
    expect(await broker.get(id)).toMatchObject({
      answer: { value: true },
      votes: [{ by: 'ann', channel: 'chat' }, { by: 'bob' }],
    });
  });

  test('ends at one no, even from someone who had said yes', async () => {
    const { id } = await ask();
    await says(id, 'ann', 'yes');
    await says(id, 'ann', 'no: wrong account');
    expect(await broker.get(id)).toMatchObject({
      answer: { value: false, comment: 'wrong account' },
      votes: [{ by: 'ann', value: false }],
    });
  });

  test('takes no vote from a stranger, a key, a shared link, or a person who was not asked', async () => {
    const { id } = await ask({ to: ['ann', 'bob'] });
    for (const by of [undefined, 'stranger', 'cy'])
      expect((await admin.post(`/api/questions/${id}/answer`, { value: true, by })).status).toBeGreaterThan(
        400,
      );
    expect((await broker.get(id)).votes).toEqual([]);

    const room = await chat.received((await ask({ to: 'chat:#room' })).id);
    expect((await anonymous.post(room.answerUrl, { value: true })).status).toBe(403);
    const kinds = [];
    for (const from of ['stranger', 'ann', 'ann', 'bob'])
      kinds.push((await chat.reply(room, 'yes', { from })).kind);
    expect(kinds).toEqual(['forbidden', 'vote-counted', 'vote-counted', 'accepted']);
  });

  test('is cancelled once too few are left', async () => {
    const { id } = await ask();
    await says(id, 'ann', 'dismiss');
    expect((await broker.get(id)).status).toBe('pending');
    await says(id, 'bob', 'dismiss');
    expect((await broker.get(id)).status).toBe('cancelled');
  });

  test.each([
    [{ quorum: 4 }, 'quorum'],
    [{ to: ['chat:ann', 'phone:ann', 'chat:stranger'] }, 'quorum'],
    [{ request: { type: 'text', prompt: 'Why?' } }, 'quorum'],
    [{ timeout: { after: '1h', value: true } }, 'timeout.value'],
  ])('is refused with %j', async (more, field) => {
    const { body } = await agent.post('/api/questions', {
      jobId: 'j',
      request: confirm,
      to: 'finance',
      quorum: 2,
      ...more,
    });
    expect(body.error.details[0].field).toBe(field);
  });
});

describe('through the API, a recipient is who they were when asked', () => {
  test('one who has been deleted can still vote', async () => {
    await admin.put('/api/people/leaver', { addresses: [] });
    const { id } = await broker.ask(confirm, { to: ['leaver', 'ann'], quorum: 2 });
    await admin.delete('/api/people/leaver');
    const { body } = await admin.post(`/api/questions/${id}/answer`, { value: true, by: 'leaver' });
    expect(body.votes).toMatchObject([{ by: 'leaver' }]);
  });

  test('one who has been registered since dismisses only their own copy', async () => {
    const { id } = await broker.ask(confirm, { to: ['chat:joiner', 'ann'] });
    await admin.put('/api/people/joiner', { addresses: ['chat:joiner'] });
    const { body } = await admin.post(`/api/questions/${id}/answer`, { dismiss: true, by: 'chat:joiner' });
    expect(body.status).toBe('pending');
    expect((await says(id, 'joiner', 'yes')).kind).toBe('closed');
  });
});
