import fc from 'fast-check';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { CONFIRM, startVoice } from './support.js';

const { calls, broker, person, deliveries, stop } = await startVoice();
afterAll(stop);

const select = (options: unknown[]) => ({ type: 'select', prompt: 'Which?', options });
const regions = (count: number) => Array.from({ length: count }, (_, index) => `Region ${index + 1}`);
const answerElsewhere = ({ id }, by = 'bob', value = false) =>
  broker.admin.post(`/api/questions/${id}/answer`, { value, by });

describe('a call', () => {
  test('reads the question before it takes a key, and the choice before it takes the 1', async () => {
    const ann = await person();
    const asked = await ann.ask({ ...CONFIRM, description: 'Writes stop for a minute.' }, { agent: 'pager' });
    await asked.pickUp();
    await asked.press('1', '1');
    const spoken = ({ speech }) => speech.map(({ text, takesKey }) => (takesKey ? `> ${text}` : text));
    expect(asked.call.turns.map(spoken)).toEqual([
      [
        ...['This is askwire.', 'pager (agent) asks', 'Fail over the database?', 'Writes stop for a minute.'],
        ...['> For Yes, press 1.', '> For No, press 2.'],
      ],
      ['You chose: Yes.', '> Press 1 to confirm, or any other key to go back.'],
      ['Recorded: Yes', 'Goodbye.'],
    ]);
    expect(await broker.get(asked.id)).toMatchObject({
      settledBy: ann.name,
      answer: { value: true, channel: 'voice' },
    });
    expect((await broker.history(asked.id)).find(({ proof }) => proof).proof).toEqual({
      via: 'channel',
      messageId: asked.call.sid,
    });
    expect(await deliveries(asked)).toEqual(['voice delivered']);
  });

  test.each([
    ['nine options', regions(9), '9', 'Region 9'],
    ['options that are numbers', ['3', '1', '2'], '1', '3'],
    ['labels too long for a button', ['a'.repeat(50), 'b'.repeat(50)], '2', 'b'.repeat(50)],
  ])('takes a key for %s', async (_, options, key, value) => {
    const asked = await (await person()).ask(select(options));
    await asked.pickUp();
    expect(await asked.press(key)).toContain(`You chose: ${value}.`);
    await asked.press('1');
    expect((await broker.get(asked.id)).answer.value).toBe(value);
  });

  test.each([
    ['de-AT', 'de-DE', 'Hier ist askwire.'],
    ['en-GB', 'en-GB', 'This is askwire.'],
    ['es', 'es-ES', 'Le llama askwire.'],
    ['es-MX', 'es-MX', 'Le llama askwire.'],
    ['fr', 'fr-FR', 'Ici askwire.'],
    ['fr-CA', 'fr-CA', 'Ici askwire.'],
    ['ja', 'ja-JP', 'こちらはaskwireです。'],
    ['pt', 'pt-BR', 'Aqui é o askwire.'],
    ['pt-PT', 'pt-PT', 'Aqui é o askwire.'],
    ['th', 'en-US', 'This is askwire.'],
  ])('to someone in %s is spoken in %s', async (locale, language, text) => {
    const asked = await (await person({ locale })).ask();
    await asked.pickUp();
    expect(asked.call.turns[0].speech[0]).toMatchObject({ language, text });
  });

  test('says as text what XML cannot hold as it is', async () => {
    const asked = await (await person()).ask({
      ...CONFIRM,
      prompt: 'a\u0001b\uffff \ud800]]> &#60; &x; <Dial>1</Dial>',
    });
    expect(await asked.pickUp()).toContain('a b ]]> &#60; &x; <Dial>1</Dial>');
  });

  test('records a value only for a choice that was said back, and then a 1', async () => {
    const keys = fc.array(fc.constantFrom('1', '2', '3', '0', '#', '*', ''), { maxLength: 6 });
    const play = async (pressed: string[]) => {
      const asked = await (await person()).ask(select(['a', 'b']));
      await asked.pickUp();
      let value: string | undefined;
      for (const key of pressed) {
        if (asked.call.status !== 'in-progress') break;
        if (key === '1') value = /^You chose: (\w)/.exec(asked.heard()[0])?.[1];
        await asked.press(key);
      }
      expect((await broker.get(asked.id)).answer?.value).toBe(value);
      expect(asked.call.error).toBeNull();
    };
    await fc.assert(fc.asyncProperty(keys, play), { seed: 20, numRuns: 25 });
  });

  test('says what was recorded when Twilio posts the 1 again', async () => {
    const asked = await (await person()).ask(select(['Oslo', 'Lima']));
    await asked.pickUp();
    await asked.press('2');
    const again = await calls.press(asked.call.sid, '1');
    expect((await again()).twiml).toContain('Lima');
  });

  test('waits while the phone is on another', async () => {
    const ann = await person();
    const first = await ann.ask();
    const { id } = await broker.ask({ ...CONFIRM, prompt: 'Restart it?' }, { to: ann.name });
    await expect.poll(async () => (await broker.get(id)).deliveries[0].error).toMatch(/^on_a_call/);
    await first.pickUp();
    await first.press('2', '1');
    expect(await (await ann.rings()).pickUp()).toContain('Restart it?');
  });
});

