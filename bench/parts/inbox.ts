import type { Defer } from '../support/cleanup.js';
import { figure, median, millisecondsFor, printTable } from '../support/figures.js';
import { fill } from '../support/questions.js';
import { addRecipient, type Stack, startStack } from '../support/stack.js';
import { delivered } from './size.js';

const FEW = 10_000;
const MANY = 100_000;
const TURNS = 21;
const AGENTS = 20;

const CALLS = {
  'Pending, newest first': '/api/questions?status=pending',
  'Pending, oldest first': '/api/questions?status=pending&order=oldest',
  Settled: '/api/questions?status=settled',
  'By agent': '/api/questions?agent=agent-7',
  'By recipient': '/api/questions?to=webhook:approvals-desk',
  'A search that most match': '/api/questions?search=archive+notes',
  'A search that none match': '/api/questions?search=invoice',
  Stats: '/api/stats',
};

/** A quarter are answered, and one in a hundred has a recipient. */
async function filledWith(defer: Defer, count: number): Promise<Stack> {
  const stack = await startStack(defer, { appendonly: 'no' });
  const to = await addRecipient(defer, stack);
  await fill(stack.server, count, {
    extra: (index) => ({ agent: `agent-${index % AGENTS}`, to: index % 100 === 1 ? to : [] }),
    isAnswered: (index) => index % 4 === 0,
  });
  await delivered(stack);
  return stack;
}

export async function inbox(defer: Defer): Promise<void> {
  const stacks = [await filledWith(defer, FEW), await filledWith(defer, MANY)];
  const rows = [['', `${figure(FEW)} stored`, `${figure(MANY)} stored`]];
  for (const [name, path] of Object.entries(CALLS)) {
    const runs = stacks.map(({ admin }) => ({ admin, times: [] as number[] }));
    for (let turn = 0; turn < TURNS; turn++)
      for (const { admin, times } of runs) times.push(await millisecondsFor(() => admin.call('GET', path)));
    rows.push([name, ...runs.map(({ times }) => `${figure(median(times))} ms`)]);
  }
  printTable(rows);
}
