#!/usr/bin/env node
import { Command } from 'commander';
import { messageOf } from '../model/text.js';
import { packageVersion } from '../sdk/package-version.js';
import { addAccess } from './access.js';
import { addAnswer } from './answer/index.js';
import { addApply } from './apply/index.js';
import { addAsk } from './ask/index.js';
import { addAudit } from './audit.js';
import { addBackup } from './backup.js';
import { addDirectory } from './directory.js';
import { addDoctor } from './doctor.js';
import { addEvidence } from './evidence.js';
import { USAGE_ERROR } from './exit.js';
import { addExport } from './export.js';
import { addFiles } from './files.js';
import { addHook } from './hook/index.js';
import { addJobs } from './jobs.js';
import { addMcp } from './mcp.js';
import { inert } from './output.js';
import { addPolicies } from './policies.js';
import { addPurge } from './purge.js';
import { addQuestions } from './questions.js';
import { addRun } from './run/index.js';
import { addServe } from './serve.js';
import { addSlack } from './slack.js';
import { addStanding } from './standing.js';
import { addTeams } from './teams.js';
import { addWatch } from './watch.js';

const program = new Command('askwire')
  .description('A question broker: agents ask, people answer.')
  .version(packageVersion())
  .enablePositionalOptions()
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_ERROR))
  .configureOutput({ outputError: (text, write) => write(inert(text)) })
  .addHelpText(
    'after',
    '\nCommands find the server on this machine. For another, set ASKWIRE_URL and ASKWIRE_KEY.',
  );

program.commandsGroup('Running:');
addServe(program);

program.commandsGroup('Questions:');
addAnswer(program);
addAsk(program);
addQuestions(program);
addFiles(program);
addExport(program);
addEvidence(program);
addStanding(program);

program.commandsGroup('Agents:');
addRun(program);
addMcp(program);
addHook(program);
addWatch(program);
addJobs(program);

program.commandsGroup('Setting up:');
addApply(program);
addDirectory(program);
addPolicies(program);
addAccess(program);
addSlack(program);
addTeams(program);

program.commandsGroup('Operating:');
addDoctor(program);
addAudit(program);
addBackup(program);
addPurge(program);
program.helpCommand(true);

/** A command whose exit code 1 has a meaning sets `process.exitCode` before it starts. */
function fail(error: unknown): never {
  console.error(inert(messageOf(error)));
  process.exit(process.exitCode || 1);
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(error);
  // The reader has seen enough, as `head` does. A command with work to wind up listens too.
  if (process.stdout.listenerCount('error') === 1) process.exit();
});
process.stderr.on('error', () => {});

await program.parseAsync().catch(fail);
