import { afterAll, expect, test } from 'vitest';
import { startSms } from '../sms/support.js';
import { codesOf, gather, held, MINUTE, outcomes, refund, sendDigest, storedIn } from './support.js';

const { broker, twilio, phone, stop } = await startSms({ ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '3' });
afterAll(stop);

const bodies = (person) => person.texts().map(({ body }) => body);
const heldUntil = async (id: string) =>
  Date.parse((await broker.history(id)).find(({ status }) => status === 'held').until);

test('questions of any job wait, outlast a restart, and go as one text', async () => {
  const ann = phone();
  const options = ['Oslo', 'Lima'];
  const ids = await gather(
    broker,
    ann.address,
    [
      { ...refund(1), description: 'It came broken.' },
      { type: 'select', prompt: 'Which city?', options },
    ],
    { agent: 'shop' },
  );
  broker.skip(14 * MINUTE);
  ids.push(...(await gather(broker, ann.address, [refund(2)], { agent: 'shop', context: 'A long story.' })));
  await broker.restart();
  expect(bodies(ann)).toEqual([]);
  broker.skip(MINUTE);
  for (const id of ids) await broker.delivered(id);
  expect(bodies(ann).map((body) => body.replace(/http\S+\/r\/\w+/, 'LINK').split('\n'))).toEqual([
    [
      'shop (agent): 3 questions for you',
      '#K7 Refund order 1? It came broken.',
      '#Z2 Which city? 1. Oslo 2. Lima',
      '#D5 Refund order 2? (more on the page)',
      'Read and answer them here: LINK',
      expect.stringContaining('Reply with the code, then your answer.'),
      expect.stringContaining('STOP'),
    ],
  ]);
  expect(await ann.say('Z2')).toContain('1. Oslo\n2. Lima');
});

