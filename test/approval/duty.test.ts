import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { freshBroker } from '../inbox/support.js';
import { runCli } from '../support/cli.js';
import { HOUR } from '../support/question.js';
import { newKey, REFUND } from './support.js';

/** Ann, Bob, Cy and José, of whom the first two share hourly shifts. Ann's has just begun. */
async function team() {
  const broker = await freshBroker();
  const { admin, chat } = broker;
  const put = (name, more = {}) =>
    admin.put(`/api/people/${name}`, { addresses: [`chat:${name.replace('é', 'e')}`], ...more });
  await put('Cy');
  await put('José');
  const iso = (hours) => new Date(broker.now() + hours * HOUR).toISOString();
  await admin.put('/api/groups/rota', {
    members: ['Ann', 'Bob'],
    rotation: { every: '1h', start: iso(0).slice(0, 19), timezone: 'UTC' },
  });
  return {
    ...{ broker, admin, chat, put },
    away: (name, to, hours = 48) => put(name, { away: { until: iso(hours), to } }),
    say: async (id, from, text) => chat.reply(await chat.received(id, from), text),
    async askAs(to, asking) {
      const key = await newKey(broker, `key-${to.join('-')}`, 'agent', { to });
      return (await key.post('/api/questions', { jobId: 'j', request: REFUND, ...asking })).body;
    },
  };
}

describe('hand-over', () => {
  test.each([
    ['HAND OVER bob', 'Bob'],
    ['Hand over to Bob, please', 'Bob'],
    ['handover @bob', 'Bob'],
    ['hand over jose', 'José'],
    ['Übergeben an Bob', 'Bob'],
    ['transferir a José', 'José'],
    ['Transférer à Bob', 'Bob'],
    ['引き継ぎ　Bob', 'Bob'],
    ['repassar para bob', 'Bob'],
  ])('%s moves the question', async (text, name) => {
    const { broker, chat, say } = await team();
    const { id } = await broker.ask(REFUND, { to: 'Ann', handOver: true });
    expect((await say(id, 'ann', text)).message).toBe(`Handed over to ${name}.`);
    expect((await say(id, 'ann', 'yes')).kind).toBe('closed');
    const copy = await chat.received(id, undefined, 2);
    expect(copy.coversFor).toBe('Ann');
    await chat.reply(copy, 'yes');
    expect((await broker.get(id)).settledBy).toBe(name);
    expect(await broker.history(id)).toContainEqual(
      expect.objectContaining({ type: 'handed_over', by: 'Ann', to: name }),
    );
  });

  test("gets round neither the key's list, the requester, a quorum nor a policy", async () => {
    const { broker, admin, say, askAs, away } = await team();
    await away('José');
    const stays = async ({ id, to }, text) => {
      const { kind, message } = await say(id, 'ann', text);
      expect([kind, (await broker.get(id)).to]).toEqual([expect.stringMatching(/invalid|ambiguous/), to]);
      return message;
    };
    const ask = (more) => broker.ask(REFUND, { to: 'Ann', handOver: true, ...more });
    const narrow = await askAs(['Ann', 'Bob'], { to: 'Ann', handOver: true });
    expect(await stays(narrow, 'hand over cy')).toBe(await stays(narrow, 'hand over nobody'));
    for (const text of [
      'hand over',
      'hand over rota',
      'hand over bob?',
      'hand over bob or cy',
      'hand over jose',
    ])
      await stays(await ask(), text);
    await stays(await ask({ handOver: false }), 'hand over bob');
    await stays(await ask({ requestedBy: 'Bob' }), 'hand over bob');
    const both = await ask({ to: ['Ann', 'Bob'], quorum: 2 });
    expect(await stays(both, 'hand over bob')).toContain('already');
    await say(both.id, 'ann', 'yes');
    await stays(both, 'hand over cy');
    await admin.put('/api/policies/all', { keys: ['agent'], to: 'Ann' });
    await stays(await ask(), 'hand over bob');
    expect((await say(narrow.id, 'ann', 'hand over bob')).kind).toBe('accepted');
  });

  test('by a link is never taken for an answer, and needs the offer', async () => {
    const { broker, chat } = await team();
    const send = async (handOver) => {
      const { id } = await broker.ask({ type: 'text', prompt: 'Why?' }, { to: 'Ann', handOver });
      const { answerUrl } = await chat.received(id);
      const { status } = await broker.anonymous.post(answerUrl, { handOver: ' @JOSE ' });
      const question = await broker.get(id);
      return [status, question.status, question.to];
    };
    expect(await send(false)).toEqual([422, 'pending', ['Ann']]);
    expect(await send(true)).toEqual([200, 'pending', ['José']]);
  });

  test('gives way to an option of that name', async () => {
    const { broker, say } = await team();
    const { id } = await broker.ask(
      { type: 'select', prompt: 'Next?', options: ['Keep', 'Hand over to Bob'] },
      { to: 'Ann', handOver: true },
    );
    await say(id, 'ann', 'hand over to bob');
    expect((await broker.get(id)).answer.value).toBe('Hand over to Bob');
  });
});

