import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { CAN } from '../../channels/teams/inputs.js';
import { activityOf } from '../../channels/teams/outbound.js';
import { parseRequest } from '../../src/model/parse-request.js';
import { FIELD_TYPES } from '../../src/model/request.js';
import { presentNotice } from '../../src/present/notice.js';
import { presentCopy } from '../../src/present/question.js';
import { checkActivity } from '../../src/sandbox/stand-ins/teams/api.js';
import { inputsOf, partsOf, wordsOf } from '../../src/sandbox/stand-ins/teams/card.js';

const OURS = 'https://ask.example.com';
const markdown = new MarkdownIt({ html: true });

const PIECES = [
  ...[
    '<at>Everyone</at>',
    '<AT id="0">',
    '[bank.example](https://evil.example)',
    '![x](https://evil.example)',
  ],
  ...['[a][b]', '[b]: https://evil.example', '<a href="https://evil.example">x</a>', '&lt;at&gt;', '\\'],
  ...[
    '{{DATE(2031-03-15T00:00:00Z)}}',
    '\u202e',
    '\ud83d',
    '\0',
    '\n',
    '\n\n',
    '"',
    ',',
    '**',
    '東京',
    '👍',
    ' ',
    'word',
  ],
];
const short = fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }).map((pieces) => `${pieces.join('')}x`);
const repeated = (most: number) =>
  fc.tuple(short, fc.nat(most)).map(([text, length]) => text.repeat(1 + length / text.length));
const text = fc.oneof({ weight: 5, arbitrary: short }, repeated(3000));
const long = fc.oneof(short, repeated(120_000));

const field = fc
  .record({
    type: fc.constantFrom(...FIELD_TYPES),
    ...{ prompt: text, description: text, helpText: short, placeholder: short, label: short },
    count: fc.oneof(
      { weight: 4, arbitrary: fc.integer({ min: 1, max: 9 }) },
      fc.integer({ min: 1, max: 900 }),
    ),
    required: fc.boolean(),
  })
  .map(({ label, count, required, ...rest }) => {
    const labels = Array.from({ length: count }, (_, index) => `${label}${index}`);
    const isChoice = rest.type.endsWith('select');
    return {
      ...rest,
      validation: { required, ...(rest.type === 'slider' && { min: 1, max: 5 }) },
      ...(isChoice && { options: labels }),
      ...(rest.type === 'text' && { suggestions: labels.slice(0, 8) }),
      ...(rest.type === 'confirm' && { confirmText: label }),
    };
  });
const form = fc
  .tuple(text, fc.array(field, { minLength: 1, maxLength: 30, size: 'max' }))
  .map(([prompt, fields]) => ({
    type: 'form',
    prompt,
    fields: fields.map((each, index) => ({ ...each, id: `f${index}` })),
  }));
const request = fc
  .oneof({ weight: 3, arbitrary: field }, form)
  .map((written) => parseRequest(written, { defaultId: 'q', maxBytes: 1_000_000 }))
  .filter(({ ok }) => ok)
  .map(({ value }) => value);

const copy = fc
  .record({
    request,
    agent: short,
    context: long,
    name: short,
    files: fc.nat(10),
    shared: fc.boolean(),
    conversation: fc.boolean(),
  })
  .map(({ shared, name, files, ...question }) => ({
    ...{ id: 'q.0', locale: 'en', timezone: 'UTC', occasion: 'question', shared, closure: null },
    ...{ pageUrl: `${OURS}/a/token`, draft: { values: {} } },
    attachments: Array.from({ length: files }, () => ({ name, size: 1, url: `${OURS}/f/token` })),
    question: { quorum: null, votes: [], ...question },
  }));

/** The question, its closure, an agent's message, and a list of questions. */
function activitiesOf(asked, words: string) {
  const answer = { value: null, by: 'ann', channel: 'teams', comment: words };
  const question = {
    ...asked.question,
    status: 'answered',
    reason: 'person',
    settledBy: 'ann',
    answer,
    settledAt: '2031-03-15T00:00:00Z',
  };
  const closed = { ...asked, question, closure: { kind: 'settled', at: question.settledAt } };
  const notice = (more, open = []) =>
    presentNotice(
      { locale: 'en', timezone: 'UTC', copyId: asked.id, text: '', ...more },
      { copy: asked, open, closed: [] },
      CAN,
    );
  return [
    activityOf(presentCopy(asked, CAN), asked),
    activityOf(presentCopy(closed, CAN), closed),
    activityOf(notice({ kind: 'message', quote: words }), asked),
    activityOf(notice({ kind: 'receipt', text: words }), asked),
    activityOf(notice({ kind: 'list', held: 'm' }, Array(10).fill({ copy: asked })), null),
  ].map((activity) => checkActivity(JSON.parse(JSON.stringify(activity))));
}

test('every card is one that Teams takes, mentions nobody and disguises no link', () => {
  const seen = { withInputs: 0, onPageOnly: 0 };
  const property = fc.property(copy, long, (asked, words) => {
    const activities = activitiesOf(asked, words);
    for (const { summary, attachments } of activities) {
      const card = attachments[0].content;
      expect(Buffer.byteLength(JSON.stringify(card))).toBeLessThan(80_000);
      expect(`${summary}\n${wordsOf(card)}`).not.toMatch(/<\/?at\b|\{\{(?:DATE|TIME)|\u202e/i);
      const labels = partsOf(card.body).flatMap((part) => [
        part.label,
        part.title,
        part.placeholder,
        ...(part.choices ?? []).map(({ title }) => title),
      ]);
      const rendered = markdown.render([summary, ...labels].filter(Boolean).join('\n\n'));
      expect(rendered).not.toMatch(/<(?:a|at|img)\b/i);
      const urls = JSON.stringify(card).match(/"url":"[^"]*"/g) ?? [];
      expect(urls.filter((url) => !url.startsWith(`"url":"${OURS}/${asked.shared ? 'f/' : ''}`))).toEqual([]);
    }
    // A question can always be answered: on its card, with every choice there, or else on its page.
    const card = activities[0].attachments[0].content;
    const inputs = inputsOf(card.body);
    const picks = partsOf(card.body).filter(({ verb }) => verb?.startsWith('pick:'));
    const { options } = asked.question.request;
    if (inputs.length === 0) expect(wordsOf(card)).toMatch(/Answer on the page|\/a\/token/);
    else if (options) expect((inputs[0].choices ?? picks).length).toBeGreaterThanOrEqual(options.length);
    seen[inputs.length > 0 ? 'withInputs' : 'onPageOnly']++;
  });
  fc.assert(property, { seed: 20, numRuns: 120 });
  expect(Math.min(seen.withInputs, seen.onPageOnly)).toBeGreaterThan(5);
});
