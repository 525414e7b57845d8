import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Askwire } from '../../src/sdk/index.js';
import { httpClient } from '../support/broker.js';
import { runCli } from '../support/cli.js';
import { DATABASES, useDatabases } from '../support/database.js';
import { answered, archived, confirm, DAY, LATER, restartWith, SOON, serve, walk } from './support.js';

const databases = useDatabases();
const idsOf = (questions) => questions.map(({ id }) => id);

describe.each(['none', ...DATABASES])('with the database %s', (kind) => {
  test('who approved what, and when, is one call and one command', async () => {
    const broker = await serve(kind === 'none' ? '' : await databases.url(kind), {
      startsAt: Date.parse('2030-02-20'),
    });
    const { admin } = broker;
    for (const name of ['Ann', 'bob']) await admin.put(`/api/people/${name}`, { addresses: [] });
    const february = await answered(
      broker,
      confirm,
      { metadata: { order: 1004 } },
      { value: true, by: 'Ann' },
    );
    const { id: voted } = await broker.ask(confirm, {
      to: ['Ann', 'bob'],
      quorum: 2,
      metadata: { order: 1005, shop: { tags: ['eu', 'b2b'] } },
    });
    broker.skip(20 * DAY);
    for (const by of ['Ann', 'bob']) await admin.post(`/api/questions/${voted}/answer`, { value: true, by });
    const bobs = await answered(
      broker,
      confirm,
      { metadata: { order: '10050' } },
      { value: true, by: 'bob' },
    );
    broker.skip(30 * DAY);
    const { id: pending } = await broker.ask(confirm, { metadata: { order: '1005' } });
    if (kind !== 'none') await archived(broker, february, voted, bobs);

    const found = async (query) => idsOf((await admin.get(`/api/questions?${query}`)).body.data);
    expect(await found('settledBy=ann')).toEqual([voted, february]);
    expect(await found('settledBy=ann&since=2030-03-01&until=2030-04-01')).toEqual([voted]);
    expect(await found('since=2030-03-01T01:00:00+01:00&order=oldest')).toEqual([voted, bobs, pending]);
    expect(await found('until=2030-03-01')).toEqual([february]);
    expect(await found('metadata.order=1005')).toEqual([pending, voted]);
    expect(await found('metadata.order=1005&metadata.shop.tags=b2b')).toEqual([voted]);
    const sdk = new Askwire({ url: broker.url, key: broker.adminKey });
    expect(idsOf((await sdk.questions.list({ metadata: { order: 1005 }, status: 'answered' })).data)).toEqual(
      [voted],
    );
    const { stdout } = await runCli(broker, [
      'list',
      '--settled-by',
      'bob',
      '--since',
      '2030-03-01',
      '--metadata',
      'order=10050',
    ]);
    expect(stdout.match(/q_\w+/g)).toEqual([bobs]);

    expect((await sdk.stats({ since: '2030-03-01', until: '2030-04-01' })).recent).toMatchObject({
      settled: 2,
      answerMs: { p90: expect.closeTo(20 * DAY, -5) },
    });
    expect((await sdk.stats()).recent.settled).toBe(3);

    for (const query of [
      'since=March',
      'since=2030-02-30',
      'since=2030-04-01&until=2030-03-01',
      'metadata=1005',
      'metadata.a=1&metadata.a=2',
      'settledBy=',
    ])
      expect((await admin.get(`/api/questions?${query}`)).status, query).toBe(400);
    const { url } = (await admin.post('/api/people/bob/inbox-link')).body;
    const bob = httpClient(
      () => broker.url,
      /[\w.-]{20,}/.exec(new URL(url).pathname + new URL(url).hash)[0],
    );
    expect((await bob.get('/inbox/questions?metadata.order=1005')).status).toBe(403);
  });
});

test.each(DATABASES)('any search finds in %s what it found in Redis, page by page', async (kind) => {
  const broker = await serve(await databases.url(kind), { env: LATER });
  const words = [
    'Refund',
    'café',
    '100%',
    'a_b',
    'back\\slash',
    '"quoted"',
    "it's",
    '承認します',
    'AND',
    'x*',
    '🙂🙂🙂',
    'order-1005',
    'R1234567',
    '２３４５６',
    Array.from({ length: 40 }, (_, index) => 123_440 + index).join(),
  ];
  const question = fc.record({
    prompt: fc.subarray(words, { minLength: 1, maxLength: 5 }),
    agent: fc.constantFrom('a', 'b'),
    by: fc.constantFrom('ann', 'bob'),
    order: fc.nat(3),
    dismiss: fc.boolean(),
  });
  const ids = await Promise.all(
    fc
      .sample(question, { seed: 1, numRuns: 60 })
      .map(({ prompt, agent, by, order, dismiss }) =>
        answered(
          broker,
          { ...confirm, prompt: prompt.join(' ') },
          { agent, metadata: { order } },
          dismiss ? { dismiss, by } : { value: true, by },
        ),
      ),
  );
  const part = fc
    .tuple(fc.constantFrom(...words, 'CAFE', 'absent'), fc.nat(2), fc.integer({ min: 1, max: 9 }))
    .map(([word, start, length]) => [...word].slice(start, start + length).join('') || word);
  const query = fc.record(
    {
      search: fc.array(part, { minLength: 1, maxLength: 2 }).map((parts) => parts.join(' ')),
      agent: fc.constant('a'),
      settledBy: fc.constant('ann'),
      'metadata.order': fc.constant('1'),
      status: fc.constantFrom('answered', 'settled'),
      order: fc.constant('oldest'),
    },
    { requiredKeys: [] },
  );
  const queries = [
    ...fc.sample(query, { seed: 2, numRuns: 60 }),
    ...fc.sample(part, { seed: 3, numRuns: 40 }).map((search) => ({ search })),
    ...['r1234567', '23456', 'refund 34567', '123456,123457', '123479', '12345 34567'].map((search) => ({
      search,
    })),
  ];
  const results = () =>
    Promise.all(
      queries.map(async (each) => [
        each,
        idsOf(await walk(broker.admin, `/api/questions?limit=7&${new URLSearchParams(each)}`)),
      ]),
    );
  const before = await results();
  expect(before.filter(([, found]) => found.length > 7).length).toBeGreaterThan(20);
  await restartWith(broker, SOON);
  await archived(broker, ...ids);
  expect(await results()).toEqual(before);
});
