import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nameOf, typeOf } from '../../src/broker/files/describe.js';
import { english } from '../../src/messages/index.js';
import { checkField } from '../../src/model/check-field.js';
import { parseRequest } from '../../src/model/parse-request.js';
import { valueSchema } from '../../src/model/request.js';
import { filesWithLines } from '../../src/reading/form-files.js';
import { FILE, PAGE, PDF, PNG } from './support.js';

const file = (name, type = 'application/pdf') => ({ id: `f_${name}`, name, type, size: 9, sha256: '' });
const parse = (request) => parseRequest(request, { defaultId: 'a' });
const CSV = 'BMW,Köln\r\nVW,Wolfsburg\r\n';

test.each([
  ['photo.txt', PNG, 'image/png'],
  ['scan', PDF, 'application/pdf'],
  ['photo.png', PAGE, 'text/plain'],
  ['photo.svg', PAGE, 'text/plain'],
  ['bill.pdf', Buffer.from([0, 1, 2, 3]), 'application/octet-stream'],
  ['cars.csv', Buffer.from(CSV), 'text/csv'],
  ['CARS.CSV', Buffer.from(CSV, 'latin1'), 'text/csv'],
  ['cars.csv', Buffer.from(`\ufeff${CSV}`), 'text/csv'],
  ['cars.csv', Buffer.from(`\ufeff${CSV}`, 'utf16le'), 'text/csv'],
  ['cars.csv', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16(), 'text/csv'],
  ['cars.csv', Buffer.from(CSV, 'utf16le'), 'text/csv'],
  ['cars.csv', Buffer.from(`make,city\0\r\n${CSV}`), 'text/csv'],
  ['build.log', Buffer.from('\x1b[31mfailed\x1b[0m\n'), 'text/plain'],
])('%s is judged by its content (%#)', async (name, bytes, type) => {
  expect(await typeOf(bytes, name)).toBe(type);
});

test.each([
  ['C:\\fakepath\\bill.pdf', 'bill.pdf'],
  ['../../bill.pdf', 'bill.pdf'],
  ['bill\r\nBcc: a.pdf', 'bill Bcc: a.pdf'],
  ['bill\u202efdp.exe', 'bill fdp.exe'],
  ['..', 'file.pdf'],
  [`${'a'.repeat(300)}.pdf`, `${'a'.repeat(195)}….pdf`],
])('the name %j is kept as %j', async (given, name) => {
  expect(await nameOf(given, 'application/pdf')).toBe(name);
});

test('any name is kept as one short line, with no path', async () => {
  const isKept = async (given) => /^[^\p{Cc}\p{Cs}/\\]{1,200}$/u.test(await nameOf(given, 'text/plain'));
  await fc.assert(fc.asyncProperty(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), isKept), {
    seed: 1,
  });
});

test.each([['image/*, .PDF'], [['image/jpg', 'pdf']], [['*.jpeg', 'application/pdf']]])(
  'accept may be written as %j',
  (accept) => {
    const field = parse({ ...FILE, validation: { accept } }).value;
    const takes = (type) => checkField(field, file('a', type)).ok;
    expect(['image/jpeg', 'application/pdf', 'text/plain'].map(takes)).toEqual([true, true, false]);
  },
);

test.each([{ accept: ['.xyz'] }, { maxBytes: 0 }, { maxBytes: 11 * 1024 * 1024 }])(
  '%j is refused',
  (validation) => {
    expect(parse({ ...FILE, validation }).problems).toMatchObject([
      { field: `validation.${Object.keys(validation)[0]}` },
    ]);
  },
);

test("a form whose fields are named as a file's keeps its other fields", () => {
  const value = { ...file('a'), note: 'kept' };
  expect(valueSchema.parse(value)).toEqual(value);
});

test('with two file fields, a file goes only where its line puts it, or to the one that is left', () => {
  const fields = ['front', 'back'].map((id) => ({ id, type: 'file', prompt: id }));
  const form = parse({ type: 'form', prompt: 'Card', fields }).value;
  const [a, b] = [file('a.pdf'), file('b.pdf')];
  const read = (text, files, values = {}) =>
    filesWithLines(form, { values }, text, files, { locale: 'en', timezone: 'UTC', now: 0 });
  expect(read('', [a])).toMatchObject({ kind: 'unclear', draft: { values: {} } });
  expect(read('', [a, b]).draft.values).toEqual({});
  expect(read('Back: A.pdf', [a, b]).value).toEqual({ front: b, back: a });
  expect(read('', [b], { front: a }).value).toEqual({ front: a, back: b });
  expect(read('front: a.pdf\nback: to follow', [a]).draft.values).toEqual({ front: a });
});

test.each(['image/heic', 'image/heif', 'image/heic-sequence'])(
  "a phone's %s is a HEIC, and no JPEG",
  (type) => {
    const takes = (accept) =>
      checkField(parse({ ...FILE, validation: { accept } }).value, file('a', type)).ok;
    expect(['.heic', '.heif', 'image/*', '.jpg'].map(takes)).toEqual([true, true, true, false]);
  },
);

describe('in a form whose file is optional', () => {
  const fields = [
    { id: 'paid', type: 'confirm', prompt: 'Paid' },
    {
      id: 'bill',
      type: 'file',
      prompt: 'Bill',
      validation: { required: false },
      when: { field: 'paid', equals: true },
    },
  ];
  const form = parse({ type: 'form', prompt: 'Claim', fields }).value;
  const terms = file('terms.pdf');
  const read = (text) =>
    filesWithLines(form, { values: {} }, text, [terms], { locale: 'en', timezone: 'UTC', now: 0 });

  test.each(['', 'Bill: attached.', 'Bill: terms.pdf'])('a file goes to it beside the line %j', (line) => {
    expect(read(`Paid: yes\n${line}`).value).toEqual({ paid: true, bill: terms });
  });

  test.each(['Paid: no', 'Paid: yes\nBill: skip', 'Paid: yes\nBill: lunch.pdf'])(
    'a file is neither recorded nor dropped unsaid beside %j',
    (text) => {
      const turn = read(text);
      expect([turn.kind, turn.draft.values.bill ?? null]).toEqual(['unclear', null]);
      expect(english.write(turn.message)).toContain('terms.pdf');
    },
  );
});
