import { z } from 'zod';
import type { ScriptedAgent } from './agent.js';
import type { Stage } from './stage.js';
import { controlsOf } from './stand-ins/slack/block-kit.js';
import type { SlackMessage } from './stand-ins/slack/index.js';

/** Where the sandbox tells its story. Both take other people's text, and must keep it as text. */
export interface Terminal {
  /** Writes on, with no line break of its own. */
  write(text: string): void;
  /** A heading, with the text set off below it. */
  show(heading: string, text: string): void;
}

/** Shows what the agent says and hears, and what reaches each stand-in. */
export function narrate(terminal: Terminal, agent: ScriptedAgent, { slack, sms, email }: Stage): void {
  const headings = {
    asks: 'The agent asks',
    hears: 'The agent is resumed through BullMQ with',
    error: 'Not asked',
  };
  agent.on('line', ({ kind, text }) => {
    if (kind === 'says') terminal.write(text);
    else if (kind === 'note') terminal.write(`\n${text}\n`);
    else terminal.show(headings[kind], text);
  });

  slack?.onChange((change) => {
    if (change.kind !== 'message' || slack.users.includes(change.message.user)) return;
    terminal.show(
      `Slack stand-in, ${change.message.edits > 0 ? 'updated ' : ''}in ${change.message.channel}`,
      slackText(change.message),
    );
  });

  const shown = new WeakSet<object>();
  const isNew = (message: object): boolean => !shown.has(message) && Boolean(shown.add(message));
  sms?.onChange((text) => {
    if (text.direction === 'outbound' && isNew(text)) terminal.show(`SMS stand-in, to ${text.to}`, text.body);
  });
  email?.onChange((mail) => {
    if (isNew(mail)) terminal.show(`Email stand-in, to ${mail.to}`, `Subject: ${mail.subject}\n${mail.text}`);
  });
}

const logLineSchema = z.looseObject({ level: z.string(), time: z.string(), msg: z.string().default('') });

/** Shows a line of the server's log in plain words. */
export function showLogLine(terminal: Terminal, json: string): void {
  const { level, time: _, msg, ...fields } = logLineSchema.parse(JSON.parse(json));
  // A stand-in forgets its messages at a restart, so it is no news that an earlier one cannot be closed.
  if (msg === 'update failed' && String(fields.error).startsWith('message_not_found')) return;
  // Nor that a new scenario's call waits a moment for the last one's to end.
  if (msg === 'send failed' && String(fields.error).startsWith('on_a_call')) return;
  const details = Object.entries(fields).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  terminal.show(`${level === 'warn' ? 'Warning' : 'Error'}: ${msg}`, details.join('\n'));
}

function slackText({ text, blocks }: SlackMessage): string {
  const buttons = blocks
    .flatMap(controlsOf)
    .flatMap((control) => (control.type === 'button' ? `[ ${control.text.text} ]` : []));
  return [text, buttons.join(' ')].join('\n');
}
