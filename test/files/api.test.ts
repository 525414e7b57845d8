import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Askwire, verifyAttestation } from '../../src/sdk/index.js';
import { startBroker, type TestBroker } from '../support/broker.js';
import { DATABASES, useDatabases } from '../support/database.js';
import { CLAIM, CONFIRM, FILE, filesOf, PAGE, PDF, PNG, postFile, sha256 } from './support.js';

const databases = useDatabases();
const MB = 1024 * 1024;
const HOUR = 3_600_000;

describe.each(DATABASES)('with %s', (kind) => {
  let broker: TestBroker;
  let files: ReturnType<typeof filesOf>;
  let askwire: Askwire;
  beforeAll(async () => {
    broker = await startBroker({ env: { ASKWIRE_DATABASE_URL: await databases.url(kind) } });
    files = filesOf(broker);
    askwire = new Askwire({ url: broker.url, key: broker.agentKey });
  });
  afterAll(() => broker.stop());

  const tryAsk = (request, asking = {}) =>
    broker.agent.post('/api/questions', { jobId: 'j', request, ...asking });
  async function open(request) {
    const { id } = await broker.ask(request);
    const { answerUrl } = await broker.links(id);
    return {
      id,
      answerUrl,
      upload: (name, bytes) => postFile(`${answerUrl}/files`, name, bytes),
      answer: (value) => broker.anonymous.post(answerUrl, { value }),
    };
  }

  test('a file at the limit comes back whole, to the name that stored it alone', async () => {
    const bytes = Buffer.concat([PDF, randomBytes(10 * MB - PDF.length)]);
    const { status, body } = await files.post('bill.pdf', bytes);
    expect(status).toBe(201);
    expect(body).toEqual({
      id: expect.any(String),
      name: 'bill.pdf',
      type: 'application/pdf',
      size: 10 * MB,
      sha256: sha256(bytes),
    });
    expect(sha256(await files.bytes(body))).toBe(body.sha256);
    const other = (await broker.admin.post('/api/keys', { name: 'other', role: 'agent' })).body.key;
    expect(await filesOf(broker, other).status(body)).toBe(404);
    const refused = await broker.admin.post('/api/questions', {
      jobId: 'j',
      request: CONFIRM,
      attachments: [body.id],
    });
    expect(refused.body.error.details).toMatchObject([{ field: 'attachments.0', rule: 'unknown_file' }]);
  });

  test.each([
    ['a declared length', { 'content-length': 11 * MB }, 1],
    ['no length', {}, 10 * MB + 1],
  ])('a file over the limit, with %s, is refused before it ends', async (_, headers, sent) => {
    const call = request(`${broker.url}/api/files?name=a`, {
      method: 'POST',
      headers: { ...headers, authorization: `Bearer ${broker.agentKey}` },
    });
    call.on('error', () => {}).write(Buffer.alloc(sent));
    const [response] = await once(call, 'response');
    call.destroy();
    expect(response.statusCode).toBe(413);
  });

  test('an empty body, a form, no name and eleven attachments are refused', async () => {
    const form = new FormData();
    form.set('file', new Blob([PDF]));
    expect((await files.post('a.pdf', '')).body.error.message).toContain('empty');
    expect((await files.post('a.pdf', form)).body.error.message).toContain('--data-binary');
    expect((await files.post('', PDF)).body.error.details[0].field).toBe('name');
    const { id } = await files.put('a.pdf', PDF);
    expect((await tryAsk(CONFIRM, { attachments: Array(11).fill(id) })).body.error.message).toContain(
      'at most 10',
    );
  });

  test("a recipient's link shows a picture, and only offers anything else to save", async () => {
    const stored = [
      await files.put('été "1".png', PNG),
      await files.put('page.html', PAGE),
      await files.put('a.svg', '<svg onload="1"/>'),
    ];
    const { id, attachments } = await broker.ask(CONFIRM, { attachments: stored.map((file) => file.id) });
    expect(attachments).toEqual(stored);
    const view = (await broker.anonymous.get((await broker.links(id)).answerUrl)).body;
    const [picture, ...others] = await Promise.all(view.attachments.map(({ url }) => fetch(url)));
    expect(Buffer.from(await picture.arrayBuffer())).toEqual(PNG);
    expect(Object.fromEntries(picture.headers)).toMatchObject({
      'content-type': 'image/png',
      'content-disposition': `inline; filename="_t_ _1_.png"; filename*=UTF-8''%C3%A9t%C3%A9%20%221%22.png`,
    });
    for (const { headers } of others)
      expect(Object.fromEntries(headers)).toMatchObject({
        'content-type': 'application/octet-stream',
        'content-disposition': expect.stringMatching(/^attachment/),
        'content-security-policy': expect.stringContaining('sandbox'),
        'x-content-type-options': 'nosniff',
      });
    expect((await fetch(view.attachments[0].url.replace(/1$/, '4'))).status).toBe(404);
  });

  test('a file answers as it is stored, whatever the reply says of it, and the asker can fetch it', async () => {
    const { id, upload, answer } = await open({ ...FILE, validation: { accept: 'image/*', maxBytes: 1000 } });
    expect((await upload('big.png', Buffer.alloc(1001))).status).toBe(413);
    const page = (await upload('photo.png', PAGE)).body;
    expect((await answer({ ...page, type: 'image/png' })).body.error.details).toMatchObject([
      { rule: 'accept' },
    ]);
    const foreign = await files.put('mine.png', PNG);
    expect((await answer(foreign)).status).toBe(422);
    const photo = (await upload('photo.png', PNG)).body;
    expect((await broker.get(id)).status).toBe('pending');
    expect((await answer({ ...photo, name: 'other.png', sha256: '0' })).status).toBe(200);
    expect((await broker.get(id)).answer.value).toEqual(photo);
    expect(await files.bytes(photo)).toEqual(PNG);
    expect((await upload('late.png', PNG)).status).toBe(409);
  });

  test("an admin key answers with its own file, and no recipient's link reaches it", async () => {
    const attached = await files.put('form.pdf', PDF);
    const { id } = await broker.ask(CLAIM, { attachments: [attached.id] });
    const { answerUrl } = await broker.links(id);
    const receipt = await filesOf(broker, broker.adminKey).put('r.png', PNG);
    expect(await files.status(receipt)).toBe(404);
    await broker.admin.post(`/api/questions/${id}/answer`, { value: { amount: 4, receipt: receipt.id } });
    expect((await broker.get(id)).answer.value).toEqual({ amount: 4, receipt });
    expect(await files.bytes(receipt)).toEqual(PNG);
    const listed = await askwire.questions.files(id);
    expect(listed).toMatchObject([attached, receipt]);
    expect((await fetch(listed[1].url)).status).toBe(200);
    const [{ url }] = (await broker.anonymous.get(answerUrl)).body.attachments;
    expect((await fetch(url.replace(/1$/, '2'))).status).toBe(404);
  });

  test('a link stores only so many files, and none once its holder is out', async () => {
    const { id, upload } = await open(FILE);
    for (let count = 0; count < 70; count++) await upload(`${count}.png`, PNG);
    expect((await upload('more.png', PNG)).body.error.code).toBe('limit_reached');
    await broker.admin.put('/api/people/bo', { addresses: [] });
    await broker.admin.post(`/api/questions/${id}/reassign`, { to: 'bo' });
    expect((await upload('late.png', PNG)).body.error.code).toBe('already_settled');
  });

  test('an asker cannot make up a file as a known value, a default or a timeout value', async () => {
    const receipt = await files.put('r.pdf', PDF);
    const forged = { ...receipt, sha256: '0' };
    expect((await tryAsk({ ...CLAIM, values: { receipt: forged } })).status).toBe(400);
    expect((await tryAsk({ ...FILE, defaultValue: receipt })).status).toBe(400);
    expect((await tryAsk(FILE, { timeout: { after: '1h', value: forged } })).status).toBe(400);
    expect((await tryAsk({ ...CLAIM, values: { receipt } })).status).toBe(201);
  });

  test('the SDK attaches in one step, a repeat is the same question, and the attestation has each digest', async () => {
    const asking = {
      idempotencyKey: 'pay-1',
      attachments: [new File([PDF], 'a.pdf'), { name: 'b.png', data: PNG }],
    };
    const { id, attachments } = await askwire.post(CONFIRM, asking);
    expect((await askwire.post(CONFIRM, asking)).id).toBe(id);
    expect(Buffer.from(await askwire.files.download(attachments[1]))).toEqual(PNG);
    await broker.anonymous.post((await broker.links(id)).answerUrl, { value: true });
    const { jws } = await askwire.questions.attestation(id);
    const verify = async (digests) =>
      verifyAttestation(jws, await askwire.attestationKeys(), { request: CONFIRM, attachments: digests });
    expect((await verify([sha256(PNG), sha256(PDF)])).questionId).toBe(id);
    await expect(verify([sha256(PDF)])).rejects.toThrow('other attachments');
    await expect(verify(undefined)).rejects.toThrow('other attachments');
    await broker.admin.delete(`/api/questions/${id}`);
    expect(await files.status(attachments[0])).toBe(404);
  });

  test('a file goes with the last question that has it', async () => {
    const file = await files.put('a.pdf', PDF);
    const asked = [
      await broker.ask(CONFIRM, { attachments: [file.id] }),
      await broker.ask(CONFIRM, { attachments: [file.id] }),
    ];
    const statuses = [];
    for (const { id } of asked) {
      await askwire.questions.cancel(id);
      await broker.admin.delete(`/api/questions/${id}`);
      statuses.push(await files.status(file));
    }
    expect(statuses).toEqual([200, 404]);
  });

  test('after a day, only the files that a question needs are left', async () => {
    const [unused, attached] = [await files.put('a.pdf', PDF), await files.put('b.pdf', PDF)];
    await broker.ask(CONFIRM, { attachments: [attached.id] });
    const [lone, form] = [await open(FILE), await open(CLAIM)];
    const [dropped, given] = [(await lone.upload('1.png', PNG)).body, (await lone.upload('2.png', PNG)).body];
    await lone.answer(given);
    const drafted = (await form.upload('3.png', PNG)).body;
    await broker.anonymous.put(`${form.answerUrl}/draft`, { values: { receipt: drafted } });
    const later = async (hours) => {
      await broker.restart(() => broker.skip(hours * HOUR));
      // Stopping waits for the sweep that a server starts with.
      await broker.restart();
      return Promise.all([unused, dropped, attached, given, drafted].map(files.status));
    };
    expect(await later(23)).toEqual([200, 200, 200, 200, 200]);
    expect(await later(2)).toEqual([404, 404, 200, 200, 200]);
    await askwire.questions.cancel(form.id);
    expect(await later(25)).toEqual([404, 404, 200, 200, 404]);
  });
});

test('with no database, files are refused, naming the setting', async () => {
  const broker = await startBroker();
  const ask = (body) => broker.agent.post('/api/questions', { jobId: 'j', ...body });
  const refusals = [
    await filesOf(broker).post('a.pdf', PDF),
    await ask({ request: CLAIM }),
    await ask({ request: CONFIRM, attachments: ['f_1'] }),
  ];
  await broker.stop();
  for (const { status, body } of refusals)
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('ASKWIRE_DATABASE_URL')]);
});
