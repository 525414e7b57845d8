import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { query } from '@anthropic-ai/claude-agent-sdk';
import { expect, onTestFinished, test } from 'vitest';
import { launch, ROOT, runCli } from '../support/cli.js';
import { startTelegram } from '../telegram/support.js';
import { newHome, startScriptedModel } from './support.js';

// The real Claude Code, with the hook as `askwire hook install` writes it, and a person on Telegram's stand-in.

const CLAUDE = `${ROOT}node_modules/@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`;
const { telegram, broker, shownIn, newUser } = await startTelegram();
const bash = (command) => ({ name: 'Bash', input: { command, description: 'Leave a mark' } });

async function setUp(script, { flags = [], server = broker } = {}) {
  const { home, project } = newHome();
  const ann = newUser();
  const model = await startScriptedModel(script(project));
  const folders = { HOME: home, CLAUDE_CONFIG_DIR: join(home, 'config'), TMPDIR: home };
  const env = { PATH: process.env.PATH, ...folders, ...model.env };
  const install = ['hook', 'install', 'claude', '--to', `telegram:${ann}`, ...flags];
  expect(await runCli(server, install, { env: folders })).toMatchObject({ code: 0 });
  onTestFinished(() => expect(model.elsewhere).toEqual([]));
  const seen = new Set();
  const unseen = () => shownIn(ann).find((message) => message.buttons.length > 0 && !seen.has(message));
  return {
    ...{ ann, home, project, model },
    has: (file) => existsSync(join(project, file)),
    told: () => model.results.map(({ content }) => JSON.stringify(content)),
    async nextQuestion() {
      await expect.poll(unseen, { timeout: 50_000 }).toBeDefined();
      const message = unseen();
      seen.add(message);
      return message;
    },
    /** As `claude -p`, where the hook is the only way to allow a call. */
    print: () =>
      launch({ dataDir: home }, [CLAUDE, '-p', 'Go.', '--permission-mode', 'default'], {
        env,
        cwd: project,
        input: '',
      }),
    /** As a session with someone at the keyboard, who by default never answers its own prompt. */
    session(options = {}) {
      const idle = { canUseTool: () => new Promise(() => {}), permissionMode: 'default' };
      const run = query({
        prompt: 'Go.',
        options: { ...idle, env, cwd: project, settingSources: ['user'], ...options },
      });
      onTestFinished(() => run.close());
      return {
        run,
        finished: (async () => {
          for await (const _ of run);
        })().catch((error) => error),
      };
    },
  };
}

test('a command runs on a yes, and a refusal or a "why?" reaches the model', async () => {
  const claude = await setUp(() => ['one', 'two', 'three'].map((file) => bash(`touch ${file}`)));
  const { finished } = claude.print();
  const first = await claude.nextQuestion();
  expect(first.text).toContain(`Run in shop: touch one\n| $ touch one\n| \n| In ${claude.project}`);
  expect(first.code[0]).toMatch(/^\| \$ touch one\n.*description: "Leave a mark"$/s);
  expect(claude.has('one')).toBe(false);
  await telegram.press(claude.ann, first, 'Yes');
  await telegram.write(claude.ann, 'no: use the staging folder', { under: await claude.nextQuestion() });
  await telegram.write(claude.ann, 'why?', { under: await claude.nextQuestion() });
  expect(await finished).toMatchObject({ code: 0 });
  expect(['one', 'two', 'three'].map(claude.has)).toEqual([true, false, false]);
  expect(claude.told().slice(1)).toEqual([
    expect.stringContaining('use the staging folder'),
    expect.stringMatching(/why\?.*Put any reply/),
  ]);
});

test('ALWAYS allows that command again, but only in that folder', async () => {
  const claude = await setUp((project) => {
    mkdirSync(join(project, 'sub'));
    return ['echo >> log', 'echo >> log', 'cd sub', 'echo >> log'].map(bash);
  });
  const { finished } = claude.print();
  const first = await claude.nextQuestion();
  expect(first.text).toContain(`Claude Code in ${claude.project}: echo >> log`);
  await telegram.write(claude.ann, 'ALWAYS');
  const second = await claude.nextQuestion();
  expect(second.text).toContain('Run in sub: echo >> log');
  await telegram.press(claude.ann, second, 'No');
  await finished;
  expect([readFileSync(join(claude.project, 'log'), 'utf8'), claude.has('sub/log')]).toEqual(['\n\n', false]);
});

test('a command that no message can hold says so, and links to the whole of it', async () => {
  const claude = await setUp(() => [bash(`${'touch one\n'.repeat(500)}touch last`)]);
  claude.session();
  const { text } = await claude.nextQuestion();
  expect(text).toContain('Run a command of 501 lines in shop? Read it first.');
  const page = await fetch(/^Full text: (\S+)/m.exec(text)[1]);
  expect(await page.text()).toContain('touch last');
});

