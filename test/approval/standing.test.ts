import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scopeOnCard } from '../../src/present/standing.js';
import { Askwire, verifyAttestation } from '../../src/sdk/index.js';
import { startWorld } from '../e2e/world.js';
import { freshBroker, inboxLink } from '../inbox/support.js';
import { startBroker } from '../support/broker.js';
import { runCli } from '../support/cli.js';
import { HOUR, openQuestion } from '../support/question.js';
import { auditOf, newKey } from './support.js';

const RUN = { type: 'confirm', prompt: 'Run the tests?' } as const;
const remember = { scope: 'npm test in /srv/shop' };
const LONG = { scope: `${'echo "one  two" &&\n'.repeat(120)}rm -r build` };

/** A broker at which Ann has allowed `remember`. */
async function allowed(asking = {}, from = 'ann') {
  const broker = await freshBroker();
  const ask = (more = {}) => broker.ask(RUN, { to: 'Ann', remember, ...asking, ...more });
  const { id } = await ask();
  const result = await broker.chat.reply(await broker.chat.received(id), 'always', { from });
  const list = async () => (await broker.admin.get('/api/standing')).body.data;
  return { broker, ask, id, result, list };
}

describe('ALWAYS', () => {
  const typed = (text, locale = 'en', asked = {}) => {
    const question = openQuestion({
      locale,
      remember: { ...remember, for: '8h' },
      ...asked,
    });
    question.reply('ann', text);
    return question.progress.settlement;
  };

  test.each([
    ['en', 'Always, thanks!'],
    ['de', 'immer'],
    ['de', 'ALWAYS'],
    ['es', 'Siempre.'],
    ['fr', 'toujours'],
    ['ja', '常に許可'],
    ['pt', 'sempre'],
  ])('is read in %s as %s', (locale, text) => {
    expect(typed(text, locale)).toMatchObject({
      answer: { value: true },
      standing: { expiresAt: '2030-01-07T17:00:00.000Z' },
    });
  });

  test.each([
    'always?',
    'not always',
    'always no',
    'always 👎',
    'always...',
    '"always"',
    'always if it is green',
    'yes',
  ])('is not what %s says', (text) => expect(typed(text)?.standing).toBeUndefined());

  test('gives way to a button of that name', () => {
    const settlement = typed('always', 'en', { request: { ...RUN, id: 'run', confirmText: 'Always' } });
    expect([settlement.answer.value, settlement.standing]).toEqual([true, undefined]);
  });

  test('is shown with a line from which the scope can be read back exactly', () => {
    const piece = fc.constantFrom(
      'a',
      ' ',
      '\n',
      '\t',
      '"',
      '\\',
      '\\n',
      '#K7',
      '\u202e',
      '\u200b',
      '’',
      '日',
      '\\u{20}',
    );
    const readBack = (line) =>
      line.startsWith('"')
        ? line
            .slice(1, -1)
            .replace(/\\(?:u\{(\w+)\}|(.))/g, (_, hex, char) =>
              hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : char === 'n' ? '\n' : char,
            )
        : line;
    const holds = (pieces) => {
      const line = scopeOnCard(pieces.join(''));
      expect(readBack(line)).toBe(pieces.join(''));
      expect(line).not.toMatch(/ {2}|[\n\t\u202e\u200b’]/);
    };
    fc.assert(fc.property(fc.array(piece, { minLength: 1, maxLength: 12 }), holds), {
      seed: 18,
      numRuns: 500,
    });
  });
});

test('it answers the same key name and scope at once, until it ends', async () => {
  const { broker, ask, id, result, list } = await allowed();
  expect(result.message).toContain('allowed until');
  const used = await ask({ to: ['Bob', 'Ann'] });
  expect(used).toMatchObject({
    reason: 'standing',
    settledBy: 'Ann',
    answer: { value: true },
    standing: { id },
    deliveries: [],
  });
  expect(used.response).toContain('source="standing"');
  expect((await broker.history(used.id)).at(-1)).toMatchObject({
    by: 'Ann',
    standing: { id },
    proof: { via: 'channel', text: 'always' },
  });

  const other = await newKey(broker, 'other', 'agent');
  const unanswered = [
    await ask({ remember: { scope: `${remember.scope} ` } }),
    await ask({ remember: undefined }),
    await ask({ to: 'Bob' }),
    await ask({ to: [] }),
    await ask({ to: ['Ann', 'Bob'], requestedBy: 'Ann' }),
    (await other.post('/api/questions', { jobId: 'j', request: RUN, to: 'Ann', remember })).body,
  ];
  expect(unanswered.map(({ status }) => status)).toEqual(Array(6).fill('pending'));

  await broker.restart(() => broker.skip(8 * HOUR - 60_000));
  expect((await ask()).reason).toBe('standing');
  broker.skip(60_000);
  expect([(await ask()).status, await list()]).toEqual(['pending', []]);
});

