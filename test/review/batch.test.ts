import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { refund, startDesk } from './support.js';

let desk: Awaited<ReturnType<typeof startDesk>>;
beforeAll(async () => {
  desk = await startDesk();
});
afterAll(() => desk.broker.stop());

const YES = { kind: 'value', value: true } as const;
const approve = (copies, more = {}) =>
  desk.notices.replyToMany({
    from: 'ann',
    answers: copies.map(({ id }) => ({ copyId: id, content: YES })),
    ...more,
  });
const kinds = (results) => results.map(({ kind }) => kind);

describe('several answers in one message', () => {
  test('each question keeps its own result, quorum, proof and resume', async () => {
    const { broker, ask } = desk;
    const resumed = broker.resumes('refunds');
    const plain = await ask(refund(1), { resume: { queue: 'refunds' } });
    const shared = await ask(refund(2), { to: ['ann', 'bob'], quorum: 2 });
    const withdrawn = await ask(refund(3));
    await broker.agent.post(`/api/questions/${withdrawn.question.id}/cancel`, {});

    const results = await approve([plain, shared, withdrawn, { id: 'nonsense' }], { messageId: 'm1' });

    expect(kinds(results)).toEqual(['accepted', 'vote-counted', 'closed', 'unknown']);
    expect(await desk.valuesOf([plain, shared, withdrawn])).toEqual([true, null, null]);
    const outcome = (await broker.history(plain.question.id)).find(({ type }) => type === 'outcome');
    expect(outcome).toMatchObject({ by: 'ann', proof: { via: 'channel', messageId: 'm1', batch: 4 } });
    await expect.poll(() => resumed.length).toBe(1);
  });

  test('a redelivery finishes what was left, and repeats nothing', async () => {
    const copies = [await desk.ask(refund(1)), await desk.ask(refund(2))];
    await approve(copies.slice(0, 1), { messageId: 'm2' });
    expect(kinds(await approve(copies, { messageId: 'm2' }))).toEqual(['duplicate', 'accepted']);
  });

  test('a yes for all reaches only confirms that have no messages', async () => {
    const text = await desk.ask({ type: 'text', prompt: 'Why?' });
    const discussed = await desk.ask(refund(1), { conversation: true });
    await desk.chat.reply(discussed, { kind: 'message', text: 'How much?' });

    const results = await approve([text, discussed]);

    expect(kinds(results)).toEqual(['forbidden', 'forbidden']);
    expect(results[1].message).toContain(`answered by itself. You can answer here: ${discussed.pageUrl}`);
    expect(await desk.valuesOf([text, discussed])).toEqual([null, null]);
  });

  test('words that are typed for one question are read as ever', async () => {
    const count = await desk.ask({ type: 'number', prompt: 'How many?' });
    await approve([], { answers: [{ copyId: count.id, content: { kind: 'text', text: '12' } }] });
    expect(await desk.valuesOf([count])).toEqual([12]);
  });

  test('no standing approval is given among others', async () => {
    const copy = await desk.ask(refund(1), { remember: { scope: 'small refunds' } });
    const answers = [{ copyId: copy.id, content: { kind: 'text', text: 'always' } }];
    expect(kinds(await approve([], { answers }))).toEqual(['forbidden']);
  });

  test("nobody answers another person's copies", async () => {
    expect(kinds(await approve([await desk.ask(refund(1))], { from: 'bob' }))).toEqual(['forbidden']);
  });
});

describe('a review link', () => {
  test('is short, and the same for the same list', async () => {
    const copies = [await desk.ask(refund(1)), await desk.ask(refund(2))];
    const link = await desk.linkTo(copies);
    expect(link).toMatch(/\/r\/awr[0-9a-v]{32}$/);
    expect(await desk.linkTo(copies)).toBe(link);
    expect(await desk.linkTo(copies.slice(1))).not.toBe(link);
  });

  test("never mixes two people's copies", async () => {
    const anns = await desk.ask(refund(1), { to: ['ann', 'bob'] });
    const bobs = await desk.chat.received(anns.question.id, 'bob');
    await expect(desk.linkTo([anns, bobs])).rejects.toThrow('one address');
  });

  test('never reaches the agent, whole, wrapped or cut short', async () => {
    const copy = await desk.ask({ type: 'text', prompt: 'Why?' });
    const link = await desk.linkTo([copy]);
    const wrapped = `${link.slice(0, -20)}\n> ${link.slice(-20)}`;
    const value = [link, wrapped, link.slice(0, -3), link.slice(-35)].join(' ');
    await desk.chat.reply(copy, { kind: 'value', value });
    const [kept] = await desk.valuesOf([copy]);
    expect(kept).not.toContain('awr');
    expect(kept.match(/link removed/g)).toHaveLength(4);
  });
});
