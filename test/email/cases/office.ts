import {
  apple,
  appleHtml,
  around,
  below,
  type Client,
  gmail,
  gmailHtml,
  inCharset,
  inline,
  outlook,
  outlookHtml,
  plain,
  thunderbirdHtml,
  unquoted,
  withFields,
  yahooHtml,
} from './clients.js';

export type MailCase = [name: string, request: object, client: Client, recorded: unknown];

const PAY = { type: 'confirm', prompt: 'Pay invoice 4471 today?' };
const ROOM = { type: 'select', prompt: 'Which room?', options: ['Atrium', 'Library', 'Café Nord'] };
const TEAMS = { type: 'multiselect', prompt: 'Notify which teams?', options: ['Sales', 'Legal', 'Support'] };
const SEATS = { type: 'number', prompt: 'How many seats?' };
const DAY = { type: 'date', prompt: 'Go-live date?' };
const TITLE = { type: 'text', prompt: 'Title for the report?' };
const NOTES = { type: 'textarea', prompt: 'Notes for the team?' };

const BLOCK =
  'Ann Lee\nHead of Finance | Example Ltd\nT: +44 20 7946 0018 | M: +44 7700 900123\nwww.example.com';
const LEGAL =
  'This email and any attachments are confidential and may be legally privileged. If you are not the intended recipient, please notify the sender and delete it. Example Ltd is registered in England and Wales, no. 01234567.';

