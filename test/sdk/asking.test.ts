import { describe, expect, it, vi } from 'vitest';
import { AskwireError, everyItem } from '../../src/sdk/index.js';
import { useBroker } from './with-broker.js';

const world = useBroker();
const CONFIRM = { type: 'confirm', prompt: 'Go on?' };

describe('ask', () => {
  it.each([
    [CONFIRM, false],
    [{ type: 'number', prompt: 'How many?' }, 0],
    [{ type: 'textarea', prompt: 'Notes?' }, null],
  ])('returns the answer to %j', async (request, value) => {
    const { askwire, answering, jobId } = world({ agent: 'tidy' });
    const result = await askwire.ask(request, { checkpoint: [1], onAsked: answering({ value, by: 'Ann' }) });
    expect(result).toMatchObject({
      status: 'answered',
      value,
      jobId,
      agent: 'tidy',
      settledBy: 'Ann',
      checkpoint: [1],
    });
  });

  it('gives a dismissal and a timeout no value', async () => {
    const { askwire, answering } = world();
    const dismissed = await askwire.ask(CONFIRM, { onAsked: answering({ dismiss: true }) });
    const expired = await askwire.ask({ ...CONFIRM, id: 'go' }, { timeout: { after: '10ms' } });
    expect(dismissed).toMatchObject({ status: 'cancelled', reason: 'dismissed' });
    expect(expired).toMatchObject({
      status: 'expired',
      response: '<input-response id="go">TIMEOUT</input-response>',
    });
    expect(['value' in dismissed, 'value' in expired]).toEqual([false, false]);
  });

  it('asks once when the reply to asking is lost', async () => {
    let posts = 0;
    const lossy = async (url, init) => {
      const response = await fetch(url, init);
      if (init.method === 'POST' && ++posts < 3) throw new TypeError('fetch failed');
      return response;
    };
    const { askwire, questions } = world({ fetch: lossy });
    const { id } = await askwire.post(CONFIRM);
    expect(posts).toBe(3);
    expect(await questions()).toMatchObject([{ id }]);
  });

  it.each(['step-1', `Schritt ü ${'x'.repeat(300)}`])(
    "replays a step under the caller's key %#",
    async (idempotencyKey) => {
      const request = { type: 'text', prompt: 'Token?', secret: true };
      const { askwire, answering } = world({ jobId: undefined });
      const first = await askwire.ask(request, { idempotencyKey, onAsked: answering({ value: 'hunter2' }) });
      expect(first.value).toBe('hunter2');
      expect(await world({ jobId: undefined }).askwire.ask(request, { idempotencyKey })).toEqual(first);
    },
  );

  it.each([
    [false, 'pending'],
    [true, 'cancelled'],
  ])('with withdrawOnAbort %s, an abort leaves the question %s', async (withdrawOnAbort, status) => {
    const { askwire, questions } = world();
    const stop = new AbortController();
    const onAsked = () => setImmediate(() => stop.abort(new Error('enough')));
    await expect(askwire.ask(CONFIRM, { signal: stop.signal, withdrawOnAbort, onAsked })).rejects.toThrow(
      'enough',
    );
    expect(await questions()).toMatchObject([{ status }]);
  });

  it("never gives a secret's mask as the value", async () => {
    const { askwire, admin } = world();
    for (const value of ['hunter2', '***']) {
      const { id } = await askwire.post({ type: 'text', prompt: 'Token?', secret: true });
      await admin.questions.answer(id, { value });
      await expect(admin.wait(id)).rejects.toMatchObject({ code: 'forbidden' });
      expect((await askwire.wait(id)).value).toBe(value);
    }
  });

  it('names a question that is given in place of its id', async () => {
    const { askwire } = world();
    await expect(askwire.wait(await askwire.post(CONFIRM))).rejects.toThrow('is a string');
  });

  it('gives a restarted agent the question that it left pending', async () => {
    const { askwire, admin, questions } = world();
    await admin.workflows.put('trip', { inputs: { city: { type: 'string' } } });
    for (let run = 0; run < 2; run += 1) {
      await askwire.post({ ...CONFIRM, id: 'deploy' });
      await askwire.post({ ...CONFIRM, id: 'deploy' }, { agent: 'other' });
      const text = `Try ${run}. <input-request id="tag">${JSON.stringify(CONFIRM)}</input-request>`;
      expect(await askwire.postMessage(text)).toMatchObject({
        questions: [{ status: 'pending' }],
        errors: [],
      });
      await askwire.workflows.start('trip');
    }
    expect(await questions()).toHaveLength(4);
  });

  it('throws a refusal with its code and field', async () => {
    const error = await world()
      .askwire.ask({ type: 'select', prompt: 'Which?' })
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AskwireError);
    expect(error).toMatchObject({
      code: 'invalid_request',
      status: 400,
      details: [{ field: 'request.options' }],
    });
  });
});

