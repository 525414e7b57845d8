import { describe, expect, onTestFinished, test } from 'vitest';
import { outcomes, refund, sendDigest } from '../digests/support.js';
import { FILE, filesOf, PDF, PNG } from '../files/support.js';
import { startSms } from '../sms/support.js';
import { httpClient } from '../support/broker.js';
import { DATABASES, useDatabases } from '../support/database.js';
import { testChannel } from '../support/test-channel.js';
import { startVoice } from '../voice/support.js';
import {
  answered,
  archived,
  confirm,
  DAY,
  keysOf,
  LATER,
  restartWith,
  SOON,
  serve,
  walk,
} from './support.js';

const databases = useDatabases();

describe.each(DATABASES)('with %s', (kind) => {
  const start = async (options?) => serve(await databases.url(kind), options);

  test('every route reads the same after the move, and Redis keeps nothing of what moved', async () => {
    const broker = await start({ env: LATER, channels: [testChannel('chat')] });
    const { admin, agent } = broker;
    await admin.put('/api/people/ann', { addresses: ['chat:ann'] });
    const large = {
      context: 'né \u0000 \ud83d '.repeat(2000),
      checkpoint: { seen: [], text: 'x'.repeat(9000) },
      metadata: { a: [] },
    };
    const { id: sent } = await broker.ask(confirm, { to: 'ann', agent: 'bot', jobId: 'j', ...large });
    await broker.delivered(sent);
    const link = new URL((await broker.links(sent)).answerUrl).pathname;
    await broker.anonymous.post(link, { value: true, comment: 'Fine' });
    const secret = await answered(
      broker,
      { type: 'text', prompt: 'Token?', secret: true },
      {},
      { value: 'hunter2' },
    );
    const { id: withdrawn } = await broker.ask(confirm);
    await agent.post(`/api/questions/${withdrawn}/cancel`);
    const keyed = () =>
      agent.post('/api/questions', { jobId: 'k', request: confirm }, { 'idempotency-key': 'once' });
    const { id: once } = (await keyed()).body;
    await admin.post(`/api/questions/${once}/answer`, { value: false });
    const { id: pending } = await broker.ask(confirm);
    await agent.put('/api/jobs/j%00é', { mode: 'autonomous' });
    const call = { type: 'tool-call', callId: 'c1', name: 'search' };
    for (const entry of [call, { type: 'text', text: 'Hello' }])
      await agent.post('/api/jobs/j%00é/activity', entry);

    const ids = [sent, secret, withdrawn, once];
    const lists = [
      '',
      'order=oldest',
      'status=settled',
      'status=cancelled',
      'to=ann',
      'agent=bot',
      'jobId=j',
      'search=fine',
    ];
    const read = async () => ({
      questions: await Promise.all(
        ids.map(async (id) => [
          await broker.get(id),
          await walk(admin, `/api/questions/${id}/history?limit=2`),
        ]),
      ),
      lists: await Promise.all(lists.map((query) => walk(agent, `/api/questions?limit=2&${query}`))),
      link: (await broker.anonymous.get(link)).body,
      attestation: (await admin.get(`/api/questions/${sent}/attestation`)).status,
      jobs: await walk(agent, '/api/jobs?limit=1'),
      activity: await walk(agent, '/api/jobs/j%00é/activity?limit=1'),
      audit: await walk(admin, '/api/audit?limit=1'),
      stats: { ...(await admin.get('/api/stats')).body, storage: null },
      retry: await keyed().then(({ status, body }) => [status, body]),
    });
    const before = await read();
    expect(before.lists.map((list) => list.length)).toEqual([5, 5, 4, 1, 1, 1, 1, 1]);
    broker.skip(DAY);
    await restartWith(broker, SOON);
    const kept = async () =>
      (await keysOf(broker)).filter((key) =>
        /^(q|h|idempotency|jobs?|activity|calls|audit|in-both|index:(?!pending)\w+)\b/.test(key),
      );
    await expect.poll(kept).toEqual([`q:${pending}`]);
    expect(await read()).toEqual(before);

    expect((await agent.get(`/api/questions/${secret}`)).body.answer.value).toBe('hunter2');
    const other = await agent.post(
      '/api/questions',
      { jobId: 'other', request: confirm },
      { 'idempotency-key': 'once' },
    );
    expect(other.body.error.code).toBe('idempotency_mismatch');
    expect(
      (await agent.post('/api/questions', { jobId: 'k', request: confirm, replaces: once })).body.error.code,
    ).toBe('already_settled');
    const stranger = httpClient(
      () => broker.url,
      (await admin.post('/api/keys', { name: 'other', role: 'agent' })).body.key,
    );
    expect((await stranger.get(`/api/questions/${once}`)).status).toBe(404);
    expect((await stranger.get('/api/questions')).body.data).toEqual([]);
    expect(
      (await stranger.post('/api/questions', { jobId: 'k', request: confirm }, { 'idempotency-key': 'once' }))
        .status,
    ).toBe(201);

    await agent.post('/api/jobs/j%00é/activity', [call, { type: 'text', text: 'Again' }]);
    const texts = async () =>
      (await walk(agent, '/api/jobs/j%00é/activity?limit=2')).map(({ text, name }) => text ?? name);
    expect(await texts()).toEqual(['search', 'Hello', 'Again']);
    await expect.poll(() => keysOf(broker, 'activity:*')).toEqual([]);
    expect(await texts()).toEqual(['search', 'Hello', 'Again']);
    expect((await agent.get('/api/jobs/j%00é')).body.mode).toBe('autonomous');
    await admin.delete('/api/jobs/j%00é');
    expect([await texts(), await walk(admin, '/api/jobs')]).toEqual([[], []]);
  });

  test('late replies are noted once each, however they fall between moves, and change no answer', async () => {
    const chat = testChannel('chat');
    const broker = await start({ env: { ASKWIRE_ARCHIVE_AFTER: '0' }, channels: [chat] });
    const { id } = await broker.ask(confirm, { to: 'chat:ann' });
    const copy = await chat.received(id);
    await chat.reply(copy, 'yes');
    await archived(broker, id);
    for (let count = 0; count < 30; count++) {
      await Promise.all([1, 2].map(() => chat.reply(copy, 'no', { messageId: `late-${count}` })));
      expect((await broker.admin.get('/api/stats')).body).toMatchObject({
        counts: { answered: 1 },
        recent: { settled: 1 },
      });
      await new Promise((resolve) => setTimeout(resolve, count));
    }
    await archived(broker, id);
    expect((await broker.history(id)).filter(({ type }) => type === 'reply.late')).toHaveLength(30);
    expect((await broker.get(id)).answer.value).toBe(true);
  });

  test('a question stays until its agent has the outcome, and can be resumed again afterwards', async () => {
    const broker = await start();
    const checkpoint = { text: 'x'.repeat(9000) };
    const id = await answered(broker, confirm, { resume: { queue: 'agents' }, checkpoint });
    await archived(broker, await answered(broker));
    expect(await keysOf(broker, 'q:*')).toEqual([`q:${id}`]);
    const resumes = broker.resumes('agents');
    await archived(broker, id);
    expect((await broker.admin.post(`/api/questions/${id}/resume`)).status).toBe(200);
    await expect.poll(() => resumes.map(({ data }) => data.checkpoint)).toEqual([checkpoint, checkpoint]);
    await archived(broker, id);
    expect(
      (await broker.history(id)).filter(({ type }) => type === 'resume').map(({ status }) => status),
    ).toEqual(['sent', 'requested', 'sent']);
  });

  test('erasing a question or a person reaches the database', async () => {
    const broker = await start({ channels: [testChannel('chat')] });
    const { admin, agent } = broker;
    await admin.put('/api/people/zelda', { addresses: ['chat:zelda77'] });
    const theirs = await answered(
      broker,
      confirm,
      { to: 'zelda' },
      { value: true, by: 'zelda', comment: 'Zelda agrees' },
    );
    const keyed = () =>
      agent.post('/api/questions', { jobId: 'k', request: confirm }, { 'idempotency-key': 'once' });
    const { id } = (await keyed()).body;
    await admin.post(`/api/questions/${id}/answer`, { value: true });
    broker.skip(DAY);
    await archived(broker, theirs, id);
    await expect.poll(() => keysOf(broker, 'audit')).toEqual([]);

    expect((await admin.delete(`/api/questions/${id}`)).status).toBe(204);
    expect((await admin.get(`/api/questions/${id}`)).status).toBe(404);
    expect((await admin.get('/api/stats')).body.counts.answered).toBe(1);
    expect((await keyed()).status).toBe(201);

    expect((await admin.delete('/api/people/zelda?erase=true')).status).toBe(204);
    const all = [await broker.get(theirs), await broker.history(theirs), await walk(admin, '/api/audit')];
    expect(JSON.stringify(all)).not.toMatch(/zelda/i);
    for (const query of ['search=zelda', 'settledBy=zelda', 'to=zelda'])
      expect(await walk(admin, `/api/questions?${query}`)).toEqual([]);
    expect(await walk(admin, `/api/questions?settledBy=${all[0].settledBy}`)).toMatchObject([{ id: theirs }]);
  });

  test("an archived question's files stay, and go when it is erased or past its retention", async () => {
    const broker = await start();
    const withFiles = async () => {
      const files = filesOf(broker);
      const bill = await files.put('bill.pdf', PDF);
      const photo = (await filesOf(broker, broker.adminKey).post('photo.png', PNG)).body;
      const id = await answered(broker, FILE, { attachments: [bill.id] }, { value: photo });
      return { id, statuses: () => Promise.all([bill, photo].map(filesOf(broker).status)) };
    };
    const [erased, expired] = [await withFiles(), await withFiles()];
    await archived(broker, erased.id, expired.id);
    broker.skip(2 * DAY);
    await broker.restart();
    const links = (await broker.agent.get(`/api/questions/${erased.id}/files`)).body.data;
    expect(Buffer.from(await (await fetch(links[1].url)).arrayBuffer())).toEqual(PNG);

    await broker.admin.delete(`/api/questions/${erased.id}`);
    expect([await erased.statuses(), await expired.statuses()]).toEqual([
      [404, 404],
      [200, 200],
    ]);
    await restartWith(broker, { ASKWIRE_RETENTION: '1d' });
    await expect.poll(expired.statuses).toEqual([404, 404]);
  });

  test('nothing is erased without a retention, and with one only what is settled, old and delivered', async () => {
    const broker = await start();
    const old = await answered(broker, confirm, { jobId: 'done' });
    const untaken = await answered(broker, confirm, { resume: { queue: 'nobody' } });
    const { id: pending } = await broker.ask(confirm, { jobId: 'open' });
    for (const job of ['done', 'open'])
      await broker.agent.post(`/api/jobs/${job}/activity`, { type: 'text', text: 'Hi' });
    await archived(broker, old);
    broker.skip(4000 * DAY);
    const recent = await answered(broker);
    await archived(broker, recent);
    const ids = async () => (await walk(broker.admin, '/api/questions?order=oldest')).map(({ id }) => id);
    expect(await ids()).toEqual([old, untaken, pending, recent]);
    await restartWith(broker, { ASKWIRE_RETENTION: '90d' });
    await expect.poll(ids).toEqual([untaken, pending, recent]);
    await broker.restart();
    await expect.poll(() => walk(broker.admin, '/api/jobs')).toMatchObject([{ jobId: 'open' }]);
  });
});

