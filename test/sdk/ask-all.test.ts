import { expect, test } from 'vitest';
import { AskAllError, AskwireError } from '../../src/sdk/index.js';
import { useBroker } from './with-broker.js';

const setUp = useBroker();
const refunds = (count: number) =>
  Array.from(
    { length: count },
    (_, n) => ({ type: 'confirm', id: `r${n}`, prompt: `Refund ${n}?` }) as const,
  );
const valuesOf = (results) => results.map((result) => result.value ?? result.status);

test('forty are asked in order, and waited for on one connection', async () => {
  const calls = { open: 0, most: 0, all: 0 };
  const counting = async (...args: Parameters<typeof fetch>) => {
    calls.all += 1;
    calls.most = Math.max(calls.most, ++calls.open);
    return fetch(...args).finally(() => calls.open--);
  };
  const { askwire, admin, questions } = setUp({ fetch: counting });
  const asking = askwire.askAll(refunds(40));
  await expect.poll(async () => (await questions()).length).toBe(40);
  for (const [n, { id }] of [...(await questions()).entries()].reverse())
    await (n === 7 ? admin.questions.cancel(id) : admin.questions.answer(id, { value: n % 2 === 0 }));

  expect(valuesOf(await asking)).toEqual(refunds(40).map((_, n) => (n === 7 ? 'cancelled' : n % 2 === 0)));
  expect(calls).toMatchObject({ most: 1, all: 81 });
});

test('each may have asking fields of its own, and without a job they share one', async () => {
  const { askwire, answering } = setUp({ jobId: undefined });
  const [first, second] = await askwire.askAll(
    [
      { request: refunds(1)[0], metadata: { order: 1 } },
      { type: 'number', prompt: 'How many?' },
    ],
    { metadata: { order: 0 }, onAsked: answering({ value: true }, { value: 3 }) },
  );
  expect(first).toMatchObject({ value: true, metadata: { order: 1 } });
  expect(second).toMatchObject({ value: 3, metadata: { order: 0 }, jobId: first.jobId });
  expect(await askwire.askAll([])).toEqual([]);
});

test('after a refusal, the same key asks only the rest, and keeps the answers so far', async () => {
  const { askwire, admin, questions, answering } = setUp();
  const [a, b, c] = refunds(3);
  const options = { idempotencyKey: crypto.randomUUID() };
  const error = await askwire.askAll([a, { ...b, prompt: '' }, c], options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AskAllError);
  expect(error).toBeInstanceOf(AskwireError);
  expect(error).toMatchObject({ code: 'invalid_request', index: 1, asked: [{ request: { id: 'r0' } }] });
  await admin.questions.answer(error.asked[0].id, { value: false });

  const results = await askwire.askAll([c, a], { ...options, onAsked: answering({ value: true }) });

  expect(valuesOf(results)).toEqual([true, false]);
  expect(await questions()).toHaveLength(2);
});

test('a restarted agent with no key finds the questions that it left pending', async () => {
  const { askwire, questions, answering } = setUp();
  await askwire.post(refunds(1)[0]);
  await askwire.askAll(refunds(2), { onAsked: answering({ value: true }, { value: true }) });
  expect(await questions()).toHaveLength(2);
});

test("the job's limit is explained, with its setting", async () => {
  const error = await setUp()
    .askwire.askAll(refunds(51))
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'limit_reached', index: 50, asked: { length: 50 } });
  expect(error.message).toMatch(/50 questions pending.*raise ASKWIRE_MAX_PENDING_PER_JOB/);
});

test('an outage part way is waited out, and a post whose reply was lost asks once', async () => {
  let posts = 0;
  const losing = async (url, init) => {
    const response = await fetch(url, init);
    if (init.method === 'POST' && [2, 3].includes(++posts)) throw new Error('The line dropped.');
    return response;
  };
  const { askwire, questions, answering } = setUp({ fetch: losing, retryForMs: 0 });
  const onAsked = answering({ value: true }, { value: false }, { value: true });
  expect(valuesOf(await askwire.askAll(refunds(3), { onAsked }))).toEqual([true, false, true]);
  expect(await questions()).toHaveLength(3);
});

test('an outcome is kept though its question is erased while an earlier one waits', async () => {
  const reads: string[] = [];
  const impatient = async (url, init) => {
    const response = await fetch(url.replace('wait=50', 'wait=0'), init);
    reads.push(url);
    return response;
  };
  const { askwire, admin, questions } = setUp({ fetch: impatient });
  const onAsked = ({ id, request }) => request.id === 'r1' && admin.questions.answer(id, { value: true });
  const asking = askwire.askAll(refunds(2), { onAsked });
  await expect.poll(() => reads.some((url) => url.endsWith('wait=0'))).toBe(true);
  const [first, second] = await questions();
  await admin.questions.delete(second.id);
  await admin.questions.answer(first.id, { value: false });
  expect(valuesOf(await asking)).toEqual([false, true]);
});

test('an abort can withdraw them all', async () => {
  const { askwire, questions } = setUp();
  const stop = new AbortController();
  const onAsked = ({ request }) => request.id === 'r2' && stop.abort(new Error('Enough.'));
  await expect(
    askwire.askAll(refunds(5), { signal: stop.signal, withdrawOnAbort: true, onAsked }),
  ).rejects.toThrow('Enough.');
  expect((await questions()).map(({ reason }) => reason)).toEqual(['withdrawn', 'withdrawn', 'withdrawn']);
});

test.each([
  [refunds(1)[0], {}, 'takes an array'],
  [[...refunds(1), null], {}, 'requests[1] is not a request'],
  [[...refunds(2), ...refunds(1)], {}, 'requests[2] repeats the id "r0"'],
  [refunds(1), { onMessage: () => {} }, 'takes no "onMessage"'],
])('a mistake in the call asks nothing: %#', async (requests, options, message) => {
  const { askwire, questions } = setUp();
  await expect(askwire.askAll(requests, options)).rejects.toThrow(message);
  expect(await questions()).toEqual([]);
});
