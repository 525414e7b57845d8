import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { inputsOf, partsOf, wordsOf } from '../../src/sandbox/stand-ins/teams/card.js';
import { filesOf, PDF } from '../files/support.js';
import { useDatabases } from '../support/database.js';
import { CONFIRM, NUMBER, startTeams } from './support.js';

const { teams, broker, newUser, newRoom, ask, told, outcome, shownTo } = await startTeams({
  env: { ASKWIRE_DATABASE_URL: await useDatabases().url('sqlite') },
});
const SEND = 'Send answer';
const CITIES = ['Oslo, Norway', 'Lima', 'Cairo'];
const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const FORM = {
  type: 'form',
  prompt: 'Plan the trip',
  fields: [
    { id: 'seats', ...NUMBER, validation: { min: 0, max: 20 } },
    { id: 'hotel', type: 'confirm', prompt: 'A hotel?' },
    {
      id: 'nights',
      type: 'number',
      prompt: 'Nights?',
      defaultValue: 2,
      when: { field: 'hotel', equals: true },
    },
  ],
};
const heldIn = ({ card }) => Object.fromEntries(inputsOf(card.body).map(({ id, value }) => [id, value]));

describe('in a personal chat', () => {
  test.each([
    [{ type: 'select', options: [{ label: 'None', value: 0 }, ...DAYS] }, '1', 0],
    [{ type: 'select', options: DAYS, validation: { required: false } }, '-', null],
    [{ type: 'multiselect', options: CITIES }, '1,3', ['Oslo, Norway', 'Cairo']],
    [{ type: 'text' }, 'false', 'false'],
    [{ type: 'textarea' }, 'one\r\ntwo', 'one\ntwo'],
    [NUMBER, '0', 0],
    [{ type: 'slider', validation: { min: 1, max: 5 } }, '4', 4],
    [{ type: 'date' }, '2031-03-15', '2031-03-15'],
  ])('the input of %j takes %j', async (request, entered, value) => {
    const ann = await newUser();
    const asked = await ask(ann, { id: 'it', prompt: 'Which?', ...request });
    await teams.press(ann, asked.message, SEND, { 'field.it': entered, note: 'As agreed' });
    expect((await broker.get(asked.id)).answer).toMatchObject({
      value,
      comment: 'As agreed',
      channel: 'teams',
    });
  });

  test('errors show on the card, which keeps what was entered', async () => {
    const ann = await newUser();
    const asked = await ask(ann, FORM);
    await teams.press(ann, asked.message, SEND, { 'field.seats': '99', 'field.hotel': '2', note: 'Soon' });
    expect(wordsOf(asked.message.card)).toMatch(/How many seats\?\n.*\n.*20.*\nA hotel/);
    expect(heldIn(asked.message)).toEqual({ 'field.seats': '99', 'field.hotel': '2', note: 'Soon' });
    expect(await outcome(asked)).toBe('pending');
    await teams.press(ann, asked.message, SEND, { 'field.seats': '0' });
    expect(await outcome(asked)).toEqual({ seats: 0, hotel: false });
  });

  test('a field that an answer brings up is shown before its default counts', async () => {
    const ann = await newUser();
    const asked = await ask(ann, FORM);
    await teams.press(ann, asked.message, SEND, { 'field.seats': '3', 'field.hotel': '1' });
    expect(wordsOf(asked.message.card)).toMatch(/Nights\?.*Not sent yet/s);
    expect(await outcome(asked)).toBe('pending');
    await teams.press(ann, asked.message, SEND);
    expect(await outcome(asked)).toEqual({ seats: 3, hotel: true, nights: 2 });
  });

  test('a default that is cleared is not sent', async () => {
    const ann = await newUser();
    const asked = await ask(ann, { ...NUMBER, id: 'it', defaultValue: 5 });
    await teams.press(ann, asked.message, SEND, { 'field.it': '' });
    expect(await outcome(asked)).toBe('pending');
  });

  test.each([
    { type: 'select', options: [{ label: 'Lima', value: 'lima', recommended: true }, ...DAYS] },
    { type: 'multiselect', options: CITIES },
    { type: 'slider', validation: { min: 0, max: 5 } },
    { type: 'date' },
    { type: 'text' },
    { type: 'form', fields: [{ id: 'hotel', ...CONFIRM, defaultValue: true }] },
  ])('an untouched input of %j answers nothing', async (request) => {
    const ann = await newUser();
    const asked = await ask(ann, { prompt: 'Which?', ...request });
    await teams.press(ann, asked.message, SEND);
    expect(await outcome(asked)).toBe('pending');
  });

  test.each([
    [CONFIRM, 'No', false],
    [{ type: 'select', options: [{ label: 'None', value: 0 }, 'Some'] }, 'None', 0],
    [{ type: 'text', suggestions: ['false'] }, 'false', 'false'],
  ])('a button of %j takes the note with it', async (request, button, value) => {
    const ann = await newUser();
    const asked = await ask(ann, { prompt: 'Which?', ...request });
    await teams.press(ann, asked.message, button, { note: 'As agreed' });
    expect((await broker.get(asked.id)).answer).toMatchObject({ value, comment: 'As agreed' });
  });

  test('a dismissal takes the note with it', async () => {
    const ann = await newUser();
    const asked = await ask(ann, NUMBER);
    await teams.press(ann, asked.message, 'Dismiss', { note: 'Not my budget' });
    expect(JSON.stringify(await broker.history(asked.id))).toContain('Not my budget');
  });

  test('the card closes when the question settles elsewhere, and a late press is told so', async () => {
    const ann = await newUser();
    const asked = await ask(ann, NUMBER);
    const stale = { ...asked.message };
    await broker.admin.post(`/api/questions/${asked.id}/answer`, { value: 735, by: 'bob' });
    await expect.poll(() => wordsOf(asked.message.card)).toContain('735');
    expect(partsOf(asked.message.card.body).filter(({ type }) => type !== 'RichTextBlock')).toEqual([]);
    await teams.press(ann, stale, SEND);
    expect(stale.remark).toMatch(/closed.*735/s);
  });

  test('a message for the agent goes once, however often it is delivered', async () => {
    const ann = await newUser();
    const asked = await ask(ann, CONFIRM, { conversation: true });
    const pressed = await teams.press(ann, asked.message, 'Send to the agent', { message: 'yes' });
    expect(asked.message.remark).toContain('Sent to the agent');
    const history = await broker.history(asked.id);
    await pressed.again();
    expect(await broker.history(asked.id)).toEqual(history);
    expect((await broker.admin.get(`/api/questions/${asked.id}/messages`)).body.data).toMatchObject([
      { text: 'yes' },
    ]);
    expect(await outcome(asked)).toBe('pending');
  });

  test('a context that no card can hold is cut, and the card leads to the page', async () => {
    const ann = await newUser();
    const asked = await ask(ann, CONFIRM, { context: 'x\n'.repeat(5000) });
    expect(wordsOf(asked.message.card)).toMatch(/The answer page has all of it.*\/a\/aw/s);
  });

  test('an attachment is a link, and a file is asked for on the page', async () => {
    const ann = await newUser();
    const { body: file } = await filesOf(broker).post('bill.pdf', PDF);
    const { message } = await ask(
      ann,
      { type: 'file', prompt: 'The signed copy?' },
      { attachments: [file.id] },
    );
    const [, url] = /bill\.pdf.*\n(http\S+)/.exec(wordsOf(message.card));
    expect(Buffer.from(await (await fetch(url)).arrayBuffer())).toEqual(PDF);
    expect(inputsOf(message.card.body)).toEqual([]);
    expect(wordsOf(message.card)).toContain('/a/aw');
  });

  test('the card shows what Always allow covers, and its button allows that', async () => {
    const ann = await newUser();
    await broker.admin.put(`/api/people/${ann}`, { addresses: [`teams:${ann}`] });
    const remember = { scope: 'rm *.log [old](logs)' };
    const { message } = await ask(ann, CONFIRM, { remember });
    expect(wordsOf(message.card)).toContain(remember.scope);
    await teams.press(ann, message, 'Always allow');
    expect((await broker.admin.get('/api/standing')).body.data).toMatchObject([remember]);
  });

  test('a digest approves only what is ticked, and loses its boxes at the end', async () => {
    const ann = await newUser();
    const asked = [];
    const { message } = await told(ann, async () => {
      for (const order of [1, 2])
        asked.push(
          await broker.ask({ ...CONFIRM, prompt: `Refund ${order}?` }, { to: `teams:${ann}`, digest: '1m' }),
        );
      broker.skip(60_000);
    });
    await broker.delivered(asked[0].id);
    const [, second] = inputsOf(message.card.body);
    await teams.press(ann, message, 'Refuse those ticked');
    await teams.press(ann, message, 'Approve those ticked', { [second.id]: 'true' });
    expect([await outcome(asked[0]), await outcome(asked[1])]).toEqual(['pending', true]);

    await broker.admin.post(`/api/questions/${asked[0].id}/cancel`, {});
    await expect.poll(() => JSON.stringify(message.card)).not.toMatch(/Input\.Toggle|Action\.Execute/);
  });

  test.each([
    ['<p>12&nbsp;</p>\r\n', 12],
    ['<p><s>1</s>2</p>', 'pending'],
    ['<p><a href="https://example.com/12">12</a></p>', 'pending'],
    ['<p>12<img src="https://example.com/x"></p>', 'pending'],
    ['<blockquote>12</blockquote>', 'pending'],
  ])('the typed reply %j gives %j', async (html, value) => {
    const ann = await newUser();
    const asked = await ask(ann, NUMBER);
    await told(ann, () => teams.write(ann, '12', { html }));
    expect(await outcome(asked)).toBe(value);
  });

  test.each([
    ['<ol start="2">\n<li>Drain</li><li>Restart</li></ol><ul><li>5</li></ul>', '2. Drain\n3. Restart\n- 5'],
    [
      '<p>See <a href="https://example.com/">example.com</a> <emoji alt="👍"></emoji></p>',
      'See example.com 👍',
    ],
  ])('what the editor made of %j is read as it was typed', async (html, value) => {
    const ann = await newUser();
    const asked = await ask(ann, { type: 'textarea', prompt: 'Which steps?' });
    await teams.write(ann, '', { html });
    expect(await outcome(asked)).toBe(value);
  });

  test('a quote in the newer form names its question, and an edit answers nothing', async () => {
    const ann = await newUser();
    const [older, newer] = [await ask(ann, NUMBER), await ask(ann, NUMBER)];
    const messageId = older.message.id;
    const typed = { ...teams.activity(ann), type: 'message', text: `<quoted messageId="${messageId}"/> 7` };
    await told(ann, () =>
      teams.deliver({ ...typed, entities: [{ type: 'quotedReply', quotedReply: { messageId } }] }),
    );
    const edited = { ...typed, type: 'messageUpdate', text: '8', channelData: { eventType: 'editMessage' } };
    expect((await told(ann, () => teams.deliver(edited))).words).toContain('An edit changes no answer');
    expect([await outcome(older), await outcome(newer)]).toEqual([7, 'pending']);
  });

  test('words that were written before a question do not answer it', async () => {
    const ann = await newUser();
    const asked = await ask(ann);
    const id = String(Number(asked.message.id) - 1);
    await told(ann, () => teams.deliver({ ...teams.activity(ann), type: 'message', id, text: 'yes' }));
    expect(await outcome(asked)).toBe('pending');
  });
});

