import { afterAll, expect, test } from 'vitest';
import { FILE, filesOf, PDF } from '../files/support.js';
import { startProvider } from '../sign-in/provider.js';
import { runCli } from '../support/cli.js';
import { useDatabases } from '../support/database.js';
import { CONFIRM, startVoice } from './support.js';

const databases = useDatabases();
const provider = await startProvider({});
const { broker, person, deliveries, stop } = await startVoice({
  ...provider.env,
  ASKWIRE_DATABASE_URL: await databases.url('sqlite'),
});
afterAll(() => stop().finally(provider.close));
const bill = await filesOf(broker).put('bill.pdf', PDF);

test.each([
  ['a file', FILE, {}],
  ['an attachment', CONFIRM, { attachments: [bill.id] }],
  ['sign-in', CONFIRM, { signIn: true }],
])('a question with %s goes on to the next address', async (_, request, asking) => {
  const asked = await (await person()).ask(request, asking);
  expect(await asked.pickUp()).toContain('This question cannot be answered by phone.');
  expect(await deliveries(asked)).toEqual(['voice not_by_phone', 'sms sent']);
});

test('a call waits for no digest', async () => {
  const asked = await (await person({ digest: '1h' })).ask();
  expect(await asked.pickUp()).toContain(CONFIRM.prompt);
});

test('a call does not offer ALWAYS, so its yes counts once', async () => {
  const ann = await person();
  const asking = { remember: { scope: 'failover' } };
  const asked = await ann.ask(CONFIRM, asking);
  expect((await asked.pickUp()).join()).not.toMatch(/always|failover/i);
  expect(await asked.press('3')).toContain('That is not one of the options.');
  expect(await asked.press('1', '1')).toContain('Recorded: Yes');
  expect((await broker.get((await ann.ask(CONFIRM, asking)).id)).status).toBe('pending');
});

test("doctor's test call can be answered", async () => {
  const ann = await person();
  const { stdout } = await runCli(broker, ['doctor', '--send', `voice:${ann.number}`], { env: broker.env });
  expect(stdout).toMatch(/ok +voice +Calls come from \+12025550100/);
  expect(stdout).toContain(`Sent to voice:${ann.number}`);
  const line = await ann.rings();
  await line.pickUp();
  expect(await line.press('1', '1')).toContain('Recorded: Yes');
});
