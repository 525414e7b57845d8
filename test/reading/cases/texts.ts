import { REASK, type Table } from '../support.js';

export const TEXTS: Table[] = [
  {
    name: 'text',
    ask: { type: 'text', prompt: 'Which namespace?' },
    replies: [
      ['back', 'back'],
      ['default', '"default"|“default”'],
      ['"prod"', '"prod"'],
      ['ｐｒｏｄ  ²', ' ｐｒｏｄ  ²\n'],
      ['👨‍👩‍👧', '👨‍👩‍👧'],
      ['Snooze button', 'Snooze button'],
      ['Loved "Dune"', 'Loved "Dune"'],
      ['maybe prod?', 'maybe prod?'],
      [REASK, 'skip|default| |\u200b\u2060|Liked “#K7 Which namespace?”'],
    ],
  },
  {
    name: 'textarea',
    ask: { type: 'textarea', defaultValue: 'None' },
    replies: [
      ['a\r\n\r\n  b', 'a\r\n\r\n  b\r\n'],
      [null, 'Skip.'],
      ['None', 'default'],
      [REASK, '|\n'],
    ],
  },
  {
    name: 'suggestions',
    ask: { type: 'text', suggestions: ['main', 'default'] },
    replies: [
      ['main', '1|1.|#1|１'],
      ['default', 'default|2'],
      ['3', '3'],
      ['1', '"1"'],
      ['MAIN', 'MAIN'],
      ['one', 'one'],
    ],
  },
  {
    name: 'lettered suggestions',
    ask: { type: 'text', suggestions: ['8080', '2'] },
    replies: [
      ['8080', 'a'],
      ['2', '2|B'],
      ['1', '1'],
    ],
  },
  {
    name: 'secret',
    ask: { type: 'text', secret: true, defaultValue: 'x' },
    replies: [
      [REASK, 'hunter2|default'],
      [{ kind: 'dismiss' }, 'dismiss'],
    ],
  },
];
