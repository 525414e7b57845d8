import { writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { redisProgram } from '../support/redis.js';
import { check } from './check.js';
import { report } from './report.js';
import { type Options, run } from './run.js';

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && +text >= min && +text <= max) return +text;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

const options = new Command('npm run chaos --')
  .description(
    'Asks and answers questions while processes are killed and providers fail, and checks the result.',
  )
  .option('--seed <number>', 'decides the questions, the answers and the faults', wholeNumber(0, 2 ** 32), 1)
  .option('--questions <count>', 'how many to ask', wholeNumber(1, 100_000), 10_000)
  .option('--rate <count>', 'how many to ask in a second, at most', wholeNumber(1, 1000), 40)
  .option('--evidence <file>', "write all that the run saw, with each question's history, as JSON")
  .parse()
  .opts<Options & { evidence?: string }>();

// Exiting ends the processes and removes their folders.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
// A path that cannot be written should fail now, and not after the run.
if (options.evidence) writeFileSync(options.evidence, '');

const { command, version } = await redisProgram();
const redis = `${command.includes('valkey') ? 'Valkey' : 'Redis'} ${version}`;
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}, ${redis}`,
);

const evidence = await run(options, console.error);
if (options.evidence) writeFileSync(options.evidence, JSON.stringify(evidence));
const violations = check(evidence);
report(evidence, violations);
process.exitCode = violations.length === 0 ? 0 : 1;
