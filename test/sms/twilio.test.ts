import sdk from 'twilio';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { configureSms } from '../../channels/sms/index.js';
import { canCallBack } from '../../channels/twilio/account.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { startBroker } from '../support/broker.js';
import { startEmulate } from '../support/emulate.js';
import { startRedis } from '../support/redis.js';
import { CONFIRM, startSms } from './support.js';

const PUBLIC_URL = 'https://ask.example.com/broker';
const { broker, twilio, phone, outcome, stop } = await startSms({ ASKWIRE_PUBLIC_URL: PUBLIC_URL });
afterAll(stop);

const deliveryOf = async ({ id }) => (await broker.get(id)).deliveries[0];

describe('signatures', () => {
  test('are checked against the public URL, not the address that the proxy calls', async () => {
    const ann = phone();
    const asked = await ann.ask();
    twilio.connect(broker.url);
    expect((await twilio.text(ann.number, 'yes')).status).toBe(403);
    twilio.connect(broker.url, PUBLIC_URL);
    await ann.say('no', { fields: { FromCity: 'SÃO PAULO', 'Odd[name]': ' a+b ' } });
    expect(await outcome(asked)).toBe(false);
  });

  test.each(['inbound', 'status'])('are needed on /%s', async (route) => {
    const ann = phone();
    const asked = await ann.ask();
    const fields = {
      MessageSid: asked.sid,
      From: ann.number,
      To: ann.number,
      Body: 'yes',
      MessageStatus: 'failed',
    };
    for (const headers of [{}, { 'x-twilio-signature': 'AAAA' }]) {
      const request = { method: 'POST', headers, body: new URLSearchParams(fields) };
      expect((await fetch(`${broker.url}/channels/sms/${route}`, request)).status).toBe(403);
    }
    expect((await broker.anonymous.post(`/channels/sms/${route}`, fields)).status).toBe(403);
    expect(await broker.get(asked.id)).toMatchObject({ status: 'pending', deliveries: [{ status: 'sent' }] });
  });

  test('that do not match are logged at most once a minute, with a count', async () => {
    const { broker: own, stop: stopOwn } = await startSms();
    onTestFinished(stopOwn);
    const post = async (route: string) =>
      expect((await own.anonymous.post(`/channels/sms/${route}`, {})).status).toBe(403);
    const counts = () =>
      own.logs.filter((line) => line.includes('signature')).map((line) => JSON.parse(line).refused);
    for (const route of ['inbound', 'status', 'inbound']) await post(route);
    own.skip(30_000);
    await post('status');
    expect(counts()).toEqual([1]);
    own.skip(30_000);
    await post('inbound');
    await post('inbound');
    expect(counts()).toEqual([1, 4]);
  });
});

describe('status callbacks', () => {
  test.each([
    ['queued sent delivered', 'delivered'],
    ['delivered sent queued', 'delivered'],
    ['delivered undelivered', 'delivered'],
    ['undelivered sent delivered', 'failed'],
    ['sent failed failed', 'failed'],
    ['sending sent', 'sent'],
  ])('%s leaves it %s', async (order, status) => {
    const asked = await phone().ask();
    for (const each of order.split(' ')) expect(await twilio.reportStatus(asked.sid, each)).toBe(200);
    expect((await deliveryOf(asked)).status).toBe(status);
  });

  test('that do not name the copy are matched by the id of the message', async () => {
    const ann = phone();
    const asked = await ann.ask();
    const path = '/channels/sms/status';
    const fields = { MessageSid: asked.sid, MessageStatus: 'delivered', To: ann.number };
    const signature = sdk.getExpectedTwilioSignature(twilio.env.TWILIO_AUTH_TOKEN, PUBLIC_URL + path, fields);
    const headers = { 'x-twilio-signature': signature };
    await fetch(broker.url + path, { method: 'POST', headers, body: new URLSearchParams(fields) });
    expect((await deliveryOf(asked)).status).toBe('delivered');
  });

  test('are not asked for at an address that Twilio would refuse', () => {
    const urls = [
      'http://localhost:8787',
      'http://127.0.0.1',
      'http://[::1]',
      'http://askwire:8787',
      PUBLIC_URL,
    ];
    expect(urls.filter((url) => canCallBack({}, url))).toEqual([PUBLIC_URL]);
  });

  test("a late failure moves on to the person's next address", async () => {
    const [first, second] = [phone(), phone()];
    await broker.admin.put('/api/people/cy', { addresses: [first.address, second.address] });
    const asked = await first.ask(CONFIRM, { to: 'cy' });
    await twilio.reportStatus(asked.sid, 'undelivered', 30006);
    await expect.poll(() => second.texts().length).toBe(1);
    expect((await deliveryOf(asked)).error).toMatch(/^twilio_30006: .*landline/);
    await first.say('no');
    await second.say('yes');
    expect(await outcome(asked)).toBe(true);
  });
});

