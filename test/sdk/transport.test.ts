import { describe, expect, it } from 'vitest';
import { Askwire, AskwireError } from '../../src/sdk/index.js';
import { EMPTY_PAGE, standIn } from './stand-in.js';

const clientOf = ({ url }, options = {}) => new Askwire({ url, key: 'key', ...options });

describe('a bad network', () => {
  it('is retried through resets, cut replies and gateway errors', async () => {
    const server = await standIn((response, count) => {
      if (count === 1) response.destroy();
      else if (count === 2) response.write('{"data"', () => response.destroy());
      else if (count === 3) response.writeHead(502).end('<h1>Bad Gateway</h1>');
      else response.end(EMPTY_PAGE);
    });
    const codes = [];
    const page = await clientOf(server, { onRetry: ({ code }) => codes.push(code) }).questions.list();
    expect(page.data).toEqual([]);
    expect(codes).toEqual(['unreachable', 'unreachable', 'unavailable']);
  });

  it('never repeats a call that may have taken effect', async () => {
    const server = await standIn((response) => response.destroy());
    await expect(clientOf(server).questions.answer('q', { text: 'yes' })).rejects.toThrow('Could not reach');
    await expect(clientOf(server).keys.create({ name: 'a', role: 'agent' })).rejects.toThrow(AskwireError);
    expect(server.calls).toHaveLength(2);
  });

  it('gives up on a call, but not on a wait, which only its signal ends', async () => {
    const server = await standIn((response) => response.writeHead(503).end());
    const stop = new AbortController();
    const onRetry = () => server.calls.length === 4 && stop.abort(new Error('enough'));
    const askwire = clientOf(server, { retryForMs: 0, onRetry });
    await expect(askwire.questions.get('q')).rejects.toMatchObject({ code: 'unavailable', status: 503 });
    await expect(askwire.wait('q', { signal: stop.signal })).rejects.toThrow('enough');
  });

  it("goes on waiting through a proxy's own pages, once the broker has been reached", async () => {
    const gone = JSON.stringify({ error: { code: 'not_found', message: 'No such question.' } });
    const server = await standIn((response, count) => {
      if (count === 1) response.end(EMPTY_PAGE);
      else if (count === 2) response.writeHead(404).end('404 page not found');
      else if (count === 3) response.end('<h1>Back soon</h1>');
      else response.writeHead(404).end(gone);
    });
    const askwire = clientOf(server);
    await askwire.questions.list();
    await expect(askwire.wait('q')).rejects.toMatchObject({ code: 'not_found' });
  });

  it('names a server that is no broker', async () => {
    const askwire = clientOf(await standIn((response) => response.end('<html>')));
    await expect(askwire.wait('q')).rejects.toMatchObject({ code: 'bad_response' });
    await expect(askwire.events().next()).rejects.toMatchObject({ code: 'bad_response' });
  });

  it('reports a gap when the event stream drops before it has a position, and skips unknown events', async () => {
    const server = await standIn((response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end('event: later.kind\ndata: 1\n\n');
    });
    const types = [];
    for await (const { type } of clientOf(server).events()) if (types.push(type) === 3) break;
    expect(types).toEqual(['stream.open', 'stream.open', 'stream.gap']);
  });
});

it.each(['', '.', '..', undefined])('refuses %j as a name, which would reach another route', async (name) => {
  const server = await standIn((response) => response.end());
  await expect(clientOf(server).jobs.cancel(name)).rejects.toMatchObject({ code: 'invalid_request' });
  await expect(clientOf(server).people.get(name)).rejects.toMatchObject({ code: 'invalid_request' });
  expect(server.calls).toEqual([]);
});