test('an edit is shown as a diff, and made as shown', async () => {
  const claude = await setUp((project) => {
    const file_path = join(project, 'price.py');
    writeFileSync(file_path, 'def price():\n    return 4\n');
    const change = { old_string: 'def price():\n    return 4', new_string: 'def price():\n    return 5' };
    return [
      { name: 'Read', input: { file_path } },
      { name: 'Edit', input: { file_path, ...change } },
    ];
  });
  const { finished } = claude.print();
  const question = await claude.nextQuestion();
  expect(question.text).toContain(
    'Edit price.py in shop? Read the change first.\n|   def price():\n| -     return 4\n| +     return 5\n',
  );
  await telegram.write(claude.ann, 'yes');
  await finished;
  expect(readFileSync(join(claude.project, 'price.py'), 'utf8')).toBe('def price():\n    return 5\n');
});

test("AskUserQuestion gets the person's choice", async () => {
  const options = ['Redis', 'Postgres'].map((label) => ({ label, description: `Keep it in ${label}` }));
  const questions = [{ question: 'Which store?', header: 'Store', multiSelect: false, options }];
  const claude = await setUp(() => [{ name: 'AskUserQuestion', input: { questions } }]);
  const { finished } = claude.session();
  await telegram.press(claude.ann, await claude.nextQuestion(), 'Postgres');
  await telegram.press(claude.ann, await claude.nextQuestion(), 'Send');
  await finished;
  expect(claude.told()).toEqual([expect.stringMatching(/Which store\?.{1,6}Postgres/)]);
});

test('a plan is approved', async () => {
  const writePlan = (conversation) => ({
    name: 'Write',
    input: { file_path: /[\w/.-]+\/plans\/[\w-]+\.md/.exec(conversation)[0], content: '1. Add tests' },
  });
  const claude = await setUp(() => [writePlan, { name: 'ExitPlanMode', input: {} }]);
  const { finished } = claude.session({ permissionMode: 'plan' });
  const question = await claude.nextQuestion();
  expect(question.text).toContain('Start on this plan in shop?\n| 1. Add tests');
  await telegram.press(claude.ann, question, 'Yes');
  await finished;
  expect(claude.told()[1]).toContain('approved');
});

test('a timeout denies, with the reason', async () => {
  const claude = await setUp(() => [bash('touch one')], { flags: ['--timeout', '1s'] });
  await claude.session().finished;
  expect([claude.has('one'), claude.told()]).toEqual([false, [expect.stringContaining('answered in time')]]);
});

test('a missing broker denies, with the reason', async () => {
  const claude = await setUp(() => [bash('touch one')], { server: { dataDir: newHome().home } });
  await claude.session().finished;
  expect([claude.has('one'), claude.told()]).toEqual([false, [expect.stringContaining('No askwire server')]]);
});

test('input that the hook cannot read denies, with the reason', async () => {
  const claude = await setUp(() => [bash('touch one')]);
  const settings = join(claude.home, 'config/settings.json');
  writeFileSync(settings, readFileSync(settings, 'utf8').replaceAll('"command": "', '$&head -c 20 | '));
  await claude.session().finished;
  expect([claude.has('one'), claude.told()]).toEqual([false, [expect.stringContaining('not valid JSON')]]);
});

test('a hook that cannot start denies', async () => {
  const claude = await setUp(() => [bash('touch one')]);
  const settings = join(claude.home, 'config/settings.json');
  writeFileSync(settings, readFileSync(settings, 'utf8').replaceAll('main.js', 'moved.js'));
  await claude.session().finished;
  expect([claude.has('one'), claude.model.results]).toMatchObject([false, [{ is_error: true }]]);
});

test.each([
  [
    'interrupting the turn',
    (claude) => {
      const { run } = claude.session();
      return () => run.interrupt();
    },
  ],
  [
    'Ctrl-C',
    (claude) => {
      const { child } = claude.print();
      return () => child.kill('SIGINT');
    },
  ],
  [
    'killing Claude Code',
    (claude) => {
      const { child } = claude.print();
      return () => child.kill('SIGKILL');
    },
  ],
  [
    'answering at the keyboard',
    (claude) => {
      const keyboard = new EventTarget();
      claude.session({
        canUseTool: () => once(keyboard, 'no').then(() => ({ behavior: 'deny', message: 'No.' })),
      });
      return () => keyboard.dispatchEvent(new Event('no'));
    },
  ],
])('%s withdraws the question', async (_, start) => {
  const claude = await setUp(() => [bash('touch one')]);
  const stop = start(claude);
  const question = await claude.nextQuestion();
  await stop();
  await expect.poll(() => question.text).toContain('Withdrawn');
  expect([question.buttons, claude.has('one')]).toEqual([[], false]);
});
