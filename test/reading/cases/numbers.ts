import { REASK, type Table } from '../support.js';

const number = (prompt: string) => ({ type: 'number', prompt });
const asked = (prompt: string, ...replies: Table['replies']): Table => ({
  name: prompt,
  ask: number(prompt),
  replies,
});
const inLocale = (locale: string, ...replies: Table['replies']): Table => ({
  name: `number in ${locale}`,
  ask: number('Amount?'),
  context: { locale },
  replies,
});

export const NUMBERS: Table[] = [
  inLocale(
    'en',
    [
      1500,
      '1\u202f500|1’500|1.5k|1,500.00|١٥٠٠|１５００|fifteen hundred|one thousand five hundred|£1,500|1500 please',
    ],
    [1234567, '1,234,567|1.234.567|12,34,567|1 234 567'],
    [0.5, '.5|0,5|0.500|0,500'],
    [3.125, '3.125'],
    [1100, '1.1k'],
    [-5, 'minus five|-$5|$-5|–5'],
    [2_500_000, '2.5 million|$2.5m'],
    [
      REASK,
      '+1500|1.500|1,50,0|1 5|12 34|1.2.3|1,234,56|10²|1½|1/2|1e3|5m|5%|50 kg|5 euros|~5|>5|5+|5ish|about 5|5?|5...|not 5|5 max|5-|(5)|- 5|--5|5:30|5"|NaN|two thousand five|one two|9007199254740993|0.1234567890123456789|50¢',
    ],
  ),
  inLocale('de', [1500, '1.500|1.500,00'], [1.5, '1,5|1.5'], [3.125, '3,125'], [REASK, '1,500']),
  inLocale('fr', [1500, '1 500'], [3.125, '3,125'], [REASK, '1.500|1,500']),
  inLocale('de-CH', [1500.5, "1'500.50"], [REASK, '1,500']),
  inLocale('en-IN', [150000, '1,50,000|₹1,50,000'], [REASK, '2 lakh']),
  asked(
    'Budget in EUR?',
    [500, '€500|500 EUR|500 euros|eur 500'],
    [5000, '5k€'],
    [REASK, '$500|500 USD|£500|500 cents'],
  ),
  asked('Budget (up to $900)?', [500, '$500|500 dollars'], [REASK, '500 €']),
  asked('Price in cents?', [500, '500 cents'], [REASK, '$5']),
  asked('Budget, in thousands?', [5, '5'], [REASK, '5k|5 thousand|five thousand']),
  asked(
    'Timeout in minutes?',
    [5, '5m|5 min|5 minutes|five minutes'],
    [REASK, '5s|5 hours|$5|5 ms|5 timeout|5 minutes?|5 minutes or so|1h30'],
  ),
  asked('How many days (at most 2 weeks)?', [2, '2 days|2d'], [REASK, '2 weeks|2 days at most']),
  asked(
    'How many hours per week?',
    [10, '10 hours|10h|10 hours per week'],
    [REASK, '10 weeks|10 hours per day'],
  ),
  asked('How long, in days or weeks?', [REASK, '2 weeks|2 days']),
  asked('How many guests for the tables?', [8, '8 guests'], [REASK, '8 tables|8 for|8 more']),
  { name: 'a signed number', ask: { ...number('Offset?'), validation: { min: -12 } }, replies: [[5, '+5']] },
  asked('Max retries?', [1, '1 retry'], [REASK, '3 max']),
  asked('Discount (%)?', [15, '15%|15 percent|15 %']),
  asked('Disk size in GB?', [20, '20GB|20 gigabytes'], [REASK, '20 MB|20 TB']),
  {
    name: 'slider',
    ask: {
      type: 'slider',
      options: [
        { value: 0, label: 'Not at all' },
        { value: 5, label: 'Likely' },
        { value: 10, label: 'Very likely' },
      ],
    },
    replies: [
      [0, 'not at all|zero'],
      [10, 'very likely|10/10|10 (very likely)|10 - Very likely'],
      [7, '7 out of 10|seven'],
      [REASK, '4/5|not likely|very|3 likely|7-8|likely?'],
    ],
  },
];
