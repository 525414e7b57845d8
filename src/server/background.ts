import { adoptFormat1Tasks } from '../queue/format-1.js';
import { loop, type OnError, type Running } from '../queue/loop.js';
import { startRelay } from '../queue/relay.js';
import { startTimers } from '../queue/timers.js';
import { startWorkers } from '../queue/workers.js';
import { Database } from '../store/redis/database.js';
import { Outbox, type OutboxEntry } from '../store/redis/outbox.js';
import { BROKER_QUEUES } from '../store/task.js';
import type { ServerDeps, ServerParts } from './assemble.js';
import { startKeeping } from './keeping.js';

const ERASURE_CHECK_MS = 60_000;
const STANDING_CHECK_MS = 3_600_000;
const FILE_SWEEP_MS = 600_000;

/** Starts what a `worker` server does: the relay, the timers, and the workers. */
export function startBackground(
  { core, broker, db, hub }: ServerParts,
  { connections, settings, log, now }: ServerDeps,
): Running {
  const report =
    (what: string): OnError =>
    (error, questionId) =>
      log.warn({ questionId, err: error }, `${what} failed and will be tried again`);

  const { backlog } = core.store;
  const workers = startWorkers(backlog, (work, tries) => broker.work(work, tries), report('a task'));

  const adopt = async (): Promise<number> => {
    const names = [...core.channels.keys(), ...core.unsetChannels.keys(), ...BROKER_QUEUES];
    await Promise.all(names.map((name) => adoptFormat1Tasks(connections.queues, db, backlog, name)));
    workers.wake();
    void adopting.stop();
    return 0;
  };
  const adopting = loop(adopt, report('taking over the tasks of format 1'));

  const add = async (entries: OutboxEntry[]): Promise<void> => {
    const own = entries.flatMap(({ id, value: work }) => ('queue' in work ? [] : { id, work }));
    await Promise.all([
      core.queues.add(
        entries.flatMap(({ value: task }) => ('queue' in task ? task : [])),
        core.store.questions,
      ),
      own.length > 0 && backlog.add(own).then(workers.wake),
    ]);
  };
  const outbox = new Outbox(db, new Database(connections.outbox, settings));
  const relay = startRelay(outbox, add, now, report('relaying'));

  const timers = startTimers(core.store.timers, (id) => broker.runDueTimers(id), now, report('a timer'));
  hub.listen({ event: timers.refresh, interrupted: timers.refresh });

  const finishErasures = (): Promise<number> =>
    broker.erasures.finishInterrupted().then(() => ERASURE_CHECK_MS);
  const erasures = loop(finishErasures, report('an erasure'), ERASURE_CHECK_MS);

  const dropEnded = (): Promise<number> => broker.standing.dropEnded().then(() => STANDING_CHECK_MS);
  const standing = loop(dropEnded, report('dropping ended standing approvals'), STANDING_CHECK_MS);

  const sweepFiles = (): Promise<number> => broker.files.sweep().then(() => FILE_SWEEP_MS);
  const files = loop(sweepFiles, report('deleting unused files'), FILE_SWEEP_MS);

  const keeping = startKeeping({ core, broker }, settings, report);

  return {
    stop: async () => {
      await Promise.all([
        relay.stop(),
        timers.stop(),
        workers.stop(),
        erasures.stop(),
        standing.stop(),
        files.stop(),
        adopting.stop(),
        ...keeping.map((each) => each.stop()),
      ]);
    },
  };
}
