import { join } from 'node:path';
import type { Command } from 'commander';
import { dataDir } from '../sdk/local-server.js';
import type { RunningServer } from '../server/index.js';
import { loadEnvironment } from './environment.js';
import { inert, inline, notify, print, quoted } from './output.js';

/** npm passes on a Ctrl-C that the terminal has already sent, so a second signal this soon is the same one. */
const ECHO_MS = 1500;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the broker, with the channels that have settings in the environment or .env')
    .option('--sandbox', 'give every other channel a local stand-in, and run an example agent')
    .action(async ({ sandbox }: { sandbox?: boolean }) => {
      const stopping = stopSignal();
      const server = await (sandbox ? serveSandbox() : serve());
      await stopping;
      await server.close();
      // A provider's SDK may still hold an idle socket.
      process.exit(0);
    });
}

async function serve(): Promise<RunningServer> {
  const { startServer } = await import('../server/index.js');
  const env = loadEnvironment();
  const server = await startServer({ env });
  notify(
    `askwire is listening on ${server.url}, with the channels: ${['web', ...server.channels].join(', ')}.`,
  );
  if (!env.ASKWIRE_ADMIN_KEY) notify(`Its keys are in ${join(dataDir(env), 'credentials.json')}.`);
  return server;
}

async function serveSandbox(): Promise<RunningServer> {
  const { startSandbox } = await import('../server/sandbox.js');
  return startSandbox(loadEnvironment(), {
    write: (text) => process.stdout.write(inert(text)),
    show: (heading, text) => print(`\n${inline(heading)}\n${quoted(text)}\n`),
  });
}

/** Resolves at the first SIGINT or SIGTERM. A later one ends the process without waiting. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    const stop = (): void => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > ECHO_MS) process.exit(1);
      resolve();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
