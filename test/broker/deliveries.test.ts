import { afterAll, describe, expect, test } from 'vitest';
import { DeliveryError } from '../../src/channel/public.js';
import { startBroker } from '../support/broker.js';
import { openEvents } from '../support/event-stream.js';
import { testChannel } from '../support/test-channel.js';

const scripts = new Map<string, (copy) => unknown>();
const send = async (copy) => scripts.get(copy.to)?.(copy);
const chat = testChannel('chat', { send, retryDelays: [1, 1] });
const phone = testChannel('phone', { send, capped: true });
const broker = await startBroker({ channels: [chat, phone], env: { ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '3' } });
afterAll(() => broker.stop());
const { admin, agent } = broker;
const confirm = { type: 'confirm', prompt: 'Go on?' };
const fail = (fault) => {
  throw new DeliveryError('It broke.', { code: 'broken', retryable: false, ...fault });
};
const statuses = async (id) =>
  (await broker.history(id)).filter(({ type }) => type === 'delivery').map(({ status }) => status);
scripts.set('gone', () => fail({}));

function gate() {
  let open = () => {};
  return { opened: new Promise<void>((resolve) => (open = resolve)), open };
}

test('a failing send is retried, no sooner than the provider asks', async () => {
  const tries = [];
  scripts.set('busy', () => tries.push(Date.now()) === 1 && fail({ retryable: true, retryAfterMs: 300 }));
  const { id } = await broker.ask(confirm, { to: 'chat:busy' });
  expect(await broker.delivered(id)).toEqual([{ channel: 'chat', to: 'chat:busy', status: 'sent' }]);
  expect(await statuses(id)).toEqual(['retrying', 'sent']);
  expect(tries[1] - tries[0]).toBeGreaterThanOrEqual(300);
});

test('retries end, and an unforeseen error keeps its text from the agent', async () => {
  scripts.set('buggy', () => Promise.reject(new Error('password=hunter2')));
  const { id } = await broker.ask(confirm, { to: 'chat:buggy' });
  expect(await broker.delivered(id)).toMatchObject([
    { status: 'failed', error: expect.not.stringContaining('hunter2') },
  ]);
  expect(await statuses(id)).toEqual(['retrying', 'retrying', 'failed']);
});

test('a provider that hangs holds up no other, and a copy that settles on its way is still closed', async () => {
  const { opened, open } = gate();
  const hanging = [];
  scripts.set('slow', (copy) => hanging.push(copy) && opened);
  await Promise.all(Array.from({ length: 40 }, () => broker.ask(confirm, { to: 'chat:slow' })));
  await expect.poll(() => hanging.length).toBeGreaterThan(0);

  await phone.received((await broker.ask(confirm, { to: 'phone:quick' })).id);
  const [copy] = hanging;
  expect(await chat.reply(copy, 'yes')).toMatchObject({ kind: 'accepted' });
  open();
  await expect
    .poll(() => chat.updates.find(({ id }) => id === copy.id))
    .toMatchObject({ closure: { kind: 'settled' }, ref: expect.any(String) });
});

test('the first final report stands', async () => {
  const { id } = await broker.ask(confirm, { to: ['chat:ann', 'chat:bob'] });
  await broker.delivered(id);
  const [ann, bob] = [await chat.received(id, 'ann'), await chat.received(id, 'bob')];
  for (const [copy, kind] of [
    [ann, 'delivered'],
    [ann, 'failed'],
    [bob, 'failed'],
    [bob, 'delivered'],
  ]) {
    await chat.inbox.report({ kind, copyId: copy.id, error: 'Bounced' });
  }
  expect((await broker.get(id)).deliveries.map(({ status }) => status)).toEqual(['delivered', 'failed']);
});

describe('replies', () => {
  test("count only from the copy's own address and channel", async () => {
    const copy = await chat.received((await broker.ask(confirm, { to: 'chat:ann' })).id);
    expect(await chat.reply(copy, 'yes', { from: 'eve' })).toMatchObject({ kind: 'forbidden' });
    expect(await phone.reply(copy, 'yes')).toEqual({ kind: 'unknown' });
    expect((await broker.get(copy.question.id)).status).toBe('pending');
  });

  test('have their effect once, whichever question a redelivery is aimed at', async () => {
    const ask = async () => chat.received((await broker.ask(confirm, { to: 'chat:ann' })).id);
    const [first, second] = [await ask(), await ask()];
    const results = await Promise.all(
      [first, second, first].map((copy) => chat.reply(copy, 'yes', { messageId: 'm1' })),
    );
    expect(results.map(({ kind }) => kind).sort()).toEqual(['accepted', 'duplicate', 'duplicate']);
  });

  test('get the link at the third failure, then silence, and still count when valid', async () => {
    const copy = await chat.received((await broker.ask(confirm, { to: 'chat:ann' })).id);
    const messages = [];
    for (let count = 0; count < 4; count++) messages.push((await chat.reply(copy, 'maybe')).message);
    expect(messages.map((message) => message?.includes(copy.pageUrl))).toEqual([
      false,
      false,
      true,
      undefined,
    ]);
    expect(await chat.reply(copy, 'no')).toMatchObject({ kind: 'accepted' });
  });
});

