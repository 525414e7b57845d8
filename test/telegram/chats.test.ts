import { describe, expect, test } from 'vitest';
import { BOT_NAME } from '../../src/sandbox/stand-ins/telegram/chats.js';
import { Askwire } from '../../src/sdk/index.js';
import { CONFIRM, NUMBER, startTelegram } from './support.js';

const { telegram, broker, chats, shownIn, newUser, newGroup, ask, told, outcome } = await startTelegram();
const { write, press } = telegram;
const TEXT = { type: 'text', prompt: 'Title?' };

describe('a private chat', () => {
  test('a press answers, stops its spinner, and the message then shows the answer with no buttons', async () => {
    const ann = newUser();
    const asked = await ask(ann);
    await press(ann, asked.message, 'No');
    expect(await outcome(asked)).toBe(false);
    await expect.poll(() => asked.message.buttons).toEqual([]);
    expect(asked.message.text).toMatch(/Archive 47 notes\?"\nAnswered in Telegram.*\n- No/);
    await expect.poll(() => chats.unansweredPresses.size).toBe(0);
  });

  test('a message that was written before a question never answers it', async () => {
    const ann = newUser();
    const early = chats.add({ chat: ann, from: ann, text: 'yes', code: [], buttons: [] });
    const asked = await ask(ann);
    await telegram.deliver({ message: chats.wire(early) });
    expect(await outcome(asked)).toBe('pending');
    await write(ann, 'no');
    expect(await outcome(asked)).toBe(false);
  });

  test('a reply that fits two questions waits for a press on one of them', async () => {
    const ann = newUser();
    const [seats, tables] = [
      await ask(ann, NUMBER),
      await ask(ann, { ...NUMBER, prompt: 'How many tables?' }),
    ];
    const list = await told(ann, () => write(ann, '12'));
    await press(ann, list, 'This one: 2. How many seats?');
    await press(ann, list, 'This one: 1. How many tables?');
    expect([await outcome(seats), await outcome(tables)]).toEqual([12, 'pending']);
  });

  test("a form goes a field at a time, and an earlier field's button does nothing", async () => {
    const ann = newUser();
    const fields = [
      { ...CONFIRM, id: 'archive' },
      { id: 'notify', type: 'confirm', prompt: 'Tell the team?' },
      { ...NUMBER, id: 'seats' },
    ];
    const asked = await ask(ann, { type: 'form', prompt: 'Plan', fields });
    const second = await told(ann, () => press(ann, asked.message, 'Yes'));
    expect((await told(ann, () => press(ann, asked.message, 'Yes'))).text).toContain('has moved on');
    await told(ann, () => press(ann, second, 'No'));
    const review = await told(ann, () => write(ann, '4'));
    await press(ann, review, 'Send');
    expect(await outcome(asked)).toEqual({ archive: true, notify: false, seats: 4 });
  });

  test.each([
    ['a caption', 'x', { text: undefined, caption: 'Spring', photo: [] }, 'Only text that you type'],
    ['a forwarded message', 'Spring', { forward_origin: { type: 'hidden_user' } }, 'Only text that you type'],
    ['struck words', 'Spring', { entities: [{ type: 'strikethrough', offset: 0, length: 6 }] }, 'struck out'],
    [
      'a link behind words',
      'Spring',
      { entities: [{ type: 'text_link', offset: 0, length: 6, url: 'https://example.com' }] },
      'hidden link',
    ],
    ['a command', '/stop', {}, 'That is a command'],
    ['an edit', 'Spring', { edit_date: 1 }, 'An edit changes no answer'],
  ])('%s is no answer', async (_, text, fields, words) => {
    const ann = newUser();
    const asked = await ask(ann, TEXT);
    expect((await told(ann, () => write(ann, text, { fields }))).text).toContain(words);
    expect(await outcome(asked)).toBe('pending');
  });

  test('no part of a text that the app may have split is recorded', async () => {
    const ann = newUser();
    const asked = await ask(ann, { ...TEXT, type: 'textarea' });
    for (const part of ['word '.repeat(800), 'but not on Friday'])
      expect((await told(ann, () => write(ann, part))).text).toMatch(/may be split.*\/a\//s);
    expect(await outcome(asked)).toBe('pending');
  });

  test('the longest question fits, and names and commands in it are not live', async () => {
    const options = Array.from({ length: 12 }, (_, index) => `${index} ${'🙂é'.repeat(50)}`);
    const request = {
      type: 'select',
      prompt: '🙂 Ask @boss to /ban',
      description: '🙂'.repeat(1000),
      options,
    };
    const { message } = await ask(newUser(), request, { context: '🙂 line\n'.repeat(1000) });
    expect(message.code).toEqual(['@boss', '/ban']);
    expect(message.buttons.length).toBeGreaterThanOrEqual(12);
  });
});

describe('a group', () => {
  test('only a reply to the bot counts', async () => {
    const [chat, ann] = [newGroup(), newUser()];
    const asked = await ask(chat, NUMBER);
    expect(asked.message.text).toContain('reply to this message');
    await write(ann, '1', { chat });
    await write(ann, '2', { under: chats.messages.at(-1) });
    expect((await told(chat, () => write(ann, `@${BOT_NAME} 3`, { chat }))).text).toContain(
      'Nothing was recorded',
    );
    const fields = { sender_chat: { id: chat } };
    expect((await told(chat, () => write(ann, '4', { under: asked.message, fields }))).text).toContain(
      'hides who',
    );
    await told(chat, () => write(ann, '5', { under: asked.message }));
    expect(await outcome(asked)).toBe(5);
    expect(shownIn(chat)).toHaveLength(4);
  });

  test('a link goes to the member alone, or nowhere', async () => {
    const [chat, ann] = [newGroup(), newUser()];
    const { message } = await ask(chat, { ...TEXT, secret: true }, { context: 'long\n'.repeat(2000) });
    expect((await told(ann, () => press(ann, message, 'Answer on the page'))).text).toContain('/a/');
    expect((await told(chat, () => press(404, message, 'Answer on the page'))).text).toContain('press Start');
    expect(JSON.stringify(shownIn(chat))).not.toContain('/a/');
  });

  test('its button does nothing in another chat', async () => {
    const [chat, eve] = [newGroup(), newUser()];
    const asked = await ask(chat);
    expect((await told(eve, () => press(eve, { ...asked.message, chat: eve }, 'Yes'))).text).toContain(
      'Only members',
    );
    expect(await outcome(asked)).toBe('pending');
  });

  test('votes are counted by person', async () => {
    const [chat, ann, bob] = [newGroup(), newUser(), newUser()];
    for (const user of [ann, bob])
      await broker.admin.put(`/api/people/v${user}`, { addresses: [`telegram:${user}`] });
    const asked = await ask(chat, CONFIRM, { quorum: 2 });
    await press(ann, asked.message, 'Yes');
    await press(ann, asked.message, 'Yes');
    await expect.poll(() => asked.message.text).toContain('1 of 2');
    await press(bob, asked.message, 'Yes');
    expect(await outcome(asked)).toBe(true);
  });

  test('its address goes on working once it is a supergroup', async () => {
    const [old, chat, ann] = [newGroup(), newGroup(), newUser()];
    chats.moved.set(old, chat);
    const asked = await ask(old, NUMBER);
    await write(ann, '5', { under: asked.message });
    expect(await outcome(asked)).toBe(5);
  });
});

describe('linking', () => {
  const { people } = new Askwire({ url: broker.url, key: broker.adminKey });
  async function linkFor(name: string) {
    const { url } = await people.createAddressLink(name, 'telegram');
    expect(url).toMatch(new RegExp(`^https://t\\.me/${BOT_NAME}\\?start=\\w{32}$`));
    return `/start ${url.split('=')[1]}`;
  }
  const open = async (user: number, start: string, chat = user) =>
    (await told(chat, () => write(user, start, { chat }))).text;

  test('/start tells a chat its address', async () => {
    const [ann, chat] = [newUser(), newGroup()];
    expect(await open(ann, '/start')).toContain(`telegram:${ann}`);
    expect(await open(ann, `/start@${BOT_NAME}`, chat)).toContain(`telegram:${chat}`);
  });

  test('a link adds one chat, once, ahead of the other addresses', async () => {
    const [ann, eve, earlier] = [newUser(), newUser(), `telegram:${newUser()}`];
    await people.put('Ann', { addresses: [earlier], timezone: 'Europe/Berlin' });
    const start = await linkFor('ann');
    expect([await open(ann, start), await open(ann, start)]).toEqual(
      Array(2).fill(expect.stringContaining('Linked to Ann')),
    );
    expect(await open(eve, start)).toContain('has been used');
    expect(await people.get('ann')).toMatchObject({
      addresses: [`telegram:${ann}`, earlier],
      timezone: 'Europe/Berlin',
    });
    await people.put('Bob', { addresses: [] });
    expect(await open(ann, await linkFor('bob'))).toContain('belongs to someone else');
  });

  test.each([
    ['a newer link', (name) => linkFor(name)],
    ['a group', (_name, start) => open(newUser(), start.replace(' ', `@${BOT_NAME} `), newGroup())],
    ['a namesake', (name) => people.delete(name).then(() => people.put(name, { addresses: [] }))],
    ['a day', () => broker.skip(86_400_001)],
  ])('%s ends a link', async (name, end) => {
    await people.put(name, { addresses: [] });
    const start = await linkFor(name);
    await end(name, start);
    expect(await open(newUser(), start)).toContain('has expired');
    expect((await people.get(name)).addresses).toEqual([]);
  });

  test('it needs an admin, a person, and a channel that has links', async () => {
    await people.put('Cy', { addresses: [] });
    const body = { channel: 'telegram' };
    expect((await broker.agent.post('/api/people/cy/address-link', body)).status).toBe(403);
    expect((await broker.admin.post('/api/people/nobody/address-link', body)).status).toBe(404);
    await expect(people.createAddressLink('cy', 'webhook')).rejects.toThrow('has no links');
    await expect(people.createAddressLink('cy', 'sms')).rejects.toThrow('is not set up');
  });
});

test('Always allow answers later questions, and in a group only while its giver is a member', async () => {
  const [ann, group] = [newUser(), newGroup()];
  const remember = { scope: 'archive in /notes' };
  const again = async (chat) => (await broker.ask(CONFIRM, { to: `telegram:${chat}`, remember })).reason;
  chats.members.set(group, [ann]);
  for (const chat of [ann, group]) {
    const { id, message } = await ask(chat, CONFIRM, { remember });
    expect(message.text).toContain('Scope: archive in /notes');
    await press(ann, message, 'Always allow');
    await broker.settled(id);
    expect(await again(chat)).toBe('standing');
  }
  chats.members.delete(group);
  expect(await again(group)).toBeNull();
});