test("a digest's reply says how an archived question ended, and answers the rest", async () => {
  const { broker, phone, stop, answerElsewhere } = await startSms({
    ASKWIRE_DATABASE_URL: await databases.url('sqlite'),
    ...SOON,
  });
  onTestFinished(stop);
  const ann = phone();
  const ids = await sendDigest(broker, ann.address, [1, 2].map(refund));
  await answerElsewhere({ id: ids[0] });
  await archived(broker, ids[0]);
  expect(await ann.say('K7 Z2 yes')).toMatch(/K7 - .*bob/);
  expect(await outcomes(broker, ids)).toEqual([false, true]);
});

test('an answer by phone keeps its proof in the archive', async () => {
  const { broker, person, stop } = await startVoice({
    ASKWIRE_DATABASE_URL: await databases.url('sqlite'),
    ...SOON,
  });
  onTestFinished(stop);
  const call = await (await person()).ask();
  await call.pickUp();
  expect(await call.press('1', '1')).toContain('Recorded: Yes');
  await archived(broker, call.id);
  expect((await broker.get(call.id)).answer).toMatchObject({ value: true, channel: 'voice' });
  expect((await broker.history(call.id)).find(({ type }) => type === 'outcome').proof.via).toBe('channel');
});

test('a retention also works with no database', async () => {
  const broker = await serve('', { env: { ASKWIRE_RETENTION: '200ms' } });
  const id = await answered(broker);
  await expect.poll(async () => (await broker.admin.get(`/api/questions/${id}`)).status).toBe(404);
});
