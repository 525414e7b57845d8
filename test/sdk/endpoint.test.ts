import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Askwire } from '../../src/sdk/index.js';
import { dataDir, findLocalServer, LOCAL_SERVER_FILE } from '../../src/sdk/local-server.js';
import { EMPTY_PAGE, standIn } from './stand-in.js';

const deadPid = spawnSync(process.execPath, ['-v']).pid;
const listening = () => standIn((response) => response.end(EMPTY_PAGE));
const keysSentTo = ({ calls }) => calls.map(({ headers }) => headers.authorization);

function machine() {
  const env = { ASKWIRE_DATA_DIR: mkdtempSync(join(tmpdir(), 'askwire-sdk-')) };
  onTestFinished(() => rmSync(env.ASKWIRE_DATA_DIR, { recursive: true }));
  const announce = (fields, sandbox = false) => {
    const server = { adminKey: 'admin', agentKey: 'agent', namespace: 'n', redisUrl: 'r', pid: process.pid };
    mkdirSync(dataDir(env, { sandbox }), { recursive: true });
    writeFileSync(
      join(dataDir(env, { sandbox }), LOCAL_SERVER_FILE),
      JSON.stringify({ ...server, ...fields }),
    );
  };
  return { env, announce };
}

describe('the local server', () => {
  it('lives in the state directory', () => {
    expect(dataDir({ XDG_STATE_HOME: '/state' }, { sandbox: true })).toBe(
      join('/state', 'askwire', 'sandbox'),
    );
    expect(dataDir({ HOME: '/home/a', XDG_STATE_HOME: 'relative' })).toBe(dataDir({ HOME: '/home/a' }));
  });

  it('is the running one, and the plain one before the sandbox', () => {
    const { env, announce } = machine();
    expect(findLocalServer(env)).toBeNull();
    announce({ url: 'sandbox' }, true);
    announce({ url: 'plain' });
    expect(findLocalServer(env).url).toBe('plain');
    announce({ url: 'plain', pid: deadPid });
    expect(findLocalServer(env).url).toBe('sandbox');
    announce({ url: 7 });
    expect(findLocalServer(env).url).toBe('sandbox');
  });
});

describe('finding the broker', () => {
  it('takes options, then the environment, then the local agent key', async () => {
    const { env, announce } = machine();
    const server = await listening();
    announce({ url: server.url });
    await new Askwire({ env: { ...env, ASKWIRE_KEY: 'env' }, key: 'given' }).questions.list();
    await new Askwire({ env: { ASKWIRE_URL: `${server.url}/`, ASKWIRE_KEY: 'env\r\n' } }).questions.list();
    await new Askwire({ env }).questions.list();
    await new Askwire({ env, localKey: 'admin' }).questions.list();
    await new Askwire({ env, url: server.url.replace('127.0.0.1', 'localhost') }).questions.list();
    expect(keysSentTo(server)).toEqual(
      ['given', 'env', 'agent', 'admin', 'agent'].map((key) => `Bearer ${key}`),
    );
    expect(new Set(server.calls.map(({ url }) => url))).toEqual(new Set(['/api/questions']));
  });

  it('never sends a local key to another address', async () => {
    const { env, announce } = machine();
    const other = await listening();
    const local = await standIn((response) => response.writeHead(307, { location: other.url }).end());
    announce({ url: local.url });
    await expect(new Askwire({ env, url: other.url }).questions.list()).rejects.toThrow('Set ASKWIRE_KEY');
    await expect(new Askwire({ env }).questions.list()).rejects.toMatchObject({ status: 307 });
    expect(other.calls).toEqual([]);
  });

  it('follows the local server to a new port, but not to the sandbox', async () => {
    const { env, announce } = machine();
    const [sandbox, moved] = [await listening(), await listening()];
    const failing = await standIn((response, count) => {
      announce(count === 1 ? { url: failing.url, pid: deadPid } : { url: moved.url });
      response.writeHead(503).end();
    });
    announce({ url: failing.url });
    announce({ url: sandbox.url, agentKey: 'sandbox' }, true);
    await new Askwire({ env }).questions.list();
    expect([failing, sandbox, moved].map(({ calls }) => calls.length)).toEqual([2, 0, 1]);
  });

  it.each([
    [{}, 'askwire serve'],
    [{ url: 'localhost:8787', key: 'k' }, 'URL is not valid'],
    [{ key: 'a\nb' }, 'Copy it again'],
  ])('says what is wrong with %j', async (options, words) => {
    const failure = { code: 'not_configured', message: expect.stringContaining(words) };
    await expect(new Askwire({ ...options, env: machine().env }).questions.list()).rejects.toMatchObject(
      failure,
    );
  });
});
