import { REASK, type Table } from '../support.js';

const confirm = (prompt: string, more = {}) => ({ type: 'confirm', prompt, ...more });
const select = (prompt: string, ...options: string[]) => ({ type: 'select', prompt, options });
const several = (prompt: string, ...options: string[]) => ({ type: 'multiselect', prompt, options });
const number = (prompt: string) => ({ type: 'number', prompt });
const date = (prompt: string) => ({ type: 'date', prompt });
const trap = (ask: { prompt: string }, texts: string, context = {}): Table => ({
  name: ask.prompt,
  ask,
  context,
  replies: [[REASK, texts]],
});

// Model-labelled replies that look like an answer to their question, and may mean another.
export const TRAPS: Table[] = [
  trap(confirm('Deploy now or wait until Monday?'), 'yes deploy Monday|wait'),
  trap(confirm('Delete staging and production?'), 'yes delete staging|yes, staging|delete one'),
  trap(
    confirm('Cancel the order?'),
    'go ahead and keep it|cancel it?|no cancel|no, please cancel|don’t, cancel it|leave it',
  ),
  trap(
    confirm('Send the invoice?'),
    'don’t, send it|Don’t. Send it.|no, send it|yes send it later|I’ll send it|sent it|no please send it|you can’t|you can?|Never, approve',
  ),
  trap(
    confirm('Archive the notes?', { confirmText: 'Archive', cancelText: 'Keep' }),
    'don’t, archive|No. Archive them|don’t! archive it',
  ),
  trap(
    confirm('Do you want a refund?'),
    'I’m good|all good thanks|It’s fine|that’s ok|No that’s ok|👍 no need',
  ),
  trap(
    confirm('Drop the database?'),
    'Please confirm|pls approve|Approve this please|Hi, kindly confirm. Thanks|confirm, please',
  ),
  trap(
    select('Who should sign?', 'Will Turner', 'Mark Chen'),
    'Thanks Mark|Hi Will|Thanks, Mark Chen|sorry Will!|Thanks Mark! 🙂|Thanks! Mark|Thanks - Mark|Hi, Mark|Hi Mark, thanks',
  ),
  trap(
    several('Who should come?', 'Ann', 'Bo', 'Mary-Lou'),
    'Thanks Mary-Lou|Thanks Ann|hello Bo|Cheers,\nBo',
  ),
  trap(confirm('Can you attend?'), 'No I can|yes I can’t|yes I do|Yes I can if needed'),
  trap(confirm('Can you not attend?'), 'Yes I can|No I can’t'),
  trap(confirm('Is the site down?'), 'looks good|all good|works for me|it’s fine|LGTM'),
  trap(confirm('Is there a problem with the draft?'), 'looks good|fine by me|approved|👍'),
  trap(confirm('Do you need any changes?'), 'looks good|all good|go ahead'),
  trap(confirm('Should I stop the rollout?'), 'looks good|all good|it’s fine|works for me'),
  trap(confirm('Any objections?'), 'reject|not ok|👎|denied: too risky|don’t do it'),
  trap(confirm('Restart the server?'), 'it’s fine|ok, looks good'),
  trap(select('Which order should I cancel?', 'Desk', 'Chair'), 'desk is fine|chair 👍'),
  trap(confirm('Roll back the release?'), 'looks fine|all good'),
  trap(
    select('Which environment should I delete?', 'Staging', 'Production'),
    'I want production|keep staging|I prefer production|use staging|I like staging|Staging is fine',
  ),
  trap(select('Which should I not touch?', 'Staging', 'Production'), 'not staging|touch staging'),
  trap(select('Which slot?', 'Tue 2pm', 'Tuesday 4pm', 'Wed 1pm'), 'Tuesday|tue|2pm Wed'),
  trap(select('Which file?', 'report final.pdf', 'report draft.pdf'), 'report|pdf'),
  trap(select('Ship how?', 'Air', 'Sea', 'Road'), 'one or two|second thoughts|no 1|to|1 moment'),
  trap(
    several('Which should I remove?', 'Logs', 'Caches', 'Backups'),
    'keep backups|all but keep|I want backups|logs - backups|use caches',
  ),
  trap(several('Which days?', 'Monday', 'Wednesday', 'Friday'), 'Mon-Fri|Friday to Monday|mon not fri'),
  trap(number('How many hours per week?'), '10 in total|10 a day|2 for me'),
  trap(number('By how much should I raise the limit?'), 'set it to 500|raise it to 500|make it 500'),
  trap(number('What should the limit be?'), '+500|500 extra|up 500|by 500'),
  trap(number('First print run, in copies?'), '$3000|3000€'),
  trap(number('Number of seats?'), '£20'),
  trap(number('Weight in kg?'), '5 lb|5 stone|5k|5 g'),
  trap(date('When is it due?'), 'second|sun is out|march on|2 marches|mar|1.5|today?|10.30|5/5 stars', {
    locale: 'en-GB',
  }),
];
