// Packs askwire-client, the SDK and the adapters alone, into the given folder or this one. It prints the tarball's path.
import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ENTRY_POINTS = ['.', './langgraph', './ai', './openai-agents', './claude'];
/** Its types are zod's, and the other two guard signatures and patterns, so an app must be able to update them. */
const DEPENDENCIES = ['zod', 'jose', 're2js'];

const root = fileURLToPath(new URL('..', import.meta.url));
const whole = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const targets = ENTRY_POINTS.map((name) => whole.exports[name]);
const folder = mkdtempSync(join(tmpdir(), 'askwire-client-'));

/** Only Node looks for a server on its own machine. No other runtime or bundler is shown a `node:` module. */
const localServerOnNode = {
  name: 'local-server-on-node',
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/local-server\.js$/ }, () => ({ path: '#local-server', external: true })),
};
const LOCAL_SERVER = './dist/src/sdk/local-server.js';

const manifest = {
  name: 'askwire-client',
  version: whole.version,
  description: 'The client of askwire and its framework adapters, for wherever fetch runs.',
  license: whole.license,
  type: 'module',
  engines: whole.engines,
  exports: {
    ...Object.fromEntries(ENTRY_POINTS.map((name) => [name, whole.exports[name]])),
    './package.json': './package.json',
  },
  imports: { '#local-server': { node: LOCAL_SERVER, default: './dist/no-local-server.js' } },
  dependencies: Object.fromEntries(DEPENDENCIES.map((name) => [name, whole.dependencies[name]])),
  peerDependencies: whole.peerDependencies,
  peerDependenciesMeta: whole.peerDependenciesMeta,
};

try {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [...targets, LOCAL_SERVER],
    outbase: '.',
    outdir: folder,
    chunkNames: 'dist/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    external: [...DEPENDENCIES, ...Object.keys(whole.peerDependencies), 'node:*'],
    plugins: [localServerOnNode],
    metafile: true,
  });
  writeFileSync(join(folder, 'dist/no-local-server.js'), 'export const findLocalServer = () => null;\n');
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
  cpSync(join(root, 'clients/typescript/README.md'), join(folder, 'README.md'));
  targets.forEach(copyDeclarations);
  copyLicences(Object.keys(metafile.inputs));
  const destination = resolve(process.argv[2] ?? '.');
  const pack = ['pack', '--silent', '--pack-destination', destination];
  console.log(join(destination, execFileSync('npm', pack, { cwd: folder, encoding: 'utf8' }).trim()));
} finally {
  rmSync(folder, { recursive: true, force: true });
}

/** A module's declarations, and all those that they import. */
function copyDeclarations(module) {
  const path = module.replace(/\.js$/, '.d.ts');
  if (existsSync(join(folder, path))) return;
  cpSync(join(root, path), join(folder, path));
  const imports = readFileSync(join(root, path), 'utf8').matchAll(/(?:from |import\()['"](\.[^'"]+\.js)/g);
  for (const [, next] of imports) copyDeclarations(join(dirname(path), next));
}

/** askwire's own, and that of each small library that is bundled in. */
function copyLicences(inputs) {
  cpSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
  const libraries = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  for (const library of new Set(libraries)) {
    const file = readdirSync(resolve(root, library)).find((name) => /^licen[cs]e/i.test(name));
    const text = readFileSync(resolve(root, library, file), 'utf8');
    appendFileSync(join(folder, 'LICENSE'), `\n---\n\n${library.split('node_modules/').at(-1)}\n\n${text}`);
  }
}
