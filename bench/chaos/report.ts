import { printTable } from '../support/figures.js';
import { RULE_NAMES, type Violation } from './check.js';
import type { Act, Evidence, Story } from './evidence.js';
import { type Channel, keysOf, WAYS, type Way } from './plan.js';

const MAX_SHOWN = 20;
const CHANNELS: Channel[] = ['slack', 'sms', 'email', 'webhook'];

type Row = [name: string, ...counts: number[]];

export function report(
  { seed, seconds, stories, archived, faults, rollback }: Evidence,
  violations: Violation[],
): void {
  console.log(`Seed ${seed}: ${stories.length.toLocaleString('en')} questions in ${seconds} s.\n`);
  print(['Fault', 'Times, or calls hit'], Object.entries(faults));
  print(['Outcome', 'Questions'], outcomeRows(stories));
  print(
    ['Answered by', 'Answers given', 'Tried again', 'Acknowledged', 'Became the outcome'],
    keysOf(WAYS).map((way) => wayRow(stories, way)),
  );
  print(['Delivery', 'Questions', 'Duplicates'], deliveryRows(stories));
  console.log(`Questions that had moved to the database: ${archived.toLocaleString('en')}\n`);
  const strays = sum(stories.map(({ slack }) => slack.strays));
  console.log(`Stray Slack messages, open until pressed: ${strays}\n`);
  console.log(`Phones that answered a question forgotten in the rollback: ${rollback.phones.length}\n`);
  print(
    ['Violation', 'Found'],
    RULE_NAMES.map((name) => [name, violations.filter(({ rule }) => rule === name).length]),
  );
  for (const { rule, number, detail } of violations.slice(0, MAX_SHOWN))
    console.log(`- ${rule}${number === undefined ? '' : `, question ${number}`}: ${detail}`);
  console.log(violations.length === 0 ? 'PASSED' : 'FAILED');
}

function print(head: string[], rows: Row[]): void {
  printTable([head, ...rows.map((row) => row.map((cell) => cell.toLocaleString('en')))]);
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function outcomeRows(stories: Story[]): Row[] {
  const outcomes = stories.flatMap(({ stored }) =>
    stored.map(({ status, reason }) => `${status}: ${reason}`),
  );
  return [...new Set(outcomes)].sort().map((name) => [name, outcomes.filter((each) => each === name).length]);
}

function wayRow(stories: Story[], way: Way): Row {
  const given = stories.flatMap(({ plan, answers, stored }) =>
    plan.replies.flatMap((reply): (Act & { hasWon: boolean })[] => {
      const act = answers[reply.by];
      return reply.way === way && act?.tries ? [{ ...act, hasWon: stored[0]?.settledBy === reply.by }] : [];
    }),
  );
  return [
    way,
    given.length,
    given.filter(({ tries }) => tries > 1).length,
    given.filter(({ acknowledged }) => acknowledged).length,
    given.filter(({ hasWon }) => hasWon).length,
  ];
}

function deliveryRows(stories: Story[]): Row[] {
  const row = (name: string, arrivals: number[]): Row => {
    const reached = arrivals.filter((count) => count > 0).length;
    return [name, reached, sum(arrivals) - reached];
  };
  const resumesBy = (way: string): number[] =>
    stories.map(({ plan, resumes }) => (plan.resume === way ? resumes.length : 0));
  const copiesBy = (channel: Channel): number[] => stories.map(({ copies }) => copies[channel]);
  return [
    ...CHANNELS.map((channel) => row(`sent by ${channel}`, copiesBy(channel))),
    row('resumed by queue', resumesBy('queue')),
    row('resumed by URL', resumesBy('url')),
  ];
}
