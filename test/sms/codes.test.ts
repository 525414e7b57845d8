import fc from 'fast-check';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { codeAt, indexOfCode } from '../../src/reading/codes.js';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { startBroker } from '../support/broker.js';
import { CONFIRM, codeOf, startSms, TEXT } from './support.js';

const { broker, twilio, phone, outcome, answerElsewhere, stop } = await startSms({
  ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '1000',
});
const redis = redisConnection(String(broker.env.REDIS_URL));
afterAll(() => stop().finally(() => redis.disconnect()));

const WHICH = 'Which question do you mean?';
const outcomes = (...asked) => Promise.all(asked.map(outcome));
const keysLike = (pattern: string) => redis.keys(`{${broker.env.ASKWIRE_NAMESPACE}}*${pattern}`);

function failSends(fault) {
  twilio.setFaults(() => fault);
  onTestFinished(() => twilio.setFaults(null));
}

async function askWhileFailing(address: string, fault) {
  failSends(fault);
  const asked = await broker.ask(CONFIRM, { to: address });
  await expect.poll(async () => (await broker.get(asked.id)).deliveries[0].error).toBeDefined();
  return asked;
}

describe('a code', () => {
  test('is short, a letter and digits, and never comes twice', () => {
    const codes = Array.from({ length: 30_000 }, (_, index) => codeAt(index));
    expect(
      codes.filter((code, index) => !/^[A-Z][2-9]{1,5}$/.test(code) || indexOfCode(code) !== index),
    ).toEqual([]);
    // Stored counts depend on this order.
    expect([...codes.slice(0, 7), codes[48]]).toEqual(['K7', 'Z2', 'D5', 'J8', 'G3', 'U6', 'K8', 'K27']);
  });

  test('is not a word of its own question', async () => {
    const asked = await phone().ask({ type: 'select', prompt: 'Which rack?', options: ['k7', 'Z2 east'] });
    expect(asked.code).toBe('D5');
  });

  test.each([
    'K7 2',
    '#K7 2',
    'k7 2',
    '# k7 2',
    'K7: 2',
    'K7, 2',
    'K7 - 2',
    'K7-2',
    'K7\n2',
    '\u200e ＃Ｋ７ 2',
    '#K7no',
  ])('picks its question when written %j', async (text) => {
    const ann = phone();
    const [first, second] = [await ann.ask(), await ann.ask()];
    await ann.say(text);
    expect(await outcomes(first, second)).toEqual([false, 'pending']);
  });

  test.each([
    ['K7 -5', -5],
    ['K7: -5', -5],
    ['K7 5', 5],
    ['K7-5', 'pending'],
    ['K7 - 5', 'pending'],
    ['K7.5', 'pending'],
  ])('never changes a number: %j', async (text, value) => {
    const ann = phone();
    const asked = await ann.ask({ type: 'number', prompt: 'Offset?' });
    await ann.say(text);
    expect(await outcome(asked)).toBe(value);
  });

  test.each([
    ['Z2 roadster', 'Z2 roadster'],
    ['#general', '#general'],
    ['#Z2 roadster', 'pending'],
    ['#XY yes', 'pending'],
    ['Roadmap #K7', 'pending'],
  ])('that was never issued is a word, unless it has a #: %j', async (text, value) => {
    const ann = phone();
    const asked = await ann.ask(TEXT);
    await ann.say(text);
    expect(await outcome(asked)).toBe(value);
  });

  test('works only from its own number', async () => {
    const [ann, bob] = [phone(), phone()];
    await ann.ask();
    const [anns, bobs] = [await ann.ask(), await bob.ask()];
    expect(await bob.say(`#${anns.code} yes`)).toContain(`no open question has the code ${anns.code}`);
    expect(await outcomes(anns, bobs)).toEqual(['pending', 'pending']);
  });

  test('alone shows its question again', async () => {
    const ann = phone();
    const asked = await ann.ask(TEXT);
    expect(await ann.say(asked.code)).toContain(asked.body.replace('\nReply STOP to opt out.', ''));
    expect(await outcome(asked)).toBe('pending');
  });

  test('on one line with another records neither answer', async () => {
    const ann = phone();
    const [first, second] = [await ann.ask(TEXT), await ann.ask()];
    expect(await ann.say(`${first.code} Roadmap ${second.code} yes`)).toContain('a new line for each code');
    expect(await outcomes(first, second)).toEqual(['pending', 'pending']);
  });
});

