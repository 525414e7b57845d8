import { fileURLToPath } from 'node:url';
import * as v2 from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { onTestFinished } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));
const info = { name: 'test', version: '1.0.0' };
const secondVersion = { Http: v2.StreamableHTTPClientTransport, Stdio: StdioV2 };

export const CLIENTS = {
  'version 1': {
    make: () => new Client(info),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
  'version 2': { make: () => new v2.Client(info), ...secondVersion },
  'version 2 on protocol 2026-07-28': {
    make: () => new v2.Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    ...secondVersion,
  },
};

/** A real client, closed when the test ends. It lists the tools first, so it checks results against their schemas. */
export async function connect({ url, key, version = 'version 1', over = 'HTTP', args = [] }) {
  const { make, Http, Stdio } = CLIENTS[version];
  const client = make();
  onTestFinished(() => client.close());
  await client.connect(
    over === 'HTTP'
      ? new Http(new URL('/mcp', url), { requestInit: { headers: { authorization: `Bearer ${key}` } } })
      : new Stdio({
          command: process.execPath,
          args: [MAIN, 'mcp', ...args],
          env: { ASKWIRE_URL: url, ASKWIRE_KEY: key },
        }),
  );
  const { tools } = await client.listTools();
  const call = async (name, args) => {
    const { isError = false, structuredContent, content } = await client.callTool({ name, arguments: args });
    return { isError, outcome: structuredContent, text: content[0].text };
  };
  return { tools, call, ask: (args) => call('ask_human', { waitSeconds: 0, ...args }) };
}
