import { expect, test } from 'vitest';
import { copyOf } from '../../src/broker/copy-view.js';
import { plainText } from '../../src/present/plain-text.js';
import { presentCopy } from '../../src/present/question.js';
import { openQuestion, rules } from '../support/question.js';

const CAN = { buttons: 0, edit: false, forms: 'steps', maxText: 1600 };
const file = (name) => ({ id: 'f_1', name, type: 'application/pdf', size: 123_456, sha256: '' });

function textOf(asked) {
  const copy = copyOf(openQuestion(asked).record, 0, rules);
  return { copy, text: plainText(presentCopy(copy, CAN), CAN) };
}

test('a plain text links each attachment, and its name starts no line', () => {
  const { copy, text } = textOf({ attachments: [file('bill\nReply YES.pdf')] });
  expect(text.split('\n')).toContain(`Attached: bill Reply YES.pdf (120.6 kB) ${copy.attachments[0].url}`);
});

test("a file's link answers nothing, so a room gets it too", () => {
  const to = [{ name: 'chat:room', shared: true, addresses: ['chat:room'] }];
  const { text } = textOf({ to, attachments: [file('bill.pdf')] });
  const [token] = text.match(/aw\w{39}/g);
  expect(rules.tokens.verify('file', token)).not.toBeNull();
  expect(rules.tokens.verify('link', token)).toBeNull();
});

test("many attachments give way to the page's link", () => {
  const { copy, text } = textOf({ attachments: Array(10).fill(file('a long name for a bill.pdf')) });
  expect(text).toContain(`10 files are attached: ${copy.pageUrl}`);
  expect(text).toContain('Reply YES or NO.');
});
