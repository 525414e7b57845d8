import { describe, expect, test } from 'vitest';
import { CONFIRM, freshBroker, inboxLink } from './support.js';

const idsIn = async (client, query = 'folder=pending') =>
  (await client.get(`/inbox/questions?${query}`)).body.data.map(({ id }) => id);

describe("a person's inbox", () => {
  test('holds what was put to them by name, address or group, and nothing else', async () => {
    const broker = await freshBroker();
    await broker.admin.put('/api/groups/team', { members: ['Ann', 'Bob'] });
    const hers = [];
    for (const to of ['ann', 'chat:ann', 'team']) hers.unshift((await broker.ask(CONFIRM, { to })).id);
    const { id } = await broker.ask(CONFIRM, { to: 'Bob' });
    const { client } = await inboxLink(broker, 'ann');

    expect(await idsIn(client)).toEqual(hers);
    expect(await idsIn(client, 'to=Bob')).toEqual(hers);
    const tries = [
      await client.get(`/inbox/questions/${id}`),
      await client.post(`/inbox/questions/${id}/answer`, { value: true }),
      await client.put(`/inbox/questions/${id}/draft`, { values: {} }),
      await client.get('/inbox/questions?folder=failed'),
      await client.get('/api/questions'),
    ];
    expect(tries.map(({ status }) => status)).toEqual([404, 404, 404, 403, 401]);
    expect((await broker.get(id)).status).toBe('pending');
  });

  test("shows no checkpoint, metadata or other people's addresses, even in a refusal", async () => {
    const broker = await freshBroker();
    const asking = { to: ['Ann', 'chat:stranger'], checkpoint: 'private', metadata: 'private' };
    const { id } = await broker.ask(CONFIRM, asking);
    const { client } = await inboxLink(broker, 'Ann');
    const seen = [await client.get('/inbox/questions'), await client.get(`/inbox/questions/${id}`)];
    await broker.chat.reply(await broker.chat.received(id, 'stranger'), 'no');
    seen.push(await client.get('/inbox/questions'), await client.get(`/inbox/questions/${id}`));
    seen.push(await client.post(`/inbox/questions/${id}/answer`, { value: true }));
    expect(seen.map(({ status }) => status)).toEqual([200, 200, 200, 200, 409]);
    expect(JSON.stringify(seen)).not.toMatch(/private|stranger/);
    expect(seen[3].body).toMatchObject({ settledBy: 'someone else', answer: { value: false } });
  });

  test('answers as them, and as nobody else', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: ['Ann', 'Bob'], quorum: 2 });
    const [ann, bob] = [await inboxLink(broker, 'Ann'), await inboxLink(broker, 'Bob')];
    const path = `/inbox/questions/${id}/answer`;
    expect((await ann.client.post(path, { value: true, by: 'Bob' })).status).toBe(400);
    await ann.client.post(path, { value: true });
    await ann.client.post(path, { value: true });
    expect((await broker.get(id)).status).toBe('pending');
    await bob.client.post(path, { value: true, comment: bob.url });
    const { status, votes, answer } = await broker.get(id);
    expect([status, ...votes.map(({ by, channel }) => `${by} ${channel}`)]).toEqual([
      'answered',
      'Ann web',
      'Bob web',
    ]);
    expect(answer.comment).not.toContain(bob.token);
  });

  test('closes a question that they dismissed or that went to someone else, until it comes back', async () => {
    const broker = await freshBroker();
    const dismissed = await broker.ask(CONFIRM, { to: ['Ann', 'Bob'] });
    const moved = await broker.ask(CONFIRM, { to: 'Ann' });
    const { client } = await inboxLink(broker, 'Ann');
    const answer = async (id: string, body: object) =>
      (await client.post(`/inbox/questions/${id}/answer`, body)).status;
    await answer(dismissed.id, { dismiss: true });
    await broker.admin.post(`/api/questions/${moved.id}/reassign`, { to: 'Bob' });
    expect(await idsIn(client)).toEqual([]);
    expect([await answer(dismissed.id, { value: true }), await answer(moved.id, { value: true })]).toEqual([
      409, 409,
    ]);
    await broker.admin.post(`/api/questions/${moved.id}/reassign`, { to: 'Ann' });
    expect(await idsIn(client)).toEqual([moved.id]);
    expect(await answer(moved.id, { value: true })).toBe(200);
  });
});

describe('its link', () => {
  test.each([
    ['is revoked', (admin) => admin.delete('/api/people/ANN/inbox-link')],
    ['is replaced', (admin) => admin.post('/api/people/Ann/inbox-link')],
    ['loses its person', (admin) => admin.delete('/api/people/Ann')],
    [
      'loses its person, though a namesake follows',
      async (admin) => {
        await admin.delete('/api/people/Ann');
        await admin.put('/api/people/Ann', { addresses: [] });
      },
    ],
  ])('stops working at once when it %s', async (_, end) => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const { client, token } = await inboxLink(broker, 'Ann');
    const seen = await client.get(`/inbox/questions/${id}`);
    expect(seen.status).toBe(200);
    expect(JSON.stringify(seen.body), 'an answer link, which would outlive it').not.toMatch(/aw[0-9a-v]{39}/);
    await end(broker.admin);
    expect((await client.get('/inbox/questions')).status).toBe(401);
    expect((await client.post(`/inbox/questions/${id}/answer`, { value: true })).status).toBe(401);
    expect(broker.logs.join()).not.toContain(token);
  });

  test('outlasts a change to the person', async () => {
    const broker = await freshBroker();
    const { client } = await inboxLink(broker, 'Ann');
    await broker.admin.put('/api/people/ann', { addresses: [] });
    expect((await client.get('/inbox/viewer')).body).toEqual({ kind: 'person', name: 'Ann' });
  });

  test('is made only by an admin, for a registered person', async () => {
    const broker = await freshBroker();
    expect((await broker.agent.post('/api/people/Ann/inbox-link')).status).toBe(403);
    expect((await broker.admin.post('/api/people/Nobody/inbox-link')).status).toBe(404);
    expect((await broker.admin.delete('/api/people/Ann/inbox-link')).status).toBe(204);
    expect((await broker.agent.get('/inbox/questions')).status).toBe(401);
  });
});
