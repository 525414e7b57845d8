import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Core } from '../../broker/core.js';
import { STATUSES } from '../../model/question.js';
import { refuseWithoutDatabase } from '../../store/archive/pairing.js';
import { saveRows } from '../../store/archive/rows.js';
import type { Database } from '../../store/redis/database.js';
import { dumpKey, scanKeys } from '../../store/redis/dump.js';
import { checkMeta, readMeta } from '../../store/redis/format.js';
import { backupOf } from '../../store/redis/keys.js';
import { jsonOf, Unparsed } from '../../store/unparsed.js';
import type { BackedUpQuestion, BackupLine } from './backup-file.js';
import { BATCH, inBatches } from './batches.js';
import type { OfflineContext } from './offline.js';
import { saveFiles } from './saved-files.js';
import { syncFolderOf } from './sync-folder.js';

export type OnProgress = (questionsDone: number, questionsInAll: number) => void;

/** Writes the namespace to a new file, while servers go on running. Returns how many questions it holds. */
export async function backUp(context: OfflineContext, path: string, onProgress: OnProgress): Promise<number> {
  if (existsSync(path))
    throw new Error(`${path} exists already. Name a new file, so that no backup is overwritten.`);
  const { db, core } = context;
  const meta = await readMeta(db);
  if (!meta.format)
    throw new Error(
      `The namespace "${context.settings.namespace}" holds nothing. Check REDIS_URL, ASKWIRE_NAMESPACE and ASKWIRE_DATA_DIR.`,
    );
  checkMeta(meta, core.keyring.fingerprints);
  if (!core.database) refuseWithoutDatabase(meta);
  const total = Object.values(await core.store.questions.totals()).reduce((sum, count) => sum + count);
  let done = 0;

  async function* lines(): AsyncGenerator<BackupLine> {
    yield { kind: 'askwire-backup', at: new Date().toISOString(), meta };
    for await (const batch of questionBatches(core)) {
      yield* batch;
      done += batch.length;
      onProgress(done, Math.max(done, total));
    }
    // After the questions, so that each has its files, codes and threads in the backup.
    yield* saveFiles(core);
    yield* keyLines(db);
    // After Redis's, so that nothing is missed as it moves.
    if (core.database) for await (const saved of saveRows(core.database)) yield { kind: 'rows', saved };
  }

  const draft = `${path}.partial`;
  try {
    await pipeline(counted(lines()), createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, path);
    await syncFolderOf(path);
  } finally {
    await rm(draft, { force: true });
  }
  return done;
}

async function* counted(lines: AsyncIterable<BackupLine>): AsyncGenerator<string> {
  let count = 0;
  for await (const line of lines) {
    yield `${await jsonOf(line)}\n`;
    count++;
  }
  yield `${JSON.stringify({ kind: 'end', lines: count } satisfies BackupLine)}\n`;
}

async function* questionBatches(core: Core): AsyncGenerator<BackedUpQuestion[]> {
  let ids: string[] = [];
  do {
    ids = await core.store.questions.ids({ by: 'all' }, STATUSES, {
      order: 'oldest',
      after: ids.at(-1),
      limit: BATCH,
    });
    yield (await Promise.all(ids.map((id) => questionLine(core, id)))).flat();
  } while (ids.length === BATCH);
}

async function questionLine({ store, queues }: Core, id: string): Promise<BackedUpQuestion[]> {
  // The history is read first, so that it never tells of more than the record holds.
  const history = await store.questions.history(id, 0, 2 ** 31);
  const record = await store.questions.get(id);
  if (!record) return [];
  const { checkpoint } = record.asked;
  if (checkpoint instanceof Unparsed && !(await checkpoint.json())) return [];
  const queue = record.asked.resume?.queue;
  // An outcome that no agent has taken yet is sent again after a restore.
  const isUntaken = queue && record.resumed && !(await queues.isOutcomeTaken(queue, id));
  return [{ kind: 'question', record: isUntaken ? { ...record, resumed: null } : record, history }];
}

async function* keyLines(db: Database): AsyncGenerator<BackupLine> {
  for await (const keys of inBatches(scanKeys(db))) {
    // Fetching each key's first part at once saves round trips. A part of a job's activity is too large for that.
    const dumps = keys
      .filter((key) => backupOf(key) === 'copied')
      .map(async (key) => {
        const rest = dumpKey(db, key);
        return { first: key.startsWith('activity:') ? null : await rest.next(), rest };
      });
    for (const { first, rest } of await Promise.all(dumps)) {
      if (first && !first.done) yield { kind: 'key', dumped: first.value };
      for await (const dumped of rest) yield { kind: 'key', dumped };
    }
  }
}
