import { setTimeout as sleep } from 'node:timers/promises';
import type { Defer } from '../support/cleanup.js';
import {
  figure,
  median,
  megabytes,
  millisecondsFor,
  printTable,
  printTarget,
  repeat,
} from '../support/figures.js';
import { residentBytes } from '../support/processes.js';
import { fill, questionBody } from '../support/questions.js';
import { type Stack, startStack } from '../support/stack.js';
import { MOST_BYTES, storedBytes } from './size.js';

const FEW = 10_000;
const WARM_UP_TURNS = 500;
const TURNS = 1000;
const CALLS = ['Asking', 'Answering', 'Listing 50'] as const;

interface Filled extends Stack {
  bytesEach: number;
  times: Record<(typeof CALLS)[number], number[]>;
}

/** The server runs during the filling, so it sees every event. Redis syncs each write only afterwards. */
async function filledWith(defer: Defer, count: number): Promise<Filled> {
  const stack = await startStack(defer, { appendonly: 'no', 'aof-use-rdb-preamble': 'yes' });
  const empty = await storedBytes(stack);
  await fill(stack.server, count);
  const bytesEach = ((await storedBytes(stack)) - empty) / count;
  const { client, info } = stack.redis;
  await client.config('SET', 'appendonly', 'yes');
  while ((await info('aof_rewrite_in_progress')) + (await info('aof_rewrite_scheduled')) > 0)
    await sleep(100);
  return { ...stack, bytesEach, times: { Asking: [], Answering: [], 'Listing 50': [] } };
}

async function takeTurn({ agent, admin, times }: Filled): Promise<void> {
  let id = '';
  times.Asking.push(
    await millisecondsFor(async () => {
      id = await agent.ask(questionBody());
    }),
  );
  times.Answering.push(await millisecondsFor(() => admin.answer(id)));
  times['Listing 50'].push(
    await millisecondsFor(() => agent.call('GET', '/api/questions?status=pending&limit=50')),
  );
}

/** Two servers, each on its own Redis, take calls in turn. */
export async function scale(defer: Defer, count: number): Promise<void> {
  const many = await filledWith(defer, count);
  const few = await filledWith(defer, FEW);
  await repeat(WARM_UP_TURNS + TURNS, 1, async () => {
    await takeTurn(few);
    await takeTurn(many);
  });

  const row = (name: string, read: (filled: Filled) => number, show: (value: number) => string): string[] => [
    name,
    show(read(few)),
    show(read(many)),
    figure(read(many) / read(few)),
  ];
  const timeOf = (call: (typeof CALLS)[number]) => (filled: Filled) =>
    median(filled.times[call].slice(WARM_UP_TURNS));
  printTable([
    ['', `${figure(FEW)} pending`, `${figure(count)} pending`, 'Ratio'],
    ...CALLS.map((call) => row(call, timeOf(call), (time) => `${figure(time)} ms`)),
    row("The server's resident memory", ({ server }) => residentBytes(server.program.child.pid), megabytes),
    row('Bytes of Redis a question', ({ bytesEach }) => bytesEach, figure),
  ]);
  const slowdown = Math.max(...CALLS.map((call) => timeOf(call)(many) / timeOf(call)(few)));
  printTarget('The worst slowdown', slowdown, 'at most', 1.5);
  printTarget('Bytes a question', many.bytesEach, 'at most', MOST_BYTES);
}
