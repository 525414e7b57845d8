import { REASK, type Table } from '../support.js';

// Model-labelled replies to everyday questions. Today is Wednesday 13 March 2030.
export const EVERYDAY: Table[] = [
  {
    name: 'refund',
    ask: { type: 'confirm', prompt: 'Refund $240 to the customer?' },
    replies: [
      [
        true,
        "Yes.|yes pls|Yup!|Ok thanks|Approved, thanks|Yes, approved.|Sure|Go for it!|Confirmed|Yes go for it|that's fine|Yes, that's correct|Ok 👍|Absolutely!|yes, do it|Yes thank you|okay go ahead|Yep, looks good|Fine|yesss|Ja klar|Sì|Oui, bien sûr|👍🏼 thanks|Yes, refund it|Accept|Approve please|all good|Yes!! 🎉|Tamam",
      ],
      [
        false,
        "No|no.|Nope!|No thank you|Do not|Rejected|Deny|No, sorry|nooo|No, please don't|Negative|Nee|Nein!|No gracias|👎🏾|No: already refunded|not approved, thanks|No don't|hell no|Нет, спасибо",
      ],
      [
        REASK,
        "yes, half|yes $120|Only if they return it|which customer?|ok I'll look|hold on|On it|Got it|seen|noted|yes to the first one|I think so|should be fine|fine, whatever you think|why|no clue|no need to ask|Sure?|sure, why not ask Pat|I'm driving, will reply later|ok ok ok wait|lol|approved in principle|pending approval|right|yes. actually no|Go away|good question|not a problem|can't approve yet",
      ],
    ],
  },
  {
    name: 'branch',
    ask: {
      type: 'confirm',
      prompt: 'Delete the 12 stale branches?',
      confirmText: 'Delete branches',
      cancelText: 'Leave them alone',
    },
    replies: [
      [true, 'delete branches|Delete|yes delete|Yes, delete them|y|1|DELETE BRANCHES!'],
      [false, 'leave them alone|Leave them|no, leave them alone|n|2|No'],
      [
        REASK,
        "delete all but main|don't leave them alone|delete 11|12|leave main|yes leave them alone|branches|delete branches?",
      ],
    ],
  },
  {
    name: 'database',
    ask: {
      type: 'select',
      prompt: 'Which database?',
      options: [
        { value: 'pg', label: 'PostgreSQL' },
        { value: 'mongo', label: 'MongoDB Atlas' },
        { value: 'lite', label: 'SQLite (embedded)' },
        { value: 'none', label: 'No database' },
      ],
    },
    replies: [
      ['pg', '1|postgresql|Option 1.|first one|1 please|PostgreSQL, please|postgres|go with 1|#1!'],
      ['mongo', "2|MongoDB|mongo|atlas|mongodb atlas|I'd go with 2|number two|2 (MongoDB Atlas)"],
      ['lite', 'sqlite|SQLite (embedded)|3rd|three|Use SQLite|3 - sqlite|3 thanks'],
      ['none', 'no database|4|none|the last option'],
      [
        REASK,
        'database|not mongo|anything except 2|1, no wait 2|sql|mysql|whichever|1 for now, maybe 2 later|is 1 cheaper|no|1 or 3|you choose|2 is bad|no sqlite|same as before|1/2',
      ],
    ],
  },
  {
    name: 'window',
    ask: { type: 'select', prompt: 'When should it run?', options: ['9am', '12:30', '6pm', 'Overnight'] },
    replies: [
      ['9am', 'A|9am|9 am|9AM please'],
      ['12:30', '12:30|b.'],
      ['6pm', 'c|6 PM|Option C'],
      ['Overnight', 'overnight|D'],
      [REASK, '1|9pm|6am|12|after 6pm|a or b|4|not overnight'],
    ],
  },
  {
    name: 'regions',
    ask: {
      type: 'multiselect',
      prompt: 'Which regions?',
      options: ['Europe', 'North America', 'South America', 'Asia Pacific', 'Middle East & Africa'],
    },
    replies: [
      [
        ['Europe', 'Asia Pacific'],
        '1,4|1 and 4|4, 1|europe and asia|Europe, Asia Pacific|1 & 4 please|1. 4.|europe + asia pacific|1, 4.',
      ],
      [
        ['Europe', 'North America', 'South America'],
        '1-3|1,2,3|1, 2 and 3|1 2 3|first three|1 through 3|all except 4 and 5|all but 4, 5',
      ],
      [
        ['Europe', 'North America', 'South America', 'Asia Pacific', 'Middle East & Africa'],
        'All|all of them|ALL please|1-5|everything|all five',
      ],
      [['Middle East & Africa'], 'middle east & africa|Middle East and Africa|5|only 5'],
      [
        REASK,
        'america|europe, not asia|1 and maybe 2|most of them|1,6|europe first|all the cheap ones|1 then 2 later|except 3|any|1 without 2',
      ],
    ],
  },
  {
    name: 'seats',
    ask: {
      type: 'number',
      prompt: 'How many seats should I buy?',
      validation: { min: 1, max: 5000, step: 1 },
    },
    replies: [
      [25, "25|25 seats|twenty-five|Twenty five|25.|25 please|25!|buy 25|25.0|let's do 25|25 thanks"],
      [1200, '1,200|1200|1.2k|1 200'],
      [1, 'one|1 seat|just 1'],
      [12, 'a dozen'],
      [
        REASK,
        '25 or 30|20-25|25 more|at least 25|25 each|25?|a few|$25|25%|2 teams|same as last year|25 for now, 50 later|no|1.200|25 x 2',
      ],
    ],
  },
  {
    name: 'price',
    ask: { type: 'number', prompt: 'Preis in Euro?' },
    context: { locale: 'de-DE' },
    replies: [
      [19.99, '19,99|19,99 €|19.99|€19,99|19,99 Euro|EUR 19,99'],
      [2500, '2.500|2500,00|2.500 €|2500,-'],
      [REASK, 'ca. 20|20 Dollar|unter 20|20 oder 25|20 netto'],
    ],
  },
  {
    name: 'rating',
    ask: { type: 'slider', prompt: 'How confident are you?', validation: { min: 1, max: 10 } },
    replies: [
      [8, '8|8/10|eight|8 out of 10|an 8|8.'],
      [REASK, '80%|7 or 8|7.5|high|4/5|11|8ish'],
    ],
  },
  {
    name: 'launch',
    ask: { type: 'date', prompt: 'When should we launch?' },
    context: { locale: 'en-GB', timezone: 'Europe/London' },
    replies: [
      [
        '2030-04-02',
        '2 April|2nd April|April 2nd|2/4/2030|02/04/30|Tuesday 2nd April|Tue 2 Apr 2030|on the 2nd of April|2030-04-02|2 apr|2.4.2030|April 2, 2030 please|2030-4-2',
      ],
      ['2030-03-14', "tomorrow|Tomorrow!|Thursday|thurs|this Thursday|let's do tomorrow|tomorrow, 14 March"],
      ['2030-03-27', 'in two weeks|in 2 weeks|2 weeks from now|in a fortnight'],
      ['2030-03-19', 'Tuesday next week|next Tuesday'],
      ['2030-03-31', '31 March|end of March'],
      [
        REASK,
        'asap|early April|next month|Q2|April|next Thursday|not before 2 April|2 or 3 April|Monday 2 April|week of 2 April|the weekend|2 April if QA passes|31/4/2030|after Easter|2-4 April',
      ],
    ],
  },
  {
    name: 'entrega',
    ask: { type: 'date', prompt: '¿Fecha de entrega?' },
    context: { locale: 'es-MX', timezone: 'America/Mexico_City' },
    replies: [
      ['2030-05-06', '6 de mayo|06/05/2030|el 6 de mayo de 2030|lunes 6 de mayo'],
      ['2030-03-15', 'pasado mañana|el viernes|en 2 días'],
      [REASK, 'mañana no|quizás el viernes|en mayo|el próximo viernes'],
    ],
  },
];