describe('the next address is asked', () => {
  test.each([
    ['busy', 'busy'],
    ['no-answer', 'no_answer'],
    ['failed', 'call_failed'],
    ['completed', 'hung_up'],
  ])('after a call that ends as %s', async (status, why) => {
    const asked = await (await person()).ask();
    await calls.end(asked.call.sid, status);
    expect(await deliveries(asked)).toEqual([`voice ${why}`, 'sms sent']);
  });

  test('after voicemail, which is not told the question', async () => {
    const asked = await (await person()).ask();
    await asked.pickUp('machine_start');
    await asked.press('');
    expect(JSON.stringify(asked.call.turns)).not.toContain('database');
    expect(await deliveries(asked)).toEqual(['voice voicemail', 'sms sent']);
  });

  test('but a person who is taken for a machine can go on, and their first key chooses nothing', async () => {
    const asked = await (await person()).ask();
    await asked.pickUp('machine_start');
    expect(await asked.press('1')).toContain(CONFIRM.prompt);
    expect(await asked.press('2', '1')).toContain('Recorded: No');
  });

  test('after the question has met with silence twice', async () => {
    const asked = await (await person()).ask();
    await asked.pickUp('unknown');
    expect(await asked.press('')).toContain(CONFIRM.prompt);
    expect(await asked.press('')).toEqual([
      'Nothing was recorded.',
      'You will also get the question by SMS.',
      'Goodbye.',
    ]);
    expect(await deliveries(asked)).toEqual(['voice silence', 'sms sent']);
  });

  test.each([
    ['ten options', select(regions(10))],
    [
      'options that sound the same',
      select([
        { value: 1, label: 'Hall' },
        { value: 2, label: 'HALL' },
      ]),
    ],
    ['options that differ only in symbols', select(['🟥 Deploy', '🟩 Deploy!'])],
    ['options with no sound', select(['🟥', '🟩'])],
    ['several choices', { ...select(['a', 'b']), type: 'multiselect' }],
    ['text with suggestions', { type: 'text', prompt: 'Title?', suggestions: ['a', 'b'] }],
    ['a form', { type: 'form', prompt: 'Plan', fields: [{ ...CONFIRM, id: 'go' }] }],
    ['too much to listen to', { ...CONFIRM, description: 'word '.repeat(320) }],
    ['a secret', { type: 'text', prompt: 'Key?', secret: true, defaultValue: 'hunter2' }],
  ])('for %s, and the call says where', async (_, request) => {
    const asked = await (await person()).ask(request);
    expect(await asked.pickUp()).toEqual([
      ...['This is askwire.', 'An agent asks', request.prompt, 'This question cannot be answered by phone.'],
      ...['You will also get the question by SMS.', 'Goodbye.'],
    ]);
    expect(await deliveries(asked)).toEqual(['voice not_by_phone', 'sms sent']);
  });
});

describe('a question that closes elsewhere', () => {
  test('stops the ringing, and frees the phone', async () => {
    const ann = await person();
    const asked = await ann.ask();
    await answerElsewhere(asked);
    await expect.poll(() => asked.call.status).toBe('canceled');
    expect((await ann.ask()).call.status).toBe('ringing');
    expect(ann.texts()).toEqual([]);
  });

  test('tells someone on the line why the call ends', async () => {
    const asked = await (await person()).ask();
    await asked.pickUp();
    await broker.agent.post(`/api/questions/${asked.id}/cancel`, {});
    await expect.poll(() => asked.call.status).toBe('completed');
    expect(asked.heard()).toEqual(['This question needs nothing more from you.', 'Withdrawn', 'Goodbye.']);
  });

  test('tells someone whose 1 came too late that it changed nothing', async () => {
    const asked = await (await person()).ask();
    await asked.pickUp();
    const chooseAgain = await calls.press(asked.call.sid, '1');
    const confirmAgain = await calls.press(asked.call.sid, '');
    await answerElsewhere(asked);
    expect((await chooseAgain()).twiml).toContain('needs nothing more');
    expect((await confirmAgain({ Digits: '1' })).twiml).toContain('your reply changed nothing');
    expect((await broker.get(asked.id)).answer.value).toBe(false);
  });

  test("but another's vote leaves the call alone, and a vote by phone is counted", async () => {
    const [ann, bob, cy] = await Promise.all([person(), person({}, ['sms']), person({}, ['sms'])]);
    const asked = await ann.ask(CONFIRM, { to: [ann.name, bob.name, cy.name], quorum: 3 });
    await asked.pickUp();
    await answerElsewhere(asked, bob.name, true);
    expect((await asked.press('1', '1'))[0]).toContain('2 of 3 approvals');
    expect(ann.texts()).toEqual([]);
  });
});

