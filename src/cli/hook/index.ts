import { Argument, type Command, InvalidArgumentError } from 'commander';
import { parseDuration } from '../../model/duration.js';
import { clientCommand, duration, filled, repeated } from '../options.js';
import { AGENTS } from './agents.js';
import { answerHook, type HookOptions } from './answer.js';
import { install, uninstall } from './install.js';

/** Both agents give a hook ten minutes, unless its entry says otherwise, as an installed one does. */
const WITHIN_THE_DEFAULT = '9m';
const INSTALLED = '1h';
const LONGEST_WAIT_MS = 7 * 86_400_000;

export function addHook(program: Command): void {
  const hook = program.command('hook').description("send a coding agent's permission prompts to a person");
  const settingsCommand = (name: string, summary: string, examples: string[]): Command =>
    clientCommand(hook, name, summary, examples)
      .addArgument(new Argument('<agent>').choices(Object.keys(AGENTS)))
      .option('--settings <file>', "the settings file, such as a project's (default: your own)", filled);

  const installing = settingsCommand('install', "add the hook to the agent's settings", [
    'hook install claude --to ann',
    'hook install codex --to ann --timeout 8h',
  ]);
  withHookOptions(installing, INSTALLED).action(install);
  settingsCommand('uninstall', 'take it out again', ['hook uninstall claude']).action(uninstall);

  for (const [name, agent] of Object.entries(AGENTS)) {
    const command = hook
      .command(name)
      .description(`the hook that ${agent.title} runs: JSON in, a decision out`);
    withHookOptions(command, WITHIN_THE_DEFAULT).action((options: HookOptions) => answerHook(agent, options));
  }
}

function withHookOptions(command: Command, timeout: string): Command {
  const recipient = (text: string, earlier?: string[]): string[] => repeated(filled(text), earlier);
  return command
    .option('--to <recipient>', 'a person, group or address; repeat for more', recipient)
    .option('--timeout <duration>', 'deny after this long', waitingTime, timeout);
}

function waitingTime(text: string): string {
  if (Number(parseDuration(duration(text))) <= LONGEST_WAIT_MS) return text;
  throw new InvalidArgumentError('A hook waits for 7d at most.');
}
