import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A server that misbehaves to order, as a broken proxy or network does. `reply` gets each call's number. */
export async function standIn(reply) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const call = { url: request.url, headers: request.headers, body: await text(request) };
    reply(response, calls.push(call), call);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, calls, stop };
}

export const EMPTY_PAGE = '{"data":[],"nextCursor":null}';