describe('a reply with no code', () => {
  test('gets the list while two are open, and counts once one is left', async () => {
    const ann = phone();
    const [first, second] = [await ann.ask(), await ann.ask({ ...CONFIRM, prompt: 'Deploy?' })];
    expect(second.body).toContain(`Start your reply with ${second.code}.`);
    expect(await ann.say('yes')).toContain(
      `${WHICH}\n#${second.code} Deploy?\n#${first.code} Archive 47 notes?`,
    );
    await ann.say(`${first.code} yes`);
    await ann.say('no');
    expect(await outcomes(first, second)).toEqual([true, false]);
  });

  const closings = {
    'answered elsewhere': (asked) => answerElsewhere(asked),
    withdrawn: ({ id }) => broker.agent.post(`/api/questions/${id}/cancel`),
    reassigned: ({ id }) => broker.admin.post(`/api/questions/${id}/reassign`, { to: phone().address }),
    erased: async ({ id }) => {
      await broker.agent.post(`/api/questions/${id}/cancel`);
      expect((await broker.admin.delete(`/api/questions/${id}`)).status).toBeLessThan(300);
    },
  };
  test.each(Object.entries(closings))(
    'does not pass to the next question after one was %s',
    async (_, close) => {
      const ann = phone();
      const first = await ann.ask();
      await close(first);
      const second = await ann.ask();
      expect(await ann.say('yes')).toContain(WHICH);
      await ann.say(`${first.code} yes`);
      expect(await outcome(second)).toBe('pending');
      await ann.say('no');
      expect(await outcome(second)).toBe(false);
    },
  );

  test('is still in doubt after a restart, a reaction, an automatic reply and HELP', async () => {
    const ann = phone();
    const [first, second] = [await ann.ask(), await ann.ask()];
    await answerElsewhere(first);
    await broker.restart();
    for (const text of [`Liked “${first.body}”`, "I'm driving with Focus turned on.", 'HELP'])
      await ann.say(text);
    expect(await ann.say('yes')).toContain('Already closed. Answered by bob');
    expect(await outcome(second)).toBe('pending');
  });

  test('is told the outcome when it comes late, and the history keeps it', async () => {
    const ann = phone();
    const asked = await ann.ask();
    await answerElsewhere(asked);
    expect(await ann.say('yes')).toBe(
      `#${asked.code} Archive 47 notes?\nAlready closed. Answered by bob through the API: No`,
    );
    expect(await broker.history(asked.id)).toContainEqual(expect.objectContaining({ type: 'reply.late' }));
  });

  test.each(['yes', 'K7 YES!'])('does not repeat %j within ten seconds', async (settler) => {
    const ann = phone();
    await ann.ask();
    await ann.say(settler);
    const second = await ann.ask();
    expect(await ann.say('Yes')).toContain(WHICH);
    broker.skip(10_001);
    await ann.say('Yes');
    expect(await outcome(second)).toBe(true);
  });

  test('is not caught by a question that quiet hours hold', async () => {
    const ann = phone();
    const texted = await ann.ask();
    const clock = (hours: number) => new Date(broker.now() + hours * 3_600_000).toISOString().slice(11, 16);
    const quietHours = { start: clock(-1), end: clock(2) };
    const put = await broker.admin.put('/api/people/sleeper', { addresses: [ann.address], quietHours });
    expect(put.status, JSON.stringify(put.body)).toBeLessThan(300);
    const held = await broker.ask(CONFIRM, { to: 'sleeper' });
    await expect.poll(async () => JSON.stringify(await broker.history(held.id))).toContain('quiet_hours');
    await ann.say('yes');
    await ann.say('no');
    expect(await outcomes(texted, held)).toEqual([true, 'pending']);
  });

  test('is neither caught nor hindered by a text that Twilio refused', async () => {
    const ann = phone();
    const texted = await ann.ask();
    const refused = await askWhileFailing(ann.address, { kind: 'rate-limit', retryAfterSeconds: 3600 });
    await ann.say('yes');
    await ann.say('no');
    expect(await outcomes(texted, refused)).toEqual([true, 'pending']);
  });

  test('is in doubt beside a text that may have gone out, and alone with it', async () => {
    const ann = phone();
    const texted = await ann.ask();
    const unsure = await askWhileFailing(ann.address, { kind: 'error', status: 503 });
    expect(await ann.say('yes')).toContain(WHICH);
    await ann.say(`${texted.code} yes`);
    expect(await ann.say('no')).toContain(WHICH);
    twilio.setFaults(null);
    await broker.delivered(unsure.id);
    expect(codeOf(ann.texts()[1].body)).toBe('Z2');
  });

  test.each([
    ['K7 yes', 5000],
    ['yes', 300],
  ])("%j can beat the send's own result", async (text, ms) => {
    const ann = phone();
    failSends({ kind: 'hang', sent: true, ms });
    const asked = await broker.ask(CONFIRM, { to: ann.address });
    await expect.poll(() => ann.texts().length).toBe(1);
    await ann.say(text);
    expect(await outcome(asked)).toBe(true);
  });

  test('stops being answered when a machine keeps sending it', async () => {
    const ann = phone();
    await answerElsewhere(await ann.ask());
    const replies = [];
    for (let turn = 0; turn < 15; turn += 1) replies.push(await ann.say('Thank you for your message'));
    expect(replies.filter(Boolean)).toHaveLength(10);
    broker.skip(3_600_001);
    expect(await ann.say('hello')).toContain('Already closed');
  });
});

