import { Router } from 'express';
import { Counter, Gauge, Registry } from 'prom-client';
import { authenticate } from '../api/auth.js';
import type { Core } from '../broker/core.js';
import { redisFiguresOf } from '../broker/query/stats.js';
import { STATUSES } from '../model/question.js';
import type { QueueLength } from '../store/redis/backlog.js';
import { BROKER_QUEUES } from '../store/task.js';
import { DatabaseUnavailableError } from '../store/unavailable.js';
import type { ServerParts } from './assemble.js';

/** Agents choose queue names, and each becomes a label. */
const MAX_RESUME_QUEUES = 100;

/** `GET /metrics`. Gauges are read from Redis at each scrape, so every server reports the same ones. */
export function metricsRoutes({ core, broker }: ServerParts): Router {
  const own = new Registry();
  const deliveries = new Counter({
    name: 'askwire_deliveries_total',
    help: 'Tries by this server to send or update a copy',
    labelNames: ['channel', 'kind', 'result'],
    registers: [own],
  });
  for (const channel of core.channels.keys()) {
    for (const result of ['sent', 'retrying', 'failed']) deliveries.inc({ channel, kind: 'send', result }, 0);
  }
  broker.courier.on('attempt', (attempt) => deliveries.inc({ ...attempt }));

  return Router().get('/metrics', async (req, res) => {
    await authenticate(broker, req, 'inspect');
    const registry = Registry.merge([own, await sharedGauges(core)]);
    res.type(registry.contentType).send(await registry.metrics());
  });
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

async function sharedGauges(core: Core): Promise<Registry> {
  const { store, queues } = core;
  const lengths = (
    names: string[],
    read: (name: string) => Promise<QueueLength>,
  ): Promise<[string, QueueLength][]> =>
    Promise.all(names.map(async (name): Promise<[string, QueueLength]> => [name, await read(name)]));
  const { oldestPendingAt, ...storage } = await redisFiguresOf(core);
  const inRedis = await Promise.all(STATUSES.map((status) => store.questions.count({ by: 'all' }, status)));
  const work = await lengths([...core.channels.keys(), ...BROKER_QUEUES], (name) =>
    store.backlog.lengthOf(name),
  );
  const resumeQueues = (await store.resumes.queueNames()).sort();
  const resumes = await lengths(resumeQueues.slice(0, MAX_RESUME_QUEUES), (name) => queues.lengthOf(name));
  const secondsSince = (time: number | null): number =>
    time === null ? 0 : Math.max(0, core.now() - time) / 1000;

  const registry = new Registry();
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `askwire_${name}`, help, labelNames, registers: [registry] });
  gauge('pending_questions', 'Questions that wait for an answer').set(
    inRedis[STATUSES.indexOf('pending')] ?? 0,
  );
  gauge('oldest_pending_seconds', 'The age of the oldest pending question').set(
    secondsSince(oldestPendingAt ? Date.parse(oldestPendingAt) : null),
  );
  gauge('stranded_questions', 'Pending questions that have reached nobody whom they wait for').set(
    await store.questions.count({ by: 'stranded' }, 'pending'),
  );
  gauge('stored_questions', 'Questions in Redis, settled ones included').set(sum(inRedis));
  if (store.archive) {
    const totals = await store.questions.totals().catch((error: unknown) => {
      if (!(error instanceof DatabaseUnavailableError)) throw error;
    });
    gauge('database_up', '1 if the database answers this server, else 0').set(totals ? 1 : 0);
    if (totals)
      gauge('kept_questions', 'Questions in Redis and the database together').set(sum(Object.values(totals)));
  }
  gauge('redis_memory_bytes', 'The memory that Redis uses').set(storage.bytes ?? 0);
  gauge('redis_memory_limit_bytes', "Redis's maxmemory, or 0 for none").set(storage.limitBytes ?? 0);
  gauge('outbox_tasks', 'Tasks that have not left the outbox yet').set(await store.outboxLength());
  gauge('oldest_outbox_task_seconds', 'The age of the oldest task in the outbox').set(
    secondsSince(await store.oldestOutboxAt()),
  );
  gauge('timer_overdue_seconds', 'How late the most overdue timer is').set(
    secondsSince(await store.timers.overdueSince()),
  );
  gauge('failed_resumes', 'Outcomes that did not reach their agent').set(
    (await store.resumes.countFailedPosts()) + (await queues.countFailedOutcomes(resumeQueues)),
  );
  gauge('omitted_resume_queues', 'Resume queues that the gauges by queue leave out').set(
    resumeQueues.length - resumes.length,
  );

  const jobs = gauge('queue_jobs', 'Jobs that wait, or wait to be retried', ['kind', 'queue', 'state']);
  const lag = gauge('queue_lag_seconds', 'The age of the job at the head of a queue', ['kind', 'queue']);
  for (const [kind, each] of [
    ['work', work],
    ['resume', resumes],
  ] as const) {
    for (const [queue, { waiting, delayed, oldestAt }] of each) {
      jobs.set({ kind, queue, state: 'waiting' }, waiting);
      jobs.set({ kind, queue, state: 'delayed' }, delayed);
      lag.set({ kind, queue }, secondsSince(oldestAt));
    }
  }
  return registry;
}
