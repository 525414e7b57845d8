import type { Command } from 'commander';
import { formatDuration } from '../messages/formats.js';
import { shorten } from '../model/text.js';
import { MAX_PAGE_SIZE } from '../protocol/common.js';
import type { AskedQuestion, FailedResume, ListQuery } from '../protocol/questions.js';
import { readSuggestion } from '../sdk/ask-tool.js';
import { connect, gather } from './client.js';
import { clientCommand, count, fieldValue, filled, isoTimeOf, statusOption } from './options.js';
import { type Columns, type JsonOption, jsonLine, notify, print, report, reportList } from './output.js';
import { detailsOf } from './question-view.js';

export function addQuestions(program: Command): void {
  clientCommand(program, 'list', 'list pending questions, newest first', [
    'list',
    'list --all --job deploy-42',
    'list --status answered --to ann --json',
    'list --settled-by ann --since 2030-03-01 --until 2030-04-01',
    'list --metadata order=1005',
  ])
    .option('-a, --all', 'settled questions too')
    .addOption(statusOption().conflicts('all'))
    .option('--job <id>', 'only this job', filled)
    .option('--agent <name>', 'only those that this agent asked', filled)
    .option('--to <recipient>', 'only those put to this person or address', filled)
    .option('--search <words>', 'only those that hold these words', filled)
    .option('--settled-by <person>', 'only those that this person settled or voted in', filled)
    .option(
      '--since <when>',
      'only those settled since a UTC date (2030-03-15), or this recently (7d)',
      isoTimeOf,
    )
    .option('--until <when>', 'only those settled before a UTC date, or this long ago', isoTimeOf)
    .option('--metadata <field=value>', 'only those with this in their metadata; repeat for more', fieldValue)
    .option('--limit <count>', 'list at most this many', count, 50)
    .action(list);

  clientCommand(program, 'show <id>', 'show a question, its deliveries and its history', ['show ID']).action(
    show,
  );

  clientCommand(
    program,
    'reply <id> <text>',
    'reply as the agent to those who have written about a question',
    ["reply ID 'The notes from before March.'", "reply ID 'Last time it was 12.' --suggest 12"],
  )
    .option('--suggest <value>', 'a value for their yes: text, or JSON for a number or a list')
    .action(reply);

  clientCommand(program, 'cancel [id]', 'withdraw a question, or all that a job has pending', [
    'cancel ID',
    'cancel --job deploy-42',
  ])
    .option('--job <id>', 'the job, in place of one question', filled)
    .action(cancel);

  clientCommand(program, 'reassign <id> <recipients...>', 'put a question to other people instead', [
    'reassign ID ann sms:+12025550123',
  ]).action(async (id: string, to: string[], options: JsonOption) => {
    const question = await connect().questions.reassign(id, to);
    report(options, question, `Reassigned ${id} to ${question.to.join(', ')}.`);
  });

  clientCommand(program, 'resend <id>', 'send a pending question again', ['resend ID']).action(
    async (id: string, options: JsonOption) =>
      report(options, await connect().questions.resend(id), `Sending ${id} again.`),
  );

  clientCommand(program, 'resume [id]', 'deliver an outcome to its agent again', [
    'resume ID',
    'resume --failed',
  ])
    .option('--failed', 'every resume that has failed, in place of one')
    .action(resume);

  clientCommand(program, 'failed-resumes', 'list outcomes that never reached their agent', [
    'failed-resumes',
  ]).action(async (options: JsonOption) =>
    reportList(options, await failedResumes(), FAILED_COLUMNS, 'No resume has failed.'),
  );
}

const COLUMNS: Columns<AskedQuestion> = {
  ID: ({ id }) => id,
  STATUS: ({ status }) => status,
  AGE: ({ createdAt }) => ageOf(createdAt),
  JOB: ({ jobId }) => shorten(jobId, 40),
  AGENT: ({ agent }) => agent && shorten(agent, 20),
  PROMPT: ({ request }) => shorten(request.prompt, 80),
};

const FAILED_COLUMNS: Columns<FailedResume> = {
  ID: ({ questionId }) => questionId,
  JOB: ({ jobId }) => jobId,
  TO: ({ queue, url }) => queue ?? url,
  ERROR: ({ error }) => error,
};

function ageOf(moment: string): string {
  return formatDuration(Math.max(1000, Date.now() - Date.parse(moment)), 'en')
    .split(' ', 2)
    .join(' ');
}

type ListOptions = JsonOption &
  Pick<
    ListQuery,
    'status' | 'agent' | 'to' | 'search' | 'settledBy' | 'since' | 'until' | 'metadata' | 'limit'
  > & { all?: boolean; job?: string };

async function list(options: ListOptions): Promise<void> {
  const { all, job, agent, to, search, settledBy, since, until, metadata, limit } = options;
  const history = { settledBy, since, until, metadata };
  const { status = all || Object.values(history).some(Boolean) ? undefined : 'pending' } = options;
  const { questions } = connect();
  const filters = {
    jobId: job,
    status,
    agent,
    to,
    search,
    ...history,
    limit: Math.min(limit + 1, MAX_PAGE_SIZE),
  };
  const found = await gather((cursor) => questions.list({ ...filters, cursor }), limit + 1);
  reportList(options, found.slice(0, limit), COLUMNS, `No ${status ?? ''} questions.`);
  if (found.length > limit) notify(`These are the newest ${limit}. Raise --limit for more.`);
}

async function show(id: string, { json }: JsonOption): Promise<void> {
  const { questions } = connect();
  const question = await questions.get(id);
  const history = await gather((cursor) => questions.history(id, { cursor }));
  print(json ? jsonLine({ ...question, history }) : detailsOf(question, history));
}

async function reply(id: string, text: string, options: JsonOption & { suggest?: string }): Promise<void> {
  const { questions, messages } = connect();
  const suggest = readSuggestion((await questions.get(id)).request, options.suggest);
  report(options, await messages.send(id, { text, suggest }), `Replied about ${id}.`);
}

async function cancel(
  id: string | undefined,
  options: JsonOption & { job?: string },
  command: Command,
): Promise<void> {
  const { job: jobId } = options;
  if (id && !jobId) return report(options, await connect().questions.cancel(id), `Withdrew ${id}.`);
  if (id !== undefined || !jobId) return command.error("error: give either a question's id or --job");
  const cancelled = await connect().jobs.cancel(jobId);
  const sentence =
    cancelled.length > 0 ? `Withdrew ${cancelled.join(', ')}.` : `${jobId} has nothing pending.`;
  report(options, { jobId, cancelled }, sentence);
}

async function resume(
  id: string | undefined,
  options: JsonOption & { failed?: true },
  command: Command,
): Promise<void> {
  if (Boolean(id) === Boolean(options.failed))
    command.error("error: give either a question's id or --failed");
  const { questions } = connect();
  const ids = id ? [id] : (await failedResumes()).map(({ questionId }) => questionId);
  if (ids.length === 0) notify('No resume has failed.');
  for (const each of ids)
    report(options, await questions.resume(each), `Delivering the outcome of ${each} again.`);
}

function failedResumes(): Promise<FailedResume[]> {
  const { questions } = connect();
  return gather((cursor) => questions.failedResumes({ cursor }));
}
