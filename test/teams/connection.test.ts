import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { unzipSync, unzlibSync } from 'fflate';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { configureTeams } from '../../channels/teams/index.js';
import { Exchange } from '../../src/channel/talk/exchange.js';
import { wordsOf } from '../../src/sandbox/stand-ins/teams/card.js';
import { chatOf, startTeamsStandIn } from '../../src/sandbox/stand-ins/teams/index.js';
import { redisConnection } from '../../src/sdk/redis-url.js';
import { runCli } from '../support/cli.js';
import { CONFIRM, startTeams } from './support.js';

const { teams, tenant, broker, newUser, newRoom, ask, told, outcome } = await startTeams();
afterEach(() => teams.setFaults(null));

const register = async (name, ...addresses) =>
  expect((await broker.admin.put(`/api/people/${name}`, { addresses })).status).toBeLessThan(300);
const addressesOf = async (name) => (await broker.admin.get(`/api/people/${name}`)).body.addresses;

const redis = redisConnection(broker.env.REDIS_URL);
afterAll(() => redis.disconnect());
const keysLike = (pattern) => redis.keys(`{${broker.env.ASKWIRE_NAMESPACE}}*${pattern}*`);

describe('a request', () => {
  const other = randomUUID();
  test.each([
    ['for another bot', 401, {}, { aud: other }],
    ['from another issuer', 401, {}, { iss: 'https://issuer.example' }],
    ['that has expired', 401, {}, { exp: 1 }],
    ['that never expires', 401, {}, { exp: undefined }],
    ['whose token names no service', 401, {}, { serviceurl: undefined }],
    [
      'that names another service than its token',
      401,
      { serviceUrl: `${teams.env.TEAMS_LOGIN_URL}/other/` },
      {},
    ],
    ['that names no service', 401, { serviceUrl: undefined }, {}],
    ['from another tenant', 403, { channelData: { tenant: { id: other } } }, {}],
    [
      'from no tenant',
      403,
      { channelData: {}, conversation: { id: 'a:1', conversationType: 'personal' } },
      {},
    ],
    ['from Web Chat', 403, { channelId: 'webchat' }, {}],
  ])('%s gets %i, and changes nothing', async (_what, status, fields, claims) => {
    const ann = await newUser();
    const asked = await ask(ann);
    const sent = { ...teams.activity(ann), type: 'message', text: 'yes', ...fields };
    expect((await teams.deliver(sent, claims)).status).toBe(status);
    expect(await outcome(asked)).toBe('pending');
    await ask(ann);
  });

  test('with no token, or one that another key signed, gets 401', async () => {
    const forger = await startTeamsStandIn();
    onTestFinished(() => forger.close());
    forger.connect(broker.url);
    const sent = { ...teams.activity(randomUUID()), type: 'message', text: 'yes' };
    const claims = { aud: tenant.appId, serviceurl: sent.serviceUrl };
    expect((await forger.deliver(sent, claims)).status).toBe(401);
    expect((await broker.anonymous.post('/channels/teams/messages', sent)).status).toBe(401);
    expect((await teams.deliver(sent, claims)).status).toBe(200);
  });

  test("gets 503 while Microsoft's keys cannot be fetched, and counts when it comes again", async () => {
    const ann = await newUser();
    const asked = await ask(ann);
    await broker.restart();
    teams.setFaults((call) => (call === 'keys' ? { status: 502 } : undefined));
    const delivered = await teams.write(ann, 'no');
    expect([delivered.status, await outcome(asked)]).toEqual([503, 'pending']);
    teams.setFaults(null);
    await delivered.again();
    expect(await outcome(asked)).toBe(false);
  });

  test('that cannot be stored is said to be so', async () => {
    const ann = await newUser();
    const asked = await ask(ann);
    const failing = vi.spyOn(Exchange.prototype, 'run').mockRejectedValue(new Error('Redis is away'));
    onTestFinished(() => failing.mockRestore());
    await teams.press(ann, asked.message, 'Yes');
    expect(asked.message.remark).toContain('try again');
    expect((await told(ann, () => teams.write(ann, 'yes'))).words).toContain('try again');
  });
});

