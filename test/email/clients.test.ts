import { expect, test } from 'vitest';
import { OFFICE } from './cases/office.js';
import { TRADES } from './cases/trades.js';
import { replyTo, startEmail } from './support.js';

const { broker, ask, post } = await startEmail();

/** Clear to a person, but each has a line that could be part of another answer, so asking again is right too. */
const MAY_BE_ASKED_AGAIN = [
  'a bottom reply',
  'German Outlook',
  'a founder',
  'working days',
  'one initial',
  'a classification',
  'a sensitivity label',
  'a greeting before a name',
];

test.each([...OFFICE, ...TRADES])('%s', async (name, request, client, recorded) => {
  const { id, message } = await ask(request);
  expect((await post(await replyTo(message, client(message)))).status).toBe(200);
  const allowed = MAY_BE_ASKED_AGAIN.includes(name) ? [recorded, null] : [recorded];
  expect(allowed).toContainEqual((await broker.get(id)).answer?.value ?? null);
});
