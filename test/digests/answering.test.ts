import { randomUUID } from 'node:crypto';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { defineChannel, plainText } from '../../src/channel/public.js';
import { translator } from '../../src/messages/index.js';
import { startSms } from '../sms/support.js';
import { startBroker } from '../support/broker.js';
import { MINUTE, outcomes, refund, sendDigest, storedIn } from './support.js';

const { broker, phone, stop } = await startSms();
afterAll(stop);

/** Someone who has been sent these as K7, Z2, D5, J8 and so on. */
async function listed(requests: object[], asking = {}, settings?: object) {
  const person = phone();
  const name = `p${person.number.slice(1)}`;
  if (settings) await broker.admin.put(`/api/people/${name}`, { addresses: [person.address], ...settings });
  const ids = await sendDigest(broker, settings ? name : person.address, requests, asking);
  return { ...person, ids, outcomes: () => outcomes(broker, ids) };
}
const TITLE = { type: 'text', prompt: 'Title?' };

test('each question keeps its own proof and resume, and the same text again changes nothing', async () => {
  const resumed = broker.resumes('paid');
  const ann = await listed([1, 2, 3].map(refund), { resume: { queue: 'paid' } });
  const sid = `SM${randomUUID()}`;
  const reply = 'k7, z2 yes\nD5 no: paid already';
  expect(await ann.say(reply, { sid })).toBe('D5 - Recorded: No\nK7, Z2 - Recorded: Yes');
  expect(await ann.say(reply, { sid })).toBeNull();
  expect((await broker.get(ann.ids[2])).answer).toMatchObject({ value: false, comment: 'paid already' });
  expect((await broker.history(ann.ids[0])).find(({ type }) => type === 'outcome').proof).toEqual({
    ...{ via: 'channel', messageId: sid, text: 'yes', batch: 3 },
  });
  await expect.poll(() => resumed.map(({ id }) => id).sort()).toEqual(ann.ids);
});

test('codes work for questions that came one by one, and so does ALL after a list of them', async () => {
  const bob = phone();
  const ids = [];
  for (const order of [1, 2, 3, 4]) ids.push((await bob.ask(refund(order))).id);
  expect(await bob.say('K7 Z2 no')).toBe('K7, Z2 - Recorded: No');
  expect(await bob.say('yes all')).toContain('Which question do you mean?');
  expect(await bob.say('yes all')).toContain('2 questions (J8, D5)');
  await bob.say('yes');
  expect(await outcomes(broker, ids)).toEqual([false, false, true, true]);
});

test.each([
  'K7 Z2 maybe',
  'K7 yes\nZ2 yes if Bob agrees',
  'K7 yes\nK7 no',
  'K7\nZ2 yes',
  'K7 Z2',
  'K7 yes but not Z2',
  'K7 yes\nZ2 yes\nunless they were paid',
  'K7 D5 yes',
  'K7 yes\nJ8 99',
  'K7 yes\nJ8 - 5',
  'D5 The plan\nU9 and more',
  'ALL YES except Z2',
  'all yes but not Z2',
  'all good',
  'yes K7 Z2',
  'K7-Z2 yes',
  'K7 yes K7 no',
  'K7 yes, no Z2',
  'K7 yes D5 no',
  'K7 yes, A4 no',
  'D5 Plan B, Z2 no\nK7 yes',
  'yes',
])('nothing is recorded for %j', async (reply) => {
  const cat = await listed([
    refund(1),
    refund(2),
    TITLE,
    { type: 'number', prompt: 'Seats?', validation: { max: 9 } },
  ]);
  expect(await cat.say(reply)).toMatch(/not(hing was)? recorded/i);
  expect(await cat.outcomes()).toEqual(Array(4).fill('pending'));
});

test.each([
  'K7 yes Z2 no',
  'k7: Yes, #z2 no.',
  'K7 yes\nk7 YES\nZ2 no',
  'K7はいZ2いいえ',
  'K7 U9 ja; Z2 nein',
])('%j gives each its own answer', async (reply) => {
  const cy = await listed([1, 2, 3].map(refund));
  await cy.say(reply);
  expect(await cy.outcomes()).toEqual([true, false, 'pending']);
});

test.each([
  ['a context', {}, { context: 'rm -rf /srv' }],
  ['a help text', { helpText: 'It cannot be undone.' }, {}],
  ['a long description', { description: `${'All is well. '.repeat(9)}It also drops the table.` }, {}],
])('no answer for several covers a question with %s, and the person is told why', async (_, more, asking) => {
  const di = phone();
  const cut = await broker.ask({ ...refund(1), ...more }, { to: di.address, digest: '15m', ...asking });
  const ids = [cut.id, ...(await sendDigest(broker, di.address, [2, 3].map(refund)))];
  expect(await di.say('K7 Z2 yes')).toContain(
    'K7 - Not recorded. Left out, since the list shows only a part.',
  );
  expect(await di.say('ALL YES')).toMatch(/1 question \(D5\).*\nK7 - Left out/);
  await di.say('YES');
  expect(await di.say('ALL YES')).toMatch(/Nothing was recorded.*\nK7 - Left out/);
  expect(await outcomes(broker, ids)).toEqual(['pending', true, true]);
  expect(await di.say('K7 no')).toContain('Recorded: No');
});

test('a receipt keeps nothing of a question that is then erased', async () => {
  const ed = await listed([TITLE, refund(2)]);
  expect(await ed.say('K7 Operation Marzipan\nZ2 yes')).toContain('Marzipan');
  await broker.admin.delete(`/api/questions/${ed.ids[0]}`);
  await expect.poll(() => storedIn(broker), { timeout: 20_000 }).not.toContain('Marzipan');
});

