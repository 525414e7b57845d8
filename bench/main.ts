import { availableParallelism, cpus, loadavg } from 'node:os';
import { againstBare, againstDbos } from './parts/cycle.js';
import { fairness } from './parts/fairness.js';
import { files } from './parts/files.js';
import { history } from './parts/history.js';
import { inbox } from './parts/inbox.js';
import { parsers } from './parts/parsers.js';
import { provider } from './parts/provider.js';
import { replies } from './parts/replies.js';
import { scale } from './parts/scale.js';
import { size } from './parts/size.js';
import { waiting } from './parts/waiting.js';
import { type Defer, withCleanUp } from './support/cleanup.js';
import { redisProgram } from './support/redis.js';

interface Part {
  title: string;
  run(defer: Defer): Promise<void>;
  /** It runs only when named. */
  isLong?: true;
}

const PARTS = new Map<string, Part>([
  ['cycle', { title: 'Ask, answer and resume, beside bare Express, Lua and BullMQ', run: againstBare }],
  ['dbos', { title: 'The same cycle, beside DBOS on Postgres', run: againstDbos }],
  ['provider', { title: "A question to Slack's stand-in, and its answer back", run: provider }],
  ['size', { title: "Redis's memory for a question", run: size }],
  ['scale', { title: 'From 10,000 to 100,000 pending questions', run: (defer) => scale(defer, 100_000) }],
  ['million', { title: 'From 10,000 to 1,000,000 pending', run: (defer) => scale(defer, 1e6), isLong: true }],
  [
    'history',
    { title: 'From 10,000 to 100,000 settled, in SQLite', run: (defer) => history(defer, 'sqlite', 100_000) },
  ],
  [
    'years',
    {
      title: 'From 10,000 to 1,000,000 settled, in SQLite',
      run: (defer) => history(defer, 'sqlite', 1e6),
      isLong: true,
    },
  ],
  [
    'years-pg',
    { title: 'The same, in Postgres', run: (defer) => history(defer, 'postgres', 1e6), isLong: true },
  ],
  ['inbox', { title: "The inbox's calls", run: inbox }],
  ['waiting', { title: '10,000 long polls on one server', run: waiting }],
  ['fairness', { title: "A quiet key's cycle, beside a noisy key's floods", run: fairness }],
  ['files', { title: 'Ten files of 10 MB at once, with a heap of 256 MB', run: files }],
  ['parsers', { title: 'The tag parser, the reply reader and the mail cutter', run: parsers }],
  ['replies', { title: 'Replies that people wrote, beside recognizers-text and chrono-node', run: replies }],
]);

const named = process.argv.slice(2);
if (!named.every((name) => PARTS.has(name))) {
  console.error('Usage: npm run bench -- [PART...]\n');
  for (const [name, { title, isLong }] of PARTS)
    console.error(`  ${name.padEnd(8)} ${title}${isLong ? ' (only when named)' : ''}`);
  process.exit(named.includes('--help') ? 0 : 2);
}

// Exiting removes the temporary folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const { command, version } = await redisProgram();
const redis = `${command.includes('valkey') ? 'Valkey' : 'Redis'} ${version}`;
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, ${redis}`,
);

for (const [name, { title, run, isLong }] of PARTS) {
  if (named.length > 0 ? !named.includes(name) : isLong) continue;
  console.log(`\n## ${name}: ${title}\n`);
  const [load = 0] = loadavg();
  const start = performance.now();
  await withCleanUp(run);
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(`- It took ${seconds} s. The load average before it was ${load.toFixed(1)}.`);
}
