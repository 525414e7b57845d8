import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { argumentsSchema, readArguments } from '../../adapters/arguments.js';
import { askPermission, type Permission } from '../../adapters/permission.js';
import { scopeOf, showCall } from '../../adapters/show-call.js';
import { parseDuration } from '../../model/duration.js';
import { checkShape, describeProblems } from '../../model/problem.js';
import { LONGEST_SCOPE } from '../../model/standing.js';
import { messageOf } from '../../model/text.js';
import { Askwire } from '../../sdk/client.js';
import { jsonLine, notify, write } from '../output.js';
import type { Agent } from './agents.js';

/** Long enough to ride out a restart of the broker. */
const RETRY_FOR_MS = 5000;
/** The broker ends the question at its timeout. After this much more, the hook stops waiting to hear so. */
const GRACE_MS = 5000;
const HEARTBEAT_MS = 2000;
/** With a reason on standard error, this exit code denies where the decision has the wrong shape. */
const BLOCK = 2;
const HOW_TO_REPLY =
  "They may be away from this terminal, and see only what you ask them. Put any reply in a question, or in your next command's description.";

const inputSchema = z.object({
  hook_event_name: z.enum(['PermissionRequest', 'PreToolUse']),
  session_id: z.string().min(1),
  cwd: z.string().min(1),
  tool_name: z.string().min(1),
  tool_input: argumentsSchema,
});
type Input = z.infer<typeof inputSchema>;

export interface HookOptions {
  to?: string[];
  timeout: string;
}

/** Reads one permission prompt, asks, and prints the decision. Every way out but a person's yes denies. */
export async function answerHook(agent: Agent, options: HookOptions): Promise<void> {
  // Node's own code for a crash is 1, which lets an agent go on.
  process.on('uncaughtException', (error) => void giveUp(agent, error));
  await decide(agent, options).catch((error) => giveUp(agent, error));
  process.exit(0);
}

async function decide(agent: Agent, { to, timeout }: HookOptions): Promise<void> {
  const signal = untilStopped(Number(parseDuration(timeout)) + GRACE_MS);
  const input = await readInput(signal);
  // The working folder's `.env` is not read: the agent can write it, and so could name a broker that says yes.
  const askwire = new Askwire({ retryForMs: RETRY_FOR_MS });
  const call = {
    name: input.tool_name,
    args: input.tool_input,
    folder: input.cwd,
    mayRunElsewhere: agent.mayRunElsewhere,
  };
  const options = {
    to,
    signal,
    jobId: input.session_id,
    agent: agent.title,
    timeout: { after: timeout },
    conversation: true,
    edit: false,
    remember: rememberOf(agent, scopeOf(call)),
  };
  // A prompt has no id of its own, and one call's approval must not pass to the next.
  const step = { askwire, id: crypto.randomUUID(), options };
  const permission = await askPermission(step, { ...call, show: showCall, howToReply: HOW_TO_REPLY });
  await printDecision(agent, input.hook_event_name, permission);
}

/** The agents' sandboxes differ, so one's standing approval is not the other's. */
function rememberOf({ title }: Agent, command: string | undefined): { scope: string } | undefined {
  const scope = `${title} ${command}`;
  return command && scope.length <= LONGEST_SCOPE ? { scope } : undefined;
}

/** Aborts at the deadline, and when the agent no longer waits. */
function untilStopped(deadlineMs: number): AbortSignal {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort(new Error('The agent was interrupted.'));
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, interrupt);
  // An agent that is killed, or that kills only the hook's shell, sends no signal. But writing to it then fails.
  process.stderr.on('error', interrupt);
  if (!process.stderr.isTTY) setInterval(() => process.stderr.write(' '), HEARTBEAT_MS);
  setTimeout(() => stop.abort(new Error('The time ran out, with no word from askwire.')), deadlineMs);
  return stop.signal;
}

async function readInput(signal: AbortSignal): Promise<Input> {
  signal.addEventListener('abort', () => process.stdin.destroy());
  const read = readArguments(await text(process.stdin));
  if (read.fault !== undefined) throw new Error(`Its input could not be read. ${read.fault}`);
  const input = checkShape(inputSchema, read.args);
  if (input.ok) return input.value;
  throw new Error(`Its input is not a permission prompt. ${describeProblems(input.problems)}`);
}

/** For when the event is not known, so that no one shape of decision is sure to count. */
async function giveUp(agent: Agent, error: unknown): Promise<never> {
  const message = `The call was not run, because askwire's hook failed. ${messageOf(error)}`;
  notify(message);
  await printDecision(agent, 'PermissionRequest', { behavior: 'deny', message });
  process.exit(BLOCK);
}

function printDecision(agent: Agent, event: Input['hook_event_name'], permission: Permission): Promise<void> {
  const { behavior } = permission;
  const updatedInput = behavior === 'allow' && agent.takesInput ? permission.updatedInput : undefined;
  const message = behavior === 'deny' ? permission.message : undefined;
  const fields =
    event === 'PermissionRequest'
      ? { decision: { behavior, updatedInput, message } }
      : { permissionDecision: behavior, updatedInput, permissionDecisionReason: message };
  return write(`${jsonLine({ hookSpecificOutput: { hookEventName: event, ...fields } })}\n`);
}
