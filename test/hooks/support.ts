import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A home and a project of the test's own, so that nobody's real settings are read or written. */
export function newHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'askwire-home-')));
  const project = join(home, 'shop');
  mkdirSync(project);
  onTestFinished(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return { home, project, env: { HOME: home } };
}

/**
 * A model that makes these tool calls, one a turn. A function makes its call from the conversation.
 * `env` points Claude Code at it, and at nothing else.
 */
export async function startScriptedModel(calls) {
  const model = { results: [], elsewhere: [] };
  const server = createServer(async (request, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end();
    const { messages, tools } = await json(request);
    const results = messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_result');
    if (tools?.length) model.results = results;
    const next = tools?.length ? calls[results.length] : undefined;
    const call = typeof next === 'function' ? next(JSON.stringify(messages)) : next;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of turnOf(call, `toolu_${results.length}`))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    response.end();
  }).listen(0, '127.0.0.1');
  // It is also the proxy, which lets nothing through.
  server.on('connect', ({ url }, socket) => {
    model.elsewhere.push(url);
    socket.destroy();
  });
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'scripted',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_AUTOUPDATER: '1',
    HTTP_PROXY: url,
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  };
  return Object.assign(model, { env });
}

function turnOf(call, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [content_block, delta] = call
    ? [
        { type: 'tool_use', id, name: call.name, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(call.input) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ];
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model: 'scripted',
    content: [],
    usage,
  };
  return [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}
