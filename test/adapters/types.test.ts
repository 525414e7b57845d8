import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test("the adapters fit the frameworks' own types", () => {
  const args = ['node_modules/typescript/bin/tsc', '-p', 'test/adapters/types'];
  const cwd = new URL('../..', import.meta.url);
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: '' });
}, 180_000);