describe('a person', () => {
  test('is matched by their email when they install the app, and apply keeps that', async () => {
    await register('ann', 'email:ann@example.com');
    const early = await broker.agent.post('/api/questions', { jobId: 'early', request: CONFIRM, to: 'ann' });
    expect(early.body.error.message).toContain('yet to install the teams app');
    const ann = randomUUID();
    tenant.emails.set(ann, 'Ann@Example.com');
    expect((await told(ann, () => teams.install(ann))).words).toContain('Linked to ann');
    const input = JSON.stringify({ people: [{ name: 'ann', addresses: ['email:ann@example.com'] }] });
    expect((await runCli(broker, ['apply', '-'], { input })).stdout).toContain(`ann keeps teams:${ann}`);
    const { message } = await told(ann, () => broker.ask(CONFIRM, { to: 'ann' }));
    expect(message.text).toBe(CONFIRM.prompt);
  });

  test('who was registered later is matched when they write, or press in a channel', async () => {
    const [bob, cy] = [await newUser('bob@example.com'), randomUUID()];
    tenant.emails.set(cy, 'cy@example.com');
    await register('bob', 'email:bob@example.com');
    await register('cy', 'email:cy@example.com');
    await teams.write(bob, 'hello');
    expect(await addressesOf('bob')).toEqual([`teams:${bob}`, 'email:bob@example.com']);
    const asked = await ask(await newRoom());
    await teams.press(cy, asked.message, 'Yes');
    expect((await broker.get(asked.id)).settledBy).toBe('cy');
  });

  test('is not replaced by a newcomer who has their old email', async () => {
    await register('dee', 'email:dee@example.com');
    const dee = await newUser('dee@example.com');
    await newUser('dee@example.com');
    expect(await addressesOf('dee')).toEqual([`teams:${dee}`, 'email:dee@example.com']);
  });

  test.each([
    ['a guest', { userRole: 'guest' }],
    [
      'a guest whose role is not given',
      { userPrincipalName: 'gus_example.com#EXT#@example.onmicrosoft.com' },
    ],
    ['an account of another organisation', { tenantId: randomUUID() }],
    ["an account whose sign-in name is someone else's", { userPrincipalName: 'hal@example.com' }],
  ])('is not matched to %s that has their email', async (_who, oddities) => {
    await register('gus', 'email:gus@example.com');
    await register('hal', 'email:hal@example.com');
    const other = randomUUID();
    tenant.emails.set(other, 'gus@example.com');
    tenant.oddities.set(other, oddities);
    const asked = await ask(await newRoom('v2'));
    await teams.press(other, asked.message, 'Yes');
    expect((await broker.get(asked.id)).settledBy).toBe(`teams:${other}`);
    expect([await addressesOf('gus'), await addressesOf('hal')].flat()).not.toContain(`teams:${other}`);
  });

  test('cannot approve their own request in a room while the directory is away', async () => {
    await register('ida', 'email:ida@example.com');
    const ida = randomUUID();
    tenant.emails.set(ida, 'ida@example.com');
    const asked = await ask(await newRoom(), CONFIRM, { requestedBy: 'ida' });
    teams.setFaults((call) => (call === 'member' ? { status: 502 } : undefined));
    await teams.press(ida, asked.message, 'Yes');
    expect(asked.message.remark).toContain('try again');
    teams.setFaults(null);
    await teams.press(ida, asked.message, 'Yes');
    expect(await outcome(asked)).toBe('pending');
  });

  test('whose chat has been idle until it was forgotten is still reached, and their old card closes', async () => {
    const jo = await newUser();
    const forget = async () => expect(await redis.del(await keysLike(`chat:${jo}`))).toBe(1);
    const old = await ask(jo);
    await forget();
    await broker.admin.post(`/api/questions/${old.id}/answer`, { value: true, by: 'bob' });
    await expect.poll(() => wordsOf(old.message.card)).toContain('Answered');
    await forget();
    const asked = await ask(jo);
    await teams.press(jo, asked.message, 'No');
    expect(await outcome(asked)).toBe(false);
  });

  test('who is erased leaves neither their id nor that of their chat', async () => {
    await register('kim', 'email:kim@example.com');
    const kim = await newUser('kim@example.com');
    const asked = await ask(kim);
    await told(kim, () => teams.write(kim, 'yes', { under: asked.message }));
    await expect.poll(() => wordsOf(asked.message.card)).toContain('Answered');
    expect((await broker.admin.delete('/api/people/kim?erase=true')).status).toBeLessThan(300);
    const keys = await keysLike('teams');
    const stored = [keys, await redis.mget(keys), await broker.get(asked.id), await broker.history(asked.id)];
    // The stand-in makes a chat's id of its person's.
    expect(JSON.stringify(stored).match(new RegExp(`.{0,60}${kim}`, 'g'))).toBeNull();
  });

  test('who cannot be looked up still answers in their own chat', async () => {
    const eve = await newUser();
    const asked = await ask(eve);
    teams.setFaults((call) => (call === 'member' ? { status: 502 } : undefined));
    await teams.press(eve, asked.message, 'No');
    expect(await outcome(asked)).toBe(false);
  });

  test.each(['has not installed', 'has blocked'])(
    'who %s the app is asked at their next address',
    async (how) => {
      const [next, absent] = [await newUser(), how === 'has blocked' ? await newUser() : randomUUID()];
      tenant.blocked.add(chatOf(absent));
      await register(absent, `teams:${absent}`, `teams:${next}`);
      const { id } = await broker.ask(CONFIRM, { to: absent });
      await expect
        .poll(async () => (await broker.get(id)).deliveries)
        .toMatchObject([
          { status: 'failed', error: expect.stringContaining('not installed') },
          { status: 'sent' },
        ]);
    },
  );

  test('whose installation was missed is still reached', async () => {
    await newUser();
    const fay = randomUUID();
    tenant.installed.add(chatOf(fay));
    expect((await ask(fay.toUpperCase())).id).toBeDefined();
    expect(tenant.messages.at(-1).conversation).toBe(chatOf(fay));
  });
});

