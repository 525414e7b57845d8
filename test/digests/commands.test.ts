import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { runCli } from '../support/cli.js';

test("a person's digest is set by a file or a flag, and kept by other changes", async () => {
  const broker = await startBroker();
  onTestFinished(() => broker.stop());
  async function digestAfter(...args: string[]) {
    expect(await runCli(broker, args)).toMatchObject({ code: 0 });
    return (await broker.admin.get('/api/people/ann')).body.digest;
  }
  const file = join(broker.dataDir, 'people.yaml');
  writeFileSync(file, 'people:\n  ann:\n    addresses: []\n    digest: 15m\n');
  expect(await digestAfter('apply', file)).toBe('15m');
  expect(await digestAfter('people', 'set', 'ann', '--digest', '1h')).toBe('1h');
  expect(await digestAfter('people', 'set', 'ann', '--locale', 'de')).toBe('1h');
  expect(await digestAfter('people', 'set', 'ann', '--no-digest')).toBeUndefined();
});
