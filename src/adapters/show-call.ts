import { z } from 'zod';
import { type Arguments, argumentsSchema, codeBlock, HIDDEN, showExactly } from './arguments.js';

// A tool call as a person reads it on a phone. Nothing is left out, and nothing is cut.

const LONGEST_INLINE = 160;
const LONGEST_COMMAND = 200;
const LONGEST_NAME = 60;
/** Long padding pushes text out of sight, and a space at a line's end changes what a backslash does. */
const UNSEEN = new RegExp(`(?![\\n \\t])${HIDDEN}|⟨|\`{3,}|[ \\t]{33,}|(?<=\\S)[ \\t]+$`, 'gmu');
/** Channels tidy a prompt's spaces, and whatever looks like a question's code. */
const TIDIED = / {2}|#[a-z]\d/i;
/** A text message may swap backticks and typographic marks for plainer ones, which a shell reads differently. */
const PLAIN_COMMAND = /^[!-_a-~](?:[ -_a-~]*[!-_a-~])?$/;

export interface Call {
  name: string;
  args: unknown;
  /** Where a coding agent is working. */
  folder?: string;
  /** The agent can run the call in another folder, and does not say when it does. */
  mayRunElsewhere?: boolean;
}

export interface Shown {
  prompt: string;
  context: string;
}

/** The part of a call that has a better form than JSON, and the arguments that this leaves. */
interface View {
  prompt: string;
  block: string;
  rest: Arguments;
}

const text = z.string();
const commandSchema = z.object({ command: text });
const editSchema = z.object({ file_path: text, old_string: text, new_string: text });
const writeSchema = z.object({ file_path: text, content: text });
const planSchema = z.object({ plan: text });

/** Any tool's call, as JSON. */
export function showArguments({ name, args, folder }: Call): Shown {
  const json = showExactly(args);
  return {
    prompt: promptFor(`${bare(name)}${inFolder(folder)}`, inOneLine(json)),
    context: codeBlock(json, 'json'),
  };
}

/** A coding agent's call: a command as itself, and an edit as a diff. */
export function showCall(call: Call): Shown {
  const plain = showArguments(call);
  const view = viewOf(call);
  const details = [
    ...(call.folder ? [`In ${whereItRuns(call)}`] : []),
    ...Object.entries(view?.rest ?? {}).map(
      ([key, value]) => `${bare(key)}: ${inOneLine(showExactly(value))}`,
    ),
  ];
  const blocks = [view?.block ?? plain.context, details.length > 0 && codeBlock(details.join('\n'))];
  return {
    prompt: view?.prompt ?? plain.prompt,
    context: blocks.filter(Boolean).join('\n\n'),
  };
}

/** A text message or a notification shows no context, so short arguments go in the prompt too: whole, or not at all. */
function promptFor(name: string, args: string): string {
  return args.length <= LONGEST_INLINE && !TIDIED.test(args)
    ? `Run ${name} with ${args}?`
    : `Run ${name}? Read its arguments first.`;
}

/** Claude Code's and Codex's own tools. */
function viewOf({ name, args, folder }: Call): View | undefined {
  const all = argumentsSchema.safeParse(args).data ?? {};
  const without = (...keys: string[]): Arguments =>
    Object.fromEntries(Object.entries(all).filter(([key]) => !keys.includes(key)));
  const where = inFolder(folder);

  const { command } = commandSchema.safeParse(args).data ?? {};
  if (name === 'Bash' && command !== undefined) {
    // Each line has a shell's own mark, so that none can pass for the details below.
    const lines = command.split('\n').map((line, index) => `${index === 0 ? '$' : '>'} ${visible(line)}`);
    const prompt = fitsPrompt(command, all)
      ? `Run${where}: ${command}`
      : `Run a command${lines.length > 1 ? ` of ${lines.length} lines` : ''}${where}? Read it first.`;
    return { prompt, block: codeBlock(lines.join('\n'), 'sh'), rest: without('command') };
  }
  if (name === 'apply_patch' && command !== undefined) {
    const block = codeBlock(visible(command), 'diff');
    return { prompt: `Apply a patch${where}? Read it first.`, block, rest: without('command') };
  }
  const edit = name === 'Edit' && editSchema.safeParse(args).data;
  if (edit) {
    return {
      prompt: `Edit ${fileName(edit.file_path, folder)}? Read the change first.`,
      block: diff(edit.old_string, edit.new_string),
      rest: without('old_string', 'new_string'),
    };
  }
  const write = name === 'Write' && writeSchema.safeParse(args).data;
  if (write) {
    return {
      prompt: `Create or overwrite ${fileName(write.file_path, folder)}? Read it first.`,
      block: diff('', write.content),
      rest: without('content'),
    };
  }
  const { plan } = planSchema.safeParse(args).data ?? {};
  if (name !== 'ExitPlanMode' || plan === undefined) return undefined;
  return { prompt: `Start on this plan${where}?`, block: codeBlock(visible(plan)), rest: without('plan') };
}

