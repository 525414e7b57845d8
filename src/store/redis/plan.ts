import { randomUUID } from 'node:crypto';
import type { Change, EventType } from '../change.js';
import { dueAtOf, indexesOf, requestSlotOf, routeOf } from '../placement.js';
import { slotOf } from '../standing.js';
import { EVENTS_KEPT } from './events.js';
import type { Keys } from './keys.js';
import { fieldsToWrite, type Snapshot } from './progress.js';

/** How a question stood when it was read, to compare with after a transition has edited it. */
export interface Before {
  revision: number;
  progress: Snapshot;
  indexes: string[];
}

const UNSTORED: Before = { revision: 0, progress: { rest: '', copies: [], recent: [] }, indexes: [] };

/** Counted by the script, so that a flood of them needs no change to the progress. */
const ASIDES_KEPT = 200;

export interface Plan {
  keys: string[];
  plan: string;
  /** There is nothing to write. */
  isEmpty: boolean;
}

/** The keys and plan that write.lua takes. `guard` is the key that the calling script checks first. */
export function planOf(
  keys: Keys,
  { record, history, asides, tasks, events, standing, now }: Change,
  guard: string,
  before = UNSTORED,
): Plan {
  const { id, asked } = record;
  const fields = fieldsToWrite(record.progress, before.progress);
  const isEdited = fields !== null;
  const indexes = indexesOf(keys, record);
  const entering = indexes.filter((index) => !before.indexes.includes(index));
  const leaving = before.indexes.filter((index) => !indexes.includes(index));
  const routed = tasks.map((task) => ({ ...task, ...routeOf(record, task) }));
  // A transition adds one message at most.
  const about = (type: EventType): { at: number; messageId?: string } => ({
    at: now,
    messageId: type === 'question.message' ? record.progress.messageIds?.at(-1) : undefined,
  });
  const plan = {
    id,
    // A mere note in the history leaves the revision alone, so that late replies do not make each other retry.
    revision: String(before.revision + (isEdited || tasks.length > 0 ? 1 : 0)),
    progress: fields?.progress,
    recent: fields?.recent,
    resuming: tasks.some(({ kind }) => kind === 'queue-outcome' || kind === 'post-outcome'),
    history: history.map((json) => ({ json, isAside: asides.has(json) })),
    asidesKept: ASIDES_KEPT,
    tasks: routed.map((task) => ({ json: JSON.stringify(task), inLine: task.line !== undefined })),
    events: events.map((type) =>
      JSON.stringify({ type, questionId: id, owner: asked.owner, jobId: asked.jobId, ...about(type) }),
    ),
    // The script makes a task of each for every webhook that wants events, so none is made where there are none.
    posts: events
      .filter((type) => type !== 'changed')
      .map((type) => ({
        kind: 'post-event',
        questionId: id,
        owner: asked.owner,
        type,
        ...about(type),
        id: randomUUID(),
      })),
    eventsKept: String(EVENTS_KEPT),
    dueAt: dueAtOf(record)?.toString(),
    slot: requestSlotOf(record),
    pending: !record.progress.settlement,
    entering: entering.length,
    standing: standing && [keys.table('standing'), slotOf(standing), JSON.stringify(standing)],
  };
  const fixed = [
    keys.question(id),
    keys.history(id),
    keys.outbox(),
    keys.events(),
    keys.eventCount(),
    keys.timers(),
  ];
  const lines = routed.flatMap(({ line }) => (line ? keys.sendLine(line) : []));
  return {
    keys: [
      ...fixed,
      keys.open(asked.owner, asked.jobId),
      guard,
      keys.eventWebhooks(),
      keys.postponed(),
      ...lines,
      ...entering,
      ...leaving,
    ],
    plan: JSON.stringify(plan),
    isEmpty: !isEdited && history.length + tasks.length + events.length === 0,
  };
}
