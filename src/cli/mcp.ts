import type { Command } from 'commander';
import { connect } from './client.js';
import { type AskingOptions, askingOf, filled, withAskingOptions } from './options.js';

/** Long enough to ride out a restart of the broker, and well within the time that a tool call has. */
const RETRY_FOR_MS = 10_000;

export function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the ask_human tool to an MCP client, on standard input and output');
  withAskingOptions(command)
    .option('--attach-from <folder>', 'let the model attach files from this folder, and no other', filled)
    .action(async (options: AskingOptions & { attachFrom?: string }) => {
      const { serveMcpOnStdio } = await import('../server/mcp-stdio.js');
      await serveMcpOnStdio(
        connect('agent', { ...askingOf(options), retryForMs: RETRY_FOR_MS }),
        options.attachFrom,
      );
    });
}
