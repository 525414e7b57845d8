import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Defer } from '../support/cleanup.js';
import { figure, median, megabytes, millisecondsFor, printTable, printTarget } from '../support/figures.js';
import { type Past, writePast } from '../support/past.js';
import { startPostgres } from '../support/postgres.js';
import { residentBytes, temporaryFolder } from '../support/processes.js';
import { fill } from '../support/questions.js';
import { type Stack, startStack } from '../support/stack.js';

type Kind = 'sqlite' | 'postgres';

/** How many are stored, and how many of those are asked, answered and moved by the server itself. */
const FEW = { count: 10_000, live: 5000 };
const MOST_LIVE = 15_000;
const WARM_UP_TURNS = 100;
const TURNS = 200;

interface Filled extends Stack {
  past: Past;
  times: Map<string, number[]>;
}

const any = ({ ids }: Past): number => randomInt(ids.length);

/** Each call's path, and how many questions it must give at either size. */
const CALLS: [name: string, found: number, path: (past: Past) => string][] = [
  ['Getting one', 1, (past) => `/${past.ids[any(past)]}`],
  [
    "Listing one person's in a year",
    50,
    ({ year }) => `?settledBy=person-7&since=${year.since}&until=${year.until}`,
  ],
  ['Listing by metadata', 1, (past) => `?metadata.order=${past.orderOf(any(past))}`],
  ['Searching for an order', 1, (past) => `?search=refund+${past.orderOf(any(past))}`],
  ['A search that most match', 50, () => '?search=archive+notes'],
  ['A search that none match', 0, () => '?search=invoice'],
];

async function databaseUrl(defer: Defer, kind: Kind): Promise<string> {
  if (kind === 'sqlite') return `sqlite:${join(temporaryFolder(), 'askwire.sqlite')}`;
  const postgres = await startPostgres(['max_wal_size=4GB']);
  defer(postgres.stop);
  return postgres.url;
}

async function filledWith(defer: Defer, kind: Kind, { count, live }: typeof FEW): Promise<Filled> {
  const settings = { ASKWIRE_DATABASE_URL: await databaseUrl(defer, kind), ASKWIRE_ARCHIVE_AFTER: '0' };
  const stack = await startStack(defer, { appendonly: 'no' }, settings);
  const { server, admin } = stack;
  await fill(server, live, {
    extra: () => ({ resume: undefined }),
    isAnswered: () => true,
    withIdempotencyKey: true,
  });
  while (!/^askwire_stored_questions 0$/m.test(await admin.call('GET', '/metrics'))) await sleep(200);
  const past = await writePast(server, count - live);
  // SQLite held the event loop, so the client has not seen the server close its idle connections.
  admin.close();
  await sleep(200);
  if (!(await admin.call('GET', '/metrics')).includes(`askwire_kept_questions ${count}\n`))
    throw new Error(`The database does not hold ${count} questions.`);
  return { ...stack, past, times: new Map(CALLS.map(([name]) => [name, []])) };
}

async function takeTurn({ admin, past, times }: Filled): Promise<void> {
  for (const [name, expected, pathOf] of CALLS) {
    const path = `/api/questions${pathOf(past)}`;
    let reply = '';
    const time = await millisecondsFor(async () => {
      reply = await admin.call('GET', path);
    });
    times.get(name)?.push(time);
    const found = reply.split('"jobId"').length - 1;
    if (found !== expected) throw new Error(`${path} gave ${found} questions, and not ${expected}.`);
  }
}

/** The event log fills to its 50,000 entries whatever is archived, so it is counted apart. */
async function redisBytes({ redis }: Filled): Promise<{ events: number; rest: number }> {
  const events = Number(await redis.client.call('MEMORY', 'USAGE', '{askwire}:events', 'SAMPLES', '0'));
  return {
    events,
    rest: (await redis.info('used_memory')) - (await redis.info('mem_clients_normal')) - events,
  };
}

/** Two servers, each with a Redis and a database of its own, take calls in turn. */
export async function history(defer: Defer, kind: Kind, count: number): Promise<void> {
  const many = await filledWith(defer, kind, { count, live: MOST_LIVE });
  const few = await filledWith(defer, kind, FEW);
  for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++)
    for (const each of [few, many]) await takeTurn(each);

  const rows = [['', `${figure(FEW.count)} settled`, `${figure(count)} settled`, 'Ratio']];
  const compare = async (
    name: string,
    read: (filled: Filled) => number | Promise<number>,
    show: (value: number) => string,
  ): Promise<number> => {
    const [small, large] = [await read(few), await read(many)];
    rows.push([name, show(small), show(large), figure(large / small)]);
    return large / small;
  };
  const milliseconds = (time: number): string => `${figure(time)} ms`;
  const slowdowns = [];
  for (const [name] of CALLS)
    slowdowns.push(
      await compare(name, ({ times }) => median(times.get(name)?.slice(WARM_UP_TURNS) ?? []), milliseconds),
    );
  const server = await compare(
    "The server's resident memory",
    ({ server }) => residentBytes(server.program.child.pid),
    megabytes,
  );
  const redis = await compare(
    'Redis, without its event log',
    async (each) => (await redisBytes(each)).rest,
    megabytes,
  );
  await compare('The event log, which is capped', async (each) => (await redisBytes(each)).events, megabytes);
  await compare(
    'The charts, over all history',
    ({ admin }) => millisecondsFor(() => admin.call('GET', '/api/stats')),
    milliseconds,
  );
  printTable(rows);
  printTarget('The worst slowdown of a get, list or search', Math.max(...slowdowns), 'at most', 2);
  printTarget("The growth of the server's memory", server, 'at most', 1.1);
  printTarget("The growth of Redis's memory", redis, 'at most', 1.1);
}
