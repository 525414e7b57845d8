import sdk from 'twilio';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { configureSms } from '../../channels/sms/index.js';
import { configureVoice } from '../../channels/voice/index.js';
import { startStage } from '../../src/sandbox/stage.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { walk } from '../../src/sandbox/stand-ins/twilio/twiml.js';
import { startRedis } from '../support/redis.js';
import { CONFIRM, startVoice } from './support.js';

const { twilio, calls, broker, person, deliveries, stop } = await startVoice();
afterAll(stop);

describe('a webhook', () => {
  test.each(['turn', 'status'])(
    'to /%s is refused unless its fields and its URL are signed',
    async (route) => {
      const ann = await person();
      const asked = await ann.ask();
      const url = `${broker.url}/channels/voice/${route}?copy=${asked.id}.0&step=confirm&chosen=1`;
      const fields = { CallSid: asked.call.sid, To: ann.number, Digits: '1', CallStatus: 'completed' };
      const sign = (...signed) => sdk.getExpectedTwilioSignature(twilio.env.TWILIO_AUTH_TOKEN, ...signed);
      for (const signature of [
        '',
        sign(url, { ...fields, Digits: '2' }),
        sign(url.replace(/1$/, '2'), fields),
      ]) {
        const request = {
          method: 'POST',
          body: new URLSearchParams(fields),
          headers: { 'x-twilio-signature': signature },
        };
        expect((await fetch(url, request)).status).toBe(403);
      }
      expect(await deliveries(asked)).toEqual(['voice sent']);
    },
  );

  test("from another number's call neither hears the question nor answers it", async () => {
    const asked = await (await person()).ask();
    await asked.pickUp();
    await asked.press('1');
    const again = await calls.press(asked.call.sid, '');
    expect((await again({ To: '+12025550199', Digits: '1' })).twiml).toContain('put to someone else');
    expect((await broker.get(asked.id)).status).toBe('pending');
  });

  test('says so while Redis is down, and keeps the choice for another 1', async () => {
    const redis = await startRedis();
    const own = await startVoice({ REDIS_URL: redis.url });
    onTestFinished(() => own.stop().finally(redis.stop));
    const asked = await (await own.person()).ask();
    await asked.pickUp();
    await asked.press('2');
    await redis.kill();
    expect((await asked.press('1'))[0]).toContain('may not have been recorded');
    await redis.restart();
    await expect.poll(() => own.broker.get(asked.id)).toMatchObject({ status: 'pending' });
    expect(await asked.press('1')).toContain('Recorded: No');
  });
});

test('a number that Twilio will not call fails with the reason, and the next address is asked', async () => {
  const ann = await person();
  twilio.setFaults(({ to, body }) =>
    to === ann.number && !body ? { kind: 'error', status: 400, code: 21215 } : undefined,
  );
  const { id } = await broker.ask(CONFIRM, { to: ann.name });
  await expect.poll(ann.texts).toHaveLength(1);
  expect((await broker.get(id)).deliveries[0].error).toContain('geographic permissions');
});

test('an address is read as people write numbers, and needs a country code', async () => {
  expect((await broker.ask(CONFIRM, { to: 'voice:+1 (202) 555-0142' })).to).toEqual(['voice:+12025550142']);
  const { body } = await broker.agent.post('/api/questions', {
    jobId: 'j',
    request: CONFIRM,
    to: 'voice:555 0142',
  });
  expect(body.error.message).toContain('voice:+12025550123');
});

describe('the settings', () => {
  test('turn on calls and texts apart', () => {
    const states = (env) =>
      [configureSms, configureVoice].map((each) => each({ ...twilio.env, ...env }).state);
    expect(states({ TWILIO_VOICE_FROM: ' ' })).toEqual(['ready', 'off']);
    expect(states({ TWILIO_FROM: '' })).toEqual(['off', 'ready']);
  });

  test.each([
    ['TWILIO_VOICE_FROM', '555 0100'],
    ['TWILIO_AUTH_TOKEN', undefined],
  ])('name %s when it is %j', (name, value) => {
    expect(configureVoice({ ...twilio.env, [name]: value }).problems).toEqual([
      expect.stringContaining(name),
    ]);
  });

  test.each(['sms', 'voice'])(
    'that are real are not replaced by a sandbox that lacks only %s',
    async (name) => {
      expect(await startStage([name])).toMatchObject({ sms: null, voice: null });
    },
  );

  const check = (env) =>
    configureVoice({ ...twilio.env, ...env })
      .create({ publicUrl: broker.publicUrl })
      .check();

  test('are checked without ringing anyone', async () => {
    const trial = await startTwilioStandIn({ voice: true, trial: true });
    onTestFinished(trial.close);
    expect(await check({})).toMatchObject([{ ok: true }, { ok: true }]);
    expect(await check(trial.env)).toMatchObject([{ ok: true, warning: true }, { ok: true }]);
    expect(trial.calls.all).toEqual([]);
  });

  test.each([
    ['TWILIO_AUTH_TOKEN', 'wrong'],
    ['TWILIO_VOICE_FROM', '+12025550199'],
  ])('fail the check with a fix for %s', async (name, value) => {
    expect((await check({ [name]: value })).at(-1)).toMatchObject({
      ok: false,
      fix: expect.stringContaining(name),
    });
  });
});

describe('the stand-in', () => {
  const client = sdk(twilio.env.TWILIO_ACCOUNT_SID, twilio.env.TWILIO_AUTH_TOKEN);
  client.api.baseUrl = twilio.env.TWILIO_API_URL;
  const call = { to: '+12025550150', from: twilio.env.TWILIO_VOICE_FROM, url: `${broker.publicUrl}/healthz` };

  test.each([
    [{ to: '555' }, 21211],
    [{ from: '+12025550199' }, 21210],
    [{ url: '/turn' }, 21205],
    [{ timeout: 601 }, 20001],
  ])('refuses a call with %j', async (wrong, code) => {
    await expect(client.calls.create({ ...call, ...wrong })).rejects.toMatchObject({ code });
  });

  test('redirects no call that still rings, and gives up one whose URL has no TwiML', async () => {
    const { sid } = await client.calls.create(call);
    await expect(client.calls(sid).update({ url: call.url })).rejects.toMatchObject({ code: 21220 });
    await calls.pickUp(sid);
    expect(calls.find(sid)).toMatchObject({ status: 'completed', error: expect.stringContaining('11200') });
  });

  test.each([
    ['<Say>R&D</Say>', '12100'],
    ['<Say>\u0001</Say>', '12100'],
    ['<Say>Run <b>this</b></Say>', '12200'],
    ['<Say voice="Polly.Amy" language="ja-JP">Hello</Say>', '13511'],
    ['<Say> </Say>', '13520'],
    [`<Say>${'a'.repeat(4097)}</Say>`, '13520'],
  ])('refuses bad TwiML %#', (verbs, code) => {
    expect(() => walk(`<Response>${verbs}</Response>`)).toThrow(code);
  });
});
