import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const chat = testChannel('chat');
const broker = await startBroker({
  channels: [chat],
  env: { ASKWIRE_ALLOWED_ORIGINS: 'https://app.example.com/' },
});
afterAll(() => broker.stop());
const { agent, admin, anonymous } = broker;
const confirm = { id: 'go', type: 'confirm', prompt: 'Go on?' };
const answer = (id, body) => admin.post(`/api/questions/${id}/answer`, body);

test('a refused answer leaves the question pending, and is in its history', async () => {
  const { id } = await broker.ask({ type: 'number', prompt: 'Days?', validation: { max: 30 } });
  const codeOf = async (body) => (await answer(id, body)).body.error?.code;
  expect(await answer(id, { value: 31 })).toMatchObject({
    status: 422,
    body: { error: { code: 'invalid_answer', details: [{ field: 'value', rule: 'max' }] } },
  });
  expect(await codeOf({ text: 'lots' })).toBe('unclear_reply');
  expect(await codeOf({ value: 'x'.repeat(10_241) })).toBe('too_large');
  expect(await codeOf({})).toBe('invalid_request');
  expect(await codeOf({ value: 1, dismiss: true })).toBe('invalid_request');

  expect((await answer(id, { text: '30 days', by: 'Ann', comment: 'at most' })).body).toMatchObject({
    settledBy: 'Ann',
    answer: { value: 30, channel: 'api', comment: 'at most' },
  });
  expect(await codeOf({ value: 1 })).toBe('already_settled');
  expect((await broker.history(id)).map(({ type, reply }) => [type, reply])).toEqual([
    ['asked', undefined],
    ['reply.rejected', '31'],
    ['reply.rejected', 'lots'],
    ['reply.rejected', undefined],
    ['outcome', undefined],
    ['reply.late', '1'],
  ]);
  const first = (await agent.get(`/api/questions/${id}/history?limit=4`)).body;
  const second = (await agent.get(`/api/questions/${id}/history?limit=4&cursor=${first.nextCursor}`)).body;
  expect([...first.data, ...second.data]).toEqual(await broker.history(id));
});

test('dismissing and withdrawing both give CANCELED, for different reasons', async () => {
  const [dismissed, withdrawn, fixed] = [
    await broker.ask(confirm),
    await broker.ask(confirm),
    await broker.ask({ ...confirm, cancelable: false }),
  ];
  const response = '<input-response id="go">CANCELED</input-response>';
  expect((await answer(dismissed.id, { dismiss: true })).body).toMatchObject({
    status: 'cancelled',
    reason: 'dismissed',
    response,
  });
  expect((await agent.post(`/api/questions/${withdrawn.id}/cancel`)).body).toMatchObject({
    reason: 'withdrawn',
    settledBy: null,
    response,
  });
  expect((await agent.post(`/api/questions/${withdrawn.id}/cancel`)).status).toBe(409);
  expect((await answer(fixed.id, { dismiss: true })).status).toBe(422);
});

test('a long poll returns the pending question when its time is up', async () => {
  const { id } = await broker.ask(confirm);
  expect((await agent.get(`/api/questions/${id}?wait=0.05`)).body.status).toBe('pending');
  expect((await agent.get(`/api/questions/${id}?wait=301`)).status).toBe(400);
});

