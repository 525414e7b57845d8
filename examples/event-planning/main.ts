import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { Askwire } from 'askwire';
import { type ResumeHandler, startWorker } from 'askwire/worker';
import { SPECIALISTS } from './specialists.js';
import { showQuestion, Team } from './team.js';

const USAGE = `Start a job:    node dist/examples/event-planning/main.js [--to RECIPIENT] "Help me plan a party"
Go on with one: node dist/examples/event-planning/main.js [--to RECIPIENT] --job ID`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { job: { type: 'string' }, to: { type: 'string' } },
    allowPositionals: true,
  });
  const message = positionals.join(' ');
  if (Boolean(message) === Boolean(values.job)) throw new Error(USAGE);

  const askwire = new Askwire({ to: values.to });
  const jobId = values.job ?? `event-${randomUUID().slice(0, 8)}`;
  const team = new Team(askwire, jobId, () => void worker.close());
  if (message) {
    console.log(
      `Job ${jobId}. Answer in the inbox or with "askwire answer". If stopped, go on with --job ${jobId}`,
    );
    await team.begin(message);
  } else {
    const closing = await team.closingWords();
    if (closing) return console.log(closing);
    const { data: questions } = await askwire.questions.list({ jobId });
    if (questions.length === 0) throw new Error(`There is no job "${jobId}".\n${USAGE}`);
    questions.filter(({ status }) => status === 'pending').forEach(showQuestion);
  }

  const agents = SPECIALISTS.map((specialist): [string, ResumeHandler] => [
    specialist.name,
    (result) => team.resume(specialist, result),
  ]);
  const worker = startWorker({ queue: team.queue, agents: Object.fromEntries(agents), leaseMs: 5000 });
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
