import type { Command } from 'commander';
import { connect } from './client.js';
import { type AskingOptions, askingOf, withAskingOptions } from './options.js';

/** Long enough to ride out a restart of the broker, and well within the time that a tool call has. */
const RETRY_FOR_MS = 10_000;

export function addMcp(program: Command): void {
  const command = program
    .command('mcp')
    .description('serve the ask_human tool to an MCP client, on standard input and output');
  withAskingOptions(command).action(async (options: AskingOptions) => {
    const { serveMcpOnStdio } = await import('../server/mcp-stdio.js');
    serveMcpOnStdio(connect('agent', { ...askingOf(options), retryForMs: RETRY_FOR_MS }));
  });
}
