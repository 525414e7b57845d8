import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseDuration } from '../../model/duration.js';
import { messageOf } from '../../model/text.js';
import { dataDir } from '../../sdk/local-server.js';
import { Transport } from '../../sdk/transport.js';
import { connect, nullIfMissing, optionsFor } from '../client.js';
import { loadEnvironment } from '../environment.js';
import { type JsonOption, notify, report } from '../output.js';
import { AGENTS, type Agent, type AgentName } from './agents.js';
import type { HookOptions } from './answer.js';
import { type Group, openSettings, withHooks } from './settings-file.js';

/** The agent waits this much longer than the hook, which therefore always has the last word. */
const MARGIN_SECONDS = 60;

interface FileOptions extends JsonOption {
  settings?: string;
}

export async function install(name: AgentName, options: HookOptions & FileOptions): Promise<void> {
  const agent: Agent = AGENTS[name];
  const file = resolve(options.settings ?? agent.settingsFile());
  const { settings, save } = openSettings(file);
  const { to, whom } = await recipientsOf(options.to);
  const entry = {
    type: 'command',
    command: commandLine(name, options),
    timeout: Math.ceil(Number(parseDuration(options.timeout)) / 1000) + MARGIN_SECONDS,
    statusMessage: 'Asking through askwire',
    ...agent.entry,
  };
  const groups = Object.entries(agent.events).map(([event, tools]): [string, Group] => [
    event,
    { ...tools, hooks: [entry] },
  ]);
  save(withHooks(settings, isHookOf(name), Object.fromEntries(groups)));

  const sentence = `${agent.title} will ask ${whom}, and deny after ${options.timeout} with no answer.`;
  report(options, { agent: name, file, to, timeout: options.timeout }, sentence);
  notify(`The hook is in ${file}. "askwire hook uninstall ${name}" takes it out.`);
  if (settings.disableAllHooks) notify('Warning: that file has "disableAllHooks", so no hook will run.');
  if (loadEnvironment().ASKWIRE_KEY)
    notify(
      `The key was not written there. Export an agent key as ASKWIRE_KEY where you start ${agent.title}.`,
    );
  notify(agent.lastStep);
}

export function uninstall(name: AgentName, options: FileOptions): void {
  const file = resolve(options.settings ?? AGENTS[name].settingsFile());
  const { settings, save } = openSettings(file);
  const without = withHooks(settings, isHookOf(name), {});
  const removed = JSON.stringify(without) !== JSON.stringify(settings);
  if (removed) save(without);
  const sentence = removed ? `Took askwire's hook out of ${file}.` : `${file} has no hook of askwire's.`;
  report(options, { agent: name, file, removed }, sentence);
}

/** Also one that was written by hand, or by a copy of askwire in another folder. */
function isHookOf(name: AgentName): (command: string) => boolean {
  const pattern = new RegExp(`(?:\\baskwire|/src/cli/main\\.js)['"]? hook ${name}(?: |$)`);
  return (command) => pattern.test(command);
}

/** It depends on no PATH and no `.env`, and denies if askwire cannot start. */
function commandLine(name: AgentName, { to = [], timeout }: HookOptions): string {
  const env = loadEnvironment();
  const main = fileURLToPath(new URL('../main.js', import.meta.url));
  const flags = [...to.flatMap((each) => ['--to', each]), '--timeout', timeout];
  return [
    ...(env.ASKWIRE_URL ? [`ASKWIRE_URL=${shellWord(env.ASKWIRE_URL)}`] : []),
    `ASKWIRE_DATA_DIR=${shellWord(dataDir(env))}`,
    ...[process.execPath, main, 'hook', name, ...flags].map(shellWord),
    `|| exit ${AGENTS[name].failureCode}`,
  ].join(' ');
}

function shellWord(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Who will be asked, as far as the server can say now. Anyone whom it could not ask is refused. */
async function recipientsOf(given: string[] | undefined): Promise<{ to: string[] | null; whom: string }> {
  const client = connect();
  const me = await client.me().catch((error) => {
    notify(`Warning: every prompt will be denied until the server can be reached. ${messageOf(error)}`);
  });
  if (!given && !(me && me.to === null))
    return { to: null, whom: "those in the server's ASKWIRE_DEFAULT_TO" };
  const to = given ?? me?.defaultTo ?? [];
  if (to.length === 0) return { to, whom: 'in the inbox only, since there is no --to or ASKWIRE_DEFAULT_TO' };
  const described = to.map(async (name) => {
    if (name.includes(':') || me?.role !== 'admin') return name;
    const person = await client.people.get(name).catch(nullIfMissing);
    const reached = person?.addresses ?? (await client.groups.get(name).catch(nullIfMissing))?.members;
    if (reached) return `${name} (${reached.join(', ') || 'no address yet'})`;
    throw new Error(
      `There is no person or group "${name}". Add one with "askwire people set", or give an address.`,
    );
  });
  const whom = (await Promise.all(described)).join(' and ');
  if (me) await checkRecipients(to);
  return { to, whom };
}

/** An older server has no such route, and is taken on trust. */
async function checkRecipients(to: string[]): Promise<void> {
  const transport = new Transport(optionsFor('admin'));
  await transport.text({ method: 'POST', path: '/api/recipients/check', body: { to } }).catch(nullIfMissing);
}
