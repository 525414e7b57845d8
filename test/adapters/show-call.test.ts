import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { showCall } from '../../src/adapters/show-call.js';
import { translator } from '../../src/messages/index.js';
import { blankCard } from '../../src/present/card.js';
import { plainText } from '../../src/present/plain-text.js';

const folder = '/home/ann/shop';
const bash = (command, more = {}) => showCall({ name: 'Bash', args: { command, ...more }, folder });

const piece = fc.oneof(
  fc.constantFrom(
    '```',
    '`',
    '\n',
    '\r',
    '\t',
    '\\ ',
    '  ',
    ' '.repeat(40),
    '#K7',
    '⟨U+0041⟩',
    '\u202e',
    '\u{e0041}',
  ),
  fc.string({ unit: 'binary' }),
  fc.string(),
);
const anyText = fc.array(piece).map((pieces) => pieces.join(''));
const spelledOut = (text) =>
  text.replace(/⟨U\+(\w+)(?: ×(\d+))?⟩/g, (_, hex, count) =>
    String.fromCodePoint(Number(`0x${hex}`)).repeat(count ?? 1),
  );

/** The first block's lines, which must be the same on the page and in a chat that has no Markdown. */
function linesShown({ prompt, context }) {
  const lines = new MarkdownIt().parse(context, {})[0].content.split('\n').slice(0, -1);
  const card = {
    ...blankCard('question', translator({ locale: 'en', timezone: 'UTC' })),
    title: prompt,
    context,
  };
  expect(plainText(card, { maxText: 100_000 })).toContain([prompt, ...lines].join('\n| '));
  expect(lines.join('').replaceAll('\t', '')).not.toMatch(/```| {36}|[\p{Cc}\p{Cf}\u2028]/u);
  return lines;
}

test('a command can be read back exactly from what is shown', () => {
  const property = fc.property(anyText, (command) => {
    const lines = linesShown(bash(command));
    expect(spelledOut(lines.map((line) => line.slice(2)).join('\n'))).toBe(command);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('both sides of an edit can be read back exactly from its diff', () => {
  const property = fc.property(anyText, anyText, anyText, (shared, one, other) => {
    const [old_string, new_string] = [one, other].map((middle) => shared + middle + shared);
    const lines = linesShown(showCall({ name: 'Edit', args: { file_path: 'a', old_string, new_string } }));
    const side = (not) =>
      spelledOut(lines.flatMap((line) => (line[0] === not ? [] : line.slice(2))).join('\n'));
    expect([side('+'), side('-')]).toEqual([old_string, new_string]);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a command of 150 characters is in the prompt, and every other argument follows it', () => {
  const command = `echo ${'a'.repeat(145)}`;
  expect(bash(command, { description: 'Say\nit', timeout: 5 })).toEqual({
    prompt: `Run in shop: ${command}`,
    context: `\`\`\`sh\n$ ${command}\n\`\`\`\n\n\`\`\`\nIn ${folder}\ndescription: "Say\\nit"\ntimeout: 5\n\`\`\``,
  });
});

test.each([
  ['x'.repeat(201)],
  ['echo `id`'],
  ['echo “a; id”'],
  ['rm "a  b"'],
  ['echo #k7; id'],
  ['ls\u200b'],
  ['ls', { dangerouslyDisableSandbox: true }],
  ['curl example.com', { description: 'network-access https://example.com:443' }],
])(
  'a prompt that a channel could change, or that would not say all, has none of the command (%#)',
  (...call) => {
    expect(bash(...call).prompt).toBe('Run a command in shop? Read it first.');
  },
);

test.each([
  ['Bash', { command: 'ls\nid' }, 'Run a command of 2 lines in shop? Read it first.'],
  ['Bash', { command: ['ls'] }, 'Run Bash in shop with {"command": ["ls"]}?'],
  [
    'Write',
    { file_path: `${folder}/a/b.txt`, content: '' },
    'Create or overwrite a/b.txt in shop? Read it first.',
  ],
  [
    'Write',
    { file_path: `${folder}/../b`, content: '' },
    `Create or overwrite ${folder}/../b? Read it first.`,
  ],
  [
    'Write',
    { file_path: '/a in shop\u202e', content: '' },
    'Create or overwrite "/a in shop\\u202e"? Read it first.',
  ],
  ['apply_patch', { command: '*** Begin Patch' }, 'Apply a patch in shop? Read it first.'],
  ['mcp__db__drop', { table: 'a  b' }, 'Run mcp__db__drop in shop? Read its arguments first.'],
])('%s %j asks %j', (name, args, prompt) => {
  expect(showCall({ name, args, folder }).prompt).toBe(prompt);
});
