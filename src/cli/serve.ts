import type { Command } from 'commander';
import { loadEnvironment } from './environment.js';

/** npm passes on a Ctrl-C that the terminal has already sent, so a second signal this soon is the same one. */
const ECHO_MS = 1500;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run the broker, with the channels that have settings in the environment or .env')
    .action(async () => {
      const stopping = stopSignal();
      const { startServer } = await import('../server/index.js');
      const server = await startServer({ env: loadEnvironment() });
      console.error(
        `askwire is listening on ${server.url}, with the channels: ${['web', ...server.channels].join(', ')}.`,
      );
      await stopping;
      await server.close();
      // A provider's SDK may still hold an idle socket.
      process.exit(0);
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
