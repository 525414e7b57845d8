// Brings a checkout up to date, so that every npm script works on a fresh clone. It needs only Node.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const BUILD_INPUTS = [
  'src',
  'channels',
  'examples',
  'bench',
  'scripts',
  'tsconfig.json',
  'package-lock.json',
];
const STAMP = 'dist/.built-from';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
checkNode();
if (process.argv.includes('--no-install')) requireBuildTools();
else install();
build();

function checkNode() {
  const minimum = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(minimum, 'en', { numeric: true }) >= 0) return;
  console.error(`askwire needs Node ${minimum} or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

/** With `--global` and a git URL, npm runs `prepare` in a clone whose dependencies it has not installed. */
function requireBuildTools() {
  if (existsSync('node_modules/typescript')) return;
  console.error(
    'Building askwire needs its development dependencies. In a checkout, run "npm ci". To install it ' +
      'globally from git, run "npm pack GIT_URL", then "npm install --global" on the file that it makes.',
  );
  process.exit(1);
}

function install() {
  if (isInstalled()) return;
  // npm would empty the folder behind the link, which other checkouts use.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error('node_modules differs from package-lock.json. It is a link, so it is left as it is.');
    return;
  }
  const options = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  step('Installing dependencies', 'npm', ['ci', ...options], { shell: process.platform === 'win32' });
}

/** npm writes this record last, so an interrupted install has none. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(record)) return false;
  const installed = readJson(record).packages;
  return Object.entries(readJson('package-lock.json').packages).every(([path, wanted]) =>
    installed[path] ? installed[path].version === wanted.version : path === '' || wanted.optional,
  );
}

function build() {
  const sources = fingerprint();
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources) return;
  step('Building', process.execPath, ['scripts/build.js']);
  writeFileSync(STAMP, sources);
}

/** Contents, not times, which miss a deleted file. */
function fingerprint() {
  const hash = createHash('sha256');
  for (const file of BUILD_INPUTS.filter(existsSync).flatMap(filesIn)) {
    hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest('hex');
}

function filesIn(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return found ? [path] : [];
  const names = readdirSync(path).filter((name) => name !== 'node_modules');
  return names.sort().flatMap((name) => filesIn(join(path, name)));
}

/** Prints to stderr, which leaves stdout to the command that follows. */
function step(title, command, args, options = {}) {
  console.error(`${title}...`);
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 2, 2], ...options });
  if (status === 0) return;
  console.error(`${title} failed${error ? `: ${error.message}` : '.'}`);
  process.exit(status ?? 1);
}

function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}
