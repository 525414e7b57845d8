import { homedir } from 'node:os';
import { join } from 'node:path';

export interface Agent {
  /** As the person sees it. */
  title: string;
  /** The user's own settings, which hold for every project. */
  settingsFile(): string;
  /** The events to hook, each with the tools that it is for. */
  events: Record<string, { matcher?: string }>;
  /** What else the agent takes in a hook's entry. */
  entry: Record<string, unknown>;
  /** The exit code that denies, for a hook that has printed no decision. */
  failureCode: number;
  /** Whether a decision may name the input to run. Codex denies one that does. */
  takesInput: boolean;
  /** Whether a command can run outside the folder that its prompt names. */
  mayRunElsewhere: boolean;
  lastStep: string;
}

export const AGENTS = {
  claude: {
    title: 'Claude Code',
    settingsFile: () => join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json'),
    events: { PermissionRequest: {}, PreToolUse: { matcher: 'AskUserQuestion' } },
    entry: { onFailure: 'block' },
    // After a bare 2, Claude Code shows its own prompt.
    failureCode: 1,
    takesInput: true,
    mayRunElsewhere: false,
    lastStep: 'Start Claude Code again if it is running.',
  },
  codex: {
    title: 'Codex',
    settingsFile: () => join(process.env.CODEX_HOME || join(homedir(), '.codex'), 'hooks.json'),
    events: { PermissionRequest: {} },
    entry: {},
    failureCode: 2,
    takesInput: false,
    // A prompt has the session's folder, and leaves out the call's own `workdir`.
    mayRunElsewhere: true,
    lastStep: 'Codex runs a new hook only once you trust it: start Codex, and type /hooks.',
  },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;
