import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { type SlackMessage, startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import type { Defer } from '../support/cleanup.js';
import { figure, millisecondsFor, percentile, printTable, repeat } from '../support/figures.js';
import { questionBody } from '../support/questions.js';
import { startAskwireContender } from './contenders.js';

const WARM_UP = 200;
const CYCLES = 300;

/** One question at a time goes to Slack's stand-in, through Slack's SDK, and a signed press of Yes resumes its agent. */
export async function provider(defer: Defer): Promise<void> {
  // Each question is for another person, so that neither an hourly cap nor Slack's pace is what is timed.
  const users = Array.from({ length: WARM_UP + CYCLES }, (_, index) => `U0${index}BENCH`);
  const slack = await startSlackStandIn({ users });
  defer(slack.close);
  const { url, agent, resumes } = await startAskwireContender(defer, slack.env);
  slack.connect(url);
  const shown = new EventEmitter<Record<string, [SlackMessage]>>();
  slack.onChange((change) => {
    if (change.kind === 'message')
      shown.emit(/[\da-f-]{36}/.exec(change.message.text)?.[0] ?? '', change.message);
  });

  const times = { out: [] as number[], back: [] as number[] };
  await repeat(users.length, 1, async (index) => {
    const user = users[index] ?? '';
    const mark = randomUUID();
    const body = questionBody({
      to: `slack:${user}`,
      request: { type: 'confirm', prompt: `Archive ${mark}?` },
    });
    const start = performance.now();
    const [id, [message]] = await Promise.all([agent.ask(body), once(shown, mark)]);
    const out = performance.now() - start;
    const resumed = once(resumes, id);
    const pressed = slack.as(user).press(message, 'Yes');
    const back = await millisecondsFor(() => resumed);
    await pressed;
    if (index < WARM_UP) return;
    times.out.push(out);
    times.back.push(back);
  });

  const row = (name: string, all: number[]): string[] => [
    name,
    ...[0.5, 0.99].map((rank) => `${figure(percentile(all, rank))} ms`),
  ];
  printTable([
    ['', 'Median', '99th percentile'],
    row('From asking to the message in Slack', times.out),
    row('From the press to the agent resuming', times.back),
  ]);
}