describe('a restart of the broker', () => {
  it('ends neither a wait nor the event stream', async () => {
    const { askwire, admin, jobId, broker } = world();
    const events = askwire.events({ jobId });
    const next = async () => (await events.next()).value;
    expect(await next()).toEqual({ type: 'stream.open' });
    const { id } = await askwire.post(CONFIRM);
    const waiting = askwire.wait(id);
    expect(await next()).toMatchObject({ type: 'question.asked', questionId: id });

    await broker.restart();
    await admin.questions.answer(id, { value: true });
    expect(await waiting).toMatchObject({ value: true });
    expect([await next(), await next()]).toMatchObject([
      { type: 'stream.open' },
      { type: 'question.answered' },
    ]);
    await events.return();
  });
});

it('replays the events of an outage that began before the first event', async () => {
  const { askwire, jobId, broker } = world();
  const events = askwire.events({ jobId });
  await events.next();
  await broker.restart();
  const { id } = await askwire.post(CONFIRM);
  expect((await events.next()).value).toEqual({ type: 'stream.open' });
  expect((await events.next()).value).toMatchObject({ type: 'question.asked', questionId: id });
  await events.return();
});

describe('model output', () => {
  const tag = (id, request) => `<input-request id="${id}">${JSON.stringify(request)}</input-request>`;
  const partsOf = async (stream) => {
    const parts = [];
    for await (const part of stream) parts.push(part);
    return parts;
  };

  it('shows text and asks each tag, from bytes cut anywhere', async () => {
    const { askwire } = world();
    const text = `Süß 🎉 ${tag('a', { ...CONFIRM, to: 'nobody' })}${tag('b', { type: 'colour' })}!`;
    const parts = await partsOf(askwire.stream([...Buffer.from(text)].map((byte) => Uint8Array.of(byte))));
    expect(parts.map((part) => part.text ?? `[${part.question?.request.id ?? part.code}]`).join('')).toBe(
      'Süß 🎉 [a][invalid_request]!',
    );
  });

  it('skips empty deltas, and names chunks that are not text', async () => {
    const { askwire } = world();
    expect(await partsOf(askwire.stream([null, 'Hi', undefined]))).toEqual([{ type: 'text', text: 'Hi' }]);
    await expect(partsOf(askwire.stream([{ delta: 'Hi' }]))).rejects.toThrow('strings or bytes');
  });

  it('never lets a model fill in its own form', async () => {
    const form = { type: 'form', prompt: 'Pay?', fields: [{ ...CONFIRM, id: 'pay' }], values: { pay: true } };
    expect(await partsOf(world().askwire.stream(tag('a', form)))).toMatchObject([
      { question: { status: 'pending' } },
    ]);
  });

  it('asks a long list of plain options that is within the limit as written', async () => {
    const options = Array.from({ length: 90 }, (_, index) => `${index}`.padEnd(70, 'x'));
    const parts = await partsOf(
      world().askwire.stream(tag('a', { type: 'select', prompt: 'Which?', options })),
    );
    expect(parts).toMatchObject([{ type: 'question' }]);
  });

  it("hands the model a refusal that it can mend, and throws the caller's", async () => {
    const { askwire } = world();
    await askwire.post({ ...CONFIRM, id: 'a' });
    const output = tag('a', { type: 'text', prompt: 'Name?' });
    expect(await partsOf(askwire.stream(output))).toMatchObject([{ id: 'a', code: 'duplicate_request_id' }]);
    await expect(partsOf(askwire.stream(tag('b', CONFIRM), { to: 'nobody' }))).rejects.toThrow('nobody');
  });

  it('takes a whole message', async () => {
    const message = await world().askwire.postMessage(`Hi ${tag('a', CONFIRM)}`);
    expect(message).toMatchObject({ visibleText: 'Hi ', questions: [{ request: { id: 'a' } }], errors: [] });
  });

  it('asks what structured output needs, and nothing otherwise', async () => {
    const { askwire, answering, questions } = world();
    expect(await askwire.askIfNeeded({ user_input_needed: false, user_prompt: 'Unused' })).toBeNull();
    await expect(askwire.askIfNeeded({ user_input_needed: true })).rejects.toThrow('user_prompt');
    const output = '```json\n{"user_input_needed": true, "user_prompt": "City?"}\n```';
    expect(await askwire.askIfNeeded(output, { onAsked: answering({ text: 'Oslo' }) })).toMatchObject({
      value: 'Oslo',
    });
    expect(await questions()).toMatchObject([{ request: { prompt: 'City?' } }]);
  });
});

describe('lists', () => {
  it('goes through every page', async () => {
    const { askwire, jobId } = world();
    const asked = await Promise.all([1, 2, 3, 4, 5].map(() => askwire.post(CONFIRM)));
    const listed = [];
    for await (const { id } of everyItem((cursor) => askwire.questions.list({ jobId, limit: 2, cursor })))
      listed.push(id);
    expect(listed.sort()).toEqual(asked.map(({ id }) => id).sort());
  });
});

it("shows the broker's warnings on the console, or hands them to onWarning", async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const onWarning = vi.fn();
  const { warnings } = await world({ onWarning }).askwire.post({ ...CONFIRM, to: 'ann' });
  expect(warnings).toMatchObject([{ field: 'request.to' }]);
  expect(onWarning.mock.calls).toEqual([warnings]);
  await world().askwire.post({ ...CONFIRM, context: 'Why' });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^askwire: request.context: It was ignored/)]]);
  warn.mockRestore();
});