describe('a message that is delivered again', () => {
  const firstTimes = {
    'came from a stranger': async () => {},
    'answered a question': (ann) => ann.ask(),
    'came late': async (ann) => answerElsewhere(await ann.ask()),
  };
  test.each(Object.entries(firstTimes))('does not land on a later question after it %s', async (_, setUp) => {
    const ann = phone();
    await setUp(ann);
    const { sid } = await twilio.text(ann.number, 'yes');
    broker.skip(60_000);
    const later = await ann.ask();
    expect(await ann.say('yes', { sid })).toBeNull();
    expect(await outcome(later)).toBe('pending');
  });

  test('does not count as writing', async () => {
    const ann = phone();
    const [first, second] = [await ann.ask(), await ann.ask()];
    const { sid } = await twilio.text(ann.number, `${first.code} maybe`);
    await answerElsewhere(first);
    await ann.say(`${first.code} maybe`, { sid });
    expect(await ann.say('yes')).toContain(WHICH);
    expect(await outcome(second)).toBe('pending');
  });
});

test('two servers give each question its own code, and a burst of one reply settles one', async () => {
  const other = await startBroker({
    env: { ...broker.env, PORT: '0', ASKWIRE_PUBLIC_URL: broker.publicUrl },
  });
  onTestFinished(() => other.stop().finally(() => twilio.connect(broker.url, broker.publicUrl)));
  other.skip(broker.now() - other.now());
  const ann = phone();
  const asked = await Promise.all(
    Array.from({ length: 12 }, (_, index) =>
      [broker, other][index % 2].ask({ ...CONFIRM, prompt: `Item ${index}?` }, { to: ann.address }),
    ),
  );
  await Promise.all(asked.map(({ id }) => broker.delivered(id)));
  const codes = asked.map((_, index) =>
    codeOf(ann.texts().find(({ body }) => body.includes(`Item ${index}?`)).body),
  );
  expect(new Set(codes).size).toBe(12);

  const sayToEither = (text: string, index: number) => {
    twilio.connect([broker, other][index % 2].url, broker.publicUrl);
    return ann.say(text);
  };
  await Promise.all(codes.slice(2).map((code, index) => sayToEither(`${code} no`, index)));
  await Promise.all([`${codes[0]} yes`, 'yes', 'yes', 'yes'].map(sayToEither));
  expect(await outcomes(...asked)).toEqual([true, 'pending', ...Array(10).fill(false)]);
});

