import { once } from 'node:events';
import { createServer, IncomingMessage, type RequestListener, type Server, ServerResponse } from 'node:http';
import type { Express } from 'express';
import { PREFLIGHT_HEADERS } from '../api/cors.js';
import { systemCodeOf } from '../model/text.js';
import type { ErrorEnvelope } from '../protocol/common.js';
import { IdleSockets } from './idle-sockets.js';
import { SettingsError } from './settings.js';

const DRAIN_MS = 10_000;
const LIMITS = { headersMs: 15_000, mostIdle: 5000 };
const NOT_SERVING: ErrorEnvelope = {
  error: { code: 'unavailable', message: 'The server is starting or stopping. Try again.' },
};

const refuse: RequestListener = (req, res) => {
  // The element must be able to read this from its own origin. It tells nothing private and does nothing.
  res.setHeader('Access-Control-Allow-Origin', '*');
  if (req.method === 'OPTIONS') {
    res.writeHead(204, { ...PREFLIGHT_HEADERS, 'Access-Control-Max-Age': '0', Connection: 'close' }).end();
    return;
  }
  res
    .writeHead(503, { 'Content-Type': 'application/json', 'Retry-After': '1', Connection: 'close' })
    .end(JSON.stringify(NOT_SERVING));
};

/** The HTTP socket. It is bound before the app is built, since links need the port. */
export class Listener {
  private app = refuse;
  private readonly Request = class extends IncomingMessage {};
  private readonly Response = class<R extends IncomingMessage> extends ServerResponse<R> {};
  private readonly server: Server;
  private readonly idle: IdleSockets;

  constructor({ headersMs, mostIdle } = LIMITS) {
    this.server = createServer({
      // Idle and half-open connections are dropped. A long poll is not idle: its request is complete.
      headersTimeout: headersMs,
      requestTimeout: 120_000,
      keepAliveTimeout: 65_000,
      connectionsCheckingInterval: Math.ceil(headersMs / 3),
      keepAlive: true,
      IncomingMessage: this.Request,
      ServerResponse: this.Response,
    });
    this.idle = new IdleSockets(this.server, mostIdle);
    this.server.on('request', (req, res) => this.app(req, res));
  }

  /** Returns the port. */
  async listen(host: string, port: number): Promise<number> {
    try {
      await once(this.server.listen({ host, port, backlog: 4096 }), 'listening');
    } catch (error) {
      const code = systemCodeOf(error) ?? String(error);
      const why = code === 'EADDRINUSE' ? 'something else is using that port' : code;
      throw new SettingsError([
        `askwire cannot listen on ${host}:${port}: ${why}. Set another PORT or HOST.`,
      ]);
    }
    const address = this.server.address();
    return typeof address === 'object' && address ? address.port : port;
  }

  serve(app: Express): void {
    // Express sets the prototype of each request and response, which slows every later use of them.
    // These are born with that prototype, so that it changes nothing.
    app.request = Object.setPrototypeOf(this.Request.prototype, app.request);
    app.response = Object.setPrototypeOf(this.Response.prototype, app.response);
    this.app = app;
  }

  /** Takes no more requests, and lets those in hand finish. */
  async close(): Promise<void> {
    this.app = refuse;
    const sweep = setInterval(() => this.idle.close(), 20);
    const deadline = setTimeout(() => this.server.closeAllConnections(), DRAIN_MS);
    await new Promise((resolve) => this.server.close(resolve));
    clearInterval(sweep);
    clearTimeout(deadline);
  }
}