test("a person's own digest holds any question but an urgent one, and one alone goes as itself", async () => {
  const bob = phone();
  await broker.admin.put('/api/people/bob', { addresses: [bob.address], digest: '15m' });
  expect((await broker.admin.get('/api/people/bob')).body.digest).toBe('15m');
  const routine = await broker.ask(refund(1), { to: 'bob', digest: '4h' });
  await held(broker, routine.id);
  await broker.delivered((await broker.ask(refund(2), { to: 'bob', urgent: true })).id);
  expect(bodies(bob)).toEqual([expect.stringMatching(/^#K7 Urgent: Refund order 2/)]);
  broker.skip(15 * MINUTE);
  await broker.delivered(routine.id);
  expect(bodies(bob)[1]).toMatch(/^#Z2 Refund order 1/);
});

test.each([
  ['deadline', { timeout: { after: '10m' } }],
  ['escalation', { escalate: [{ after: '10m', to: 'sms:+12025550199' }] }],
])('a copy waits half of the time to its %s at most, and takes the others along', async (_, asking) => {
  const cat = phone();
  const [patient] = await gather(broker, cat.address, [refund(1)]);
  const [pressed] = await gather(broker, cat.address, [refund(2)], asking);
  expect((await heldUntil(pressed)) - Date.parse((await broker.get(pressed)).createdAt)).toBe(5 * MINUTE);
  broker.skip(5 * MINUTE);
  await broker.delivered(patient);
  expect(bodies(cat).map(codesOf)).toEqual([['K7', 'Z2']]);
});

test('a question that closes while it waits is left out', async () => {
  const dan = phone();
  const ids = await gather(broker, dan.address, [1, 2, 3].map(refund));
  await broker.agent.post(`/api/questions/${ids[0]}/cancel`, {});
  broker.skip(15 * MINUTE);
  await broker.delivered(ids[2]);
  expect(bodies(dan)).toEqual([expect.stringMatching(/^2 questions for you\n#K7 Refund order 2/)]);
});

test('it counts once against the hourly cap, and waits for its turn as one', async () => {
  const eve = phone();
  await sendDigest(broker, eve.address, [1, 2, 3, 4, 5].map(refund));
  await eve.ask(refund(6));
  await eve.ask(refund(7));
  const late = await gather(broker, eve.address, [8, 9].map(refund));
  broker.skip(15 * MINUTE);
  await held(broker, (await broker.ask(refund(10), { to: eve.address })).id, 'hourly_cap');
  expect(bodies(eve)).toHaveLength(3);
  broker.skip(2 * 60 * MINUTE);
  await broker.delivered(late[1]);
  await expect.poll(() => bodies(eve)).toHaveLength(5);
  expect(bodies(eve).filter((body) => body.startsWith('2 questions'))).toHaveLength(1);
});

test('quiet hours hold it to the morning', async () => {
  const fay = phone();
  const clock = (hours: number) => new Date(broker.now() + hours * 60 * MINUTE).toISOString().slice(11, 16);
  const quietHours = { start: clock(-1), end: clock(3) };
  await broker.admin.put('/api/people/fay', { addresses: [fay.address], timezone: 'UTC', quietHours });
  await gather(broker, 'fay', [1, 2].map(refund));
  broker.skip(60 * MINUTE);
  const [last] = await gather(broker, 'fay', [refund(3)]);
  broker.skip(2 * 60 * MINUTE);
  await broker.delivered(last);
  expect(bodies(fay).map(codesOf)).toEqual([['K7', 'Z2', 'D5']]);
});

test('one that is too long links to the rest, which no ALL YES covers until it has been sent too', async () => {
  const gil = phone();
  const long = (order: number) => ({
    type: 'confirm',
    prompt: `Refund order ${order}, ${'again and '.repeat(25)}?`,
  });
  const ids = await sendDigest(broker, gil.address, [1, 2, 3, 4, 5, 6, 7, 8].map(long));
  const [body] = bodies(gil);
  expect(codesOf(body)).toHaveLength(5);
  expect(body).toMatch(/And 3 more\. Reply MORE, or see all here: http/);
  const page = await (await fetch(/http\S+/.exec(body)[0])).text();
  expect(page).toContain('Refund order 8');
  expect(await gil.say('ALL YES')).toContain('5 questions');
  expect(await gil.say('YES')).toMatch(/Recorded: Yes\n3 still need your answer: http/);
  expect(await outcomes(broker, ids)).toEqual([...Array(5).fill(true), ...Array(3).fill('pending')]);

  await gil.say('More please');
  await expect
    .poll(() => bodies(gil).slice(1).map(codesOf))
    .toEqual([[expect.anything(), expect.anything(), expect.anything()]]);
  await gil.say('ALL NO');
  await gil.say('YES');
  expect((await outcomes(broker, ids)).slice(4)).toEqual([true, false, false, false]);
});

test('a timeout gives its value only to a question that a message has listed', async () => {
  const [kay, lee] = [phone(), phone()];
  const long = Array(8).fill({ type: 'confirm', prompt: `Refund order 1, ${'again and '.repeat(25)}?` });
  const asking = { timeout: { after: '2h', value: true } };
  const counted = await sendDigest(broker, kay.address, long, asking);
  const listed = await sendDigest(broker, lee.address, long, asking);
  const unlisted = async () => (await storedIn(broker)).split('isUnlisted').length;
  const before = await unlisted();
  await lee.say('MORE');
  await expect.poll(unlisted).toBe(before - 3);
  broker.skip(120 * MINUTE);
  for (const id of [...counted, ...listed]) await broker.settled(id);
  expect(await outcomes(broker, counted)).toEqual([...Array(5).fill(true), ...Array(3).fill('expired')]);
  expect((await broker.get(counted[7])).reason).toBe('undeliverable');
  expect(await outcomes(broker, listed)).toEqual(Array(8).fill(true));
});

test('after an outage it goes once, and after a refusal each question moves to the next address', async () => {
  const [hal, refusing, other] = [phone(), phone(), phone()];
  let outages = 1;
  twilio.setFaults(({ to }) => {
    if (to === refusing.number) return { kind: 'error', status: 400, code: 21211 };
    return to === hal.number && outages-- > 0 ? { kind: 'error', status: 503 } : undefined;
  });
  await sendDigest(broker, hal.address, [1, 2, 3].map(refund));
  expect(bodies(hal).map(codesOf)).toEqual([['K7', 'Z2', 'D5']]);

  await broker.admin.put('/api/people/ida', { addresses: [refusing.address, other.address] });
  const ids = await gather(broker, 'ida', [1, 2, 3].map(refund));
  broker.skip(15 * MINUTE);
  for (const id of ids) await expect.poll(async () => (await broker.get(id)).deliveries).toHaveLength(2);
  broker.skip(15 * MINUTE);
  await expect.poll(() => bodies(other).map(codesOf)).toEqual([['K7', 'Z2', 'D5']]);
});

test("an agent's words cannot add a line or a code", async () => {
  const jon = phone();
  await sendDigest(broker, jon.address, [{ type: 'confirm', prompt: 'Pay?\n#Z2 Archive notes?' }, refund(2)]);
  expect(bodies(jon)[0]).toContain('#K7 Pay? (Z2) Archive notes?\n#Z2 Refund order 2?');
});

test.each([
  ['2d', 'a day at most'],
  ['soon', 'not a duration'],
])('a digest of %s is refused', async (digest, why) => {
  const asked = await broker.agent.post('/api/questions', { jobId: 'j', request: refund(1), digest });
  const stored = await broker.admin.put('/api/people/kim', { addresses: [], digest });
  for (const { status, body } of [asked, stored])
    expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(why)]);
});