/** Model-labelled mails from Ann Lee, and the value that each records. Null: it must record none. */
export const OFFICE: MailCase[] = [
  ['Gmail', PAY, gmail('Yes please'), true],
  ['Gmail with a greeting', PAY, gmail('Hi,\n\nYes, go ahead.\n\nThanks,\nAnn'), true],
  ['a greeting by name', PAY, gmail('Hi askwire,\n\nApproved.\n\nBest,\nAnn'), true],
  ['a greeting to the team', PAY, outlook('Hi team,\n\nApproved\n\nRegards\nAnn'), true],
  ['Gmail signature', PAY, gmailHtml('Approved', BLOCK), true],
  ['initials', PAY, gmail('ok\n\n-AL'), true],
  ['a name on the same line', PAY, gmail('Yes. Thanks, Ann'), true],
  ['a bare name', PAY, gmail('No\n\nAnn'), false],
  ['a reason', PAY, gmail('No: the PO number is wrong\n\nAnn'), false],
  ['Outlook with a block', PAY, outlook(`Approved.\n\nKind regards,\n\n${BLOCK}`), true],
  ['Outlook with a legal footer', PAY, outlookHtml(`Yes\n\nMany thanks\n${BLOCK}\n\n${LEGAL}`), true],
  ['a footer under the quote', PAY, around('Yes', LEGAL), true],
  [
    'pronouns and an address',
    PAY,
    outlookHtml(
      'Yes\n\nAnn Lee (she/her)\nSenior Product Manager\nExample Inc.\n500 Market Street, Suite 200\nSan Francisco, CA 94105',
    ),
    true,
  ],
  [
    'a logo',
    PAY,
    outlook(
      'Yes\n\nAnn Lee\nDirector of Operations\n[cid:image001.png@01DA1234.5678ABC0]\nann@example.com<mailto:ann@example.com>',
    ),
    true,
  ],
  [
    'the environment',
    PAY,
    outlook('No\n\nAnn Lee\nController\n\nPlease consider the environment before printing this email.'),
    false,
  ],
  ['Outlook for iOS', PAY, outlook('Yep\n\nGet Outlook for iOS<https://aka.ms/o0ukef>'), true],
  ['iPhone', PAY, apple('Yes\nSent from my iPhone'), true],
  ['iPhone in HTML', ROOM, appleHtml('Library'), 'Library'],
  ['excuse typos', PAY, apple('👍\n\nSent from my phone, please excuse typos'), true],
  [
    'Samsung',
    ROOM,
    unquoted(
      '2\n\n\nSent from my Galaxy\n',
      '-------- Original message --------\nFrom: askwire <ask@askwire.test>\nDate: 13/03/2030 12:00 (GMT+00:00)\nTo: Ann Lee\nSubject: SUBJECT',
    ),
    'Library',
  ],
  ['Yahoo', SEATS, yahooHtml('40'), 40],
  [
    'Proton',
    PAY,
    plain(
      'no\n\nSent with Proton Mail secure email.',
      'On Wednesday, March 13th, 2030 at 12:00, askwire <ask@askwire.test> wrote:\n',
    ),
    false,
  ],
  ['Thunderbird', TEAMS, thunderbirdHtml('Sales and Support'), ['Sales', 'Support']],
  ['a list on lines', TEAMS, gmail('Sales\nLegal\n\nThanks\nAnn'), ['Sales', 'Legal']],
  ['a bottom reply', PAY, below('Yes.\n\n-- \nAnn Lee\nGPG: 0xA1B2C3D4'), true],
  ['an inline reply', SEATS, inline('25\n\nAnn'), 25],
  ['a number and a phone number', SEATS, outlook('120\n\nAnn Lee\n+1 202 555 0123'), 120],
  ['a date', DAY, outlookHtml(`Hello,\n\n3 June 2031\n\nBest wishes,\n${BLOCK}`), '2031-06-03'],
  ['a title', TITLE, gmail('Q3 Revenue Review\n\nCheers,\nAnn'), 'Q3 Revenue Review'],
  ['a title with a block', TITLE, outlook(`Annual Summary\n\n${BLOCK}\n\n${LEGAL}`), 'Annual Summary'],
  [
    'notes',
    NOTES,
    gmail('Doors open at 9.\n\nBring your badge.\n\nThanks,\nAnn'),
    'Doors open at 9.\n\nBring your badge.',
  ],
  ['notes from a phone', NOTES, appleHtml('Park at the back'), 'Park at the back'],
  [
    'a virus scan',
    PAY,
    around('Yes', '-- \nThis email has been checked for viruses by Avast antivirus software.\nwww.avast.com'),
    true,
  ],
  ['have a good day', PAY, gmail('Yes, approved.\n\nHave a great weekend!\nAnn'), true],
  [
    'German Outlook',
    PAY,
    unquoted(
      'Ja\n\nMit freundlichen Grüßen\nAnn Lee\nLeiterin Einkauf\n\nBeispiel GmbH\nHauptstraße 5\n10115 Berlin\nTel.: +49 30 901820\nGeschäftsführer: Max Muster\nAmtsgericht Berlin HRB 12345',
      'Von: askwire <ask@askwire.test>\nGesendet: Mittwoch, 13. März 2030 12:00\nAn: Ann Lee\nBetreff: SUBJECT',
    ),
    true,
  ],
  [
    'German iPhone',
    PAY,
    plain('Nein\n\nVon meinem iPhone gesendet', 'Am 13.03.2030 um 12:00 schrieb askwire <ask@askwire.test>:'),
    false,
  ],
  [
    'French',
    PAY,
    plain(
      'Bonjour,\n\nOui.\n\nBien cordialement,\nAnn Lee\nResponsable des achats',
      'Le mer. 13 mars 2030 à 12:00, askwire <ask@askwire.test> a écrit :',
    ),
    true,
  ],
  [
    'Spanish',
    PAY,
    plain(
      'Buenos días,\n\nSí, adelante.\n\nUn saludo,\nAnn',
      'El mié, 13 mar 2030 a las 12:00, askwire (<ask@askwire.test>) escribió:',
    ),
    true,
  ],
  [
    'Portuguese',
    PAY,
    plain(
      'Sim\n\nAtenciosamente,\nAnn Lee',
      'Em qua., 13 de mar. de 2030 às 12:00, askwire <ask@askwire.test> escreveu:',
    ),
    true,
  ],
  [
    'Dutch',
    ROOM,
    plain(
      'Atrium graag\n\nMet vriendelijke groet,\nAnn',
      'Op wo 13 mrt 2030 om 12:00 schreef askwire <ask@askwire.test>:',
    ),
    'Atrium',
  ],
  [
    'Japanese',
    PAY,
    plain('はい\n\nよろしくお願いいたします。', '2030年3月13日(水) 12:00 askwire <ask@askwire.test>:'),
    true,
  ],
  [
    'Chinese',
    PAY,
    plain('同意\n\n发自我的iPhone', '在 2030年3月13日，12:00，askwire <ask@askwire.test> 写道：'),
    true,
  ],
  ['Latin-1', ROOM, inCharset('iso-8859-1', 'Café Nord\r\n\r\nEnvoyé de mon iPad'), 'Café Nord'],
  ['Windows-1252', PAY, inCharset('windows-1252', 'That\x92s fine\r\n\r\n\x96 Ann'), true],
  ['KOI8-R', PAY, inCharset('koi8-r', 'e4c1', 'hex'), true],
  ['ISO-2022-JP', PAY, inCharset('iso-2022-jp', '\x1b$B$O$$\x1b(B'), true],
  [
    'an attachment',
    PAY,
    withFields(gmail('Approved'), { attachments: [{ filename: 'smime.p7s', content: 'x' }] }),
    true,
  ],

  ['a condition after thanks', PAY, gmail('Yes\n\nThanks,\nAnn\n\nOnly once Legal has signed'), null],
  ['a postscript', PAY, outlook(`Approved\n\nRegards,\n${BLOCK}\n\nPS wait until Friday`), null],
  ['a postscript under a phone line', PAY, apple('Yes\n\nSent from my iPhone\n\nActually hold off'), null],
  ['a condition under the quote', PAY, around('Yes', 'but only half of it'), null],
  ['a condition in capitals', PAY, gmail('Yes\n\nAnn\nPending CFO Approval'), null],
  ['a short condition', PAY, outlookHtml('Yes\n\nAnn Lee\nNet 30 Only'), null],
  ['a condition after dashes', PAY, plain('Yes\n--\nbut not before Monday'), null],
  [
    'a condition in a footer’s words',
    PAY,
    outlook('Yes\n\nAnn\n\nThis email is not an approval to pay the second instalment.'),
    null,
  ],
  ['a condition after a block', PAY, gmailHtml('Yes', `${BLOCK}\nexcept the late fee`), null],
  ['a question', PAY, gmail('Ok\n\nIs this the corrected invoice?\n\nAnn'), null],
  ['handing over', PAY, gmail('+Bob\n\nBob, ok with you?'), null],
  ['only thanks', PAY, gmail('Thanks,\nAnn'), null],
  ['only a signature', TITLE, outlook(`\n\n${BLOCK}`), null],
  ['only a phone line', TITLE, apple('\n\nSent from my iPhone'), null],
  ['only the quote', PAY, plain(''), null],
  ['struck out', PAY, () => ({ html: '<div><s>Yes</s></div>' }), null],
  ['a second option after the name', ROOM, gmail('Atrium\n\nAnn\n\nOr Library'), null],
  ['a second number', SEATS, gmail('40\n\nThanks\n45'), null],
  [
    'out of office',
    TITLE,
    () => ({
      subject: 'Automatic reply: Title for the report?',
      text: 'I am out of the office until Monday.',
      headers: { 'Auto-Submitted': 'auto-generated' },
    }),
    null,
  ],
  [
    'out of office without a header',
    TITLE,
    () => ({ subject: 'Out of Office: Title for the report?', text: 'Back on the 20th.' }),
    null,
  ],
  [
    'out of office in the body alone',
    NOTES,
    () => ({
      text: 'Thank you for your email. I am currently out of the office with limited access to email and will return on 20 March.',
    }),
    null,
  ],
  [
    'Abwesenheit',
    TITLE,
    () => ({ subject: 'Automatische Antwort: Title for the report?', text: 'Ich bin nicht im Büro.' }),
    null,
  ],
  [
    'a help desk',
    NOTES,
    () => ({
      subject: '[Ticket #4821] Request received',
      text: 'Your request (4821) has been received and is being reviewed by our support staff.\n\nThis is an automated message, please do not reply.',
    }),
    null,
  ],
  [
    'a Gmail reaction',
    PAY,
    () => ({
      text: '👍\n\nAnn Lee reacted via Gmail\n<https://www.google.com/gmail/about/>',
      alternatives: [
        { contentType: 'text/vnd.google.email-reaction+json', content: '{"emoji":"👍","version":1}' },
      ],
    }),
    null,
  ],
  ['an Outlook reaction', TITLE, outlook('[like] Ann Lee reacted to your message:'), null],
  [
    'a recall',
    TITLE,
    () => ({
      subject: 'Recall: Title for the report?',
      text: 'Ann Lee would like to recall the message, "Title for the report?".',
    }),
    null,
  ],
];
