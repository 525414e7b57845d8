import { randomBytes, randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { replyIn } from '../cli/support.js';
import { connect } from '../mcp/clients.js';
import { startBroker } from '../support/broker.js';
import { runCli } from '../support/cli.js';
import { DATABASES, useDatabases } from '../support/database.js';
import { CLAIM, CONFIRM, FILE, filesOf, PDF, PNG, sha256 } from './support.js';

const databases = useDatabases();
const broker = await startBroker({ env: { ASKWIRE_DATABASE_URL: await databases.url('sqlite') } });
afterAll(() => broker.stop());
const files = filesOf(broker);
const at = (name) => join(broker.dataDir, name);
mkdirSync(at('out'));
for (const name of ['out/my bill.pdf', 'out/.env', 'private.pdf']) writeFileSync(at(name), PDF);
writeFileSync(at('photo.png'), PNG);
symlinkSync(at('private.pdf'), at('out/link.pdf'));

test('a script attaches a file and asks for one, which is given in a terminal and fetched', async () => {
  const asking = runCli(broker, [
    'ask',
    'Sign this',
    '--job',
    'j',
    '--type',
    'file',
    '--accept',
    'pdf',
    '--attach',
    'photo.png',
  ]);
  const { id, attachments } = await replyIn(broker, 'j', null);
  expect(attachments).toMatchObject([{ name: 'photo.png', sha256: sha256(PNG) }]);
  const answer = (input) => runCli(broker, ['answer', id], { input });
  expect((await answer('nothing.pdf\n')).stderr).toMatch(
    /Attached: photo.png .*\/f\/[\s\S]*"nothing.pdf" does not exist/,
  );
  expect((await answer('photo.png\n')).stderr).toContain('Send PDF.');
  expect((await answer('out/my\\ bill.pdf \n')).stderr).toContain('Recorded: my bill.pdf');
  const file = JSON.parse((await asking).stdout);
  const get = () => runCli(broker, ['files', 'get', file.id, '--output', 'got.pdf']);
  expect((await get()).code).toBe(0);
  expect(readFileSync(at('got.pdf'))).toEqual(PDF);
  expect((await get()).stderr).toContain('exists already');
}, 90_000);

test('a form takes a path in a terminal', async () => {
  const { id } = await broker.ask(CLAIM);
  await runCli(broker, ['answer', id], { input: `12\n'${at('out/my bill.pdf')}'\nyes\n` });
  expect((await broker.get(id)).answer.value).toMatchObject({ amount: 12, receipt: { name: 'my bill.pdf' } });
});

test('a model attaches only from the folder that the operator names', async () => {
  const { ask } = await connect({
    url: broker.url,
    key: broker.agentKey,
    over: 'stdio',
    args: ['--attach-from', at('out')],
  });
  const { outcome } = await ask({ ...CONFIRM, attach: ['my bill.pdf'] });
  expect((await broker.get(outcome.questionId)).attachments).toMatchObject([{ name: 'my bill.pdf' }]);
  for (const path of ['../private.pdf', at('private.pdf'), 'link.pdf', '.env', '.'])
    expect(await ask({ ...CONFIRM, attach: [path] })).toMatchObject({
      isError: true,
      text: expect.stringContaining('is not a file in'),
    });
});

test('with no folder named, a model attaches nothing, by path or by id', async () => {
  const { ask } = await connect({ url: broker.url, key: broker.agentKey });
  expect((await ask({ ...CONFIRM, attach: [at('photo.png')] })).text).toContain('cannot attach');
  const { outcome } = await ask({ ...CONFIRM, attachments: [(await files.put('a.pdf', PDF)).id] });
  expect((await broker.get(outcome.questionId)).attachments).toBeUndefined();
});

test('a model that asks for a file gets a link to it', async () => {
  const { ask, call } = await connect({ url: broker.url, key: broker.agentKey });
  const { questionId } = (await ask({ ...FILE, validation: { accept: [''], maxBytes: 0 } })).outcome;
  const value = await filesOf(broker, broker.adminKey).put('a.pdf', PDF);
  await broker.admin.post(`/api/questions/${questionId}/answer`, { value });
  const { outcome } = await call('wait_for_answer', { questionId });
  expect(Buffer.from(await (await fetch(outcome.files[0].url)).arrayBuffer())).toEqual(PDF);
});

test('a backup holds the files, and refuses to restore without them', async () => {
  const bytes = randomBytes(10 * 1024 * 1024);
  const file = await files.put('big.bin', bytes);
  const { id } = await broker.ask(CONFIRM, { attachments: [file.id] });
  const cli = (args, env = {}) => runCli(broker, args, { env: { ...broker.env, ...env } });
  expect((await cli(['backup', 'all.jsonl'])).code).toBe(0);
  const env = {
    ASKWIRE_NAMESPACE: `restored-${randomUUID()}`,
    ASKWIRE_DATABASE_URL: await databases.url(DATABASES.at(-1)),
  };
  expect((await cli(['restore', 'all.jsonl'], { ...env, ASKWIRE_DATABASE_URL: '' })).stderr).toContain(
    'ASKWIRE_DATABASE_URL',
  );
  writeFileSync(
    at('bad.jsonl'),
    readFileSync(at('all.jsonl'), 'utf8').replace('"base64":"JVBER', '"base64":"AVBER'),
  );
  expect((await cli(['restore', 'bad.jsonl'], env)).stderr).toContain('damaged');
  expect((await cli(['restore', 'all.jsonl'], env)).code).toBe(0);

  const restored = await startBroker({ env });
  onTestFinished(restored.stop);
  expect(sha256(await filesOf(restored).bytes(file))).toBe(file.sha256);
  await restored.admin.post(`/api/questions/${id}/cancel`);
  await restored.admin.delete(`/api/questions/${id}`);
  expect(await filesOf(restored).status(file)).toBe(404);
}, 120_000);