describe('someone who is away', () => {
  test('is covered by the first stand-in who is there, and gets the reminder once back', async () => {
    const { broker, chat, away } = await team();
    await away('Bob', 'cy');
    await away('Ann', 'bob', 1);
    const { id, to } = await broker.ask(REFUND, { to: 'Ann', remind: { every: '2h' } });
    expect([to, (await chat.received(id)).coversFor]).toEqual([['Cy'], 'Ann']);
    broker.skip(2 * HOUR);
    expect((await chat.received(id, 'ann')).occasion).toBe('reminder');
    expect((await broker.get(id)).to).toEqual(['Ann']);
  });

  test('with no stand-in is out of reach: it escalates, expires, or waits for their return', async () => {
    const { broker, chat, away } = await team();
    await away('Ann', undefined, 2);
    expect((await broker.ask(REFUND, { to: 'Ann', onUndeliverable: 'expire' })).reason).toBe('undeliverable');
    await chat.received(
      (await broker.ask(REFUND, { to: 'Ann', escalate: [{ after: '9d', to: 'Bob' }] })).id,
      'bob',
    );
    const silent = await broker.ask(REFUND, { to: 'Ann', timeout: { after: '1h', value: true } });
    const { id, deliveries } = await broker.ask(REFUND, { to: 'Ann', remind: { every: '2h' } });
    expect(deliveries).toMatchObject([{ status: 'failed', error: expect.stringMatching(/^away:/) }]);

    await away('Ann', undefined, 5);
    broker.skip(3 * HOUR);
    expect((await broker.settled(silent.id)).reason).toBe('undeliverable');
    await chat.received((await broker.ask(REFUND, { to: 'Bob' })).id);
    expect(chat.copiesOf(id)).toEqual([]);
    broker.skip(3 * HOUR);
    await chat.received(id, 'ann');
    expect(await broker.delivered(id)).toMatchObject([{ status: 'sent' }]);
  });

  test("has no stand-in past the key's list, the requester, a quorum or a policy", async () => {
    const { broker, admin, away, askAs } = await team();
    await away('Ann', 'Bob');
    await away('Cy', 'Bob');
    const asked = async (more) => (await broker.ask(REFUND, { to: 'Ann', ...more })).to;
    expect((await askAs(['Ann'], { to: 'Ann' })).to).toEqual(['Ann']);
    expect((await askAs(['rota'], { to: 'Ann' })).to).toEqual(['Bob']);
    expect(await asked({ requestedBy: 'Bob' })).toEqual(['Ann']);
    expect(await asked({ to: ['Ann', 'Bob'], quorum: 2 })).toEqual(['Ann', 'Bob']);
    expect(await asked({ to: ['Ann', 'Cy'], quorum: 2 })).toEqual(['Bob', 'Cy']);
    await admin.put('/api/policies/all', { keys: ['agent'], to: 'Ann' });
    expect(await asked()).toEqual(['Ann']);
  });

  test('cannot close a circle or name a stranger, and loses a stand-in who is deleted', async () => {
    const { admin, away } = await team();
    await away('Ann', 'Bob');
    await away('Bob', 'Cy');
    expect((await away('Cy', 'ann')).body.error.message).toContain('Cy -> Ann -> Bob -> Cy');
    for (const to of ['Cy', 'rota', 'nobody'])
      expect((await away('Cy', to)).body.error.details[0].field).toBe('away.to');
    await admin.delete('/api/people/Bob');
    expect((await admin.get('/api/people/Ann')).body.away).toEqual({ until: expect.any(String) });
  });
});

