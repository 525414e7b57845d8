import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { built } from '../support/cli.js';

test.each([
  ['ends', ''],
  ['exits', 'process.exit(0)'],
])('the log is whole when a program %s during an earlier write', (_, end) => {
  const program = `
    import { createLog } from ${JSON.stringify(built('src/server/log.js'))};
    const log = createLog('info');
    log.info('first');
    setImmediate(() => { log.info('last'); ${end} });`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' });
  // A write that is under way may land after the last one.
  expect(output.match(/first|last/g)?.sort()).toEqual(['first', 'last']);
});