test('an answer that only starts like a code is one answer', async () => {
  const dan = await listed([TITLE, { ...TITLE, type: 'textarea' }]);
  await dan.say('K7 G4 summit');
  await dan.say('Z2 Buy\nA4 paper');
  expect(await dan.outcomes()).toEqual(['G4 summit', 'Buy\nA4 paper']);
});

test('a secret or a form among them is told of, and its words go nowhere', async () => {
  const form = { type: 'form', prompt: 'Trip', fields: [{ id: 'a', ...TITLE }] };
  const eve = await listed([refund(1), { ...TITLE, secret: true }, form]);
  expect(await eve.say('K7 yes\nZ2 hunter2\nD5 Oslo')).toMatch(
    /^K7 - Recorded: Yes\nZ2, D5 - Not recorded\. This one must be answered by itself\.\n2 still need your answer: http/,
  );
  expect(JSON.stringify(await broker.history(eve.ids[1]))).not.toContain('hunter2');
});

test('ALL covers nothing that came, changed or closed since, nor a confirm whose yes could be either side', async () => {
  const crossed = { ...refund(4), confirmText: 'No, keep it', cancelText: 'Yes, drop it' };
  const fay = await listed([refund(1), refund(2), refund(3), crossed], { jobId: 'fay' });
  await broker.admin.post(`/api/questions/${fay.ids[1]}/answer`, { value: false, by: 'bob' });
  const changed = await fay.ask(refund(30), { replaces: fay.ids[2], jobId: 'fay' });
  const later = await fay.ask(refund(5));
  expect(await fay.say('ALL YES')).toContain('1 question (K7)');
  await fay.say('Yes');
  expect(await outcomes(broker, [...fay.ids, changed.id, later.id])).toEqual([
    ...[true, false, 'cancelled', 'pending', 'pending', 'pending'],
  ]);
  expect((await broker.history(fay.ids[0])).at(-1).proof.text).toBe('ALL YES\nYes');
  expect(await fay.say('ALL YES')).toContain('no open question');
});

test.each([
  ['a question has come since', (gil) => gil.ask(refund(9), { urgent: true })],
  ['an hour has passed', () => broker.skip(61 * MINUTE)],
  ['they have said no', (gil) => gil.say('no')],
  ['they have written something else', (gil) => gil.say('wait')],
])('a yes confirms nothing once %s', async (_, meanwhile) => {
  const gil = await listed([1, 2].map(refund));
  await gil.say('ALL NO');
  await meanwhile(gil);
  expect(await gil.say('YES')).toMatch(/not(hing was)? recorded/i);
  expect(await gil.outcomes()).toEqual(['pending', 'pending']);
});

test('after ALL NO and then ALL YES, a yes could be to either, so the last is asked again', async () => {
  const gus = await listed([1, 2].map(refund));
  await gus.say('ALL NO');
  await gus.say('ALL YES');
  expect(await gus.say('YES')).toContain('Say yes to 2 questions');
  expect(await gus.outcomes()).toEqual(['pending', 'pending']);
  await gus.say('YES');
  expect(await gus.outcomes()).toEqual([true, true]);
});

test('the yes that confirms ALL NO never approves, even if it is sent twice', async () => {
  const hal = await listed([1, 2].map(refund));
  const later = await hal.ask(refund(3));
  await hal.say('all no');
  await broker.restart();
  expect(await hal.say('yes')).toBe('K7, Z2 - Recorded: No');
  await hal.say('yes');
  expect(await outcomes(broker, [...hal.ids, later.id])).toEqual([false, false, 'pending']);
});

test.each(['de', 'es', 'fr', 'ja', 'pt'])('it all works in %s', async (locale) => {
  const t = translator({ locale, timezone: 'UTC' });
  const ida = await listed([1, 2, 3, 4].map(refund), {}, { locale });
  expect(ida.texts()[0].body).toContain(t('digest.title', { count: 4 }));
  await ida.say(`K7 Z2 ${t('word.NO')}`);
  expect(await ida.say(t.write([t('word.ALL'), t('word.YES')]))).toContain(t('several.count', { count: 2 }));
  await ida.say(t('word.YES'));
  expect(await ida.outcomes()).toEqual([false, false, true, true]);
});

test('a batch that is cut off halfway is finished by its receipt, after a restart', async () => {
  const can = { buttons: 0, edit: false, forms: 'steps', maxText: 1000 } as const;
  const sent = [];
  let [emit, isBroken] = [undefined, true];
  const pager = defineChannel('pager', (host) => {
    emit = host.emit;
    return {
      can,
      parseAddress: (address) => ({ address }),
      post: async (_, card) => void sent.push(plainText(card, can)),
    };
  });
  const failing = {
    name: 'pager',
    create(host) {
      async function replyToMany(batch) {
        if (!isBroken) return host.notices.replyToMany(batch);
        await host.notices.replyToMany({ ...batch, answers: batch.answers.slice(0, 2) });
        throw new Error('The server stops here.');
      }
      return pager.create({ ...host, notices: { ...host.notices, replyToMany } });
    },
  };
  const own = await startBroker({ channels: [failing] });
  onTestFinished(() => own.stop());
  const ids = await sendDigest(own, 'pager:ann', [1, 2, 3].map(refund));
  await emit({ kind: 'text', from: 'ann', messageId: 'm1', text: 'K7 Z2 D5 yes' });
  expect(await outcomes(own, ids)).toEqual([true, true, 'pending']);
  await own.restart(() => {
    isBroken = false;
  });
  await expect
    .poll(() => sent.slice(1), { timeout: 20_000 })
    .toEqual([expect.stringMatching(/^D5 - Recorded: Yes\nK7, Z2 - Answered .*: Yes$/)]);
  expect(await outcomes(own, ids)).toEqual([true, true, true]);
});
