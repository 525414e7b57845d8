import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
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
import { questionBody } from '../support/questions.js';
import { type Stack, startStack } from '../support/stack.js';

const AGENTS = 10_000;
const OPENING_AT_ONCE = 500;
const SAMPLES = 300;
const answered = z.object({ status: z.literal('answered') });

interface Waiter {
  id: string;
  woken: Promise<unknown>;
}

/** Redis counts each read of a question, which tells when the server has taken up a long poll. */
async function reads({ redis }: Stack): Promise<number> {
  return Number(/cmdstat_hmget:calls=(\d+)/.exec(await redis.client.info('commandstats'))?.[1] ?? 0);
}

async function startWaiting(stack: Stack, count: number): Promise<Waiter[]> {
  const ids: string[] = [];
  await repeat(count, Math.min(count, 64), async () => ids.push(await stack.agent.ask(questionBody())));
  const expected = (await reads(stack)) + count;
  const waiters = ids.map((id) => ({
    id,
    woken: stack.agent
      .call('GET', `/api/questions/${id}?wait=300`)
      .then((text) => answered.parse(JSON.parse(text))),
  }));
  const failure = Promise.all(waiters.map(({ woken }) => woken));
  while ((await Promise.race([reads(stack), failure.then(() => expected)])) < expected) await sleep(1);
  return waiters;
}

function wake({ admin }: Stack, { id, woken }: Waiter): Promise<number> {
  return millisecondsFor(() => Promise.all([admin.answer(id), woken]));
}

async function measure(stack: Stack): Promise<{ connections: number; memory: number; wakeMs: number }> {
  const times: number[] = [];
  await repeat(SAMPLES, 1, async () => {
    for (const waiter of await startWaiting(stack, 1)) times.push(await wake(stack, waiter));
  });
  return {
    // One is the benchmark's own.
    connections: (await stack.redis.info('connected_clients')) - 1,
    memory: residentBytes(stack.server.program.child.pid),
    wakeMs: median(times),
  };
}

export async function waiting(defer: Defer): Promise<void> {
  const stack = await startStack(defer);
  await measure(stack);
  const alone = await measure(stack);
  const waiters: Waiter[] = [];
  while (waiters.length < AGENTS) waiters.push(...(await startWaiting(stack, OPENING_AT_ONCE)));
  const crowded = await measure(stack);
  const queue = waiters.values();
  const allMs = await millisecondsFor(() =>
    repeat(64, 64, async () => {
      for (const waiter of queue) await wake(stack, waiter);
    }),
  );

  printTable([
    ['', 'No other agent waiting', `${figure(AGENTS)} waiting`],
    ["The server's Redis connections", `${alone.connections}`, `${crowded.connections}`],
    ["The server's resident memory", megabytes(alone.memory), megabytes(crowded.memory)],
    [
      'From an answer to its long poll returning',
      `${figure(alone.wakeMs)} ms`,
      `${figure(crowded.wakeMs)} ms`,
    ],
  ]);
  console.log(
    `- All ${figure(AGENTS)} were then answered, and got their answers, in ${figure(allMs / 1000)} s.`,
  );
  printTarget('Redis connections added by waiting', crowded.connections - alone.connections, 'at most', 0);
}