describe('sending', () => {
  test.each([
    ['+1 (202) 555-0123', '+12025550123'],
    ['001.202.555.0123', '+12025550123'],
    ['\u202a+44 (0)7700 900123\u202c', '+447700900123'],
    ['(+49) 151 23456789', '+4915123456789'],
    ['+15551234567', '+15551234567'],
  ])('to %j goes to %s', async (written, number) => {
    const { id } = await broker.ask(CONFIRM, { to: `sms:${written}` });
    expect(await broker.delivered(id)).toMatchObject([{ to: `sms:${number}`, status: 'sent' }]);
  });

  test.each(['202 555 0123', '+1 202', '+1 202 555 0123 ext. 4', 'ann', '+12025550123, +12025550124'])(
    'to %j is refused when asked',
    async (written) => {
      const asking = { jobId: 'j', request: CONFIRM, to: `sms:${written}` };
      const { status, body } = await broker.agent.post('/api/questions', asking);
      expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining('country code')]);
    },
  );

  async function askWith(fault, ann = phone()) {
    twilio.setFaults(() => fault);
    onTestFinished(() => twilio.setFaults(null));
    const asked = await broker.ask(CONFIRM, { to: ann.address });
    await expect.poll(async () => (await deliveryOf(asked)).error).toBeDefined();
    twilio.setFaults(null);
    return asked;
  }

  test.each([{ kind: 'error' }, { kind: 'hang', ms: 10 }])('is tried again after %j', async (fault) => {
    expect(await broker.delivered((await askWith(fault)).id)).toMatchObject([{ status: 'sent' }]);
  });

  test('waits as long as Retry-After says', async () => {
    const { id } = await askWith({ kind: 'rate-limit', retryAfterSeconds: 600 });
    const { at, until } = (await broker.history(id)).find(({ status }) => status === 'retrying');
    expect(Date.parse(until) - Date.parse(at)).toBeGreaterThanOrEqual(600_000);
  });

  test('takes error 21610 as an opt-out', async () => {
    const ann = phone();
    await askWith({ kind: 'error', status: 400, code: 21610 }, ann);
    const { id } = await broker.ask(CONFIRM, { to: ann.address });
    expect(await broker.delivered(id)).toMatchObject([
      { status: 'failed', error: expect.stringMatching(/^opted_out/) },
    ]);
    expect(ann.texts()).toEqual([]);
  });

  test('works through a messaging service', async () => {
    const env = { ...twilio.env, TWILIO_FROM: '', TWILIO_MESSAGING_SERVICE_SID: twilio.messagingServiceSid };
    const other = await startBroker({ env });
    onTestFinished(other.stop);
    const { id } = await other.ask(CONFIRM, { to: phone().address });
    expect(await other.delivered(id)).toMatchObject([{ status: 'sent' }]);
  });

  test('shows no credential when Twilio refuses them or is down', async () => {
    const own = await startTwilioStandIn();
    const token = 'a-wrong-token-0123456789';
    const other = await startBroker({ env: { ...own.env, TWILIO_AUTH_TOKEN: token } });
    onTestFinished(other.stop);
    const refused = await other.ask(CONFIRM, { to: phone().address });
    expect(await other.delivered(refused.id)).toMatchObject([
      { status: 'failed', error: expect.stringMatching(/TWILIO_AUTH_TOKEN/) },
    ]);
    await own.close();
    const unsent = await other.ask(CONFIRM, { to: phone().address });
    await expect.poll(async () => (await other.get(unsent.id)).deliveries[0].error).toMatch(/^unreachable/);

    const seen = JSON.stringify([
      other.logs,
      await other.history(refused.id),
      await other.history(unsent.id),
    ]);
    const sid = own.env.TWILIO_ACCOUNT_SID;
    for (const secret of [token, sid, btoa(`${sid}:${token}`)]) expect(seen).not.toContain(secret);
  });
});

test('with Redis down, a person is told to send again, and a STOP fails its request', async () => {
  const redis = await startRedis();
  const sms = await startSms({ REDIS_URL: redis.url });
  onTestFinished(() => sms.stop().finally(redis.stop));
  const ann = sms.phone();
  const asked = await ann.ask();
  await redis.kill();
  expect(await ann.say('yes')).toContain('may not have been recorded');
  expect((await sms.twilio.text(sms.phone().number, 'STOP')).status).toBe(503);
  await redis.restart();
  await expect.poll(() => ann.say(`${asked.code} yes`), { interval: 250 }).toContain('Recorded: Yes');
});