test('a burst of replies from one number loses none', async () => {
  const ann = phone();
  const asked = await Promise.all(Array.from({ length: 40 }, () => broker.ask(CONFIRM, { to: ann.address })));
  await expect.poll(() => ann.texts().length).toBe(40);
  await Promise.all(ann.texts().map(({ body }) => ann.say(`${codeOf(body)} yes`)));
  expect(await outcomes(...asked)).toEqual(Array(40).fill(true));
});

test('what is kept for a number does not grow, and old codes still tell their outcome', async () => {
  const ann = phone();
  for (let count = 0; count < 60; count += 1) await answerElsewhere(await ann.ask());
  const keys = await keysLike(`${ann.number}*`);
  const lives = await Promise.all(keys.map((key) => redis.pttl(key)));
  const lasting = keys.filter((_, index) => lives[index] === -1);
  expect(lasting).toHaveLength(1);
  expect(await redis.strlen(lasting[0])).toBeLessThan(600);
  expect(await ann.say('K7 yes')).toContain('#K7 Archive 47 notes?\nAlready closed.');
});

test('in any timeline, a reply lands exactly where the rules say', async () => {
  const word = fc.constantFrom('yes', 'no');
  const step = fc.oneof(
    { weight: 2, arbitrary: fc.constant({ kind: 'ask' }) },
    { weight: 4, arbitrary: fc.record({ kind: fc.constant('bare'), word }) },
    { weight: 2, arbitrary: fc.constant({ kind: 'replace', pick: 0 }) },
    fc.record({ kind: fc.constant('coded'), pick: fc.nat(), word }),
    fc.record({ kind: fc.constantFrom('withdraw', 'redeliver', 'react'), pick: fc.nat() }),
    fc.constant({ kind: 'wait' }),
  );
  const timeline = async (steps) => {
    const ann = phone();
    const asked = [];
    const written = [];
    let settlers = [];
    let hasMissed = false;
    for (const { kind, word, pick } of steps) {
      const picked = asked[pick % asked.length];
      const open = asked.filter(({ expected }) => expected === 'pending');
      if (kind === 'wait') {
        broker.skip(10_001);
        settlers = [];
      }
      if ((kind === 'withdraw' || kind === 'replace') && open.length > 0) {
        const closing = open[pick % open.length];
        await broker.agent.post(`/api/questions/${closing.id}/cancel`);
        closing.expected = 'cancelled';
        hasMissed = true;
      }
      if (kind === 'ask' || kind === 'replace') asked.push({ ...(await ann.ask()), expected: 'pending' });
      if (kind === 'react' && picked) await ann.say(`Liked “${picked.body}”`);
      if (kind === 'redeliver' && written.length > 0) await ann.say(...written[pick % written.length]);
      if (kind === 'bare' || (kind === 'coded' && picked)) {
        const isClear = open.length === 1 && !hasMissed && !settlers.includes(word);
        const target = kind === 'coded' ? picked : isClear && open[0];
        const text = kind === 'coded' ? `${picked.code} ${word}` : word;
        written.push([text, { sid: (await twilio.text(ann.number, text)).sid }]);
        hasMissed = false;
        if (open.includes(target)) {
          target.expected = word === 'yes';
          settlers.push(word);
        }
      }
      // Events in one millisecond have no order.
      broker.skip(2);
    }
    expect(await outcomes(...asked)).toEqual(asked.map(({ expected }) => expected));
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), timeline), {
    seed: 7,
    numRuns: 40,
    endOnFailure: true,
  });
}, 300_000);