describe('in a room', () => {
  test.each(['tacv2', 'v2'])('a reply under a question answers it, and no other does (%s)', async (kind) => {
    const [room, bob] = [await newRoom(kind), randomUUID()];
    const asked = await ask(room, NUMBER);
    await told(room, () => teams.write(bob, '5', { conversation: room }));
    expect(await outcome(asked)).toBe('pending');
    const { message, words } = await told(room, () => teams.write(bob, '12', { under: asked.message }));
    expect(await outcome(asked)).toBe(12);
    expect(message.root).toBe(kind === 'tacv2' ? asked.message.id : undefined);
    expect(words).not.toContain('/a/');
  });

  test('a bare mention is told the address, which works as a link spells it', async () => {
    const room = await newRoom();
    const { words } = await told(room, () => teams.write(randomUUID(), '', { conversation: room }));
    expect(words).toContain(`teams:${room}`);
    await told(room, () => broker.ask(CONFIRM, { to: `teams:${encodeURIComponent(room)}` }));
  });

  test('a card that was forwarded to another room answers nothing', async () => {
    const asked = await ask(await newRoom());
    const forwarded = { ...asked.message, conversation: await newRoom() };
    await teams.press(randomUUID(), forwarded, 'Yes');
    expect(forwarded.remark).toContain('Only members');
    expect(await outcome(asked)).toBe('pending');
  });

  test('someone who is in no directory is told that their press did not count', async () => {
    const asked = await ask(await newRoom('v2'));
    await teams.press('anonymous', asked.message, 'Yes');
    expect(asked.message.remark).toContain('Only members');
    expect(await outcome(asked)).toBe('pending');
  });

  test("a person's own card that is redrawn in a room has no link", async () => {
    const ann = await newUser();
    const forwarded = { ...(await ask(ann, FORM)).message, conversation: await newRoom() };
    await teams.press(ann, forwarded, SEND, { 'field.seats': '3', 'field.hotel': '1' });
    expect(wordsOf(forwarded.card)).toContain('Nights?');
    expect(wordsOf(forwarded.card)).not.toContain('/a/aw');
  });

  test("one member's errors leave everyone's card alone", async () => {
    const asked = await ask(await newRoom(), FORM);
    const { card } = asked.message;
    await teams.press(randomUUID(), asked.message, SEND, { 'field.seats': '99', 'field.hotel': '2' });
    expect(asked.message.remark).toMatch(/^How many seats\? .*20/);
    expect(asked.message.card).toBe(card);
  });

  test('each member votes once, and a redelivered press changes nothing', async () => {
    const [ann, bob] = [randomUUID(), randomUUID()];
    for (const id of [ann, bob]) await broker.admin.put(`/api/people/${id}`, { addresses: [`teams:${id}`] });
    const asked = await ask(await newRoom(), CONFIRM, { quorum: 2 });
    await (await teams.press(ann, asked.message, 'Yes')).again();
    await teams.press(ann, asked.message, 'Yes');
    expect(await broker.get(asked.id)).toMatchObject({ status: 'pending', votes: [{}] });
    await teams.press(bob, asked.message, 'Yes');
    expect(await outcome(asked)).toBe(true);
  });

  test("a link goes to the member's own chat, and never to the room", async () => {
    const [room, ann] = [await newRoom(), await newUser()];
    const asked = await ask(room, { type: 'text', prompt: 'Which key?', secret: true });
    expect(inputsOf(asked.message.card.body)).toEqual([]);
    expect((await told(ann, () => teams.press(ann, asked.message, 'Answer on the page'))).words).toContain(
      '/a/aw',
    );
    const { words } = await told(room, () => teams.press(randomUUID(), asked.message, 'Answer on the page'));
    expect(words).toContain('Add this app for yourself');
    expect(JSON.stringify(shownTo(room))).not.toContain('/a/aw');
  });
});

test('Always allow answers later questions, in a chat and in a room', async () => {
  const ann = await newUser();
  const remember = { scope: 'rm -r *_old_* [a](b)' };
  for (const address of [ann, await newRoom()]) {
    const { id, message } = await ask(address, CONFIRM, { remember });
    expect(wordsOf(message.card)).toContain(`Scope: ${remember.scope}`);
    await teams.press(ann, message, 'Always allow');
    await broker.settled(id);
    expect((await broker.ask(CONFIRM, { to: `teams:${address}`, remember })).reason).toBe('standing');
  }
});
