import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/redis-topologies.js';

const lock = (version: string) =>
  JSON.stringify({
    packages: { '': {}, 'node_modules/zod': { version }, 'node_modules/fsevents': { optional: true } },
  });

/** A checkout whose npm and build only note that they ran. */
function checkout() {
  const root = scratchFolder();
  const write = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  };
  for (const path of ['package.json', 'scripts/setup.js'])
    cpSync(new URL(`../../${path}`, import.meta.url), join(root, path));
  write('package-lock.json', lock('1.0.0'));
  write('src/a.ts', '');
  write(
    'bin/npm',
    '#!/bin/sh\necho install >> ran\nmkdir -p node_modules\ncp package-lock.json node_modules/.package-lock.json',
  );
  write(
    'scripts/build.js',
    "import fs from 'node:fs'; fs.mkdirSync('dist', {recursive: true}); fs.appendFileSync('ran', 'build');",
  );
  const setUp = () => {
    write('ran', '');
    const env = { PATH: `${root}/bin:${process.env.PATH}` };
    execFileSync(process.execPath, [join(root, 'scripts/setup.js')], { env, stdio: 'pipe' });
    return readFileSync(join(root, 'ran'), 'utf8').split('\n').filter(Boolean);
  };
  return { root, write, setUp };
}

test('the set-up installs and builds only what is missing or stale', () => {
  const { root, write, setUp } = checkout();
  expect(setUp()).toEqual(['install', 'build']);
  expect(setUp()).toEqual([]);
  write('src/a.ts', 'changed');
  expect(setUp()).toEqual(['build']);
  rmSync(join(root, 'src/a.ts'));
  expect(setUp()).toEqual(['build']);
  write('package-lock.json', lock('2.0.0'));
  expect(setUp()).toEqual(['install', 'build']);
});

test('the set-up never installs into a node_modules that is a link', () => {
  const { root, setUp } = checkout();
  symlinkSync(scratchFolder(), join(root, 'node_modules'));
  expect(setUp()).toEqual(['build']);
});
