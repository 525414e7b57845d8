import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Card, defineChannel } from '../../src/channel/public.js';
import { startBroker, type TestBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const HOUR = 3_600_000;
const confirm = (prompt: string) => ({ type: 'confirm', prompt });

/** Routine sends hang until the test lets one through. */
const hanging: (() => void)[] = [];
const slow = testChannel('slow', {
  async send({ question }) {
    if (!question.urgent) await new Promise<void>((resolve) => hanging.push(resolve));
    return {};
  },
});
const cards: { to: string; card: Card }[] = [];
const phone = defineChannel('phone', () => ({
  can: { buttons: 0, edit: false, forms: 'steps', maxText: 1600 },
  capped: true,
  intrusive: true,
  parseAddress: (address) => ({ address }),
  post: async ({ address }, card) => void cards.push({ to: address, card }),
}));
const shown = (address: string) =>
  cards.filter(({ to }) => to === address).map(({ card }) => `${card.heading} ${card.title}`.trim());

let broker: TestBroker;
beforeAll(async () => {
  broker = await startBroker({ channels: [slow, phone], env: { ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '2' } });
});
afterAll(() => broker.stop());

const held = (id: string, reason: string) =>
  expect.poll(() => broker.history(id)).toContainEqual(expect.objectContaining({ status: 'held', reason }));

test.each([
  ['its own job', () => 'one-job'],
  ['other jobs', (index: number) => `job-${index}`],
])('urgent questions pass the routine sends of %s, and keep their own order', async (_, jobOf) => {
  const to = 'slow:ann';
  const start = slow.sent.length;
  for (let index = 0; index < 8; index += 1)
    await broker.ask(confirm(`Routine ${index}?`), { jobId: jobOf(index), to });
  for (const prompt of ['Fail over?', 'Page the lead?'])
    await broker.ask(confirm(prompt), { jobId: jobOf(0), to, urgent: true });
  const prompts = () => slow.sent.slice(start).map(({ question }) => question.request.prompt);
  await expect.poll(prompts).toEqual(['Fail over?', 'Page the lead?']);

  await expect
    .poll(() => {
      for (const release of hanging.splice(0)) release();
      return prompts();
    })
    .toHaveLength(10);
});

test('it passes quiet hours, and says that it is urgent', async () => {
  const clock = (hours: number) => new Date(broker.now() + hours * HOUR).toISOString().slice(11, 16);
  const quietHours = { start: clock(-1), end: clock(1) };
  await broker.admin.put('/api/people/bob', { addresses: ['phone:bob'], timezone: 'UTC', quietHours });
  await held((await broker.ask(confirm('Archive?'), { to: 'bob' })).id, 'quiet_hours');
  const question = await broker.ask(confirm('Fail over?'), { to: 'bob', urgent: true });
  expect(question.urgent).toBe(true);
  await expect.poll(() => shown('bob')).toEqual(['Urgent: Fail over?']);
});

test('it has an hourly allowance of its own, which also ends', async () => {
  const ask = (prompt: string, urgent: boolean) =>
    broker.ask(confirm(prompt), { jobId: 'flood', to: 'phone:cat', urgent });
  for (const urgent of [false, true]) {
    await ask('One?', urgent);
    await ask('Two?', urgent);
    await held((await ask('Three?', urgent)).id, 'hourly_cap');
  }
  expect(shown('cat')).toEqual(['One?', 'Two?', 'Urgent: One?', 'Urgent: Two?']);
  broker.skip(HOUR + 2000);
  await expect.poll(() => shown('cat').slice(4).sort()).toEqual(['Three?', 'Urgent: Three?']);
});
