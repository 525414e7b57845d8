import { digest } from './names.js';
import type { Scope } from './question-store.js';
import { type QuestionRecord, statusOf } from './record.js';
import type { Keys } from './redis/keys.js';
import type { Task } from './task.js';

// Where a question is filed follows from its record, so no transition can forget an index or a timer.

export function scopesOf({ asked, progress }: QuestionRecord): Scope[] {
  const names = new Set([
    ...progress.recipients.map((recipient) => recipient.name),
    ...progress.copies.flatMap((copy) => copy.address ?? []),
  ]);
  const digests = new Set(
    progress.copies.flatMap(({ address, status, digestAt }) =>
      address && digestAt !== undefined && status === 'queued' && !progress.settlement ? address : [],
    ),
  );
  return [
    { by: 'all' },
    ...(progress.undeliverable && !progress.settlement ? [{ by: 'stranded' } as const] : []),
    { by: 'owner', name: asked.owner },
    { by: 'job', name: asked.jobId },
    ...(asked.agent ? [{ by: 'agent', name: asked.agent } as const] : []),
    ...[...names].map((name): Scope => ({ by: 'to', name })),
    ...[...digests].map((name): Scope => ({ by: 'digest', name })),
  ];
}

export function indexesOf(keys: Keys, record: QuestionRecord): string[] {
  const status = statusOf(record);
  return scopesOf(record).map((scope) => keys.index(scope, status));
}

/** Equal for two questions of a job that the same agent asked under the same request id. */
export function requestSlotOf({ asked }: QuestionRecord): string {
  return digest(asked.agent ?? null, asked.request.id);
}

/** What the backlog needs to share out workers, and the line that keeps one job's sends to one address in order. */
export function routeOf(
  { asked, progress }: QuestionRecord,
  task: Task,
): { owner: string; destination?: string; line?: string; isUrgent?: true } {
  const { owner, jobId, resume, resumeWebhook } = asked;
  if (task.kind === 'post-outcome' || task.kind === 'post-message')
    return { owner, destination: resumeWebhook ?? digest(resume?.url ?? null) };
  if (!('copy' in task)) return { owner };
  const address = progress.copies[task.copy]?.address ?? '';
  // All who are asked through one webhook, as `webhook:desk/ann` is, are one destination.
  const destination = digest(address.replace(/\/.*/, ''));
  if (task.kind !== 'send') return { owner, destination };
  return { owner, destination, line: digest(owner, jobId, address), isUrgent: asked.urgent };
}

/** When the question next needs attention: a timeout, an escalation, a reminder, a copy that is held or has failed, a call, or someone who waits for the agent. */
export function dueAtOf({ asked, progress }: QuestionRecord): number | null {
  if (progress.settlement) return null;
  const times = [
    asked.timeout?.at,
    progress.escalation?.at,
    ...progress.recipients.map((recipient) => recipient.remindAt),
    ...progress.copies.map((copy) =>
      copy.status === 'sent' || copy.wasMissed ? copy.lapsesAt : copy.heldUntil,
    ),
    ...(progress.writers ?? []).map((writer) => writer.nudgeAt),
  ].filter((time) => time !== undefined);
  return times.length > 0 ? Math.min(...times) : null;
}