test('given in a room, it answers what is asked there, unless its giver is the requester', async () => {
  const { ask } = await allowed({ to: 'chat:#ops' });
  expect(await ask()).toMatchObject({ reason: 'standing', settledBy: 'Ann' });
  expect([(await ask({ requestedBy: 'Ann' })).status, (await ask({ to: 'chat:#dev' })).status]).toEqual([
    'pending',
    'pending',
  ]);
});

test('a quorum, a sign-in, another type and bad terms are refused, and a policy takes the offer away', async () => {
  const { broker, ask } = await allowed();
  const refusal = async (more) =>
    (await broker.agent.post('/api/questions', { jobId: 'j', request: RUN, to: 'Ann', remember, ...more }))
      .body.error.details[0].field;
  expect([
    await refusal({ quorum: 1 }),
    await refusal({ signIn: true }),
    await refusal({ request: { type: 'text', prompt: 'Name?' } }),
    await refusal({ remember: { scope: ' ' } }),
    await refusal({ remember: { scope: 'x'.repeat(4001) } }),
    await refusal({ remember: { ...remember, for: '31d' } }),
  ]).toEqual(['remember', 'remember', 'remember', 'remember.scope', 'remember.scope', 'remember.for']);

  await broker.admin.put('/api/policies/all', { keys: ['agent'], to: 'Ann' });
  const governed = await ask();
  expect([governed.status, governed.remember]).toEqual(['pending', undefined]);
  const { answerUrl } = await broker.links(governed.id, 'Ann');
  expect((await broker.anonymous.post(answerUrl, { value: true, always: true })).status).toBe(422);
});

test('neither a key, nor a no, can give one', async () => {
  const broker = await freshBroker();
  const { id } = await broker.ask(RUN, { to: 'Ann', remember });
  const tries = [
    { value: true, always: true },
    { value: false, always: true, by: 'Ann' },
  ];
  for (const body of tries)
    expect((await broker.admin.post(`/api/questions/${id}/answer`, body)).status).toBe(422);
  expect((await broker.get(id)).status).toBe('pending');
});

test('an attestation names it, and verifies only for someone who expects its scope', async () => {
  const { broker, ask, id } = await allowed();
  const { jws } = (await broker.agent.get(`/api/questions/${(await ask()).id}/attestation`)).body;
  const keys = (await broker.anonymous.get('/.well-known/jwks.json')).body;
  const verify = (more) => verifyAttestation(jws, keys, { request: RUN, ...more });
  expect(await verify({ standingScope: remember.scope, approvers: ['Ann'] })).toMatchObject({
    standing: { id, ...remember },
    approvers: [{ by: 'Ann', via: 'channel' }],
  });
  for (const more of [{}, { standingScope: 'other' }, { allowRule: true, minApprovers: 1 }])
    await expect(verify(more)).rejects.toMatchObject({ code: 'not_approved' });
});

test('a person lists and revokes their own, and an admin any', async () => {
  const { broker, ask, id } = await allowed();
  const [ann, bob] = [(await inboxLink(broker, 'Ann')).client, (await inboxLink(broker, 'Bob')).client];
  expect((await ann.get('/inbox/standing')).body.data).toMatchObject([{ id, owner: 'agent', ...remember }]);
  expect((await bob.get('/inbox/standing')).body.data).toEqual([]);
  expect((await bob.delete(`/inbox/standing/${id}`)).status).toBe(404);
  expect((await broker.agent.delete(`/api/standing/${id}`)).status).toBe(403);
  await ann.delete(`/inbox/standing/${id}`);

  const again = await ask();
  await ann.post(`/inbox/questions/${again.id}/answer`, { value: true, always: true });
  const { standing } = new Askwire({ url: broker.url, key: broker.adminKey });
  expect((await standing.list()).data).toMatchObject([{ id: again.id, by: 'Ann' }]);
  await standing.revoke(again.id);
  expect((await ask()).status).toBe('pending');
  const revokers = (await auditOf(broker)).filter(({ action }) => action === 'standing.revoke');
  expect(revokers.map(({ actor }) => actor)).toEqual(['admin', 'Ann']);
});

test.each(['', '?erase=true'])(
  'deleting the person%s ends it, and a namesake inherits none',
  async (query) => {
    const { broker, ask, list } = await allowed();
    const other = { remember: { scope: 'other' } };
    const kept = await broker.chat.received((await ask(other)).id);
    await broker.admin.delete(`/api/people/Ann${query}`);
    expect(await list()).toEqual([]);
    await broker.chat.reply(kept, 'always');
    await broker.admin.put('/api/people/Ann', { addresses: ['chat:another'] });
    expect([(await ask()).status, (await ask(other)).status]).toEqual(['pending', 'pending']);
  },
);

test.each(['ann', 'link'])(
  'one that comes from an address which is no longer theirs answers nothing (%s)',
  async (way) => {
    const broker = await freshBroker();
    const ask = () => broker.ask(RUN, { to: 'Ann', remember });
    const copy = await broker.chat.received((await ask()).id);
    await broker.admin.put('/api/people/Ann', { addresses: ['chat:another'] });
    if (way === 'link') await broker.anonymous.post(copy.answerUrl, { value: true, always: true });
    else await broker.chat.reply(copy, 'always');
    expect((await ask()).status).toBe('pending');
  },
);

