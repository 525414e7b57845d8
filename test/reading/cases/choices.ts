import { REASK, type Table } from '../support.js';

const select = (...options: unknown[]) => ({ type: 'select', options });
const multi = (...options: unknown[]) => ({ type: 'multiselect', options });

export const CHOICES: Table[] = [
  {
    name: 'a plain yes and no',
    ask: select('Yes', 'No', 'No idea'),
    replies: [
      ['Yes', 'yep|👍|oui'],
      ['No', 'no'],
      [REASK, 'nope|yes if cheap|no. the first one'],
    ],
  },
  {
    name: 'courtesy as labels',
    ask: multi('Hello World', 'World', 'Thanks', '🙂'),
    replies: [
      [['Hello World'], 'hello world please'],
      [['World', 'Thanks'], 'world, thanks'],
      [['World', '🙂'], '2 🙂'],
      [REASK, '!world'],
    ],
  },
  {
    name: 'the start of a word',
    ask: select('JavaScript', 'Serverless', 'Nigeria'),
    replies: [[REASK, 'java|server|niger']],
  },
  {
    name: 'select',
    ask: select('Zürich Office', 'São Paulo', 'New York', 'York'),
    replies: [
      [
        'São Paulo',
        "(2)|②|२|Nr. 2|2nd|second|choice 2|I'll take 2|let's go with sao paulo|2. São Paulo|2) sao paulo|2 - Sao Paulo|SAO-PAULO|2, thanks|the 2nd option",
      ],
      ['Zürich Office', 'zurich|the first one|one|the Zurich one'],
      ['York', 'york|last|the last one'],
      [
        REASK,
        "2²|No. 2|-2|2...|2 I think|maybe 2|2 if it is free|not York|no york|York?|nicht 2|pas 2|2 York|2 2|22|the one|new or york|2 :(|York :(|either|all|1st or 2nd|I don't want 2|one second|2nd thoughts",
      ],
    ],
  },
  {
    name: 'labels that negate',
    ask: select('Do not deploy', 'Skip tests', 'Roll back without data', 'Use Postgres'),
    replies: [
      ['Do not deploy', 'do not deploy'],
      ['Use Postgres', 'postgres'],
      [REASK, 'deploy|tests|data|do|not|use|skip|roll back'],
    ],
  },
  {
    name: 'yes and no as labels',
    ask: select('Yes, now', 'No, never', 'Ask me later'),
    replies: [
      ['Yes, now', 'yes'],
      ['No, never', 'no'],
      ['Ask me later', 'ask me later'],
      [REASK, 'later|yes later|now?'],
    ],
  },
  {
    name: 'a label that starts with no',
    ask: select('No preference', 'Red'),
    replies: [[REASK, 'no|preference|no red']],
  },
  {
    name: 'symbols',
    ask: select('C', 'C++', 'C#', 'Polish', 'polish', '🍕', 'Why?'),
    replies: [
      ['C', 'c'],
      ['C++', 'c++'],
      ['C#', 'c#.'],
      ['Polish', 'Polish'],
      ['polish', 'polish'],
      ['🍕', '🍕'],
      ['Why?', 'why?'],
      [REASK, 'POLISH|c+'],
    ],
  },
  {
    name: 'the same label twice',
    ask: select({ value: 'a', label: 'Alex' }, { value: 'b', label: 'Alex' }),
    replies: [
      ['b', '2|2 Alex'],
      [REASK, 'alex|b'],
    ],
  },
  {
    name: 'values',
    ask: select(
      { value: 'pg', label: 'PostgreSQL' },
      { value: 'mysql', label: 'MariaDB' },
      { value: 1, label: 'MySQL' },
    ),
    replies: [
      ['pg', 'pg|1'],
      [1, 'mysql'],
    ],
  },
  {
    name: 'number words as labels',
    ask: select('Two', 'One', 'Second class', 'First class'),
    replies: [
      ['One', 'one|2'],
      ['First class', 'first|first class'],
    ],
  },
  {
    name: 'lettered',
    ask: select('2 weeks', '2 months', '6 months', '1.5 years'),
    replies: [
      ['2 months', 'B|b)|option b|b. 2 months|2 months'],
      ['6 months', '6|six'],
      [REASK, '2|1|3|5|15 years|months|two|e'],
    ],
  },
  {
    name: 'a label that is another key',
    ask: select('B', 'A', '10'),
    replies: [
      ['B', 'option A'],
      ['A', 'option b'],
      ['10', 'c|10'],
      [REASK, 'A|b|-10|1.0'],
    ],
  },
  {
    name: 'commands as labels',
    ask: { ...select('Skip', 'Default', 'Back', 'Dismiss the case'), validation: { required: false } },
    replies: [
      ['Skip', 'skip'],
      ['Default', 'DEFAULT'],
      ['Back', 'back'],
      [null, 'skip this question'],
      [REASK, 'dismiss'],
    ],
  },
  {
    name: 'recommended',
    ask: select('Red', { value: 'Blue', recommended: true }),
    replies: [
      ['Blue', 'default|2. Blue (recommended)'],
      [REASK, 'skip|ok'],
    ],
  },
  {
    name: 'multiselect',
    ask: multi('Red', 'Green', 'Salt, pepper and oil', 'Sky Blue'),
    replies: [
      [
        ['Red', 'Green'],
        'red green|Red & Green|1, and 2|1 und 2|1 y 2|one and two|1 to 2|1–2|#1, #2|1️⃣2️⃣|both red and green|all but 3 and 4|everything except 3-4|- Red\n- Green|options 1 and 2 please|1,2,',
      ],
      [['Red', 'Salt, pepper and oil'], 'red, salt, pepper and oil|3 1|red and 3'],
      [['Green', 'Sky Blue'], 'green, blue|green sky blue'],
      [['Green'], 'just green|2 only|2. Green|the second one'],
      [
        REASK,
        'red?|red not green|no red|red but not green|red or green|1/2|1.2|2-1|1-9|12|all except|all except 9|all?|not all|all but maybe 2|both|red, maybe green|1 -2|red -green|red - green|all except 1-4|red if possible',
      ],
    ],
  },
  {
    name: 'overlapping labels',
    ask: multi('Sales', 'Marketing', 'Sales and Marketing', 'Legal'),
    replies: [
      [['Sales and Marketing'], 'sales and marketing'],
      [['Sales', 'Marketing'], 'marketing and sales|1,2'],
      [REASK, 'legal, sales and marketing'],
    ],
  },
  {
    name: 'all and none as labels',
    ask: { ...multi('All hands', 'None', 'Standup'), validation: { min: 0 } },
    replies: [
      [['None'], 'none'],
      [[], 'nothing'],
      [['All hands', 'None', 'Standup'], 'everything'],
      [REASK, 'all|none standup'],
    ],
  },
  {
    name: 'a limit',
    ask: { ...multi('10', '20', '30'), validation: { max: 2 } },
    replies: [
      [['10', '30'], 'a c|10, 30|A and 30'],
      [['10', '20'], 'a-b'],
      [REASK, 'all|a-c|1,2|10-30'],
    ],
  },
];
