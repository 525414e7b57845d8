// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as an app would.
// The git URL installs the last commit, so commit first. askwire-client is installed alone, and asks that server.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';

const ADMIN_KEY = 'admin-key-for-checking-the-package';
const AGENT_KEY = 'agent-key-for-checking-the-package';
/** Every other entry point must load and type-check with askwire's own dependencies alone. */
const NEED_A_FRAMEWORK = ['./langgraph', './ai', './openai-agents', './claude'];
const NOT_FOR_NODE = ['./element', './package.json'];

const root = fileURLToPath(new URL('..', import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const entryPoints = Object.keys(manifest.exports)
  .filter((path) => !NEED_A_FRAMEWORK.includes(path) && !NOT_FOR_NODE.includes(path))
  .map((path) => `askwire${path.slice(1)}`);
const scratch = mkdtempSync(join(tmpdir(), 'askwire-package-'));

const SOURCES = {
  pack: () => join(scratch, run(root, 'npm', 'pack', '--silent', '--pack-destination', scratch)),
  git: () => `git+${pathToFileURL(root)}#${run(root, 'git', 'rev-parse', 'HEAD')}`,
};

try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES);
  const client = install('client', run(root, process.execPath, 'scripts/pack-client.js', scratch));
  checkClientAlone(client);
  for (const name of chosen) {
    assert(Object.hasOwn(SOURCES, name), 'Usage: node scripts/check-package.js [pack] [git]');
    const app = install(name, SOURCES[name]());
    await checkServer(app, client);
    checkEntryPoints(app);
    checkTypes(app, entryPoints);
    checkDocs(app);
    console.log(`From ${name}: the server, its pages, the entry points, their types and the docs all work.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}

function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function install(name, source) {
  console.log(`Installing ${source}`);
  const app = join(scratch, name);
  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{"private": true, "type": "module"}');
  const nodeTypes = `@types/node@${manifest.devDependencies['@types/node']}`;
  run(app, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source, nodeTypes);
  return app;
}

function checkClientAlone(app) {
  const { packages } = JSON.parse(readFileSync(join(app, 'package-lock.json'), 'utf8'));
  const installed = Object.keys(packages).filter((path) => path && !/@types\/node|undici-types/.test(path));
  assert(installed.length <= 4, `askwire-client brings more than three packages: ${installed}`);
  checkTypes(app, ['askwire-client']);
}

/** On Node it finds the local server. Bundled for anywhere else, it asks with only the web's own globals. */
async function askWithClient(app, url, dataFolder) {
  const ask = (options) => `
    import { Askwire } from 'askwire-client';
    globalThis.asking = new Askwire(${JSON.stringify(options)})
      .ask({ type: 'text', prompt: 'Name?' }, { to: [], timeout: { after: '1s', value: 'Ada' } })
      .then(({ value }) => console.log(value));`;
  writeFileSync(join(app, 'node.js'), ask({ env: { ASKWIRE_DATA_DIR: dataFolder } }));
  assert.equal(run(app, process.execPath, 'node.js'), 'Ada');

  const adapters = NEED_A_FRAMEWORK.map((path) => `askwire-client${path.slice(1)}`);
  const options = { absWorkingDir: app, bundle: true, write: false, platform: 'browser', outdir: 'out' };
  buildSync({
    ...options,
    entryPoints: adapters,
    format: 'esm',
    external: Object.keys(manifest.peerDependencies),
  });
  writeFileSync(join(app, 'web.js'), ask({ url, key: AGENT_KEY }));
  const printed = [];
  const web = {
    fetch,
    Blob,
    URL,
    URLSearchParams,
    AbortController,
    AbortSignal,
    TextEncoder,
    TextDecoder,
    crypto,
  };
  const globals = { ...web, setTimeout, clearTimeout, console: { log: (line) => printed.push(line) } };
  runInNewContext(buildSync({ ...options, entryPoints: ['web.js'] }).outputFiles[0].text, globals);
  await globals.asking;
  assert.deepEqual(printed, ['Ada']);
  console.log('askwire-client asks on Node, and with nothing but fetch.');
}

function checkEntryPoints(app) {
  for (const target of Object.values(manifest.exports)) {
    assert(existsSync(join(app, 'node_modules/askwire', target)), `${target} is not in the package.`);
  }
  writeFileSync(join(app, 'load.js'), entryPoints.map((name) => `import '${name}';\n`).join(''));
  run(app, process.execPath, 'load.js');
}

/** `strict` refuses a module without types. Our own declarations are checked too, and other packages' are not. */
function checkTypes(app, names) {
  const imports = names.map((name, index) => `export * as entry${index} from '${name}';\n`);
  writeFileSync(join(app, 'types.ts'), imports.join(''));
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];
  try {
    run(app, process.execPath, join(root, 'node_modules/typescript/bin/tsc'), ...options, 'types.ts');
  } catch (error) {
    if (!error.stdout) throw error;
    const faults = error.stdout
      .split('\n')
      .filter((line) => /^(?!node_modules\/(?!askwire(?:-client)?\/))\S/.test(line));
    assert.deepEqual(faults, []);
  }
}

/** Every link from the README or a page of the docs leads to a file that was installed. */
function checkDocs(app) {
  const folder = join(app, 'node_modules/askwire');
  const docs = readdirSync(join(folder, 'docs'), { recursive: true }).map((name) => join('docs', name));
  for (const page of ['README.md', ...docs].filter((name) => name.endsWith('.md'))) {
    const prose = readFileSync(join(folder, page), 'utf8').replace(/(`+)[\s\S]*?\1/g, '');
    for (const [, path] of prose.matchAll(/\]\((?!\w+:)([^)#]+)/g)) {
      assert(
        existsSync(join(folder, dirname(page), path)),
        `${page} links to ${path}, which is not in the package.`,
      );
    }
  }
}

async function checkServer(app, client) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  // Only what finding a Redis needs, so that no setting of the developer's reaches a real service.
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const settings = { ASKWIRE_DATA_DIR: join(app, 'data'), ASKWIRE_PUBLIC_URL: url, PORT: `${port}` };
  const keys = { ASKWIRE_ADMIN_KEY: ADMIN_KEY, ASKWIRE_AGENT_KEY: AGENT_KEY };
  const server = spawn(join(app, 'node_modules/.bin/askwire'), ['serve'], {
    cwd: app,
    env: { PATH, HOME, XDG_CACHE_HOME, ...settings, ...keys },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    await untilReady(url, server);
    await askAndAnswer(url);
    await askWithClient(client, url, settings.ASKWIRE_DATA_DIR);
  } finally {
    server.kill('SIGTERM');
    await exited;
  }
  assert.equal(server.exitCode, 0, 'The server did not stop cleanly.');
}

async function untilReady(url, server) {
  const deadline = Date.now() + 300_000;
  while (!(await fetch(`${url}/readyz`).catch(() => null))?.ok) {
    assert(server.exitCode === null && Date.now() < deadline, 'The server did not start.');
    await sleep(100);
  }
}

async function askAndAnswer(url) {
  const post = async (path, key, body) => {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    return JSON.parse(
      await read(new URL(path, url), { method: 'POST', headers, body: JSON.stringify(body) }),
    );
  };
  const request = { id: 'archive', type: 'confirm', prompt: 'Archive 47 notes?' };
  const { id } = await post('/api/questions', AGENT_KEY, { jobId: 'package', request, to: [] });
  const { pageUrl, answerUrl } = await post(`/api/questions/${id}/links`, ADMIN_KEY, { by: 'ada' });
  assert.match(await readPage(pageUrl), /Archive 47 notes\?/);
  await readPage(url);
  await read(`${url}/openapi.json`);
  await post(answerUrl, ADMIN_KEY, { value: true });
  const settled = await read(`${url}/api/questions/${id}`, {
    headers: { authorization: `Bearer ${AGENT_KEY}` },
  });
  assert.equal(JSON.parse(settled).response, '<input-response id="archive">true</input-response>');
}

/** A page, with every script and stylesheet that it names. */
async function readPage(url) {
  const html = await read(url, { headers: { accept: 'text/html' } });
  for (const [, path] of html.matchAll(/<(?:script|link)\b[^>]*\b(?:src|href)="([^"]+)"/g)) {
    await read(new URL(path, url));
  }
  return html;
}

async function read(url, init) {
  const response = await fetch(url, init);
  const text = await response.text();
  assert(response.ok, `${url} answered ${response.status}: ${text}`);
  return text;
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}
