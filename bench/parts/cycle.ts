import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../src/model/text.js';
import type { Defer } from '../support/cleanup.js';
import { figure, median, percentile, printTable, printTarget, repeatFor } from '../support/figures.js';
import { cpuMs } from '../support/processes.js';
import { questionBody } from '../support/questions.js';
import { AT_ONCE, type Contender, startAskwireContender, startBare, startDbos } from './contenders.js';

const WARM_UP_MS = 6000;
const ROUNDS = 5;
const THROUGHPUT_MS = 2500;
const LATENCY_MS = 1000;
/** Lets the asking's own work end, as it has when a person answers. */
const THINKING_MS = 5;

interface Round {
  perSecond: number;
  serverCpuMs: number;
  databaseCpuMs: number;
  latencies: number[];
}

/** Returns the time from sending the answer to the agent's resuming. */
async function cycle({ agent, admin, resumes }: Contender, thinkingMs = 0): Promise<number> {
  const id = await agent.ask(questionBody());
  if (thinkingMs > 0) await sleep(thinkingMs);
  const start = performance.now();
  const resumed = new Promise<number>((resolve) => resumes.once(id, () => resolve(performance.now())));
  await admin.answer(id);
  return (await resumed) - start;
}

async function roundOf(contender: Contender): Promise<Round> {
  const cpu = (): [number, number] => [
    cpuMs(contender.server.child.pid),
    cpuMs(contender.database.child.pid),
  ];
  const before = cpu();
  const start = performance.now();
  const { length: count } = await repeatFor(THROUGHPUT_MS, AT_ONCE, () => cycle(contender));
  const elapsed = performance.now() - start;
  const after = cpu();
  return {
    perSecond: (count / elapsed) * 1000,
    serverCpuMs: (after[0] - before[0]) / count,
    databaseCpuMs: (after[1] - before[1]) / count,
    latencies: await repeatFor(LATENCY_MS, 1, () => cycle(contender, THINKING_MS)),
  };
}

const throughputOf = (rounds: Round[]): number => median(rounds.map(({ perSecond }) => perSecond));
const latencyOf = (rounds: Round[], rank: number): number =>
  percentile(
    rounds.flatMap(({ latencies }) => latencies),
    rank,
  );

/** The two take turns, so that whatever else the machine does falls on both. */
async function race(ours: Contender, theirs: Contender): Promise<{ throughput: number; latency: number }> {
  const own: Round[] = [];
  const other: Round[] = [];
  for (const contender of [ours, theirs]) await repeatFor(WARM_UP_MS, AT_ONCE, () => cycle(contender));
  for (let round = 0; round < ROUNDS; round++) {
    own.push(await roundOf(ours));
    other.push(await roundOf(theirs));
  }
  printTable([
    [
      '',
      'Cycles a second (range)',
      'Answer to resume, median',
      '99th percentile',
      'CPU a cycle: server + database',
    ],
    rowOf(ours, own),
    rowOf(theirs, other),
  ]);
  return {
    throughput: throughputOf(own) / throughputOf(other),
    latency: latencyOf(own, 0.5) / latencyOf(other, 0.5),
  };
}

function rowOf({ name }: Contender, rounds: Round[]): string[] {
  const rates = rounds.map(({ perSecond }) => perSecond);
  const cpu = (part: 'serverCpuMs' | 'databaseCpuMs'): string =>
    figure(median(rounds.map((round) => round[part])) || Number.NaN);
  return [
    name,
    `${figure(throughputOf(rounds))} (${figure(Math.min(...rates))} to ${figure(Math.max(...rates))})`,
    `${figure(latencyOf(rounds, 0.5))} ms`,
    `${figure(latencyOf(rounds, 0.99))} ms`,
    `${cpu('serverCpuMs')} + ${cpu('databaseCpuMs')} ms`,
  ];
}

export async function againstBare(defer: Defer): Promise<void> {
  const { throughput, latency } = await race(await startAskwireContender(defer), await startBare(defer));
  printTarget("Throughput, as a share of the bare stack's", throughput, 'at least', 0.8);
  printTarget("Median latency, in times the bare stack's", latency, 'at most', 2);
}

export async function againstDbos(defer: Defer): Promise<void> {
  const dbos = await startDbos(defer).catch((error: unknown) => {
    console.log(`Not measured, because DBOS could not be run: ${messageOf(error)}`);
  });
  if (!dbos) return;
  const { throughput } = await race(await startAskwireContender(defer), dbos);
  printTarget("Throughput, in times DBOS's", throughput, 'at least', 2);
}
