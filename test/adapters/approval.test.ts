import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { reviewCall } from '../../src/adapters/approval.js';
import { codeBlock, readArguments, showExactly } from '../../src/adapters/arguments.js';
import { Askwire } from '../../src/sdk/index.js';
import { shownArguments, usePerson } from './person.js';

const person = usePerson();
const call = { id: 'call-1', name: 'pay', args: { amount: 40 } };
const editable = { ...call, allows: { approve: true, edit: () => undefined } };
const denied = (words) => ({ type: 'deny', message: expect.stringContaining(words) });

describe('the arguments', () => {
  test('are one code block that parses back to them, with nothing invisible', () => {
    const piece = fc.oneof(
      fc.constantFrom('```', '`', '\n', '~~~', '\\', '\u202e', '\u{e0041}'),
      fc.string({ unit: 'binary' }),
    );
    const text = fc.array(piece).map((pieces) => pieces.join(''));
    const property = fc.property(fc.dictionary(text, fc.oneof(text, fc.jsonValue())), (args) => {
      const json = showExactly(args);
      const [block, ...others] = new MarkdownIt().parse(codeBlock(json, 'json'), {});
      expect([block.type, others]).toEqual(['fence', []]);
      expect(JSON.stringify(JSON.parse(block.content))).toBe(JSON.stringify(args));
      expect(json.replaceAll('\n', '')).not.toMatch(/```|[\p{Cc}\p{Cf}\u2028]/u);
    });
    fc.assert(property, { seed: 7, numRuns: 200 });
  });

  test('are shown in full when long, without the offer to edit what no answer could hold', async () => {
    const { askwire, options, asked } = person({ value: true });
    const args = { body: 'é'.repeat(45_000) };
    expect(await reviewCall(askwire, { ...editable, args }, options)).toEqual({ type: 'approve' });
    expect(shownArguments(asked[0])).toEqual(args);
    expect(asked[0].request.prompt).toBe('Run pay? Read its arguments first.');
  });

  test('are in the prompt too when short', async () => {
    const { askwire, options, asked } = person({ value: true });
    await reviewCall(askwire, { ...call, args: { amount: 40, to: ['a,\n b'] } }, options);
    expect(asked[0].request.prompt).toBe('Run pay with {"amount": 40, "to": ["a,\\n b"]}?');
  });

  test.each([
    [{ body: 'x'.repeat(2_000_000) }, 'too large to show'],
    [{ ids: new Set([1]) }, 'not plain JSON'],
    [{ amount: Number.NaN }, 'not plain JSON'],
    [{ amount: 1n }, 'not plain JSON'],
  ])('that cannot be shown deny the call unasked (%#)', async (args, words) => {
    const { askwire, options, asked } = person();
    expect(await reviewCall(askwire, { ...call, args }, options)).toEqual(denied(words));
    expect(asked).toEqual([]);
  });

  test.each([
    ['\ufeff {"a": 1}\r\n', { args: { a: 1 } }],
    ['```json\n{"a": 1}\n```', { args: { a: 1 } }],
    ['{"a": "\\"12345678901234567891"}', { args: { a: '"12345678901234567891' } }],
    ['{"a": 12345678901234567891}', { fault: expect.stringContaining('too large') }],
    ['{"a": 1e999}', { fault: expect.stringContaining('too large') }],
    ['{“a”: 1}', { fault: expect.stringContaining('straight double quotes') }],
    ['[1]', { fault: expect.stringContaining('object') }],
  ])('are read from the edit %j', (text, expected) => {
    expect(readArguments(text)).toEqual(expected);
  });
});

test.each([
  ['approve', ['yes', 'Yes!', 'y', 'yep', 'ok', 'approve', 'Approve', '1', 'yes, approve']],
  ['deny', ['no', 'No.', 'n', 'nope', 'deny', 'Deny', '2', 'no thanks']],
])('the menu takes plain words for %s, whatever the call says', async (type, replies) => {
  const cancel = { ...editable, name: 'cancel', args: { command: 'stop --no-verify' } };
  for (const text of replies)
    for (const each of [editable, cancel]) {
      const { askwire, options } = person({ text });
      expect(await reviewCall(askwire, each, options), text).toMatchObject({ type });
    }
});

test("an app's own tool is not taken for a coding agent's of that name", async () => {
  const { askwire, options, asked } = person({ value: true });
  const args = { file_path: 'a', content: 'b' };
  await reviewCall(askwire, { ...call, name: 'Write', args }, options);
  expect(asked[0].request.prompt).toBe('Run Write with {"file_path": "a", "content": "b"}?');
  expect(shownArguments(asked[0])).toEqual(args);
});

test('a run that paused under version 0.1 gets the answer to the menu that it asked then', async () => {
  const { askwire, admin, options, asked } = person({ value: 'deny' });
  const request = {
    type: 'select',
    prompt: 'Run pay with {"amount": 40}?',
    options: [
      { value: 'approve', label: 'Approve' },
      { value: 'deny', label: 'Deny' },
      { value: 'explain', label: 'Say why not' },
      { value: 'edit', label: 'Edit the arguments' },
    ],
  };
  const asking = { jobId: options.jobId, context: '```json\n{\n  "amount": 40\n}\n```' };
  const idempotencyKey = JSON.stringify([call.id, request, asking]);
  const { id } = await askwire.post(request, { ...asking, idempotencyKey });
  await admin.questions.answer(id, { value: 'approve' });
  expect(await reviewCall(askwire, editable, options)).toEqual({ type: 'approve' });
  expect(asked).toEqual([]);
});

test.each(['yes but only 4', 'yes?', 'do not approve', 'no problem', 'deny?'])(
  'the menu records nothing for %j',
  async (text) => {
    const { askwire, options } = person({ text });
    expect(await reviewCall(askwire, editable, options)).toEqual(denied('could not be asked'));
  },
);

describe('anything but a yes denies', () => {
  test.each([
    [call, [{ text: 'no: too much' }], 'said: too much'],
    [call, [{ dismiss: true }], 'dismissed'],
    [editable, [{ text: 'deny' }], 'denied it.'],
    [editable, [{ value: 'explain' }, { text: 'Wrong account' }], 'said: Wrong account'],
    [editable, [{ value: 'edit' }, { dismiss: true }], 'dismissed'],
    [
      editable,
      [{ value: 'edit' }, { text: 'yes' }, { text: 'yes' }, { text: 'yes' }],
      'none that were valid',
    ],
  ])('a reply (%#)', async (toolCall, replies, words) => {
    const { askwire, options } = person(...replies);
    expect(await reviewCall(askwire, toolCall, options)).toMatchObject(denied(words));
  });

  test("a timeout's yes, from the options or the client", async () => {
    const { askwire, broker, options } = person();
    const timeout = { after: '50ms', value: true };
    const jobId = options.jobId;
    expect(await reviewCall(askwire, editable, { jobId, timeout })).toEqual(denied('in time'));
    const lenient = new Askwire({ url: broker.url, key: broker.agentKey, timeout });
    expect(await reviewCall(lenient, call, { jobId })).toEqual(denied('in time'));
  });

  test('an error, which the program is told of', async () => {
    const { broker, options } = person();
    const errors = [];
    const askwire = new Askwire({ url: broker.url, key: 'wrong' });
    const verdict = await reviewCall(askwire, call, {
      ...options,
      onError: (error) => errors.push(error.code),
    });
    expect([verdict, errors]).toEqual([denied('could not be asked'), ['unauthorized']]);
  });
});

test('an autonomous job still asks', async () => {
  const { askwire, broker, options, asked } = person({ value: 'approve' });
  await broker.agent.put(`/api/jobs/${options.jobId}`, { mode: 'autonomous' });
  expect(await reviewCall(askwire, editable, options)).toEqual({ type: 'approve' });
  expect(asked).toHaveLength(1);
});

test('a quorum needs each yes, and offers no edit', async () => {
  const { askwire, admin, options } = person();
  const to = ['ann', 'bob'];
  for (const name of to) await admin.people.put(name, { addresses: [] });
  const onAsked = async ({ id }) => {
    for (const by of to) await admin.questions.answer(id, { value: true, by });
  };
  expect(await reviewCall(askwire, editable, { ...options, to, quorum: 2, onAsked })).toEqual({
    type: 'approve',
  });
});

test('an invalid edit is asked again with its fault, and a replay asks nothing', async () => {
  const edits = ['{"amount": 4', '{"amount": 400}', '{"amount": 4}'].map((value) => ({ value }));
  const { askwire, options, asked } = person({ value: 'edit' }, ...edits);
  const checkEdit = (_, { amount }) => (amount > 100 ? 'At most 100.' : undefined);
  for (const _ of ['first', 'replay']) {
    const verdict = await reviewCall(askwire, editable, { ...options, checkEdit });
    expect(verdict).toEqual({ type: 'edit', args: { amount: 4 } });
  }
  expect(asked.slice(1).map(({ request }) => [request.defaultValue, request.description])).toEqual([
    ['{\n  "amount": 40\n}', undefined],
    ['{"amount": 4', expect.stringContaining('not valid JSON')],
    ['{"amount": 400}', 'At most 100.'],
  ]);
});

test('an approval is never reused for other arguments, another call or another job', async () => {
  const { askwire, options, asked } = person({ value: true }, () => ({ value: false }));
  expect(await reviewCall(askwire, call, options)).toEqual({ type: 'approve' });
  for (const other of [{ args: { amount: 41 } }, { id: 'call-2' }, { name: 'refund' }]) {
    expect(await reviewCall(askwire, { ...call, ...other }, options)).toEqual(denied('denied it'));
  }
  expect(await reviewCall(askwire, call, { ...options, jobId: 'another' })).toEqual(denied('denied it'));
  expect(asked).toHaveLength(5);
});

test('an abort decides nothing, and the answer waits for the replay', async () => {
  const { askwire, admin, options } = person();
  const stop = new AbortController();
  const onAsked = ({ id }) => admin.questions.answer(id, { value: true }).then(() => stop.abort());
  await expect(reviewCall(askwire, call, { ...options, signal: stop.signal, onAsked })).rejects.toThrow(
    /abort/,
  );
  expect(await reviewCall(askwire, call, options)).toEqual({ type: 'approve' });
});
