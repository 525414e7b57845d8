import type { Core } from '../../broker/core.js';
import { queueWork } from '../../broker/transitions/copies.js';
import { sendOutcome } from '../../broker/transitions/settle.js';
import { Change } from '../../store/change.js';
import type { Database } from '../../store/database.js';
import { loadKey, scanKeys } from '../../store/dump.js';
import { checkMeta, readMeta, writeMeta } from '../../store/format.js';
import type { OnProgress } from './backup.js';
import { type BackedUpQuestion, type BackupHeader, isCopied, readBackup } from './backup-file.js';
import type { Workshop } from './workshop.js';

const BATCH = 200;

export interface Restored {
  /** When the backup was made. */
  at: string;
  questions: number;
  pending: number;
}

/** Loads a backup into an empty namespace. The whole file is checked before anything is written. */
export async function restore(
  { db, core, settings }: Workshop,
  path: string,
  onProgress: OnProgress,
): Promise<Restored> {
  const { header, ...counts } = await inspect(path, core);
  if ((await readMeta(db)).restoring) await clear(db);
  for await (const key of scanKeys(db)) {
    if (!isCopied(key) && !key.startsWith('q:')) continue;
    throw new Error(
      `The namespace "${settings.namespace}" is not empty. Restore into a new Redis, data folder or ASKWIRE_NAMESPACE.`,
    );
  }

  await writeMeta(db, { ...header.meta, restoring: '1' });
  // Codes, opt-outs and people first, so that no question is sent without them.
  for await (const line of readBackup(path)) if (line.kind === 'key') await loadKey(db, line.dumped);
  let batch: BackedUpQuestion[] = [];
  let done = 0;
  for await (const line of readBackup(path)) {
    if (line.kind === 'question') batch.push(line);
    if (batch.length < BATCH && line.kind !== 'end') continue;
    await Promise.all(batch.map((question) => reinstate(core, question)));
    done += batch.length;
    batch = [];
    onProgress(done, counts.questions);
  }
  await writeMeta(db, header.meta);
  return { at: header.at, ...counts };
}

async function inspect(
  path: string,
  core: Core,
): Promise<{ header: BackupHeader; questions: number; pending: number }> {
  let header: BackupHeader | undefined;
  const counts = { questions: 0, pending: 0 };
  for await (const line of readBackup(path)) {
    if (line.kind === 'askwire-backup') {
      checkMeta(line.meta, core.keyring.fingerprints);
      header = line;
    } else if (line.kind === 'question') {
      counts.questions++;
      if (!line.record.progress.settlement) counts.pending++;
    }
  }
  if (!header) throw new Error(`${path} is empty.`);
  return { header, ...counts };
}

/** Removes what an unfinished restore wrote, keeping the mark that says so. */
async function clear(db: Database): Promise<void> {
  for await (const key of scanKeys(db)) {
    const name = db.keys.prefix + key;
    if (name !== db.keys.meta()) await db.run((redis) => redis.unlink(name));
  }
}

/** Stores a question as it was, with the work that it was still owed. */
async function reinstate({ store, now }: Core, { record, history }: BackedUpQuestion): Promise<void> {
  const change = new Change(record, now());
  for (const entry of history) change.history.push(JSON.stringify(entry));
  change.note('restored');
  const { copies, settlement } = record.progress;
  copies.forEach(({ status, heldUntil }, index) => {
    if (status === 'queued' && heldUntil === undefined) queueWork(change, 'send', index);
  });
  if (settlement && !record.resumed) sendOutcome(change, settlement);
  await store.questions.reinstate(change);
}
