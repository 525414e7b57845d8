import type { Command } from 'commander';
import type { OfflineContext } from '../server/operations/offline.js';
import type { Contents } from '../server/operations/restore.js';
import { loadEnvironment } from './environment.js';
import { clientCommand } from './options.js';
import { type JsonOption, notify, report } from './output.js';

const PROGRESS_EVERY_MS = { terminal: 100, log: 5000 };

export function addBackup(program: Command): void {
  clientCommand(program, 'backup <file>', 'copy all stored data to a new file, while servers go on running', [
    'backup askwire-2030-03-15.jsonl',
  ]).action(async (file: string, options: JsonOption) => {
    const { backUp } = await import('../server/operations/backup.js');
    const questions = await withRedis((context) => backUp(context, file, progress('Saved')));
    notify('The file does not hold ASKWIRE_SECRET. Keep that too: a restore needs it.');
    report(options, { file, questions }, `Backed up ${questions} questions to ${file}.`);
  });

  clientCommand(program, 'restore <file>', 'load a backup into an empty namespace', [
    'restore askwire-2030-03-15.jsonl',
  ]).action(async (file: string, options: JsonOption) => {
    const { restore } = await import('../server/operations/restore.js');
    const restored = await withRedis((context) =>
      restore(context, file, { onChecked: warn, onProgress: progress('Restored') }),
    );
    report(
      options,
      restored,
      `Restored ${restored.questions} questions, of which ${restored.pending} are pending.`,
    );
  });

  clientCommand(
    program,
    'adopt-database',
    'go on with the database in the settings, once the old one is gone for good',
    ['adopt-database'],
  ).action(async (options: JsonOption) => {
    const { adoptDatabase } = await import('../server/operations/database.js');
    const database = await withRedis(adoptDatabase);
    notify('Warning: history and files that only the old database held are no longer shown.');
    report(options, { database }, `The namespace now keeps its history in ${database ?? 'Redis alone'}.`);
  });
}

function warn({ at, overdue }: Contents): void {
  notify(
    `Warning: what happened after ${at} is forgotten. Questions settled since then are open again, and can be answered a second time. Questions asked and opt-outs made since then are gone.`,
  );
  if (overdue > 0)
    notify(
      `Warning: ${overdue} of the open questions are past their timeout. Each gets one more day, in which to answer or cancel it.`,
    );
}

async function withRedis<T>(work: (context: OfflineContext) => Promise<T>): Promise<T> {
  const { runOffline } = await import('../server/operations/offline.js');
  return runOffline(loadEnvironment(), notify, async (context) => {
    await context.ready();
    const { namespace, redisUrl } = context.settings;
    notify(
      `Using the namespace "${namespace}" in ${redisUrl ? 'the Redis at REDIS_URL' : 'the embedded Redis'}.`,
    );
    return work(context);
  });
}

/** Reports how far a long task has come: on one line in a terminal, and now and then in a log. */
function progress(verb: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let shownAt = Number.NEGATIVE_INFINITY;
  return (done, total) => {
    const isDone = done >= total;
    if (!isDone && performance.now() - shownAt < (isTTY ? PROGRESS_EVERY_MS.terminal : PROGRESS_EVERY_MS.log))
      return;
    shownAt = performance.now();
    process.stderr.write(`${verb} ${done} of ${total} questions${isTTY && !isDone ? '\r' : '\n'}`);
  };
}
