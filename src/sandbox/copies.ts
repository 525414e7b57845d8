import { setTimeout as sleep } from 'node:timers/promises';
import { type Closure, describeClosure } from '../model/closure.js';
import type { Delivery, Question } from '../model/question.js';
import { type KnownEntry, knownEntrySchema } from '../protocol/history.js';
import type { Askwire } from '../sdk/client.js';
import type { CopyView } from './view.js';

const QUESTIONS = 50;
const EVERY_MS = 400;

const HOLDS: Record<string, string> = {
  quiet_hours: 'These are their quiet hours',
  digest: 'It waits for others, to go in one message',
  hourly_cap: 'This address has had its messages for the hour (ASKWIRE_MAX_PER_ADDRESS_PER_HOUR)',
};

/** A text or a mail cannot be edited once it is sent, so the sandbox asks the broker how each copy stands. */
export async function followCopies(
  admin: Askwire,
  { isWatched, signal }: { isWatched(): boolean; signal: AbortSignal },
  onChange: (copies: CopyView[]) => void,
): Promise<void> {
  let last = '';
  while (!signal.aborted) {
    // A read that fails leaves the labels as they are, until the next.
    const copies = isWatched() ? await readCopies(admin, signal).catch(() => null) : null;
    if (copies && JSON.stringify(copies) !== last) {
      last = JSON.stringify(copies);
      onChange(copies);
    }
    await sleep(EVERY_MS, undefined, { signal }).catch(() => {});
  }
}

async function readCopies({ questions }: Askwire, signal: AbortSignal): Promise<CopyView[]> {
  const { data } = await questions.list({ limit: QUESTIONS, signal });
  const copies = data.map(async (question, age) => {
    const isPending = question.status === 'pending';
    const stored = isPending ? (await questions.history(question.id, { signal })).data : [];
    const history = stored.flatMap((entry) => knownEntrySchema.safeParse(entry).data ?? []);
    return question.deliveries.map((delivery) => ({
      questionId: question.id,
      prompt: question.request.prompt,
      address: delivery.to,
      ...(unsentOf(delivery, history, isPending || age === 0) ?? sentOf(question, delivery, history)),
    }));
  });
  return (await Promise.all(copies)).flat();
}

type Standing = Pick<CopyView, 'state' | 'reason'>;

function unsentOf(
  { to, status, error }: Delivery,
  history: KnownEntry[],
  isCurrent: boolean,
): Standing | null {
  if (!isCurrent || (status !== 'queued' && status !== 'failed')) return null;
  if (status === 'failed') return { state: 'failed', reason: error ?? '' };
  const last = history.filter((entry) => entry.type === 'delivery').findLast((entry) => entry.to === to);
  if (!last?.until) return null;
  const time = new Date(last.until).toLocaleTimeString('en-GB');
  const why = error ?? `${HOLDS[last.reason ?? ''] ?? last.reason}.`;
  return { state: 'held', reason: `${why} The next try is at ${time}.` };
}

function sentOf(question: Question, { to, person = to }: Delivery, history: KnownEntry[]): Standing {
  const closed = (kind: Closure['kind']): Standing => ({
    state: kind === 'voted' ? kind : 'closed',
    reason: describeClosure(question, { kind, at: '' }),
  });
  if (question.status !== 'pending') return closed('settled');
  if (question.votes.some(({ by }) => by === person)) return closed('voted');
  if (!question.to.includes(person)) return closed('reassigned');
  const last = history.findLast(
    (entry) => entry.type === 'reassigned' || (entry.type === 'dismissal' && entry.by === person),
  );
  return last?.type === 'dismissal' ? closed('dismissed') : { state: 'open', reason: '' };
}
