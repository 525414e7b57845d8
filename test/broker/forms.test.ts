import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const chat = testChannel('chat');
const broker = await startBroker({ channels: [chat] });
afterAll(() => broker.stop());
const { anonymous } = broker;
const form = {
  type: 'form',
  prompt: 'Plan the trip',
  fields: [
    { id: 'city', type: 'text', prompt: 'City' },
    { id: 'nights', type: 'number', prompt: 'Nights', validation: { max: 30 } },
    { id: 'car', type: 'confirm', prompt: 'Car?' },
  ],
};

test('a form that was begun by text is finished on the page, after a restart', async () => {
  const copy = await chat.received((await broker.ask(form, { to: 'chat:ann' })).id);
  expect(await chat.reply(copy, 'Oslo')).toMatchObject({
    kind: 'next-field',
    step: { position: 2, total: 3 },
  });
  await broker.restart();

  const { draft } = (await anonymous.get(copy.answerUrl)).body;
  expect(draft.values).toEqual({ city: 'Oslo' });
  expect(
    (await anonymous.post(copy.answerUrl, { value: { ...draft.values, nights: 0, car: false } })).body.answer
      .value,
  ).toEqual({ city: 'Oslo', nights: 0, car: false });
});

test("two people's half-filled forms never mix, even in one room", async () => {
  const room = await chat.received((await broker.ask(form, { to: 'chat:#room' })).id);
  for (const [from, text] of [
    ['ann', 'Oslo'],
    ['bob', 'Rome'],
    ['ann', '3'],
    ['bob', '5'],
    ['bob', 'no'],
    ['bob', 'yes'],
  ]) {
    await chat.reply(room, text, { from });
  }
  expect(await broker.get(room.question.id)).toMatchObject({
    settledBy: 'chat:bob',
    answer: { value: { city: 'Rome', nights: 5, car: false } },
  });
});

test('an invalid field never discards the valid ones', async () => {
  const { answerUrl } = await broker.links((await broker.ask(form)).id);
  expect((await anonymous.post(answerUrl, { value: { city: 'Oslo', nights: 99, car: false } })).status).toBe(
    422,
  );
  expect((await anonymous.get(answerUrl)).body.draft.values).toEqual({ city: 'Oslo', car: false });
});

test('a text meant for one field is not taken for another once the form has moved on elsewhere', async () => {
  const copy = await chat.received((await broker.ask(form, { to: 'chat:ann' })).id);
  await chat.reply(copy, 'Oslo');
  await chat.reply(copy, '3');
  await anonymous.put(`${copy.answerUrl}/draft`, { values: { city: 'Rome', nights: 3, car: false } });

  // Sent as a yes to the car, it would now have accepted the whole form.
  expect(await chat.reply(copy, 'yes')).toMatchObject({
    kind: 'next-field',
    step: { kind: 'review' },
    message: expect.stringContaining('not used'),
  });
  expect(await chat.reply(copy, 'yes')).toMatchObject({ kind: 'accepted' });
});
