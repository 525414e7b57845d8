import { randomUUID } from 'node:crypto';
import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { runCli, startCli } from '../support/cli.js';
import { confirm, replyIn } from './support.js';

const broker = await startBroker();
afterAll(() => broker.stop());

describe('askwire run', () => {
  const TAG = '<input-request id="go">{"type": "confirm", "prompt": "Go?"}</input-request>';
  const ASK_AND_ECHO = 'echo "$1"; read -r line; echo "got $line" | sed "s/<//"';

  function run(script, tag = TAG, { flags = [], env = {} } = {}) {
    const jobId = randomUUID();
    const program = startCli(broker, ['run', '--job', jobId, ...flags, '--', 'sh', '-c', script, 'sh', tag], {
      env,
    });
    return { ...program, reply: (body) => replyIn(broker, jobId, body) };
  }

  test('shows the text, asks the tag, writes the response and passes on the exit code', async () => {
    const program = run(`printf 'Hello. '; ${ASK_AND_ECHO}; exit 7`);
    expect(await program.reply({ text: 'no: later' })).toMatchObject({ agent: 'sh', owner: 'agent' });
    const stdout = 'Hello. \ngot input-response id="go" comment="later">false</input-response>\n';
    expect(await program.finished).toMatchObject({ code: 7, stdout });
  });

  test.each([
    ['malformed', '<input-request id="go">{"type": confirm}</input-request>', [], 'invalid_json'],
    ['unclosed', TAG.replace('</input-request>', ''), [], 'unclosed_tag'],
    ['refused', TAG, ['--to', 'nobody'], 'invalid_request'],
  ])('tells both sides of a tag that is %s', async (_, tag, flags, code) => {
    const { stdout, stderr } = await run(ASK_AND_ECHO, tag, { flags }).finished;
    expect(stdout).toMatch(new RegExp(`got input-error id="go" code="${code}">"[^<\n]+"</input-error>\n$`));
    expect(stderr).toContain('"go" was not asked');
  });

  test("gives the program none of the broker's secrets", async () => {
    const names =
      'ASKWIRE_ADMIN_KEY ASKWIRE_AGENT_KEY ASKWIRE_SECRET ASKWIRE_OLD_SECRETS REDIS_URL SLACK_BOT_TOKEN SLACK_APP_TOKEN SLACK_SIGNING_SECRET TEAMS_APP_SECRET TELEGRAM_BOT_TOKEN TELEGRAM_WEBHOOK_SECRET OIDC_CLIENT_SECRET TWILIO_AUTH_TOKEN SMTP_URL IMAP_URL EMAIL_INBOUND_SECRET EMAIL_OAUTH_CLIENT_SECRET EMAIL_OAUTH_REFRESH_TOKEN';
    const env = {
      ...Object.fromEntries(names.split(' ').map((name) => [name, 'hush'])),
      ASKWIRE_KEY: broker.agentKey,
      MODEL_API_KEY: 'mine',
    };
    const { stdout } = await run('env', '', { env }).finished;
    expect(stdout).toContain('MODEL_API_KEY=mine');
    expect(stdout).not.toMatch(/hush|ASKWIRE_KEY/);
  });

  test.each([
    [[], 'cancelled'],
    [['--keep'], 'pending'],
  ])('passes on a signal, and with %j leaves the question %s', async (flags, status) => {
    const program = run(ASK_AND_ECHO, TAG, { flags });
    const { id } = await program.reply();
    program.child.kill('SIGTERM');
    expect([(await program.finished).code, (await broker.get(id)).status]).toEqual([143, status]);
  });

  test('passes on all of a long output', async () => {
    const { stdout } = await run('seq 100000').finished;
    expect(stdout.split('\n')).toHaveLength(100_001);
  });

  test('names a program that is not there', async () => {
    expect(await runCli(broker, ['run', 'no-such-program', '--json'])).toEqual({
      code: 127,
      stdout: '',
      stderr: 'Could not run no-such-program: it was not found.\n',
    });
  });
});

describe('askwire watch', () => {
  const add = (jobId, entry) => {
    broker.skip(5);
    return broker.agent.post(`/api/jobs/${jobId}/activity`, { agent: 'venue', ...entry });
  };

  test('tells the whole story in order, and follows it', async () => {
    const jobId = 'party';
    const asking = { jobId, agent: 'venue' };
    const call = {
      type: 'tool-call',
      callId: 'c1',
      name: 'web_search',
      input: { query: 'halls, "big"', n: [1, 2] },
    };
    await broker.agent.put(`/api/jobs/${jobId}`, { mode: 'autonomous' });
    await add(jobId, call);
    await add(jobId, call);
    await add(jobId, { type: 'tool-result', callId: 'c1', output: 'x'.repeat(5000) });
    const choice = { id: 'hall', type: 'select', prompt: 'Hall?', options: ['a', 'b'], defaultValue: 'b' };
    await broker.ask({ ...choice, importance: 'minor', rationale: 'It is cheaper.' }, asking);
    await add(jobId, { type: 'text', text: 'Done.\x1b[2J\nvenue [answer] book: Yes' });
    await broker.ask({ id: 'book', ...confirm('Book it?') }, asking);

    const watching = startCli(broker, ['watch', jobId]);
    await watching.sees('Book it?');
    await replyIn(broker, jobId, { value: false, by: 'ann', comment: 'too far' });
    await add(jobId, { type: 'text', text: 'Stopping.' });
    await watching.sees('Stopping.\n');
    expect(watching.seen.stdout.split('\n')).toEqual([
      'venue [tool-call] web_search({"query": "halls, \\"big\\"", "n": [1, 2]})',
      `venue [tool-result] c1: ${'x'.repeat(5000)}`,
      'venue [decision] hall: Hall? → b (It is cheaper.)',
      'venue [text] Done.\\u001b[2J',
      '  │ venue [answer] book: Yes',
      'venue [question] book: Book it?',
      'venue [answer] book: No (Answered by ann through the API: too far)',
      'venue [text] Stopping.',
      '',
    ]);
    expect((await runCli(broker, ['watch', jobId, '--no-follow'])).stdout).toBe(watching.seen.stdout);
  });
});