describe('when an address fails for good', () => {
  test('the next one is tried, after a late failure too, and any that was asked may answer', async () => {
    await admin.put('/api/people/dee', { addresses: ['chat:gone', 'phone:dee', 'chat:dee'] });
    const { id } = await broker.ask(confirm, { to: 'dee' });
    const text = await phone.received(id);
    await phone.inbox.report({ kind: 'failed', copyId: text.id, error: 'Landline' });
    await chat.received(id, 'dee');
    await phone.reply(text, 'yes');
    expect(await broker.get(id)).toMatchObject({ settledBy: 'dee', answer: { channel: 'phone' } });
    await admin.delete('/api/people/dee');
  });

  test('an opt-out moves open questions on, and holds until it is undone', async () => {
    await admin.put('/api/people/eli', { addresses: ['phone:eli', 'chat:eli'] });
    const open = await broker.ask(confirm, { to: 'eli' });
    await phone.received(open.id);
    await phone.inbox.report({ kind: 'opted-out', address: 'eli' });
    await chat.received(open.id);
    expect(await broker.delivered((await broker.ask(confirm, { to: 'phone:eli' })).id)).toMatchObject([
      { status: 'failed', error: expect.stringContaining('opted out') },
    ]);
    await phone.inbox.report({ kind: 'opted-in', address: 'eli' });
    await phone.received((await broker.ask(confirm, { to: 'eli' })).id);
  });

  test('an opt-out moves a question on even if the latest copy there has already failed', async () => {
    const { id } = await broker.ask(confirm, {
      to: 'chat:fay',
      escalate: [{ after: '1ms', to: 'chat:fay' }],
    });
    await chat.received(id, 'fay', 2);
    await broker.delivered(id);
    await chat.inbox.report({ kind: 'failed', copyId: `${id}.1`, error: 'Blocked' });
    await chat.inbox.report({ kind: 'opted-out', address: 'fay' });
    expect((await broker.history(id)).slice(-2)).toMatchObject([
      { status: 'failed', error: expect.stringContaining('opted out') },
      { type: 'undeliverable' },
    ]);
  });

  test('a quorum does not wait on someone who cannot vote', async () => {
    for (const name of ['gus', 'hal'])
      await admin.put(`/api/people/${name}`, { addresses: [`chat:${name}`] });
    scripts.set('hal', () => fail({}));
    const asking = { to: ['gus', 'hal', 'chat:observer'], quorum: 2, onUndeliverable: 'expire' };
    const { id } = await broker.ask(confirm, asking);
    await broker.delivered(id);
    await chat.reply(await chat.received(id, 'gus'), 'yes');
    expect((await broker.get(id)).reason).toBe('undeliverable');
  });

  test('with nobody left, the question says so and waits, expires, or escalates at once', async () => {
    const stream = await openEvents(broker.url, broker.agentKey, 'jobId=lost');
    const waiting = await broker.ask(confirm, { jobId: 'lost', to: 'chat:gone' });
    await expect.poll(stream.names).toEqual(['question.asked', 'question.undeliverable']);
    expect((await broker.get(waiting.id)).status).toBe('pending');

    const escalate = [
      { after: '1d', to: 'phone:gone' },
      { after: '2d', to: 'chat:boss' },
    ];
    const escalating = await broker.ask(confirm, { to: 'chat:gone', escalate, onUndeliverable: 'expire' });
    expect(await chat.received(escalating.id, 'boss')).toMatchObject({
      occasion: 'escalation',
      closure: null,
    });

    const expiring = await broker.ask(confirm, {
      to: 'chat:gone',
      onUndeliverable: 'expire',
      timeout: { after: '1d', value: true },
    });
    expect(await broker.settled(expiring.id)).toMatchObject({
      status: 'expired',
      reason: 'undeliverable',
      answer: null,
    });
  });
});

test('past the hourly cap, questions wait their turn, and one that closes meanwhile is never sent', async () => {
  const ask = async () => (await broker.ask(confirm, { to: 'phone:flooded' })).id;
  for (let count = 0; count < 3; count++) await phone.received(await ask());
  const [held, withdrawn] = [await ask(), await ask()];
  for (const id of [held, withdrawn]) await expect.poll(() => statuses(id)).toEqual(['held']);
  await agent.post(`/api/questions/${withdrawn}/cancel`);

  broker.skip(3_600_000);
  await phone.received(held);
  expect(await broker.delivered(withdrawn)).toMatchObject([{ status: 'failed' }]);
  expect(phone.copiesOf(withdrawn)).toEqual([]);
});

test('a lease that stays taken is not called an outage of Redis', async () => {
  const again = () => chat.state.withLease('job', async () => {}, { waitMs: 1 });
  await expect(chat.state.withLease('job', again)).rejects.toThrow('Other work held a lease of "chat"');
});
