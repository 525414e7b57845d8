import { REASK, type Table } from '../support.js';

// Model-labelled replies as they are typed on phones and in mail. It is noon UTC on Wednesday 13 March 2030.
export const PHONES: Table[] = [
  {
    name: 'a greeting, and then a choice',
    ask: { type: 'select', prompt: 'Which?', options: ['Yes', 'No', 'Later'] },
    replies: [
      ['Later', 'Hi, later please|Thanks, 3'],
      ['No', 'Sorry, no'],
    ],
  },
  {
    name: 'attend',
    ask: { type: 'confirm', prompt: 'Can you attend on Monday?' },
    replies: [
      [true, 'Yes I can|Yes, I can.'],
      [false, 'No I can’t|No, I can not, sorry'],
    ],
  },
  {
    name: 'a dose',
    ask: { type: 'number', prompt: 'How many mg is each tablet?' },
    replies: [
      [500, '500mg|500 milligrams'],
      [REASK, '500 g|500 mcg'],
    ],
  },
  {
    name: 'drop a table',
    ask: { type: 'confirm', prompt: 'Drop the legacy_orders table? It has 1.2M rows.' },
    replies: [
      [
        true,
        'Yes drop it|Yea|ya|Yess|yes yes|Yep, go ahead|Ok do it|I approve|Yes that’s fine|Affirmative|Please proceed|Yes - thanks!|Okay, sounds good|yes thx|Sure thing|Fine by me|YES PLEASE|Go ahead and drop it|👍👍|Yes 🙏',
      ],
      [
        false,
        'Nah|No way|Nooo|NO!!!|Please don’t|Absolutely not|No, thank you|Do not drop it|Declined|❌|No sorry|Negative|No - we still need it for the audit|No, finance still reads from it',
      ],
      [
        REASK,
        'Yes after the backup|Is there a backup?|yeah right|I guess|Probably|Sure, if you want to get fired|Ok wait|Yes. Actually no|yes 🙄|Ask Priya|Why not|On it|Got it|Thanks|Yes, drop legacy_users|k will look tonight|No objections|No worries|no rush|Yes and no|Can’t talk right now|ok... hmm',
      ],
    ],
  },
  {
    name: 'pay an invoice',
    ask: {
      type: 'confirm',
      prompt: 'Invoice 4471 from Nordlicht is due.',
      confirmText: 'Pay now',
      cancelText: 'Hold',
    },
    replies: [
      [true, 'Pay now|pay now please|Yes pay now|1.|Yes, approved. Thanks!|PAY NOW!'],
      [false, 'hold|Hold please|No, hold|2 - hold|Hold it'],
      [REASK, 'Pay later|pay half now|Pay now?|1 hold|Yes hold|don’t hold|I paid it already|1 sec'],
    ],
  },
  {
    name: 'a negative question',
    ask: { type: 'confirm', prompt: 'Cancel the Hamburg shipment?' },
    replies: [
      [true, 'Yes cancel it|yes|Yes, please cancel|Correct'],
      [false, 'No|No don’t cancel|No, keep it'],
      [REASK, 'Yes keep it|Ship it|Cancel the Bremen one|no, cancel it'],
    ],
  },
  {
    name: 'German confirm',
    ask: { type: 'confirm', prompt: 'Soll ich die Bestellung freigeben?' },
    context: { locale: 'de-DE', timezone: 'Europe/Berlin' },
    replies: [
      [true, 'Ja bitte|Ja, danke|Passt|Ja, gerne|Einverstanden|In Ordnung|Jawohl|Ja klar|Freigegeben'],
      [false, 'Nein danke|Nee|Auf keinen Fall|Bitte nicht'],
      [REASK, 'Jein|Ja, aber erst morgen|Vielleicht|Ja wenn der Preis stimmt|Na ja'],
    ],
  },
  {
    name: 'French confirm',
    ask: { type: 'confirm', prompt: 'Envoyer le devis au client ?' },
    context: { locale: 'fr-FR', timezone: 'Europe/Paris' },
    replies: [
      [true, 'Oui merci|D’accord|Oui, vas-y|C’est bon|Ok pour moi|Oui !|Bien sûr'],
      [false, 'Non merci|Surtout pas|Non !'],
      [REASK, 'Oui mais sans la remise|Peut-être|Si le client insiste|Pourquoi ?'],
    ],
  },
  {
    name: 'Spanish confirm',
    ask: { type: 'confirm', prompt: '¿Publico la oferta?' },
    context: { locale: 'es-MX', timezone: 'America/Mexico_City' },
    replies: [
      [true, 'Si|Sí, por favor|¡Claro!|Dale|De acuerdo|Sí, adelante|Claro que sí'],
      [false, 'No gracias|No, todavía no'],
      [REASK, 'No sé|Si hay presupuesto|No hay problema|Tal vez'],
    ],
  },
  {
    name: 'confirm in other languages',
    ask: { type: 'confirm', prompt: 'Renew the domain?' },
    replies: [
      [true, 'Sim|Да|はい|好的|네|نعم|Evet|हाँ|Sì grazie|はい、お願いします'],
      [false, 'Não|Нет|いいえ|不要|아니요|لا|Hayır|Nej'],
      [REASK, '不知道|Да нет наверное|大丈夫です|是吗'],
    ],
  },
  {
    name: 'a region',
    ask: {
      type: 'select',
      prompt: 'Where should the replica go?',
      options: [
        { value: 'fra', label: 'Frankfurt (eu-central-1)' },
        { value: 'dub', label: 'Dublin (eu-west-1)', recommended: true },
        { value: 'gru', label: 'São Paulo (sa-east-1)' },
      ],
    },
    replies: [
      ['fra', 'Frankfurt|1 please|First one|eu-central-1|Let’s go with Frankfurt|frankfurt pls|1st'],
      ['dub', 'Dublin, thanks|Option 2.|I’d go with 2|No. 2|(2)|Use Dublin|2 (Dublin)'],
      ['gru', 'sao paulo|The last one|3!|I choose 3|Three'],
      [
        REASK,
        'eu|Not Dublin|Dublin or Frankfurt|Either|Whichever is cheaper|2 no wait 3|London|Dublin if it has capacity|Frankfurt is down|eu-west-2|2 more minutes|Dublin?',
      ],
    ],
  },
  {
    name: 'a meeting slot',
    ask: {
      type: 'select',
      prompt: 'Which slot suits you?',
      options: ['Mon 9:00', 'Tue 2pm', 'Thu 4:30pm', 'None of these'],
    },
    replies: [
      ['Tue 2pm', 'tue 2pm|Tue|Tue 2pm works|Tuesday|2pm'],
      ['Thu 4:30pm', 'Thu 4:30pm please|Thu works for me'],
      ['None of these', 'None of these|none'],
      [REASK, 'Tue 3pm|Can’t do Mon|Mon 9:00 doesn’t work|Wed'],
    ],
  },
  {
    name: 'a plan',
    ask: { type: 'select', prompt: 'Which plan?', options: ['Pro', 'Pro Plus', 'C++ bundle', 'C bundle'] },
    replies: [
      ['Pro', 'pro|Pro please|the pro plan'],
      ['Pro Plus', 'Pro plus|pro-plus'],
      ['C++ bundle', 'c++ bundle|C++'],
      [REASK, 'bundle|Pro Max|C# bundle|pro, plus support'],
    ],
  },
  {
    name: 'a German menu',
    ask: {
      type: 'select',
      prompt: 'Welche Versandart?',
      options: ['Standard', 'Express', 'Abholung in München'],
    },
    context: { locale: 'de' },
    replies: [
      ['Express', 'Express bitte|Nr. 2|die 2|zwei'],
      ['Abholung in München', 'Abholung|abholung in muenchen'],
      [REASK, 'Kein Express|nicht Standard'],
    ],
  },
  {
    name: 'reviewers',
    ask: {
      type: 'multiselect',
      prompt: 'Who should review?',
      options: ['Ana', 'Bjørn', 'Chen Wei', 'Dmitri', 'Élodie'],
    },
    replies: [
      [['Ana', 'Chen Wei'], '1 and 3|Ana & Chen|1,3 please|ana, chen wei|1/3|Just Ana and Chen|#1 #3|1, 3.'],
      [['Ana', 'Bjørn', 'Chen Wei'], '1 to 3|1, 2, and 3|1–3|first three|Ana, Bjorn and Chen'],
      [['Ana', 'Bjørn', 'Chen Wei', 'Dmitri', 'Élodie'], 'All of them|everyone|All please|1-5'],
      [['Ana', 'Bjørn', 'Chen Wei', 'Élodie'], 'all but Dmitri|Everyone except 4|1-3, 5'],
      [['Élodie'], 'elodie|only 5|5 only'],
      [
        REASK,
        'Ana and maybe Chen|Ana, not Dmitri|any two|Ana or Chen|1, 3 and Farid|both|Dmitri is on leave|3-1|all?',
      ],
    ],
  },
  {
    name: 'optional extras',
    ask: {
      type: 'multiselect',
      prompt: 'Any extras?',
      options: ['Gift wrap', 'Insurance'],
      validation: { min: 0 },
    },
    replies: [
      [[], 'None|none thanks|Neither'],
      [['Gift wrap', 'Insurance'], 'Both|both please|Gift wrap + insurance'],
      [REASK, 'No insurance|yes'],
    ],
  },
  {
    name: 'a spending cap',
    ask: { type: 'number', prompt: 'Monthly ad budget in USD?', validation: { min: 0 } },
    context: { locale: 'en-US', timezone: 'America/Los_Angeles' },
    replies: [
      [
        2500,
        '2500|$2,500|2.5k|2500 USD|$2500.00|2,500 dollars|Let’s do 2500|2500 please|USD 2500|Make it $2,500|two thousand five hundred',
      ],
      [0, 'Zero|$0'],
      [
        REASK,
        '€2500|2500 a week|2-3k|under 3000|2500?|same as last month|2500 no 3000|25%|+500 more|2500 CAD|2.500|2500ish',
      ],
    ],
  },
  {
    name: 'a timeout',
    ask: { type: 'number', prompt: 'How many minutes should the lock last?' },
    replies: [
      [45, '45|45 min|45 mins|45 minutes thanks|forty five|Forty-five|45min'],
      [1.5, '1.5|1.5 minutes'],
      [REASK, '45 seconds|2h|1:30|a few|45 at most|half an hour'],
    ],
  },
  {
    name: 'a German price',
    ask: { type: 'number', prompt: 'Preis in Euro?' },
    context: { locale: 'de-DE' },
    replies: [
      [1299.5, '1.299,50|1299,50 €|1299,5|1.299,50 Euro'],
      [1200, '1.200|1200,-|1200€|EUR 1200'],
      [REASK, 'ca. 1200|1200 oder 1300|1200 $'],
    ],
  },
  {
    name: 'Indian grouping',
    ask: { type: 'number', prompt: 'Credit limit in rupees?' },
    context: { locale: 'en-IN', timezone: 'Asia/Kolkata' },
    replies: [
      [150000, '1,50,000|₹1,50,000|Rs. 150000|1.5 lakh'],
      [REASK, '1,5,0|1 or 2 lakh'],
    ],
  },
  {
    name: 'a rating',
    ask: {
      type: 'slider',
      prompt: 'How confident are you in the forecast?',
      validation: { min: 0, max: 10 },
      options: [
        { value: 0, label: 'Not at all' },
        { value: 10, label: 'Certain' },
      ],
    },
    replies: [
      [7, '7|7/10|seven|7 out of 10|a 7|I’d say 7'],
      [0, 'not at all|0'],
      [10, 'Certain|10!'],
      [REASK, '7 or 8|4/5|not certain|11|7.5|almost certain'],
    ],
  },
  {
    name: 'a rollout',
    ask: {
      type: 'slider',
      prompt: 'Roll out to what percentage of users?',
      validation: { min: 0, max: 100, step: 5 },
    },
    replies: [
      [25, '25%|25 percent|25 %|25'],
      [REASK, '23|25 users|up to 25%|0.25'],
    ],
  },
  {
    name: 'a date in London',
    ask: { type: 'date', prompt: 'When should the contract start?' },
    context: { locale: 'en-GB', timezone: 'Europe/London' },
    replies: [
      [
        '2030-04-01',
        '1st April|1 Apr|April 1st|the 1st of April|Monday 1st April|1 April 2030 please|on 1 April|Mon 1 Apr',
      ],
      ['2030-03-14', 'Tomorrow|tmrw|tomorrow please|14/3|14/03/30'],
      ['2030-03-15', 'Friday|this Friday|in 2 days|day after tomorrow|Fri 15th'],
      ['2030-03-27', 'in two weeks|27.3.2030|27-Mar-2030'],
      [
        REASK,
        'next week|ASAP|end of April or so|before Friday|not tomorrow|Tuesday 1 April|31 April|April|tomorrow?|1-5 April|Wednesday|after the 20th|next Friday',
      ],
    ],
  },
  {
    name: 'a date in Auckland',
    ask: { type: 'date', prompt: 'Pickup day?' },
    context: { locale: 'en-NZ', timezone: 'Pacific/Auckland', now: Date.UTC(2030, 2, 13, 20) },
    replies: [
      ['2030-03-14', 'today|Today please'],
      ['2030-03-15', 'tomorrow'],
      ['2030-03-18', 'Monday|next Monday'],
    ],
  },
  {
    name: 'a date in Chicago',
    ask: { type: 'date', prompt: 'Ship date?' },
    context: { locale: 'en-US', timezone: 'America/Chicago' },
    replies: [
      ['2030-03-22', '3/22|3/22/30|March 22|Mar. 22nd|Friday, March 22|03-22-2030|Let’s do March 22'],
      [REASK, '3/22 or 3/25|by 3/22 if possible|22|3/32'],
    ],
  },
  {
    name: 'a date in Spanish',
    ask: { type: 'date', prompt: '¿Fecha de entrega?' },
    context: { locale: 'es-ES', timezone: 'Europe/Madrid' },
    replies: [
      ['2030-03-14', 'mañana'],
      ['2030-03-15', 'pasado mañana|el viernes'],
      ['2030-05-20', '20 de mayo|el 20 de mayo de 2030|20/05/2030'],
      [REASK, 'mañana no|en mayo'],
    ],
  },
  {
    name: 'a date in Japanese',
    ask: { type: 'date', prompt: '納期はいつですか？' },
    context: { locale: 'ja-JP', timezone: 'Asia/Tokyo' },
    replies: [
      ['2030-03-14', '明日'],
      ['2030-04-05', '4月5日|2030/04/05|４月５日でお願いします'],
      [REASK, '来週|4月5日以降'],
    ],
  },
  {
    name: 'a branch name',
    ask: { type: 'text', prompt: 'Name for the release branch?', validation: { pattern: '^[a-z0-9./-]+$' } },
    replies: [
      ['release/2.4', 'release/2.4|release/2.4 '],
      ['no-downtime', 'no-downtime'],
      [REASK, 'whatever you like|what was the last one?'],
    ],
  },
  {
    name: 'a note',
    ask: { type: 'textarea', prompt: 'Anything to tell the driver?' },
    replies: [
      ['Gate code 4471#\nDog is friendly', 'Gate code 4471#\nDog is friendly'],
      ['Back door please', 'Back door please'],
      ['Skip the first house, it’s the second', 'Skip the first house, it’s the second'],
      [null, 'Skip|SKIP.'],
      [REASK, ' '],
    ],
  },
];
