import { expect, onTestFinished, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

const confirm = { type: 'confirm', prompt: 'Go on?' };
const HOUR = 3_600_000;

async function start(options?) {
  const broker = await startBroker(options);
  onTestFinished(() => broker.stop());
  return broker;
}

test('a reply after the deadline is too late, even while no worker runs the timers', async () => {
  const broker = await start({ env: { ASKWIRE_ROLE: 'api' } });
  const { id } = await broker.ask(confirm, { timeout: { after: '1h', value: false } });
  broker.skip(HOUR);
  expect((await broker.admin.post(`/api/questions/${id}/answer`, { value: true })).status).toBe(409);
  expect(await broker.get(id)).toMatchObject({ reason: 'timeout', answer: { value: false } });
});

test('a person is not asked on a channel that is no longer set up', async () => {
  const channels = [testChannel('chat'), testChannel('sms')];
  const broker = await start({ channels });
  await broker.admin.put('/api/people/ann', { addresses: ['sms:ann', 'chat:ann'] });
  await broker.admin.put('/api/people/bob', { addresses: ['sms:bob'] });
  await broker.restart(() => channels.pop());

  expect((await broker.ask(confirm, { to: 'ann' })).deliveries).toMatchObject([{ to: 'chat:ann' }]);
  const { body } = await broker.agent.post('/api/questions', { jobId: 'j', request: confirm, to: 'bob' });
  expect(body.error.message).toMatch(/bob.*TWILIO_ACCOUNT_SID/);
});

test('once the secret that sealed them is dropped, a question still expires and a resume tells of its trouble', async () => {
  const broker = await start();
  const url = `${broker.url}/callback`;
  await broker.admin.put('/api/webhooks/engine', { url, for: 'resumes' });
  const request = { type: 'text', prompt: 'Password?', secret: true };
  const { id } = await broker.ask(request, { timeout: { after: '1h' }, resume: { url } });
  for (const ASKWIRE_OLD_SECRETS of [broker.env.ASKWIRE_SECRET, undefined]) {
    await broker.restart(() => Object.assign(broker.env, { ASKWIRE_SECRET: 'new', ASKWIRE_OLD_SECRETS }));
  }
  broker.skip(HOUR);
  await expect
    .poll(async () => (await broker.history(id)).slice(1, 3))
    .toMatchObject([{ status: 'expired' }, { type: 'resume', status: 'retrying' }]);
});

test('the generated admin key cannot be made the agent key too', async () => {
  const { dataDir, adminKey } = await start();
  await expect(start({ env: { ASKWIRE_DATA_DIR: dataDir, ASKWIRE_AGENT_KEY: adminKey } })).rejects.toThrow(
    'must differ',
  );
});