function fitsPrompt(command: string, args: Arguments): boolean {
  const isWholeCall = Object.keys(whatRuns(args)).length === 1;
  return (
    isWholeCall && command.length <= LONGEST_COMMAND && PLAIN_COMMAND.test(command) && !TIDIED.test(command)
  );
}

/** Names exactly this command in this folder, for a standing approval. Other tools have none. */
export function scopeOf(call: Call & { args: Arguments }): string | undefined {
  const { command, ...rest } = whatRuns(call.args);
  if (call.name !== 'Bash' || typeof command !== 'string') return undefined;
  const settings = Object.keys(rest).length > 0 ? ` with ${inOneLine(showExactly(rest))}` : '';
  return `in ${whereItRuns(call)}${settings}: ${command}`;
}

function whereItRuns({ folder = '', mayRunElsewhere }: Call): string {
  return `${mayRunElsewhere ? 'any folder, working from ' : ''}${quotedIfOdd(folder)}`;
}

/** A command's arguments, without those that do not change what it may do. */
function whatRuns({ description, timeout: _, ...args }: Arguments): Arguments {
  // Codex asks to reach a host by naming it in the command's description.
  return String(description).startsWith('network-access') ? { ...args, description } : args;
}

/** The lines that both texts start and end with are context, and all between them has changed. */
function diff(before: string, after: string): string {
  const [old = [], now = []] = [before, after].map((each) => (each ? each.split('\n').map(visible) : []));
  const most = Math.min(old.length, now.length);
  let head = 0;
  while (head < most && old[head] === now[head]) head += 1;
  let tail = 0;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  const lines = [
    ...old.slice(0, head).map((line) => `  ${line}`),
    ...old.slice(head, old.length - tail).map((line) => `- ${line}`),
    ...now.slice(head, now.length - tail).map((line) => `+ ${line}`),
    ...old.slice(old.length - tail).map((line) => `  ${line}`),
  ];
  return codeBlock(lines.join('\n'), 'diff');
}

/** Spells out what a reader would miss, as `⟨U+202E⟩` or `⟨U+0020 ×40⟩`. */
function visible(code: string): string {
  return code.replace(UNSEEN, (found) =>
    found.replace(/(.)\1*/gsu, (run, character: string) => {
      const point = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
      return `⟨U+${point}${run === character ? '' : ` ×${run.length}`}⟩`;
    }),
  );
}

/** " in shop", for the folder /home/ann/shop. The context has its whole path. */
export function inFolder(folder: string | undefined): string {
  return folder ? ` in ${shortName(folder.split(/[/\\]/).findLast(Boolean) ?? folder)}` : '';
}

function fileName(path: string, folder: string | undefined): string {
  const isInside = folder && path.startsWith(`${folder}/`) && !path.split('/').includes('..');
  return isInside ? `${shortName(path.slice(folder.length + 1))}${inFolder(folder)}` : shortName(path);
}

function shortName(name: string): string {
  return quotedIfOdd(name.length > LONGEST_NAME ? `...${name.slice(-LONGEST_NAME)}` : name);
}

/** So that a path cannot be taken for the words around it. */
function quotedIfOdd(path: string): string {
  return /^[\w./@+-]+$/.test(path) ? path : showExactly(path);
}

export function bare(name: string): string {
  return showExactly(name).slice(1, -1);
}

function inOneLine(json: string): string {
  return json.replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
}
