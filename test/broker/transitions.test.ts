import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const chat = testChannel('chat');
const broker = await startBroker({ channels: [chat] });
const resumes = broker.resumes('agents');
afterAll(() => broker.stop());
const PEOPLE = ['ann', 'bob', 'cy'];
for (const name of PEOPLE) await broker.admin.put(`/api/people/${name}`, { addresses: [`chat:${name}`] });

const act = fc.record({
  who: fc.constantFrom(...PEOPLE),
  does: fc.constantFrom('yes', 'yes', 'no', 'maybe', 'dismiss', 'snooze 1h', 'bounce', 'reassign'),
});
const story = fc.record({
  quorum: fc.constantFrom(undefined, 2, 3),
  waves: fc.array(fc.array(act, { minLength: 1, maxLength: 4 }), { maxLength: 3 }),
});

test('whatever people do at once, there is one outcome, it is one that they gave, and each receipt is true', async () => {
  const property = fc.asyncProperty(story, async ({ quorum, waves }) => {
    const { id } = await broker.ask(
      { type: 'confirm', prompt: 'Pay?' },
      { to: PEOPLE, quorum, resume: { queue: 'agents' } },
    );
    for (const who of PEOPLE) await chat.received(id, who);
    const perform = async ({ who, does }) => {
      const copy = chat.copiesOf(id, who).at(-1);
      if (does === 'bounce') await chat.inbox.report({ kind: 'failed', copyId: copy.id, error: 'Bounced' });
      else if (does === 'reassign') await broker.admin.post(`/api/questions/${id}/reassign`, { to: PEOPLE });
      else return { who, does, ...(await chat.reply(copy, does)) };
      return {};
    };
    const results = [];
    for (const wave of waves) results.push(...(await Promise.all(wave.map(perform))));
    await broker.agent.post(`/api/questions/${id}/cancel`);

    const { answer, settledBy, votes, response } = await broker.get(id);
    const winners = results
      .filter(({ effect }) => effect === 'answered')
      .map(({ who, does }) => [who, does === 'yes']);
    expect(winners).toEqual(answer ? [[settledBy, answer.value]] : []);
    const counted = results
      .filter(({ kind, effect }) => kind === 'vote-counted' || effect === 'answered')
      .map(({ who }) => who);
    if (quorum) expect(votes.map(({ by }) => by).sort()).toEqual([...new Set(counted)].sort());
    if (quorum && answer?.value) expect(votes.map(({ value }) => value)).toEqual(Array(quorum).fill(true));
    expect((await broker.history(id)).filter(({ type }) => type === 'outcome')).toHaveLength(1);
    await expect
      .poll(() => resumes.filter((job) => job.id === id).map(({ data }) => data.response))
      .toEqual([response]);
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
  expect((await broker.admin.get('/api/questions?status=pending')).body.data).toEqual([]);
});
