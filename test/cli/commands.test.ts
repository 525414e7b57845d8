import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { csvRow } from '../../src/cli/csv.js';
import { jsonLine } from '../../src/cli/output.js';
import { startBroker } from '../support/broker.js';
import { runCli, startCli } from '../support/cli.js';
import { confirm } from './support.js';

const broker = await startBroker();
afterAll(() => broker.stop());

const cli = (...args) => runCli(broker, args);
const json = async (...args) => JSON.parse((await cli(...args, '--json')).stdout);

test('lists, shows, reassigns and cancels questions, whose text stays text', async () => {
  await broker.admin.put('/api/people/cy', { addresses: [] });
  const { id } = await broker.ask(confirm('Go?\x1b[2J\nStatus  answered'), {
    jobId: 'job',
    agent: 'a\u202eb',
  });
  const other = await broker.ask(confirm('Other?'), { jobId: 'job' });

  expect((await cli('list', '--agent', 'a\u202eb')).stdout).toMatch(
    /^ID .*\nq_\w+ +pending .* job +a\\u202eb +Go\?\\u001b\[2J Status answered\n$/,
  );
  expect(await cli('list', '--limit', '1')).toMatchObject({ stderr: expect.stringContaining('--limit') });
  expect((await cli('show', id)).stdout).toContain('  │ Go?\\u001b[2J\n  │ Status  answered\n');
  expect((await json('reassign', id, 'cy')).to).toEqual(['cy']);
  expect((await cli('cancel', id)).stdout).toBe(`Withdrew ${id}.\n`);
  expect(await json('cancel', '--job', 'job')).toEqual({ jobId: 'job', cancelled: [other.id] });
  expect(await json('list')).toEqual([]);
  expect((await json('show', id)).history.at(-1)).toMatchObject({ type: 'outcome', reason: 'withdrawn' });
});

test('gives one line for an error, and 2 for a mistake in the command', async () => {
  expect(await cli('show', 'q_none')).toEqual({
    code: 1,
    stdout: '',
    stderr: 'There is no question "q_none".\n',
  });
  for (const args of [['aks'], ['cancel'], ['list', '--job', ''], ['people', 'set']])
    expect((await cli(...args)).code).toBe(2);
});

test('manages people and groups, and keeps what a change leaves out', async () => {
  await cli('people', 'set', 'ann', '--timezone', 'Europe/Berlin');
  expect(await json('people', 'set', 'ann', '--quiet-hours', '22:00-07:00')).toEqual({
    name: 'ann',
    addresses: [],
    timezone: 'Europe/Berlin',
    quietHours: { start: '22:00', end: '07:00' },
  });
  expect((await cli('people', 'set', 'ann', '--timezone', 'Mars')).stderr).toContain(
    '"Mars" is not a time zone',
  );
  await cli('groups', 'set', 'ops', 'ann');
  expect((await cli('groups', 'list')).stdout).toBe('NAME  MEMBERS\nops   ann\n');
  expect((await cli('groups', 'show', 'ops')).stdout).toBe('name: ops\nmembers:\n  - ann\n');
  await cli('groups', 'remove', 'ops');
  expect(await json('groups', 'list')).toEqual([]);
});

test('prints a key alone, which works from .env until it is revoked', async () => {
  const key = (await cli('keys', 'create', 'ci', '--to', 'ann')).stdout.trim();
  const cwd = mkdtempSync(join(broker.dataDir, 'app-'));
  writeFileSync(
    join(cwd, '.env'),
    `\ufeffASKWIRE_URL=${broker.url}\r\nASKWIRE_KEY="${key}" # ci\r\n`,
    'utf16le',
  );
  expect((await runCli(broker, ['list', '--all', '--json'], { cwd })).stdout).toBe('[]\n');
  const [{ id, to }] = await json('keys', 'list');
  await cli('keys', 'revoke', id);
  expect([to, (await runCli(broker, ['list'], { cwd })).code]).toEqual([['ann'], 1]);
});

test("makes and revokes the link to a person's inbox", async () => {
  await broker.admin.put('/api/people/di', { addresses: [] });
  const { stdout } = await cli('inbox-link', 'di');
  expect(new URL(stdout).origin).toBe(broker.publicUrl);
  expect(await json('inbox-link', 'di', '--revoke')).toEqual({ name: 'di', revoked: true });
  expect((await cli('inbox-link', 'nobody')).stderr).toBe('There is no person "nobody".\n');
});

test('registers a webhook, and sends its failed resumes again', async () => {
  let status = 410;
  const receiver = createServer((_, response) =>
    response.writeHead(status, { connection: 'close' }).end(),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => void receiver.close());
  await once(receiver, 'listening');
  const url = `http://127.0.0.1:${receiver.address().port}/`;
  const { stdout: secret } = await cli('webhooks', 'set', 'engine', url, '--for', 'resumes');
  expect(secret).toMatch(/^whsec_\S+\n$/);
  expect((await cli('webhooks', 'rotate', 'engine')).stdout).toMatch(
    new RegExp(`^(?!${secret.slice(0, 20).replaceAll('+', '.')})whsec_`),
  );

  const { id } = await broker.ask(confirm('Go?'), { resume: { url } });
  const resumed = () => broker.get(id).then(({ resume }) => resume.status);
  await cli('cancel', id);
  await expect.poll(resumed).toBe('failed');
  expect(await json('failed-resumes')).toMatchObject([{ questionId: id, url }]);
  status = 200;
  await cli('resume', '--failed');
  await expect.poll(resumed).toBe('sent');
});

test('exports history as JSON Lines, or as CSV that runs no formula', async () => {
  const { id } = await broker.ask({ type: 'text', prompt: '=1+1' }, { jobId: 'sheet' });
  await broker.admin.post(`/api/questions/${id}/answer`, { value: '@SUM(A1), "x"', by: '+ann' });
  const lines = (await cli('export', '--job', 'sheet')).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toMatchObject(
    (await broker.history(id)).map((entry) => ({ ...entry, questionId: id, prompt: '=1+1' })),
  );
  const { stdout } = await cli('export', '--job', 'sheet', '--format', 'csv');
  expect(stdout).toMatch(/^at,type,questionId,/);
  expect(stdout).toContain(`,outcome,${id},sheet,,'=1+1,'+ann,api,,answered,person,"'@SUM(A1), ""x""",`);
  expect((await cli('export', '--since', '2999-01-01')).stdout).toBe('');
});

test('is quiet when its reader stops', async () => {
  await broker.ask(confirm('Go?'));
  const program = startCli(broker, ['export']);
  program.child.stdout.destroy();
  expect(await program.finished).toMatchObject({ code: 0, stderr: '' });
});

const awkward = fc.string({ unit: fc.constantFrom(...'=+-@;" \t\r\n\x1b\x9b\u202ea1') });

test('no cell starts a formula, even where semicolons split cells', () => {
  fc.assert(
    fc.property(awkward, (text) => !/(?:^|[;\t\n])[" ]*[=+\-@]/.test(csvRow([text]))),
    { seed: 1, numRuns: 2000 },
  );
  expect(csvRow([-5, false, null, ['a']])).toBe('-5,false,,"[""a""]"\r\n');
});

test('JSON output is exact, and holds nothing that a terminal obeys', () => {
  fc.assert(
    fc.property(
      awkward,
      (text) => JSON.parse(jsonLine(text)) === text && !/[\p{Cc}\u202e]/u.test(jsonLine(text)),
    ),
    { seed: 1 },
  );
});