describe('the settings', () => {
  test('are off when none is given', () => {
    expect(configureSms({ TWILIO_FROM: ' ' })).toMatchObject({ state: 'off' });
  });

  test.each([
    ['TWILIO_ACCOUNT_SID', 'SKnot-an-account'],
    ['TWILIO_AUTH_TOKEN', undefined],
    ['TWILIO_FROM', undefined],
    ['TWILIO_FROM', 'Acme Ltd'],
    ['TWILIO_MESSAGING_SERVICE_SID', 'nonsense'],
    ['TWILIO_API_URL', 'localhost:4000'],
  ])('name %s when it is %j, and never its value', (name, value) => {
    const setup = configureSms({ ...twilio.env, [name]: value });
    expect(setup).toMatchObject({ state: 'broken', problems: [expect.stringContaining(name)] });
    expect(JSON.stringify(setup)).not.toContain(String(value));
  });

  const check = (env: object, publicUrl = PUBLIC_URL) =>
    configureSms({ ...twilio.env, ...env })
      .create({ publicUrl })
      .check();

  test('pass the check, with a number or a service', async () => {
    for (const env of [{}, { TWILIO_MESSAGING_SERVICE_SID: twilio.messagingServiceSid }])
      expect(await check(env)).toMatchObject([{ ok: true }, { ok: true }]);
  });

  test.each([
    [{ TWILIO_AUTH_TOKEN: 'wrong' }, PUBLIC_URL, 'TWILIO_AUTH_TOKEN'],
    [{ TWILIO_FROM: '+12025550199' }, PUBLIC_URL, 'TWILIO_FROM'],
    [{ TWILIO_MESSAGING_SERVICE_SID: 'MG0' }, PUBLIC_URL, 'TWILIO_MESSAGING_SERVICE_SID'],
    [{}, 'https://new.example.com', 'POST https://new.example.com/channels/sms/inbound'],
  ])('fail the check with a fix: %j at %s', async (env, publicUrl, fix) => {
    expect((await check(env, publicUrl)).at(-1)).toMatchObject({
      ok: false,
      fix: expect.stringContaining(fix),
    });
  });
});

test('the stand-in refuses what Twilio refuses', async () => {
  const { TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN, TWILIO_FROM, TWILIO_API_URL } = twilio.env;
  const [ann, gone] = [phone(), phone()];
  await gone.say('STOP');
  const send = (message: object, token = TWILIO_AUTH_TOKEN) => {
    const client = sdk(TWILIO_ACCOUNT_SID, token);
    client.api.baseUrl = TWILIO_API_URL;
    const whole = { from: TWILIO_FROM, to: ann.number, body: 'x'.repeat(1600), ...message };
    return client.messages.create(whole).then(
      ({ numSegments }) => numSegments,
      ({ code }) => code,
    );
  };
  const tries = [{}, { body: 'x'.repeat(1601) }, { to: '+1202' }, { to: gone.number }, { from: ann.number }];
  expect(await Promise.all([...tries.map((each) => send(each)), send({}, 'wrong')])).toEqual([
    '11',
    21617,
    21211,
    21610,
    21606,
    20003,
  ]);
});

test('an independent emulator takes the text, and its signed callbacks are accepted', async () => {
  const account = { sid: `AC${'0'.repeat(32)}`, auth_token: 'emulated' };
  const [from, ann] = ['+12025550100', '+12025550123'];
  const emulator = await startEmulate('twilio', { account, phone_numbers: [{ phone_number: from }] });
  onTestFinished(emulator.close);
  const env = { TWILIO_ACCOUNT_SID: account.sid, TWILIO_AUTH_TOKEN: account.auth_token, TWILIO_FROM: from };
  const other = await startBroker({ env: { ...env, TWILIO_API_URL: emulator.url } });
  onTestFinished(other.stop);
  const call = async (path: string, fields?: Record<string, string>) => {
    const response = await fetch(emulator.url + path, {
      method: fields ? 'POST' : 'GET',
      headers: { authorization: `Basic ${btoa(`${account.sid}:${account.auth_token}`)}` },
      body: fields && new URLSearchParams(fields),
    });
    expect(response.ok, path).toBe(true);
    return response.json();
  };
  const root = `/2010-04-01/Accounts/${account.sid}`;
  const numbers = (await call(`${root}/IncomingPhoneNumbers.json`)).incoming_phone_numbers;
  const { sid } = numbers.find(({ phone_number }) => phone_number === from);
  await call(`${root}/IncomingPhoneNumbers/${sid}.json`, {
    SmsUrl: `${other.publicUrl}/channels/sms/inbound`,
  });
  const channel = configureSms(other.env).create({ publicUrl: other.publicUrl });
  expect(await channel.check()).toMatchObject([{ ok: true }, { ok: true }]);

  const { id } = await other.ask(
    { type: 'select', prompt: 'Venue?', options: ['Hall', 'Café'] },
    { to: `sms:${ann}` },
  );
  await other.delivered(id);
  const message = (await call(`${root}/Messages.json`)).messages.find(({ to }) => to === ann);
  expect(message.body).toContain('#K7 Venue?\n1. Hall\n2. Café');
  await call('/_twilio/simulate/message-status', { MessageSid: message.sid, Status: 'delivered' });
  await expect.poll(async () => (await other.get(id)).deliveries[0].status).toBe('delivered');
  await call('/_twilio/simulate/inbound-message', { To: from, From: ann, Body: 'K7 café' });
  expect((await other.settled(id)).answer).toMatchObject({ value: 'Café', channel: 'sms' });
});