test('given in a Slack channel, it answers only while its giver is a member', async () => {
  const world = await startWorld();
  onTestFinished(() => world.stop());
  const { broker, slack } = world;
  await broker.admin.put('/api/people/ann', { addresses: ['slack:U0ANN'] });
  const ask = () => broker.ask(RUN, { to: 'slack:#ops', remember });
  const { id } = await ask();
  const posted = await world.slackMessageOf(id);
  await slack.as('U0ANN').press(posted, 'Always allow');
  await broker.settled(id);
  expect((await ask()).reason).toBe('standing');
  await broker.admin.put('/api/people/ann', { addresses: ['slack:U0OUTSIDE'] });
  expect((await ask()).status).toBe('pending');
});

test('of the asks around a revoking, none that starts after it is answered', async () => {
  const { broker, ask, id, list } = await allowed();
  const during = Array.from({ length: 10 }, () => ask());
  await broker.admin.delete(`/api/standing/${id}`);
  const after = await Promise.all(Array.from({ length: 10 }, () => ask()));
  await Promise.all(during);
  expect([after.filter(({ status }) => status !== 'pending'), await list()]).toEqual([[], []]);
});

test('it is in a backup, and the command line lists and revokes it', async () => {
  const { broker, id } = await allowed();
  const file = join(broker.dataDir, 'backup.jsonl');
  const env = { ASKWIRE_NAMESPACE: `${broker.env.ASKWIRE_NAMESPACE}-restored` };
  await runCli(broker, ['backup', file], { env: broker.env });
  await runCli(broker, ['restore', file], { env: { ...broker.env, ...env } });
  const restored = await startBroker({ env, channels: [broker.chat] });
  onTestFinished(() => restored.stop());
  const asked = await runCli(
    restored,
    ['ask', 'Run the tests?', '--type', 'confirm', '--to', 'Ann', '--remember', remember.scope, '--json'],
    { env: { ASKWIRE_KEY: restored.agentKey } },
  );
  expect(JSON.parse(asked.stdout)).toMatchObject({ reason: 'standing' });
  expect((await runCli(restored, ['standing', 'list'])).stdout).toContain(remember.scope);
  await runCli(restored, ['standing', 'revoke', id]);
  expect((await runCli(restored, ['standing', 'list', '--json'])).stdout).not.toContain(id);
});

test('each channel shows the scope and the time, and one that is too long is left to the page', async () => {
  const world = await startWorld();
  onTestFinished(() => world.stop());
  const { broker, slack, mail } = world;
  const [phone, box] = ['+12025550123', 'cy@example.com'];
  const ask = (to, more = {}) => broker.ask(RUN, { to, remember, ...more });
  const shown = /for 8 hours also to all that \W+agent\W+ asks.*Scope: npm test in \/srv\/shop/s;
  const to = ['slack:U0ANN', `sms:${phone}`, `email:${box}`];
  const asked = [await ask(to[0]), await ask(to[1]), await ask(to[2])];

  const posted = await world.slackMessageOf(asked[0].id);
  const mailed = await world.mailTo(box);
  for (const text of [JSON.stringify(posted.blocks), (await world.textTo(phone)).body, mailed.text])
    expect(text).toMatch(shown);
  await slack.as('U0ANN').press(posted, 'Always allow');
  expect(await world.texts(phone, 'Always')).toContain('allowed until');
  await mail.reply(mailed.id, 'always');
  for (const { id } of asked) await broker.settled(id);
  for (const address of to) expect((await ask(address)).settledBy).toBe(address);

  const long = await ask(to[1], { remember: LONG });
  const { body } = await world.textTo(phone, 2);
  expect(body).toMatch(/On the page.*http/s);
  expect(body).not.toContain('echo');
  expect(await world.texts(phone, `${/#(\w+)/.exec(body)[1]} always`)).toMatch(/Nothing was recorded.*http/s);
  expect((await broker.get(long.id)).status).toBe('pending');
});

test('a digest shows the longest scope that a card takes, whole', async () => {
  const world = await startWorld();
  onTestFinished(() => world.stop());
  const { broker, slack } = world;
  const scope = `${'make a && '.repeat(24)}make clean`;
  const to = ['slack:U0ANN', 'sms:+12025550123', 'email:cy@example.com'];
  const request = { ...RUN, description: 'All of them. '.repeat(10) };
  for (const _ of [1, 2]) await broker.ask(request, { to, digest: '1m', remember: { scope } });
  broker.skip(60_000);
  await expect.poll(() => slack.messages).toHaveLength(1);
  const posted = JSON.stringify(slack.messages[0].blocks).replaceAll('&amp;', '&');
  const texts = [
    posted,
    (await world.textTo('+12025550123')).body,
    (await world.mailTo('cy@example.com')).text,
  ];
  for (const text of texts) expect(text).toContain(`Scope: ${scope}`);
});
