import { REASK, type Table } from '../support.js';

// Model-labelled replies to an assistant's errands. It is noon UTC on Wednesday 13 March 2030.
export const ERRANDS: Table[] = [
  {
    name: 'a refund',
    ask: { type: 'confirm', prompt: 'Refund $340 to Marta Ruiz for order 8812?' },
    replies: [
      [
        true,
        'Yes refund|Yes, refund her|Refund it|Yup do it|Go for it|Approved, thank you|Yes go ahead thanks|Ok go|yes pls go ahead|Sure, go ahead and refund it|Looks good|LGTM|All good, go ahead|That works|Yes you can|Confirmed 👍|Please do|Yes, that is correct|Yes of course|Okay yes|Hi, yes please|Good to go|You have my approval|Yes, refund $340|Ok thanks 😊|Definitely|Approved!!',
      ],
      [
        false,
        'No refund|Don’t refund|No, don’t do that|Nope sorry|I don’t approve|Not approved|Denied|No please don’t|Definitely not|I’d rather not|Let’s not|No. She already got a replacement|Rejected - duplicate request',
      ],
      [
        REASK,
        'Yes, refund $34|Refund half|Yes $300|Refund Marta Diaz|No, go ahead|No that’s fine|No, it’s ok to refund|No - I mean yes|No idea|No clue, ask Tom|No, wait, yes|No issues from me|No reason not to|No: sorry, meant yes|No, no problem at all|Ok noted|Ok I’ll check|Yes I saw it|Good morning|Yes, no refund|Refund?|Refunded|Right|Fine, whatever|~yes~|Yes 👎|No 👍|Yes*no|not yes|Ok 1 sec|Sure?!|No, why wouldn’t we',
      ],
    ],
  },
  {
    name: 'a question with a not',
    ask: { type: 'confirm', prompt: 'The tests failed. Don’t deploy?' },
    replies: [[REASK, 'Deploy|Go ahead and deploy|Yes deploy|No, don’t deploy|Ship it']],
  },
  {
    name: 'do you mind',
    ask: { type: 'confirm', prompt: 'Any objections to merging the branch?' },
    replies: [[REASK, 'Go ahead|Approved|LGTM|Merge it|Fine by me']],
  },
  {
    name: 'keeping',
    ask: { type: 'confirm', prompt: 'Keep the old backups?' },
    replies: [
      [true, 'Yes keep them|Keep|keep them please'],
      [false, 'No|Don’t keep them'],
      [REASK, 'Yes delete them|Delete|Keep one|No, keep them'],
    ],
  },
  {
    name: 'an approval with buttons',
    ask: {
      type: 'confirm',
      prompt: 'Leave request: Sam, 4-8 April.',
      confirmText: 'Approve',
      cancelText: 'Decline',
    },
    replies: [
      [true, 'Approve|I approve this|Happy to approve|Approved, thanks|1 approve|Yes approve it'],
      [false, 'decline|I decline|Decline please|Sorry, no'],
      [REASK, 'Approve 4-6 April|Can’t approve yet|Approve decline|2 approve'],
    ],
  },
  {
    name: 'lunch',
    ask: {
      type: 'select',
      prompt: 'What shall I order for the team lunch?',
      options: ['Thai', 'Pizza', 'Sushi platter', 'No lunch this week'],
    },
    replies: [
      [
        'Thai',
        'Thai please!|thai 👍|Let’s get Thai|Thai sounds good|I’d like Thai|Go with 1|I’ll take the first|Thai is fine|Order Thai',
      ],
      [
        'Pizza',
        'Pizza 🍕|2 pls|number two|I prefer pizza|Pizza for me|#2 thanks|We’ll go with pizza|2️⃣|Option 2 - Pizza',
      ],
      ['Sushi platter', 'sushi|The sushi one|Sushi, thank you'],
      ['No lunch this week', 'No lunch|4'],
      [
        REASK,
        'lunch|this week|No pizza|Pizza 👎|Pizza ❌|2 pizzas|3 pizza|Anything but Thai|Thai last time|Pizza again?|week|No thanks to Thai|Thai 🤮|1st or 2nd|one sec|-1|+1',
      ],
    ],
  },
  {
    name: 'what is broken',
    ask: {
      type: 'select',
      prompt: 'Which service should I restart?',
      options: ['API', 'Worker', 'Sun deck camera'],
    },
    replies: [
      ['API', 'Restart the API|restart api please'],
      [
        REASK,
        'API is fine|API works|API works for me|API sounds good|Stop the API|don’t restart API|Sunday|restart to API',
      ],
    ],
  },
  {
    name: 'sizes',
    ask: { type: 'select', prompt: 'Which instance size?', options: ['2 vCPU', '4 vCPU', '8 vCPU'] },
    replies: [
      ['4 vCPU', '4 vcpu|4vCPU|B|b please'],
      [REASK, '16 vCPU|vCPU|3'],
    ],
  },
  {
    name: 'what to do with a file',
    ask: {
      type: 'select',
      prompt: 'report.pdf exists. What now?',
      options: ['Overwrite', 'Do not overwrite', 'Keep both files', 'Delete all copies'],
    },
    replies: [
      ['Overwrite', 'overwrite|Overwrite it|Just overwrite'],
      ['Do not overwrite', 'Don’t overwrite|do not overwrite please'],
      ['Keep both files', 'Keep both|keep both please'],
      [REASK, 'all|do|copies|Delete one|do it|files|Overwrite both'],
    ],
  },
  {
    name: 'days in the office',
    ask: {
      type: 'multiselect',
      prompt: 'Which days are you in?',
      options: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'],
    },
    replies: [
      [
        ['Monday', 'Wednesday'],
        'Mon and Wed|Monday, Wednesday|mon wed|1 3|1+3|Monday & Wednesday please|1, 3 thanks|Options 1 and 3|first and third',
      ],
      [['Monday', 'Tuesday', 'Wednesday'], 'Monday to Wednesday|Mon-Wed|1 through 3|1,2,3,|the first three'],
      [
        ['Monday', 'Tuesday', 'Wednesday', 'Thursday'],
        'All except Friday|all apart from Friday|Everything but 5|all of them except the last one',
      ],
      [
        REASK,
        'Monday, Wednesday off|3 days|Monday and Wednesday?|Not Friday|Monday - no Wednesday|all except maybe Friday|1-3 except|Monday, Saturday|all good',
      ],
    ],
  },
  {
    name: 'guests',
    ask: {
      type: 'number',
      prompt: 'How many guests should I book for?',
      validation: { min: 1, max: 500, step: 1 },
    },
    replies: [
      [
        12,
        '12|12 guests|Twelve please|Book for 12|for 12|It’s 12|12 thanks!|12 in total|Let’s say 12|Go with 12|12 is fine|a dozen|Hi, 12|Set it to 12',
      ],
      [120, 'one hundred and twenty|a hundred and twenty|120.'],
      [
        REASK,
        '12 + 2|12 people|12 tables|12 maybe 14|12+|~12|not 12|12 more|12pm|12/14|12 14|one sec|12 adults 3 kids|<12|12th|2 12',
      ],
    ],
  },
  {
    name: 'a discount',
    ask: { type: 'number', prompt: 'Discount in percent for orders over 30 days old?' },
    replies: [
      [15, '15|15%|15 percent'],
      [REASK, '15 days|$15|15 orders'],
    ],
  },
  {
    name: 'a thermostat',
    ask: { type: 'number', prompt: 'Freezer temperature in °C?' },
    replies: [
      [-18, '-18|−18|minus 18|-18°C|-18 C|-18 degrees|negative eighteen'],
      [REASK, '-18°F|0F|18 below or so|- 18 or -20'],
    ],
  },
  {
    name: 'stars',
    ask: { type: 'slider', prompt: 'How many stars for the hotel?', validation: { min: 1, max: 5 } },
    replies: [
      [4, '4|4 stars|four stars|4/5|4 out of 5 stars|I’d give it a 4|⭐⭐⭐⭐|4 thanks'],
      [REASK, '4.5|4-|3-4|8/10|great|not 5'],
    ],
  },
  {
    name: 'the dentist',
    ask: { type: 'date', prompt: 'Which day should I book the dentist?' },
    context: { locale: 'en-US', timezone: 'America/New_York' },
    replies: [
      [
        '2030-03-15',
        'Friday works|Fri|Friday please|this coming Friday|How about Friday|Friday the 15th|Friday 3/15|Friday is good|March 15th, thanks|the 15th of March|Book it for Friday|Friday this week',
      ],
      ['2030-03-19', 'next Tuesday|Tuesday next week|Tues|next week Tuesday|Tue 3/19|March nineteenth'],
      ['2030-03-14', 'tmr|tomorrow works for me|Tomorrow is fine|Tomorrow, March 14'],
      ['2030-03-20', 'in a week|a week from today|one week from now'],
      [
        REASK,
        'Friday is bad|first Friday|cancel it for Friday|Not Friday|Friday at the latest|Friday 16th|Monday the 15th|I’ll say tomorrow|Thursday or Friday|any Friday|every Friday|I’ll tell you tomorrow|Tomorrow, March 15|may|2 may work|I may|sat down|in a few days|Friday 👎|until Friday|1/2 day',
      ],
    ],
  },
  {
    name: 'dates in Europe',
    ask: { type: 'date', prompt: 'Termin?' },
    context: { locale: 'de-DE', timezone: 'Europe/Berlin' },
    replies: [
      [
        '2030-03-15',
        'Freitag|am Freitag|übermorgen|15.3.|am 15. März|Freitag, den 15.03.|Freitag passt|in 2 Tagen',
      ],
      ['2030-03-18', 'nächsten Montag|Montag bitte'],
      [REASK, 'Guten Morgen|bis Freitag|Freitag nicht|KW 12'],
    ],
  },
  {
    name: 'a subject line',
    ask: { type: 'text', prompt: 'Subject for the newsletter?', suggestions: ['Spring news', 'What’s new'] },
    replies: [
      ['Spring news', '1|Spring news'],
      ['2 big launches', '2 big launches'],
      ['Back to school', 'Back to school'],
      ['Thanks for a great year!', 'Thanks for a great year!'],
      ['Snooze no more', 'Snooze no more'],
    ],
  },
];
