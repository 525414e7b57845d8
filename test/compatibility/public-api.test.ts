import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openApiDocument } from '../../src/api/openapi.js';
import { Askwire } from '../../src/sdk/index.js';
import { ROOT, runCli } from '../support/cli.js';

// Programs depend on every line of these snapshots. Adding a line is fine; changing or removing one breaks them.

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const expectSurface = (name, lines) =>
  expect(`${[...new Set(lines)].sort().join('\n')}\n`).toMatchFileSnapshot(`${name}.snap`);

test('what the package exports', async () => {
  const { exports, bin } = JSON.parse(read('package.json'));
  const lines = Object.entries(exports).flatMap(([entry, target]) => {
    if (entry === './package.json') return [];
    const types = read(target.types ?? target.replace(/\.js$/, '.d.ts'));
    const listed = [...types.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
      ([, names]) => names.match(/\w+(?=\s*(?:,|$))/g) ?? [],
    );
    const declared = [
      ...types.matchAll(/^export (?:declare )?(?:function|class|const|interface|type) (\w+)/gm),
    ].map(([, name]) => name);
    return [entry, ...[...listed, ...declared].map((name) => `${entry} ${name}`)];
  });
  const client = new Askwire({ url: 'http://127.0.0.1:1', key: 'unused' });
  const methodsOf = (name, object) => {
    const parent = Object.getPrototypeOf(object);
    if (parent === Object.prototype) return [];
    const own = Object.getOwnPropertyNames(parent).filter((method) => method !== 'constructor');
    return [...own.map((method) => `${name}.${method}()`), ...methodsOf(name, parent)];
  };
  const methods = [
    ['Askwire', client],
    ...Object.entries(client).map(([name, group]) => [`Askwire.${name}`, group]),
  ].flatMap(([name, object]) => methodsOf(name, object));
  await expectSurface('exports', [...lines, ...methods, `bin ${Object.keys(bin)}`]);
});

test('the HTTP routes and their fields', async () => {
  const fieldsOf = (path, schema = {}) => [
    ...[schema.$ref?.split('/').at(-1), ...(schema.enum ?? [schema.const ?? schema.type])]
      .flat()
      .filter((kind) => kind && kind !== 'object' && kind !== 'array')
      .map((kind) => `${path}: ${kind}`),
    ...(Object.keys(schema).length === 0 ? [`${path}: any`] : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) =>
      fieldsOf(`${path}.${name}${schema.required?.includes(name) ? '' : '?'}`, field),
    ),
    ...(schema.items ? fieldsOf(`${path}[]`, schema.items) : []),
    ...(schema.anyOf ?? schema.oneOf ?? []).flatMap((each) => fieldsOf(path, each)),
  ];
  const bodyOf = (path, part) =>
    Object.values(part?.content ?? {}).flatMap(({ schema }) => fieldsOf(path, schema));
  const document = openApiDocument('0', 'http://localhost');
  await expectSurface('schemas', Object.keys(document.components.schemas));
  // The largest schemas are pinned once, and the rest wherever they appear.
  const pinnedOnce = ['Request', 'StandardRequest', 'Question', 'PostedQuestion', 'Outcome', 'Error'];
  const inline = (_, value) => {
    const name = value?.$ref?.split('/').at(-1);
    return name && !pinnedOnce.includes(name) ? document.components.schemas[name] : value;
  };
  const { paths, components } = JSON.parse(JSON.stringify(document, inline));
  const lines = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(
      ([method, { parameters, requestBody, responses, security, description }]) => {
        const route = `${path} ${method.toUpperCase()}`;
        return [
          `${route} key: ${security.length === 0 ? 'none' : description ? 'admin' : 'agent'}`,
          ...parameters.map(({ name, in: place }) => `${route} ${place} ${name}`),
          ...bodyOf(`${route} body`, requestBody),
          ...Object.entries(responses).flatMap(([status, response]) =>
            status === 'default' ? [] : [`${route} ${status}`, ...bodyOf(`${route} ${status}`, response)],
          ),
        ];
      },
    ),
  );
  const named = pinnedOnce.flatMap((name) => fieldsOf(name, components.schemas[name]));
  // One line for each field, with all its types.
  const merged = new Map();
  for (const [field, kind] of [...lines, ...named].map((line) => line.split(': ')))
    merged.set(field, new Set(merged.get(field)).add(kind));
  await expectSurface(
    'routes',
    [...merged].map(([field, kinds]) =>
      [field, [...kinds].filter(Boolean).join(' | ')].filter(Boolean).join(': '),
    ),
  );
});

test('the commands and their flags', async () => {
  const surfaceOf = async (words) => {
    const { stdout } = await runCli({ dataDir: ROOT }, [...words, '--help']);
    const name = ['askwire', ...words].join(' ');
    const flags = [...stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => `${name} ${flag}`);
    const lines = [name, ...flags.filter((flag) => !flag.endsWith('--help'))];
    const listing = stdout.slice(stdout.indexOf('Options:')).split(/^Examples:/m)[0];
    for (const [, command] of listing.matchAll(/^ {2}([a-z][\w-]*)/gm))
      if (command !== 'help') lines.push(...(await surfaceOf([...words, command])));
    return lines;
  };
  await expectSurface('commands', await surfaceOf([]));
}, 300_000);

test('the settings, each of which the docs name', async () => {
  const textOf = (folder, kind) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((name) => kind.test(name))
      .map((name) => read(join(folder, name)))
      .join('\n');
  const source = textOf('src', /^(?!sandbox).*\.ts$/) + textOf('channels', /\.ts$/);
  const names = source.match(
    /\b(?:(?:ASKWIRE|SLACK|TEAMS|TELEGRAM|TWILIO|EMAIL|OIDC|SMTP|IMAP)_[A-Z_]*[A-Z]|REDIS_URL|PORT|HOST)\b/g,
  );
  const docs = textOf('docs', /\.md$/);
  expect(names.filter((name) => !docs.includes(name))).toEqual([]);
  await expectSurface('settings', names);
});
