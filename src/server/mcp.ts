import type { Request, RequestHandler } from 'express';
import { authenticate } from '../api/auth.js';
import { readJson } from '../api/body.js';
import type { Broker } from '../broker/index.js';
import { Askwire } from '../sdk/index.js';

/** MCP over Streamable HTTP, without sessions. */
export function mcpRoute(broker: Broker, version: string): RequestHandler {
  return async (req, res) => {
    const caller = await authenticate(broker, req, 'agent');
    const body = req.method === 'POST' ? await readJson(req, res) : undefined;
    // Loaded at the first call, so that a server that nobody uses MCP with does not pay for it.
    const [{ createMcpHandler }, { toNodeHandler }, { createMcpServer }] = await Promise.all([
      import('@modelcontextprotocol/server'),
      import('@modelcontextprotocol/node'),
      import('../mcp/server.js'),
    ]);
    const options = { askwire: clientFor(req), version, recipients: caller.to };
    await toNodeHandler(createMcpHandler(() => createMcpServer(options)))(req, res, body);
  };
}

/** The tools call this same server's API with the caller's key, so they can do nothing that the key cannot. */
function clientFor({ socket, headers }: Request): Askwire {
  // From the socket, never from the Host header, which the caller writes.
  const { localAddress = '', localPort } = socket;
  const host = localAddress.includes(':') ? `[${localAddress}]` : localAddress;
  const key = headers.authorization?.trim().split(' ').at(-1);
  // A server that is stopping must hand back a pending question's id at once, not retry against itself.
  return new Askwire({ url: `http://${host}:${localPort}`, key, env: {}, retryForMs: 0 });
}
