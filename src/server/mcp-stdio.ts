import { setTimeout as sleep } from 'node:timers/promises';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { createMcpServer } from '../mcp/server.js';
import type { Askwire } from '../sdk/index.js';
import { packageVersion } from '../sdk/package-version.js';
import { attachableIn } from './attachable.js';

const GREETING_MS = 5000;

/** MCP on standard input and output, for a broker that runs elsewhere. */
export async function serveMcpOnStdio(askwire: Askwire, attachFrom?: string): Promise<void> {
  const attachable = attachFrom === undefined ? undefined : await attachableIn(attachFrom);
  serveStdio(async () =>
    createMcpServer({
      askwire,
      attachable,
      version: packageVersion(),
      recipients: await recipientsOf(askwire),
    }),
  );
}

/** A client often starts before the broker does. It still gets its tools, and each call says what is wrong. */
function recipientsOf(askwire: Askwire): Promise<string[] | null> {
  const known = askwire.me().then(({ to }) => to);
  return Promise.race([known.catch(() => null), sleep(GREETING_MS, null, { ref: false })]);
}
