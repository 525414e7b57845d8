import { archiveSweeps } from '../broker/keeping/archiving.js';
import { retentionSweeps } from '../broker/keeping/retention.js';
import { type Sweep, stepOf } from '../broker/keeping/sweep.js';
import { loop, type OnError, type Running } from '../queue/loop.js';
import type { ServerParts } from './assemble.js';
import type { Settings } from './settings.js';

const REST_MS = { shortest: 100, longest: 10_000 };

/** Starts moving what is old to the database, and erasing what is past its retention. */
export function startKeeping(
  { core, broker }: Pick<ServerParts, 'core' | 'broker'>,
  { archiveAfterMs, retentionMs }: Settings,
  report: (what: string) => OnError,
): Running[] {
  const start = (verb: string, sweeps: Record<string, Sweep>, ageMs: number): Running[] => {
    const restMs = Math.max(REST_MS.shortest, Math.min(ageMs / 2, REST_MS.longest));
    return Object.entries(sweeps).map(([what, sweep]) =>
      loop(stepOf(sweep, restMs), report(`${verb} ${what}`), restMs),
    );
  };
  const { archive } = core.store;
  return [
    ...(archive ? start('archiving', archiveSweeps(core, archive, archiveAfterMs), archiveAfterMs) : []),
    ...(retentionMs
      ? start('erasing old', retentionSweeps(core, broker.questions, retentionMs), retentionMs)
      : []),
  ];
}
