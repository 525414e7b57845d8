import { shiftLaterLinks } from '../../broker/auth/link-numbers.js';
import type { Core } from '../../broker/core.js';
import { archiveQuestions } from '../../broker/keeping/archiving.js';
import { queueWork } from '../../broker/transitions/copies.js';
import { reopen } from '../../broker/transitions/schedule.js';
import { sendOutcome } from '../../broker/transitions/settle.js';
import { PAIRING_FIELDS } from '../../store/archive/pairing.js';
import { loadRows } from '../../store/archive/rows.js';
import { Change } from '../../store/change.js';
import type { QuestionRecord } from '../../store/record.js';
import type { Database } from '../../store/redis/database.js';
import { loadKey, scanKeys } from '../../store/redis/dump.js';
import { checkMeta, FORMAT, type Meta, readMeta, writeMeta } from '../../store/redis/format.js';
import { backupOf } from '../../store/redis/keys.js';
import type { OnProgress } from './backup.js';
import { type BackedUpQuestion, type BackupHeader, readBackup } from './backup-file.js';
import { inBatches } from './batches.js';
import type { OfflineContext } from './offline.js';
import { loadFile } from './saved-files.js';

/** Counted as forgotten too, since an hour's worth of messages can go out in a moment. */
const MARGIN_MS = 3_600_000;

export interface Contents {
  /** When the backup was made. */
  at: string;
  questions: number;
  pending: number;
  /** Pending questions whose timeout has passed. Each gets another day. */
  overdue: number;
}

/**
 * Loads a backup into an empty namespace, or finishes loading it. The whole file is checked before anything is
 * written, and nothing is ever deleted: a running server may have taken answers since an interruption.
 */
export async function restore(
  context: OfflineContext,
  path: string,
  { onChecked, onProgress }: { onChecked(contents: Contents): void; onProgress: OnProgress },
): Promise<Contents> {
  const { db, core, settings } = context;
  const { archive } = core.store;
  const { header, contents } = await inspect(path, core);
  const found = await readMeta(db);
  const isResuming = found.restoring === header.at;
  if (!isResuming) await requireEmpty(context, found, header);
  onChecked(contents);

  const forgottenMs =
    Number(header.meta.forgottenMs ?? 0) + Math.max(0, core.now() - Date.parse(header.at)) + MARGIN_MS;
  const meta: Meta = { ...header.meta, format: `${FORMAT}`, forgottenMs: `${forgottenMs}` };
  for (const field of PAIRING_FIELDS) delete meta[field];
  // Files, codes, opt-outs and people first, so that no question is sent without them.
  if (!found.hasKeys) {
    await writeMeta(db, { ...meta, restoring: header.at });
    for await (const line of readBackup(path, { withLarge: true })) {
      if (line.kind === 'file') await loadFile(core, line);
      if (line.kind === 'rows' && core.database) await loadRows(core.database, line.saved);
    }
    await loadKeys(db, path);
    await writeMeta(db, { ...meta, restoring: header.at, hasKeys: '1' });
  }
  let done = 0;
  for await (const lines of inBatches(readBackup(path))) {
    const questions = lines.filter((line) => line.kind === 'question');
    await Promise.all(
      questions.map(async (question) => {
        const isThere = isResuming && (await core.store.questions.get(question.record.id));
        if (!isThere) await reinstate(core, question);
      }),
    );
    // Redis could not hold years of history, so what is old goes straight on.
    const ids = questions.map(({ record }) => record.id);
    if (archive) await archiveQuestions(core, archive, ids, core.now() - settings.archiveAfterMs);
    done += questions.length;
    if (questions.length > 0) onProgress(done, contents.questions);
  }
  await writeMeta(db, meta);
  await archive?.pairing.claim();
  return contents;
}

async function inspect(path: string, core: Core): Promise<{ header: BackupHeader; contents: Contents }> {
  let header: BackupHeader | undefined;
  const counts = { questions: 0, pending: 0, overdue: 0 };
  for await (const line of readBackup(path, { withLarge: true })) {
    if ((line.kind === 'file' || line.kind === 'rows') && !core.database)
      throw new Error(
        `${path} holds ${line.kind === 'file' ? 'files' : 'archived jobs or audit entries'}, which need a database. Set ASKWIRE_DATABASE_URL to restore it.`,
      );
    if (line.kind === 'askwire-backup') {
      checkMeta(line.meta, core.keyring.fingerprints);
      header = line;
    } else if (line.kind === 'question') {
      counts.questions++;
      if (!line.record.progress.settlement) counts.pending++;
      if (isOverdue(line.record, core.now())) counts.overdue++;
    }
  }
  if (!header) throw new Error(`${path} is empty.`);
  return { header, contents: { at: header.at, ...counts } };
}

function isOverdue({ asked, progress }: QuestionRecord, now: number): boolean {
  return !progress.settlement && asked.timeout !== undefined && asked.timeout.at <= now;
}

async function loadKeys(db: Database, path: string): Promise<void> {
  for await (const lines of inBatches(readBackup(path))) {
    const parts = lines.flatMap((line) => (line.kind === 'key' ? [line.dumped] : []));
    await Promise.all(parts.map((part) => part.type !== 'stream' && loadKey(db, part)));
    // A part of a job's activity is a batch in itself.
    for (const part of parts) if (part.type === 'stream') await loadKey(db, part);
  }
}

async function requireEmpty(
  { db, core, settings }: OfflineContext,
  { restoring }: Meta,
  header: BackupHeader,
): Promise<void> {
  const refuse = (why: string): never => {
    throw new Error(
      `The namespace "${settings.namespace}" ${why}. Restore into a new Redis, data folder or ASKWIRE_NAMESPACE.`,
    );
  };
  if (restoring) refuse(`holds part of another backup, made at ${restoring}`);
  for await (const key of scanKeys(db))
    if (backupOf(key) === 'copied' || backupOf(key) === 'question') refuse('is not empty');
  // The database that the backup was made from may be kept, with all that has moved to it since.
  if (await core.store.archive?.pairing.holdsAnother(header.meta.database))
    throw new Error("The database holds another installation's questions. Restore into an empty one.");
}

/** Stores a question as it was, with the work that it was still owed. */
async function reinstate({ store, now }: Core, { record, history }: BackedUpQuestion): Promise<void> {
  const change = new Change(record, now());
  for (const entry of history) change.history.push(JSON.stringify(entry));
  change.note('restored', {});
  const { copies, settlement } = change.progress;
  if (!settlement) shiftLaterLinks(change.progress);
  copies.forEach(({ status, heldUntil }, index) => {
    if (status === 'queued' && heldUntil === undefined) queueWork(change, 'send', index);
  });
  reopen(change);
  if (settlement && !record.resumed) sendOutcome(change, settlement);
  await store.questions.reinstate(change);
}
