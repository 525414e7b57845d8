import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/cli.js';

const RELEASED = 'test/fixtures/released-declarations';

/** The project, with the one widening that is allowed: the reason `standing`, which only an ask with `remember` gets. */
function withNewReason() {
  const root = mkdtempSync(join(tmpdir(), 'askwire-declarations-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ['src', 'channels', 'dist', 'node_modules', 'package.json', 'tsconfig.json'])
    symlinkSync(join(ROOT, name), join(root, name));
  for (const name of ['test/compatibility', RELEASED])
    cpSync(join(ROOT, name), join(root, name), { recursive: true });
  for (const name of ['protocol/questions.d.ts', 'questions/question.d.ts']) {
    const file = join(root, RELEASED, name);
    const widened = readFileSync(file, 'utf8')
      .replaceAll('undeliverable: "undeliverable";', '$& standing: "standing";')
      .replace("'withdrawn', 'undeliverable'", "$&, 'standing'");
    writeFileSync(file, widened);
  }
  return root;
}

test('a program written against the released declarations still compiles, but for one new reason', () => {
  const args = ['node_modules/typescript/bin/tsc', '-p', 'test/compatibility/declarations'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: withNewReason(),
    encoding: 'utf8',
  });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: '' });
}, 180_000);