describe('links', () => {
  test('a link shows only what the person may see, and answers for them', async () => {
    const { id } = await broker.ask(confirm, { context: 'A diff', checkpoint: 'hidden', metadata: 'hidden' });
    const { answerUrl } = await broker.links(id, 'Ann');
    expect(await broker.links(id, 'Ann')).toMatchObject({ answerUrl });
    const view = (await anonymous.get(answerUrl)).body;
    expect(view).toMatchObject({ request: confirm, context: 'A diff', status: 'pending', answer: null });
    expect(JSON.stringify(view)).not.toContain('hidden');

    const waiting = anonymous.get(`${answerUrl}?wait=30`);
    expect((await anonymous.post(answerUrl, { value: true, by: 'Bob' })).status).toBe(400);
    expect((await anonymous.post(answerUrl, { value: true })).status).toBe(200);
    expect((await waiting).body).toMatchObject({ status: 'answered', settledBy: 'Ann' });
  });

  test('an altered token, and a reply token, open nothing', async () => {
    const { id } = await broker.ask(confirm, { to: ['chat:ann', 'chat:bob'] });
    const { answerUrl, replyToken } = await chat.received(id, 'ann');
    const forBob = `${answerUrl.slice(0, -17)}1${answerUrl.slice(-16)}`;
    for (const url of [forBob, answerUrl.slice(0, -1), `/api/answers/${replyToken}`]) {
      expect((await anonymous.post(url, { value: true })).status).toBe(404);
    }
  });

  test('only pages from allowed origins may call one', async () => {
    const { answerUrl } = await broker.links((await broker.ask(confirm)).id);
    const from = (origin) => anonymous.post(answerUrl, { value: true }, { origin });
    expect((await from('https://other.example.com')).status).toBe(403);
    expect((await from('https://app.example.com')).headers.get('access-control-allow-origin')).toBe(
      'https://app.example.com',
    );
  });

  test('an agent never sees a token, even one that is quoted back', async () => {
    const { id } = await broker.ask(
      { type: 'textarea', prompt: 'Notes?', validation: { maxLength: 300 } },
      { to: 'chat:ann' },
    );
    const copy = await chat.received(id);
    const signature = copy.pageUrl.slice(-16);
    const wrapped = `${copy.pageUrl.slice(0, -8)}\n> ${copy.pageUrl.slice(-8)}`;
    await chat.inbox.report({ kind: 'failed', copyId: copy.id, error: `Bounced: ${copy.pageUrl}` });
    await chat.reply(copy, `${copy.pageUrl} ${'x'.repeat(300)}`);
    await chat.reply(copy, {
      kind: 'value',
      value: `See ${wrapped} and ${copy.replyToken}`,
      comment: copy.pageUrl.toUpperCase(),
    });

    const question = (await agent.get(`/api/questions/${id}`)).body;
    const seen = JSON.stringify([question, await broker.history(id), broker.logs]).toLowerCase();
    expect(question.answer.value).toBe(`See ${broker.publicUrl}/a/[link removed] and [link removed]`);
    expect(
      [signature.slice(0, 8), signature.slice(8), copy.replyToken].filter((part) => seen.includes(part)),
    ).toEqual([]);
  });
});

test('a comment that is too long is named, and a late one is kept in the history', async () => {
  const { id } = await broker.ask(confirm);
  const { error } = (await answer(id, { value: true, comment: 'x'.repeat(11_000) })).body;
  expect(error).toMatchObject({ code: 'too_large', details: [{ field: 'comment' }] });
  await answer(id, { value: true });
  await answer(id, { value: false, comment: 'Wrong account!' });
  expect((await broker.history(id)).at(-1)).toMatchObject({ reply: 'false', comment: 'Wrong account!' });
});

describe('tokens and keys in an answer', () => {
  test.each(['aws_cloudfront_distribution_main_bucket', `awk_${'ab_'.repeat(20)}`, `aw${'a'.repeat(39)}`])(
    '%s only looks like one, and is recorded as given',
    async (value) => {
      const { id } = await broker.ask({ type: 'text', prompt: 'Which resource?' });
      expect((await answer(id, { value })).body.answer.value).toBe(value);
    },
  );

  test.each([
    ['cut short', (url) => `${url.slice(0, -1)}…`],
    ['broken in two', (url) => `${url.slice(0, -3)} ${url.slice(-3)}`],
    ['cut short inside another URL', (url) => encodeURIComponent(url.slice(0, -1))],
  ])('a link that is %s is taken out too', async (_how, mangle) => {
    const { id } = await broker.ask({ type: 'text', prompt: 'Notes?' });
    const { pageUrl, answerUrl } = await broker.links(id);
    const { body } = await answer(id, { value: mangle(pageUrl), comment: mangle(answerUrl) });
    expect(body.response.match(/link removed/g)).toHaveLength(2);
    expect(body.response).not.toContain(pageUrl.slice(-16, -8));
  });

  test('every kind of key is taken out', async () => {
    const { key } = (await admin.post('/api/keys', { name: 'pasted', role: 'admin' })).body;
    await admin.put('/api/people/pat', { addresses: [] });
    const { url } = (await admin.post('/api/people/pat/inbox-link')).body;
    const { id } = await broker.ask({ type: 'text', prompt: 'Notes?' });
    const { body } = await answer(id, { value: `${key} ${broker.adminKey} ${url}` });
    expect(body.answer.value).toBe(`[link removed] [link removed] ${broker.publicUrl}/me#[link removed]`);
  });

  test('a secret is refused rather than changed, since nobody would see the change', async () => {
    const { id } = await broker.ask({ type: 'text', prompt: 'Key?', secret: true });
    expect((await answer(id, { value: broker.adminKey })).body.error.code).toBe('invalid_answer');
  });
});