test.each([412, 429])('a send that gets %i is tried again, and no credential is logged', async (status) => {
  const ann = await newUser();
  const faults = [{ status, retryAfter: 1 }];
  teams.setFaults((call) => (call === 'send' ? faults.shift() : undefined));
  await ask(ann);
  expect(faults).toEqual([]);
  expect(broker.logs.join()).not.toMatch(new RegExp(`Bearer|${teams.env.TEAMS_APP_SECRET}`));
});

test('with TEAMS_LOGIN_URL, a first answer connects to nothing beyond this machine', async () => {
  const connect = vi.spyOn(Socket.prototype, 'connect');
  onTestFinished(() => connect.mockRestore());
  await broker.restart();
  const ann = await newUser();
  const asked = await ask(ann);
  await teams.press(ann, asked.message, 'Yes');
  expect(await outcome(asked)).toBe(true);
  const hosts = connect.mock.calls.flatMap(([options]) => [options].flat()[0].host ?? []);
  expect(hosts).toContain('127.0.0.1');
  expect(hosts.filter((host) => !['127.0.0.1', 'localhost'].includes(host))).toEqual([]);
});

test('doctor checks the credentials, and names a wrong one without repeating it', async () => {
  await newUser();
  const findings = async (env) =>
    JSON.parse(
      (await runCli(broker, ['doctor', '--json'], { env: { ...broker.env, ...env } })).stdout,
    ).filter(({ subject }) => subject === 'teams');
  expect(await findings({})).toMatchObject([
    { ok: true },
    { ok: true, message: 'Teams has reached this server.' },
  ]);
  const [wrong] = await findings({ TEAMS_APP_SECRET: 'not-the-secret' });
  expect(wrong).toMatchObject({
    ok: false,
    message: expect.stringMatching(/AADSTS7000215.*TEAMS_APP_SECRET/),
  });
  expect(wrong.message).not.toContain('not-the-secret');
});

test('settings that are missing or mixed up are named', () => {
  expect(configureTeams({})).toMatchObject({ state: 'off' });
  expect(configureTeams({ TEAMS_APP_ID: tenant.appId, TEAMS_APP_SECRET: randomUUID() })).toMatchObject({
    problems: [expect.stringContaining('Give its Value'), expect.stringContaining('TEAMS_TENANT_ID')],
  });
});

test('the package holds a manifest and two icons, and no secret', async () => {
  const env = { ...teams.env, ASKWIRE_PUBLIC_URL: 'https://ask.example.com/' };
  expect((await runCli(broker, ['teams', 'package'], { env: teams.env })).stderr).toContain('--url');
  const { stdout } = await runCli(broker, ['teams', 'package', '--name', 'Approvals'], { env });
  expect(stdout).toContain('https://ask.example.com/channels/teams/messages');
  const files = unzipSync(readFileSync(`${broker.dataDir}/askwire-teams.zip`));
  const text = Buffer.from(files['manifest.json']).toString();
  const manifest = JSON.parse(text);
  expect(manifest).toMatchObject({
    id: tenant.appId,
    name: { short: 'Approvals' },
    bots: [{ botId: tenant.appId }],
  });
  expect(text).not.toContain(teams.env.TEAMS_APP_SECRET);
  for (const [name, size] of Object.entries({ color: 192, outline: 32 })) {
    const png = Buffer.from(files[manifest.icons[name]]);
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([size, size]);
    expect(unzlibSync(png.subarray(41, -16))).toHaveLength(size * (4 * size + 1));
    expect(png.subarray(-4).toString('hex')).toBe('ae426082');
  }
});