describe('a rotation', () => {
  test('is read again for a reminder and an escalation, but never brings in the requester', async () => {
    const { broker, chat, askAs } = await team();
    const remind = { every: '1h', times: 1 };
    const moved = await broker.ask(REFUND, { to: 'rota', remind });
    const kept = await broker.ask(REFUND, { to: 'rota', remind, requestedBy: 'Bob' });
    const escalated = await askAs(['Ann', 'Bob', 'Cy'], {
      to: 'Cy',
      escalate: [{ after: '1h', to: 'rota' }],
    });
    await broker.delivered(kept.id);
    broker.skip(HOUR);
    await Promise.all([
      chat.received(moved.id, 'bob'),
      chat.received(kept.id, 'ann', 2),
      chat.received(escalated.id, 'bob'),
    ]);
    const recipients = await Promise.all(
      [moved, kept, escalated].map(async ({ id }) => (await broker.get(id)).to),
    );
    expect(recipients).toEqual([['Bob'], ['Ann'], ['Cy', 'Bob']]);
  });

  test('is one person to a quorum, and bad terms are refused', async () => {
    const { broker, admin } = await team();
    expect(
      (await broker.agent.post('/api/questions', { jobId: 'j', request: REFUND, to: 'rota', quorum: 2 }))
        .status,
    ).toBe(400);
    const { name: _, ...group } = (await admin.get('/api/groups/rota')).body;
    expect((await admin.put('/api/groups/rota', group)).body.onDuty).toBe('Ann');
    for (const bad of [
      { start: '2030-01-07T09:00Z' },
      { start: '2030-02-30T09:00' },
      { every: '0h' },
      { timezone: 'Mars' },
    ]) {
      const { body } = await admin.put('/api/groups/rota', {
        ...group,
        rotation: { ...group.rotation, ...bad },
      });
      expect(body.error.details[0].field).toBe(`rotation.${Object.keys(bad)[0]}`);
    }
  });
});

test('a file and the commands store absences and rotations', async () => {
  const broker = await freshBroker();
  const cli = async (...args) => (await runCli(broker, args)).stdout;
  const read = async (path) => (await broker.admin.get(`/api/${path}`)).body;
  const file = join(broker.dataDir, 'team.yaml');
  const until = '2099-01-01T09:00:00+01:00';
  const rotation = { every: '1w', start: '2099-01-05T09:00', timezone: 'Europe/Berlin' };
  writeFileSync(
    file,
    `people:
  Ann: {addresses: [chat:ann], away: {until: ${until}, to: Dee}}
  Dee: [chat:dee]
groups:
  rota: {members: [Dee, Ann], rotation: {every: 1w, start: 2099-01-05T09:00, timezone: Europe/Berlin}}
`,
  );
  await cli('apply', file);
  expect((await read('people/Ann')).away).toEqual({ until, to: 'Dee' });
  expect(await cli('groups', 'set', 'rota', 'Bob', 'Ann')).toContain('On duty: Bob.');
  expect(await cli('groups', 'list')).toMatch(/ON DUTY\n(.*\n)*rota +Bob, Ann +Bob\n/);
  expect((await read('groups/rota')).rotation).toEqual(rotation);
  expect(await cli('groups', 'set', 'rota', 'Bob', '--no-rotation')).not.toContain('On duty');
  expect(await cli('people', 'back', 'ann')).toBe('Ann is back.\n');
  expect(await cli('people', 'away', 'dee', until, '--to', 'ann')).toContain('covered by Ann');
});

test.each([[['rota', 'Ann']], [['Ann', 'rota']]])(
  'someone on duty who is also asked by name keeps the question when the next shift gets it: %j',
  async (to) => {
    const { broker, chat } = await team();
    const { id } = await broker.ask(REFUND, { to, remind: { every: '1h' } });
    await broker.delivered(id);
    broker.skip(HOUR);
    await Promise.all([chat.received(id, 'bob'), chat.received(id, 'ann', 2)]);
    expect((await broker.get(id)).to).toEqual(['Ann', 'Bob']);
  },
);

test('what waits for someone who is away goes out when they are back early, or name a stand-in', async () => {
  const { broker, chat, away, put } = await team();
  await Promise.all([away('Ann'), away('Bob')]);
  const [forAnn, forBob] = [await broker.ask(REFUND, { to: 'Ann' }), await broker.ask(REFUND, { to: 'Bob' })];
  await put('Ann');
  await away('Bob', 'Cy');
  await Promise.all([chat.received(forAnn.id, 'ann'), chat.received(forBob.id, 'cy')]);
  expect((await broker.get(forBob.id)).to).toEqual(['Cy']);
});
