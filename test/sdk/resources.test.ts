import { describe, expect, it, onTestFinished } from 'vitest';
import { Askwire, systemPrompt } from '../../src/sdk/index.js';
import { startWorker } from '../../src/sdk/worker/index.js';
import { useBroker } from './with-broker.js';

const world = useBroker();
const CONFIRM = { type: 'confirm', prompt: 'Go on?' };
const NOT_FOUND = { code: 'not_found', status: 404 };

describe('the rest of the API', () => {
  it.each([
    ['people', { addresses: [], timezone: 'Europe/Oslo' }],
    ['workflows', { purpose: 'Review', inputs: {} }],
    ['webhooks', { url: 'http://127.0.0.1:1/resume', for: 'resumes' }],
  ])('stores %s', async (kind, body) => {
    const directory = world().admin[kind];
    const stored = { name: 'Zoë B', ...body };
    expect(await directory.put(stored.name, body)).toMatchObject(stored);
    expect(await directory.get(stored.name)).toMatchObject(stored);
    expect((await directory.list()).data).toMatchObject([stored]);
    await directory.delete(stored.name);
    await expect(directory.get(stored.name)).rejects.toMatchObject(NOT_FOUND);
  });

  it('makes keys and secrets', async () => {
    const { admin, broker } = world();
    const { secret } = await admin.webhooks.put('engine', { url: 'http://127.0.0.1:1/', for: 'resumes' });
    expect((await admin.webhooks.rotate('engine')).secret).not.toBe(secret);
    const { id, key } = await admin.keys.create({ name: 'bot', role: 'agent' });
    const bot = new Askwire({ url: broker.url, key });
    expect(await bot.me()).toEqual({ name: 'bot', role: 'agent', to: null });
    expect((await admin.keys.list()).data).toContainEqual(expect.objectContaining({ id }));
    await expect(bot.stats()).rejects.toMatchObject({ code: 'forbidden' });
    await admin.keys.delete(id);
    await expect(bot.me()).rejects.toMatchObject({ code: 'unauthorized' });
  });

  it("makes and revokes a person's inbox link", async () => {
    const { people } = world().admin;
    await people.put('Bo Ü', { addresses: [] });
    const first = await people.createInboxLink('Bo Ü');
    expect(first).toEqual({ name: 'Bo Ü', url: expect.stringMatching(/^http/) });
    expect((await people.createInboxLink('Bo Ü')).url).not.toBe(first.url);
    await people.revokeInboxLink('Bo Ü');
    await expect(people.createInboxLink('nobody')).rejects.toMatchObject({ code: 'not_found' });
  });

  it('follows a question from asking to erasing', async () => {
    const { askwire, admin } = world();
    await admin.people.put('ann', { addresses: [] });
    await admin.groups.put('team', { members: ['ann'] });
    await admin.workflows.put('trip', { inputs: { city: { type: 'string' }, days: { type: 'integer' } } });
    const { id } = await askwire.workflows.start('trip');
    expect(await admin.questions.reassign(id, 'team')).toMatchObject({ to: ['ann'] });
    expect((await admin.questions.links(id, 'ann')).pageUrl).toContain('/a/');
    await admin.questions.putDraft(id, { city: 'Oslo' }, 'ann');
    expect(await admin.questions.getDraft(id, 'ann')).toEqual({ values: { city: 'Oslo' } });
    expect(await askwire.questions.get(id, { wait: 0.01 })).toMatchObject({ status: 'pending' });
    expect(await askwire.questions.cancel(id)).toMatchObject({ reason: 'withdrawn' });
    expect((await askwire.questions.history(id)).data.length).toBeGreaterThan(2);
    expect((await admin.stats()).counts.cancelled).toBeGreaterThan(0);
    expect((await admin.questions.failedResumes()).data).toEqual([]);
    await admin.questions.delete(id);
    await expect(askwire.wait(id)).rejects.toMatchObject(NOT_FOUND);
  });

  it('keeps a job', async () => {
    const { askwire, jobId } = world();
    const { mode } = await askwire.jobs.put(jobId, { userMessage: 'Let me choose' });
    expect(await askwire.prompt(mode)).toBe(systemPrompt('interactive'));
    await askwire.jobs.addActivity(jobId, { type: 'text', text: 'Hello' });
    expect((await askwire.jobs.activity(jobId)).data).toMatchObject([{ text: 'Hello' }]);
    const { id } = await askwire.post(CONFIRM);
    expect(await askwire.jobs.get(jobId)).toMatchObject({ jobId, pending: 1 });
    expect(await askwire.jobs.cancel(jobId)).toEqual([id]);
  });
});

describe('a worker beside the broker', () => {
  async function resumeSecret(queue, key) {
    const { askwire, admin, broker } = world();
    const seen = [];
    const worker = startWorker({
      queue,
      env: { ...broker.env, ASKWIRE_URL: broker.url, ASKWIRE_KEY: broker[key] },
      handler: ({ value }) => seen.push(value),
      onError: ({ message }) => seen.push(message),
    });
    onTestFinished(() => worker.close());
    const { id } = await askwire.post(
      { type: 'text', prompt: 'Token?', secret: true },
      { resume: { queue } },
    );
    await admin.questions.answer(id, { value: 'hunter2' });
    return seen;
  }

  it('fetches a secret', async () => {
    const seen = await resumeSecret('own', 'agentKey');
    await expect.poll(() => seen).toEqual(['hunter2']);
  });

  it('fails, and does not hand over the mask, with another key', async () => {
    const seen = await resumeSecret('other', 'adminKey');
    await expect.poll(() => seen[0]).toContain('only the key');
  });
});
