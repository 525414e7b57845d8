import { REASK, type Table } from '../support.js';

const due = { type: 'date', prompt: 'Due date?' };
const inLocale = (locale: string, ...replies: Table['replies']): Table => ({
  name: `date in ${locale}`,
  ask: due,
  context: { locale },
  replies,
});
const on = (day: string, timezone: string, ...replies: Table['replies']): Table => ({
  name: `${day} in ${timezone}`,
  ask: due,
  context: { now: Date.parse(day), timezone },
  replies,
});

// Today is Wednesday 13 March 2030, unless a table says otherwise.
export const DATES: Table[] = [
  inLocale(
    'en',
    [
      '2030-03-15',
      "20300315|2030.03.15|15-Mar-2030|15-Mar-30|15MAR2030|the 15th of March, 2030|Fri, Mar. 15|15 March (Friday)|15 March '30|2030 March 15|March 15|3/15|15/3/30|15. 3. 2030|3月15日|2030년 3월 15일|٢٠٣٠-٠٣-١٥",
    ],
    [
      '2030-03-15',
      '15. März 2030|15 de marzo de 2030|le 15 mars 2030|15 марта 2030 г.|friday|on Fri|this Friday|this coming Friday|in 2 days|in two days|the day after tomorrow|übermorgen|dans 2 jours|vendredi',
    ],
    ['2030-03-14', 'Tomorrow please|tmrw|demain|mañana|明日|明天|завтра'],
    ['2030-03-13', 'today|this Wednesday'],
    ['2030-03-12', 'yesterday'],
    ['2030-03-20', 'next Wednesday|in a week|a week from today'],
    ['2030-03-18', 'Monday|next Monday'],
    ['2030-03-22', 'Friday next week'],
    ['2030-03-08', 'last Friday'],
    ['2030-04-03', 'Wednesday 3/4/2030|April third'],
    ['2030-12-01', 'December 1st|1er décembre'],
    [
      REASK,
      'next Friday|Wednesday|last Monday|next Sunday|next week|in a month|3/4|03.04.2030|3-4|15-03-30|15/3/85|March 1|March|15|the 15th|2030|March 30 31|15-16 March|March 15-16|31 April|29 February 2031|13/13/2030',
    ],
    [
      REASK,
      'tomorrow?|tomorrow...|not tomorrow|maybe Friday|by Friday|before March 15|after 15 March|Friday or Monday|Friday Monday|March 15 at 5pm|2030-03-15T23:00:00Z|in 2-3 days|in -2 days|in 1.5 weeks|Thursday 15 March|15 March?|every Friday|Friday :(|may|may be 5|15 March 1430|tomorrow, 15 March',
    ],
  ),
  inLocale('en-US', ['2030-03-04', '03/04/2030|3/4/30'], ['2030-03-15', '15/3/2030'], [REASK, '03.04.2030']),
  inLocale('en-GB', ['2030-04-03', '03/04/2030|3/4|3-4-30'], [REASK, 'Monday 3/4/2030']),
  inLocale('en-CA', [REASK, '03/04/2030']),
  inLocale('de', ['2030-04-03', '3.4.2030|3.4.|Mi., 3. Apr. 2030|in 3 Wochen'], [REASK, 'nächsten Freitag']),
  inLocale(
    'es',
    ['2030-08-15', '15 ago 2030'],
    ['2030-03-15', '15 mar 2030|viernes 15 de marzo'],
    [REASK, 'mar 15'],
  ),
  inLocale('ja', ['2030-03-15', '2030/3/15|2030年3月15日(金)|2日後'], [REASK, '30/03/15']),
  inLocale('hi', ['2030-03-15', '15 मार्च 2030'], [REASK, 'कल']),
  inLocale('pl', ['2030-11-15', '15 listopada 2030']),
  inLocale('hr', ['2030-10-15', '15. listopada 2030.']),
  on('2030-03-13T23:30Z', 'Asia/Tokyo', ['2030-03-15', 'tomorrow']),
  on('2030-03-13T02:00Z', 'America/Los_Angeles', ['2030-03-13', 'tomorrow']),
  on('2030-12-28T12:00Z', 'UTC', ['2031-01-05', 'Jan 5'], [REASK, 'Dec 20']),
  {
    name: 'the past',
    ask: { ...due, prompt: 'When did the outage start?' },
    replies: [
      ['2030-03-12', 'yesterday'],
      ['2030-03-08', 'last Friday|5 days ago'],
      [REASK, 'Friday|March 20|15/3/45'],
    ],
  },
  {
    name: 'one year allowed',
    ask: { ...due, validation: { min: '2033-04-01', max: '2033-04-30' } },
    replies: [
      ['2033-04-15', 'April 15'],
      [REASK, '3/4/2033|tomorrow|May 15'],
    ],
  },
];
