import type { FileHandle } from 'node:fs/promises';
import type { Command } from 'commander';
import { MAX_PAGE_SIZE } from '../protocol/common.js';
import type { AskedQuestion } from '../protocol/questions.js';
import type { Askwire } from '../sdk/client.js';
import { AskwireError } from '../sdk/error.js';
import { everyItem } from '../sdk/resources/pages.js';
import { openArchive } from './archive.js';
import { connect, gather } from './client.js';
import { clientCommand, filled, timeOf } from './options.js';
import { type JsonOption, jsonLine, report } from './output.js';

interface PurgeOptions extends JsonOption {
  before: number;
  archive?: string;
  dryRun?: boolean;
}

export function addPurge(program: Command): void {
  clientCommand(program, 'purge', 'archive settled questions and idle jobs, then erase them', [
    'purge --before 90d --dry-run',
    'purge --before 2030-01-01 --archive 2029.jsonl',
  ])
    .requiredOption(
      '--before <when>',
      'those settled before a UTC date (2030-03-15), or this long ago (90d)',
      timeOf,
    )
    .option('--archive <file>', 'the file to add them to (default: a new one in this folder)', filled)
    .option('--dry-run', 'only count them')
    .action(purge);
}

async function purge(options: PurgeOptions): Promise<void> {
  const client = connect();
  const archive =
    options.archive ?? `askwire-archive-${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}.jsonl`;
  const counts = { erased: 0, kept: 0 };
  let file: FileHandle | undefined;
  try {
    for await (const batch of settledBefore(client, options.before)) {
      const done = batch.filter(isDoneWith);
      if (!options.dryRun && done.length > 0) {
        file ??= await openArchive(archive, 'question');
        await save(client, file, done);
      }
      const erased = options.dryRun
        ? done
        : (await Promise.all(done.map(({ id }) => erase(client, id)))).filter(Boolean);
      counts.erased += erased.length;
      counts.kept += batch.length - erased.length;
    }
  } finally {
    await file?.close();
  }
  const what = options.dryRun
    ? `Would erase ${counts.erased} questions.`
    : `Erased ${counts.erased} questions${file ? `, archived in ${archive}` : ''}.`;
  const kept = counts.kept > 0 ? ` Kept ${counts.kept} whose agent has not taken the outcome yet.` : '';
  const jobsArchive = `${archive.replace(/\.jsonl$/, '')}.jobs.jsonl`;
  const erased = await purgeJobs(client, options, jobsArchive);
  const jobs = erased > 0 ? { erased, archive: options.dryRun ? null : jobsArchive } : undefined;
  const also = jobs?.archive
    ? ` Erased ${erased} jobs, archived in ${jobsArchive}.`
    : ` Would erase ${erased} jobs.`;
  report(options, { ...counts, archive: file ? archive : null, jobs }, what + kept + (jobs ? also : ''));
}

function isDoneWith({ resume }: AskedQuestion): boolean {
  return !resume || resume.status === 'sent';
}

function isSettledBefore({ settledAt }: AskedQuestion, before: number): boolean {
  return settledAt !== null && Date.parse(settledAt) < before;
}

/** Archives and erases the mode and activity of each job that is idle and has no question left. Returns how many. */
async function purgeJobs(client: Askwire, options: PurgeOptions, archive: string): Promise<number> {
  const { jobs } = client;
  let erased = 0;
  let file: FileHandle | undefined;
  try {
    for await (const job of everyItem((cursor) => jobs.list({ cursor }))) {
      if (Date.parse(job.usedAt) >= options.before || (await keepsQuestion(client, job.jobId, options)))
        continue;
      erased++;
      if (options.dryRun) continue;
      file ??= await openArchive(archive, 'job');
      const activity = await gather((cursor) => jobs.activity(job.jobId, { cursor, limit: MAX_PAGE_SIZE }));
      await file.appendFile(`${jsonLine({ job, activity })}\n`);
      await file.sync();
      await jobs.delete(job.jobId);
    }
  } finally {
    await file?.close();
  }
  return erased;
}

async function keepsQuestion(
  { questions }: Askwire,
  jobId: string,
  { dryRun, before }: PurgeOptions,
): Promise<boolean> {
  for await (const question of everyItem((cursor) => questions.list({ jobId, cursor })))
    if (!(dryRun && isSettledBefore(question, before) && isDoneWith(question))) return true;
  return false;
}

async function* settledBefore({ questions }: Askwire, before: number): AsyncGenerator<AskedQuestion[]> {
  let cursor: string | undefined;
  do {
    const { data, nextCursor } = await questions.list({
      status: 'settled',
      order: 'oldest',
      limit: 100,
      cursor,
    });
    yield data.filter((question) => isSettledBefore(question, before));
    // No question settles before it is asked, so the rest are too new.
    cursor = data.some(({ createdAt }) => Date.parse(createdAt) >= before)
      ? undefined
      : (nextCursor ?? undefined);
  } while (cursor);
}

/** Returns only once the questions are on the disk, since they are about to be nowhere else. */
async function save({ questions }: Askwire, file: FileHandle, batch: AskedQuestion[]): Promise<void> {
  const lines = await Promise.all(
    batch.map(async (question) =>
      jsonLine({ question, history: await gather((cursor) => questions.history(question.id, { cursor })) }),
    ),
  );
  await file.appendFile(`${lines.join('\n')}\n`);
  await file.sync();
}

async function erase({ questions }: Askwire, id: string): Promise<boolean> {
  try {
    await questions.delete(id);
    return true;
  } catch (error) {
    if (error instanceof AskwireError && error.code === 'resume_unfinished') return false;
    throw error;
  }
}