describe('as time passes', () => {
  const own = async (env = {}, options = {}) => {
    const world = await startVoice(env, options);
    onTestFinished(world.stop);
    return world;
  };

  test('a call whose end is never reported fails all the same', async () => {
    const { person, calls, broker, deliveries } = await own();
    const asked = await (await person()).ask();
    await calls.end(asked.call.sid, 'no-answer', { isReported: false });
    broker.skip(6 * 60_000);
    await expect.poll(() => deliveries(asked)).toEqual(['voice no_report', 'sms sent']);
  });

  test('a call that could take no answer gives no timeout its value', async () => {
    const { person, broker } = await own();
    const asked = await (await person({}, ['voice'])).ask(CONFIRM, {
      context: 'DROP TABLE notes',
      timeout: { after: '1m', value: true },
    });
    expect(await asked.pickUp()).toContain('You can find the question in the askwire inbox.');
    broker.skip(60_000);
    expect(await broker.settled(asked.id)).toMatchObject({ status: 'expired', reason: 'undeliverable' });
  });

  test.each([
    ['still rings', undefined, '1m', 60_000],
    ['a machine has picked up', 'machine_start', '1m', 60_000],
    ['may be a voicemail', 'human', '1m', 60_000],
    ['ended unreported while the server was down', undefined, '10m', 600_000],
  ])('a call that %s gives no timeout its value', async (_, answeredBy, after, ms) => {
    const { person, broker } = await own();
    const asked = await (await person({}, ['voice'])).ask(CONFIRM, { timeout: { after, value: true } });
    if (answeredBy) await asked.pickUp(answeredBy);
    broker.skip(ms);
    expect(await broker.settled(asked.id)).toMatchObject({ status: 'expired', reason: 'undeliverable' });
  });

  test('a text after a missed call gives a timeout its value', async () => {
    const { person, calls, broker, deliveries } = await own();
    const asked = await (await person()).ask(CONFIRM, { timeout: { after: '1m', value: true } });
    await calls.end(asked.call.sid, 'no-answer');
    expect(await deliveries(asked)).toEqual(['voice no_answer', 'sms sent']);
    broker.skip(60_000);
    expect(await broker.settled(asked.id)).toMatchObject({ reason: 'timeout', answer: { value: true } });
  });

  test('a 1 that arrives after the report of the hang-up is recorded, though nobody else can be reached', async () => {
    const { person, calls, broker } = await own();
    const asked = await (await person({}, ['voice'])).ask(CONFIRM, { onUndeliverable: 'expire' });
    await asked.pickUp();
    await asked.press('2');
    const late = await calls.press(asked.call.sid, '');
    await calls.end(asked.call.sid);
    await late({ Digits: '1' });
    expect(await broker.get(asked.id)).toMatchObject({ status: 'answered', answer: { value: false } });
  });

  test('a missed call expires a question once no key can be on its way', async () => {
    const { person, broker, deliveries } = await own();
    const asked = await (await person({}, ['voice'])).ask(CONFIRM, { onUndeliverable: 'expire' });
    await asked.pickUp();
    await asked.press('', '');
    broker.skip(20_000);
    expect(await broker.settled(asked.id)).toMatchObject({ status: 'expired', reason: 'undeliverable' });
    expect(await deliveries(asked)).toEqual(['voice silence']);
  });

  test('a reminder calls again after a missed call', async () => {
    const { person, calls, broker } = await own();
    const ann = await person({}, ['voice']);
    const asked = await ann.ask(CONFIRM, { remind: { every: '10m' } });
    await calls.end(asked.call.sid, 'no-answer');
    broker.skip(10 * 60_000);
    expect(await (await ann.rings()).pickUp()).toContain('Reminder: An agent asks');
  });

  test('quiet hours hold a call, unless it is urgent', async () => {
    const { person, broker } = await own({}, { startsAt: Date.parse('2031-03-15T03:00:00Z') });
    const ann = await person({ quietHours: { start: '22:00', end: '07:00' } });
    const { id } = await broker.ask(CONFIRM, { to: ann.name });
    await expect
      .poll(() => broker.history(id))
      .toContainEqual(expect.objectContaining({ reason: 'quiet_hours' }));
    const urgent = await ann.ask({ ...CONFIRM, prompt: 'Restart it?' }, { urgent: true });
    expect(await urgent.pickUp()).toContain('Restart it?');
    await urgent.press('1', '1');
    broker.skip(4 * 3_600_000);
    expect(await (await ann.rings()).pickUp()).toContain(CONFIRM.prompt);
  });

  test('the hourly cap holds a call, and the next address is asked', async () => {
    const { person, calls, broker } = await own({ ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '1' });
    const ann = await person();
    const first = await ann.ask();
    await first.pickUp();
    await first.press('1', '1');
    await broker.ask(CONFIRM, { to: ann.name });
    await expect.poll(ann.texts).toHaveLength(1);
    expect(calls.all).toHaveLength(1);
  });

  test('a call goes on after a restart', async () => {
    const { person, broker } = await own();
    const asked = await (await person()).ask();
    await asked.pickUp();
    await asked.press('2');
    await broker.restart();
    expect(await asked.press('1')).toContain('Recorded: No');
  });
});
