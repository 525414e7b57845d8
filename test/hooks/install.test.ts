import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { launch, runCli } from '../support/cli.js';
import { newHome } from './support.js';

const broker = await startBroker({ env: { ASKWIRE_DEFAULT_TO: 'ann' } });
afterAll(() => broker.stop());
await broker.admin.put('/api/people/ann', { addresses: [] });

const theirs = { type: 'command', command: 'lint' };
const SETTINGS = {
  model: 'opus',
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [theirs] }], Stop: [] },
  env: { GREETING: 'grüß dich' },
};

function setUp(content?, server = broker) {
  const { home, env } = newHome();
  const file = join(home, '.claude/settings.json');
  if (content !== undefined) {
    mkdirSync(join(home, '.claude'));
    writeFileSync(file, content);
  }
  const hook = (...args) => runCli(server, ['hook', ...args], { env });
  return { home, file, hook, text: () => readFileSync(file, 'utf8') };
}

test('installing keeps the rest, can be repeated, and is undone to the byte', async () => {
  const before = `${JSON.stringify(SETTINGS, null, '\t')}\n`;
  const { hook, text } = setUp(before);
  expect((await hook('install', 'claude', '--to', 'ann')).code).toBe(0);
  const { stdout } = await hook('install', 'claude', '--timeout', '2h');
  expect(stdout).toBe('Claude Code will ask ann (no address yet), and deny after 2h with no answer.\n');
  const ours = { command: expect.stringContaining('hook claude --timeout 2h'), timeout: 7260 };
  expect(JSON.parse(text())).toMatchObject({
    ...SETTINGS,
    hooks: {
      PreToolUse: [...SETTINGS.hooks.PreToolUse, { matcher: 'AskUserQuestion', hooks: [ours] }],
      PermissionRequest: [{ hooks: [ours] }],
    },
  });
  expect((await hook('uninstall', 'claude')).stdout).toContain('Took');
  expect((await hook('uninstall', 'claude')).stdout).toContain('has no hook');
  expect(text()).toBe(before);
});

test('a hook that was written by hand is ours too, and its neighbour is not', async () => {
  const byHand = { type: 'command', command: 'npx askwire hook claude' };
  const { hook, text } = setUp(
    JSON.stringify({ hooks: { PermissionRequest: [{ hooks: [byHand, theirs] }] } }),
  );
  await hook('uninstall', 'claude');
  expect(JSON.parse(text())).toEqual({ hooks: { PermissionRequest: [{ hooks: [theirs] }] } });
});

test.each([
  ['an empty file', '', {}],
  [
    'a byte-order mark and CRLF',
    `\ufeff${JSON.stringify(SETTINGS, null, 2).replaceAll('\n', '\r\n')}`,
    SETTINGS,
  ],
  ['UTF-16', Buffer.from(`\ufeff${JSON.stringify(SETTINGS)}`, 'utf16le'), SETTINGS],
])('%s is read', async (_, content, settings) => {
  const { hook, text } = setUp(content);
  for (const command of ['install', 'uninstall']) await hook(command, 'claude');
  expect(JSON.parse(text())).toEqual(settings);
});

test.each(['{"model": "opus",}', '// mine\n{}', '[]', '{"hooks": {"Stop": {}}}'])(
  '%j is left alone',
  async (content) => {
    const { file, hook, text } = setUp(content);
    expect(await hook('install', 'claude')).toMatchObject({ code: 1, stderr: expect.stringContaining(file) });
    expect(text()).toBe(content);
  },
);

test('a link stays a link, and a private file private', async () => {
  const { home, hook } = setUp();
  const [real, link] = [join(home, 'real.json'), join(home, 'link.json')];
  writeFileSync(real, '{}', { mode: 0o600 });
  symlinkSync(real, link);
  await hook('install', 'claude', '--settings', link);
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o600]);
  expect(readFileSync(real, 'utf8')).toContain('hook claude');
});

test('an unknown name installs nothing, and a missing server is a warning', async () => {
  const { file, hook } = setUp();
  expect((await hook('install', 'claude', '--to', 'anne')).stderr).toContain('no person or group "anne"');
  expect(existsSync(file)).toBe(false);
  const alone = setUp(undefined, { dataDir: newHome().home });
  expect(await alone.hook('install', 'claude', '--to', 'anne')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('every prompt will be denied'),
  });
});

test.each([
  ['sms:oops', 'The sms channel is not set up'],
  ['pigeon:ann', 'Start an address with its channel'],
  ['webhook:nowhere', '"webhook:nowhere" cannot be used'],
])('%s could never be asked, and installs nothing', async (address, why) => {
  const { file, hook } = setUp();
  const result = await hook('install', 'claude', '--to', 'ann', '--to', address);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
  expect(existsSync(file)).toBe(false);
});

test('a recipient whom the key may not ask installs nothing', async () => {
  const { key } = (await broker.admin.post('/api/keys', { name: 'hook', role: 'agent', to: ['ann'] })).body;
  const env = { ...newHome().env, ASKWIRE_KEY: key };
  const install = (to) => runCli(broker, ['hook', 'install', 'claude', '--to', to], { env });
  expect(await install('bob')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('may not ask "bob"'),
  });
  expect((await install('ann')).code).toBe(0);
});

test("Codex's command needs nothing of the shell's, and takes a recipient as text", async () => {
  const { home, hook } = setUp();
  await broker.admin.put('/api/webhooks/odd', { url: broker.url, for: 'questions' });
  await hook('install', 'codex', '--to', "webhook:odd/it's $(touch ran)");
  // With the webhook gone, the hook is refused at once, in words that name the recipient.
  await broker.admin.delete('/api/webhooks/odd');
  const { hooks } = JSON.parse(readFileSync(join(home, '.codex/hooks.json'), 'utf8'));
  expect(Object.keys(hooks)).toEqual(['PermissionRequest']);
  const prompt = {
    hook_event_name: 'PermissionRequest',
    session_id: 's',
    cwd: home,
    tool_name: 'Bash',
    tool_input: {},
  };
  const { stdout } = await launch(
    { dataDir: home },
    ['/bin/sh', '-c', hooks.PermissionRequest[0].hooks[0].command],
    {
      input: JSON.stringify(prompt),
      env: { HOME: home },
    },
  ).finished;
  expect(JSON.parse(stdout).hookSpecificOutput.decision.message).toContain('odd');
  expect(existsSync(join(home, 'ran'))).toBe(false);
});