describe('erasing', () => {
  test('waits for the outcome and for its resume', async () => {
    const { id, jobId } = await broker.ask(confirm, { resume: { queue: 'late' } });
    const erase = () => admin.delete(`/api/questions/${id}`);
    expect((await erase()).body.error.code).toBe('not_settled');
    await answer(id, { value: true });
    expect((await erase()).body.error.code).toBe('resume_unfinished');

    broker.resumes('late');
    await expect.poll(async () => (await erase()).status).toBe(204);
    expect((await agent.get(`/api/questions/${id}`)).status).toBe(404);
    expect((await agent.get(`/api/questions?jobId=${jobId}`)).body.data).toEqual([]);
  });
});

test('an outcome can be delivered to its queue again', async () => {
  const jobs = broker.resumes('twice');
  const { id } = await broker.ask(confirm, { resume: { queue: 'twice' } });
  expect((await admin.post(`/api/questions/${id}/resume`)).status).toBe(409);
  await answer(id, { value: true });
  await expect.poll(() => jobs).toHaveLength(1);
  // A job that is still being handled is left alone, so ask until the finished one has been replaced.
  await expect
    .poll(async () => (await admin.post(`/api/questions/${id}/resume`)).status === 200 && jobs.length > 1)
    .toBe(true);
  expect(jobs[1]).toEqual(jobs[0]);
});

test('lists filter, search and page', async () => {
  const ask = (prompt, more) => broker.ask({ type: 'confirm', prompt }, { jobId: 'listed', ...more });
  const all = [
    await ask('Book the café?', { agent: 'venue' }),
    await ask('Pay?', { to: 'chat:Cy' }),
    await ask('Send?', { agent: 'venue' }),
  ];
  const [first, second, third] = all.map(({ id }) => id);
  await answer(third, { value: true });
  const list = async (query) => (await agent.get(`/api/questions?jobId=listed&${query}`)).body;
  const ids = async (query) => (await list(query)).data.map(({ id }) => id);

  expect(await ids('')).toEqual([third, second, first]);
  expect(await ids('status=pending&order=oldest')).toEqual([first, second]);
  expect(await ids('status=settled&agent=venue')).toEqual([third]);
  expect(await ids('to=chat:CY')).toEqual([second]);
  expect(await ids('search=CAFE')).toEqual([first]);
  const { nextCursor } = await list('limit=2');
  expect(await list(`limit=2&cursor=${nextCursor}`)).toMatchObject({
    data: [{ id: first }],
    nextCursor: null,
  });
  expect((await list('cursor=nonsense')).error.details[0].field).toBe('cursor');
});

test('stats count outcomes by agent', async () => {
  const [answered, dismissed] = [
    await broker.ask(confirm, { agent: 'counted' }),
    await broker.ask(confirm, { agent: 'counted' }),
  ];
  await answer(answered.id, { text: 'maybe' });
  await answer(answered.id, { text: 'yes' });
  await answer(dismissed.id, { dismiss: true });
  const { byAgent, counts, storage } = (await admin.get('/api/stats')).body;
  expect(byAgent.find(({ name }) => name === 'counted')).toMatchObject({
    settled: 2,
    shares: { answered: 0.5, dismissed: 0.5 },
    reAsksPerAnswer: 1,
  });
  expect(storage.questions).toBe(counts.pending + counts.answered + counts.cancelled + counts.expired);
  expect(storage.bytes).toBeGreaterThan(0);
});
