import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { describe, expect, test } from 'vitest';

/** What each folder of src may import, besides itself. */
const MAY_IMPORT: Record<string, string[]> = {
  messages: [],
  model: [],
  reading: ['model'],
  present: ['model', 'reading'],
  protocol: ['model', 'reading'],
  saved: ['model', 'protocol'],
  channel: ['present', 'model', 'reading'],
  store: ['model', 'reading', 'protocol'],
  queue: ['store'],
  broker: ['present', 'model', 'reading', 'protocol', 'channel', 'store', 'queue', 'saved'],
  ui: ['present', 'model', 'reading', 'protocol'],
  api: ['model', 'protocol', 'broker', 'ui'],
  web: ['present', 'model', 'reading', 'protocol', 'broker', 'ui', 'api', 'saved'],
  sdk: ['model', 'reading', 'protocol', 'saved'],
  sandbox: ['model', 'protocol', 'sdk', 'ui'],
  adapters: ['sdk'],
  mcp: ['sdk'],
  conformance: ['sdk'],
  cli: ['present', 'model', 'reading', 'protocol', 'sdk', 'adapters', 'server', 'saved'],
};
/** These share one provider's client, in channels/twilio. */
const ON_TWILIO = ['channels/sms', 'channels/voice'];
const RUN_IN_A_BROWSER = ['messages', 'present', 'model', 'reading', 'protocol', 'ui'];
/** This list may only shrink. */
const KNOWN_CIRCLES = [];

interface Import {
  file: string;
  /** A path from the project's root, or a package's name. */
  target: string;
  ours: boolean;
  /** Loaded with the file, not on demand or only as a type. */
  eager: boolean;
}

const STATEMENT =
  /^(?:import|export)(\s+type\b)?(?:[\w\s{},*$]*?\bfrom)?\s*'([^']+)'|\bimport\(\s*'([^']+)'/gm;

function importsIn(file: string, source: string): Import[] {
  return [...source.matchAll(STATEMENT)].map(([, typeOnly, written, onDemand]) => {
    const name = written ?? onDemand ?? '';
    const ours = name.startsWith('.');
    return {
      file,
      target: ours ? posix.join(posix.dirname(file), name) : name,
      ours,
      eager: !typeOnly && !onDemand,
    };
  });
}

/** "store" for src/store/keys.ts, and "channels/sms" for channels/sms/render.ts. */
function partOf(path: string) {
  const [top, folder] = path.split('/');
  return top === 'src' ? `${folder}` : `${top}/${folder}`;
}

function isAllowed(from: string, to: string) {
  if (from === to || (to === 'messages' && from !== 'store' && from !== 'queue')) return true;
  if (to === 'channels/twilio') return ON_TWILIO.includes(from);
  if (from === 'server') return to in MAY_IMPORT || to.startsWith('channels/');
  return (from.startsWith('channels/') ? ['channel'] : (MAY_IMPORT[from] ?? [])).includes(to);
}

const root = new URL('../../', import.meta.url);
const files = readdirSync(root)
  .filter((top) => top === 'src' || top === 'channels')
  .flatMap((top) => readdirSync(new URL(top, root), { recursive: true }).map((path) => `${top}/${path}`))
  .filter((file) => /\.tsx?$/.test(file));
const imports = files.flatMap((file) => importsIn(file, readFileSync(new URL(file, root), 'utf8')));
const where = (isWrong: (found: Import) => boolean) =>
  imports.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

const stem = (path: string) => path.replace(/\.(js|tsx?)$/, '');

/** Each circle of imports, those of types and those on demand too, as the way round it. */
function circlesIn(all: Import[]) {
  const circles: string[] = [];
  const seen = new Set<string>();
  const visit = (file: string, way: string[]) => {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const each of all)
      if (each.ours && stem(each.file) === file) visit(stem(each.target), [...way, file]);
  };
  for (const { file } of all) visit(stem(file), []);
  return circles;
}

/** The packages and files that load with a file. */
function loadedWith(entry: string) {
  const loaded = new Set([stem(entry)]);
  for (const current of loaded) {
    for (const { file, target, eager } of imports)
      if (eager && stem(file) === current) loaded.add(stem(target));
  }
  return [...loaded];
}

describe('the source', () => {
  test('has a rule for every folder', () => {
    const parts = new Set(files.filter((file) => file.startsWith('src/')).map(partOf));
    expect([...parts].filter((part) => part !== 'server' && !(part in MAY_IMPORT))).toEqual([]);
  });

  test('has every folder in the architecture page', () => {
    const page = readFileSync(new URL('docs/internals/architecture.md', root), 'utf8');
    expect(
      ['server', ...Object.keys(MAY_IMPORT)].filter((part) => !page.includes(`\`src/${part}\``)),
    ).toEqual([]);
  });

  test('imports only in the allowed directions', () => {
    expect(where(({ file, target, ours }) => ours && !isAllowed(partOf(file), partOf(target)))).toEqual([]);
  });

  test('has no import circle but the known ones', () => {
    expect(circlesIn(imports).filter((circle) => !KNOWN_CIRCLES.includes(circle))).toEqual([]);
  });

  test('keeps Node out of what runs in a browser', () => {
    expect(where(({ file, target }) => RUN_IN_A_BROWSER.includes(partOf(file)) && isBuiltin(target))).toEqual(
      [],
    );
  });

  test('keeps Redis out of channels, routes and rules', () => {
    const mayUseRedis = ['store', 'queue', 'server', 'sdk'];
    expect(
      where(({ file, target }) => /^(ioredis|bullmq)$/.test(target) && !mayUseRedis.includes(partOf(file))),
    ).toEqual([]);
  });

  test('loads the server only for the commands that need it', () => {
    expect(loadedWith('src/cli/main.ts').filter((path) => path.startsWith('src/server/'))).toEqual([]);
  });

  test('loads jose in a client only once an attestation is verified', () => {
    expect([...loadedWith('src/sdk/index.ts'), ...loadedWith('src/cli/main.ts')]).not.toContain('jose');
  });

  test('loads no Redis client with the SDK, whose worker is an entry point of its own', () => {
    expect(loadedWith('src/sdk/index.ts').filter((name) => /^(ioredis|bullmq)$/.test(name))).toEqual([]);
  });
});

test('the check sees every form of import', () => {
  const source = [
    "import { a,\n  type B } from '../store/a.js';",
    "import type { C } from './c.js';",
    "export * as d from 'node:fs';",
    "import 'preact';",
    "export const e = 'not an import';",
    "const f = await import('../server/f.js');",
  ].join('\n');
  expect(importsIn('src/cli/x.ts', source).map(({ target, eager }) => [target, eager])).toEqual([
    ['src/store/a.js', true],
    ['src/cli/c.js', false],
    ['node:fs', true],
    ['preact', true],
    ['src/server/f.js', false],
  ]);
  expect(imports.length).toBeGreaterThan(files.length);
});

test('the check finds a circle, and takes two ways to one file for none', () => {
  const a = importsIn('src/a.ts', "import './b.js';\nimport './c.js';");
  const b = importsIn('src/b.ts', "import './c.js';");
  const c = importsIn('src/c.ts', "import type { A } from './a.js';");
  expect(circlesIn([...a, ...b])).toEqual([]);
  expect(circlesIn([...a, ...b, ...c])).toEqual(['src/a > src/b > src/c > src/a']);
});
