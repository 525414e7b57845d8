import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Defer } from './cleanup.js';
import { Client } from './http.js';
import { AGENT_NAME } from './questions.js';
import { type RedisServer, startRedis } from './redis.js';
import { ADMIN_KEY, type Server, startAskwire } from './server.js';

export interface Stack {
  redis: RedisServer;
  server: Server;
  agent: Client;
  admin: Client;
}

/** askwire on a Redis of its own, with a client for each role. */
export async function startStack(
  defer: Defer,
  redisSettings?: Record<string, string>,
  settings?: Record<string, string>,
): Promise<Stack> {
  const redis = await startRedis(redisSettings);
  defer(redis.stop);
  const server = await startAskwire(redis.url, settings);
  defer(server.program.stop);
  const root = new Client(server.url, ADMIN_KEY);
  const agent = await root.withNewKey(AGENT_NAME, 'agent');
  const admin = await root.withNewKey('approver', 'admin');
  for (const client of [root, agent, admin]) defer(() => client.close());
  return { redis, server, agent, admin };
}

/** Registers a webhook that takes every question, and returns its address. */
export async function addRecipient(defer: Defer, { admin }: Stack): Promise<string> {
  const sink = createServer((req, res) => req.resume().on('end', () => res.end())).listen(0, '127.0.0.1');
  await once(sink, 'listening');
  defer(() => sink.close().closeAllConnections());
  const { port } = sink.address() as AddressInfo;
  await admin.call('PUT', '/api/webhooks/approvals-desk', {
    url: `http://127.0.0.1:${port}/`,
    for: 'questions',
  });
  return 'webhook:approvals-desk';
}
