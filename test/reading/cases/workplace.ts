import { REASK, type Table } from '../support.js';

// Model-labelled replies to questions at work. Today is Wednesday 13 March 2030.
export const WORKPLACE: Table[] = [
  {
    name: 'merge',
    ask: { type: 'confirm', prompt: 'Tests are green. Should I merge the pull request?' },
    replies: [
      [
        true,
        "yes|Yes!|yeah go ahead|Yep|Yes, please merge it|merge it|Sure, thanks|OK.|lgtm 👍|Approved ✅|Yes please.|go|yup do it|Sounds good|Perfect, go ahead|Of course|yes, merge|Ja, gerne|Oui, merci|sí, adelante|Yes that's fine|okk|Go ahead, thank you!|✔",
      ],
      [
        false,
        "no|Nope.|No, thanks|No, don't merge it|Please don't|nah thanks|NO!!|Reject|no: needs a changelog|Non.|nein, bitte nicht|Definitely not|🚫|No way!",
      ],
      [
        REASK,
        "yes after standup|merge it tomorrow|let me look first|ok but squash|one sec|Did Sam review it?|thanks for checking|great|I don't mind|up to you|yes I saw that|not my call|sure about that?|merged|no conflicts?|ok to wait|👀|yes, to staging|Out of office until Monday|no wait yes",
      ],
    ],
  },
  {
    name: 'invoice',
    ask: {
      type: 'confirm',
      prompt: 'Pay invoice 4471 for 1,900 EUR?',
      confirmText: 'Pay now',
      cancelText: "Don't pay",
    },
    replies: [
      [true, 'Pay now|pay|yes pay it|Yes|pay it please|approved|1'],
      [false, "don't pay|Dont pay.|Do not pay|no|No, don't pay|2|denied"],
      [REASK, "pay later|pay half|don't pay now?|already paid|now|1900|pay 4472|yes don't pay"],
    ],
  },
  {
    name: 'tone',
    ask: {
      type: 'select',
      prompt: 'Which tone?',
      options: ['Formal', 'Friendly and warm', 'Short & direct', 'Leave as it is'],
    },
    replies: [
      ['Formal', 'formal|Formal please|1|1)|The first|option one|make it formal'],
      ['Friendly and warm', 'friendly|friendly and warm|2 pls|Second option|2, friendly|warm'],
      ['Short & direct', 'short and direct|Short & direct|3.|short|number 3|I prefer 3'],
      ['Leave as it is', 'leave as it is|4|leave as is|last one'],
      [
        REASK,
        'informal|less formal|formal but friendly|not too formal|between 1 and 2|2ish|semi-formal|friendly?|whatever|as short as possible, or 1',
      ],
    ],
  },
  {
    name: 'plan',
    ask: {
      type: 'select',
      prompt: 'Which plan?',
      options: [
        { value: 'free', label: 'Free' },
        { value: 'pro', label: 'Pro ($20/month)' },
        { value: 'pro_plus', label: 'Pro Plus ($50/month)' },
        { value: 'ent', label: 'Enterprise' },
      ],
    },
    replies: [
      ['free', 'free|Free plan|the free one|1'],
      ['pro', 'Pro|2|pro ($20/month)'],
      ['pro_plus', 'pro plus|3|Pro Plus please'],
      ['ent', 'Enterprise.|4|we want enterprise'],
      [REASK, 'is it free|cheapest paid one?|20 seats|no enterprise|pro or plus|5'],
    ],
  },
  {
    name: 'days',
    ask: {
      type: 'multiselect',
      prompt: 'Which days work?',
      options: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday'],
    },
    replies: [
      [
        ['Monday', 'Wednesday'],
        'Monday and Wednesday|monday, wednesday|1,3|1 3|Mon, Wed|3 and 1|monday wednesday|Monday & Wednesday please|1 + 3',
      ],
      [
        ['Monday', 'Tuesday', 'Wednesday', 'Thursday'],
        'all except Friday|All but friday|1-4|1,2,3,4|everything but 5|Monday to Thursday',
      ],
      [['Friday'], 'Friday|just Friday|Friday only|5'],
      [
        REASK,
        'Monday or Tuesday|not Friday|Monday morning|Saturday|next Monday|Monday, possibly Tuesday|none|Monday no, Tuesday yes|2 days',
      ],
    ],
  },
  {
    name: 'retention',
    ask: { type: 'number', prompt: 'Keep logs for how many days?', validation: { min: 1, max: 3650 } },
    replies: [
      [90, '90|90 days|90d|ninety|Ninety days please|make it 90|90 days.|for 90 days|90!'],
      [1000, '1000|1,000|1k|one thousand'],
      [
        REASK,
        '3 months|forever|90 hours|60-90|under 90|90 business days|90, no 60|90 I guess|a year or so|-90|9 0',
      ],
    ],
  },
  {
    name: 'cap',
    ask: { type: 'number', prompt: 'Monthly spending cap (USD)?' },
    replies: [
      [2500, '2500|$2500|$2,500|2,500 USD|2.5k|$2.5K|2500 dollars|US$2,500|$ 2500.00|2500$'],
      [99.5, '99.50|$99.50'],
      [REASK, '€2500|2500 a year|2500 per person|up to you|2-3k|no cap|2500 CAD|double it'],
    ],
  },
  {
    name: 'heat',
    ask: {
      type: 'slider',
      prompt: 'Temperature?',
      validation: { min: 0, max: 1, step: 0.1 },
      options: [
        { value: 0, label: 'Precise' },
        { value: 1, label: 'Creative' },
      ],
    },
    replies: [
      [0.7, '0.7|.7|0,7|0.70'],
      [1, 'creative|1|1.0'],
      [0, 'Precise please|0'],
      [REASK, '7|0.75|more creative|quite precise|middle?'],
    ],
  },
  {
    name: 'meeting',
    ask: { type: 'date', prompt: 'What day should I book the room?' },
    context: { locale: 'en-US', timezone: 'America/New_York' },
    replies: [
      [
        '2030-03-21',
        'March 21|3/21|3/21/30|03/21/2030|Mar 21st|Thursday, March 21|Thu 3/21|March 21st, 2030|21 March|Thursday next week|march 21 please|03-21-2030|Thursday the 21st',
      ],
      ['2030-03-15', 'Friday|this friday|Fri|day after tomorrow|Friday please'],
      ['2030-03-13', 'today|Today, thanks'],
      ['2030-06-05', '6/5|June 5|June 5th'],
      [
        REASK,
        'next Friday|sometime in June|March 21 or 22|Friday, March 21|any day but Friday|in a few days|6/31|later this week|3/21?|the week after next|March 21-23',
      ],
    ],
  },
  {
    name: 'échéance',
    ask: { type: 'date', prompt: 'Pour quelle date ?' },
    context: { locale: 'fr-FR', timezone: 'Europe/Paris' },
    replies: [
      ['2030-04-01', '1er avril|01/04/2030|le 1 avril 2030|lundi 1er avril|1 avr. 2030'],
      ['2030-03-15', 'après-demain|vendredi|ce vendredi'],
      [REASK, 'pas demain|avant vendredi|début avril|demain ?'],
    ],
  },
];
