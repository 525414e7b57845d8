import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { built, launch, ROOT } from '../support/cli.js';

test('forty refunds are one message for each approver, who clears them in under ten actions', async () => {
  const broker = await startBroker();
  onTestFinished(() => broker.stop());
  const program = [process.execPath, built('examples/refunds/month-end.js')];
  const { code, stdout, stderr } = await launch(broker, program, { env: { REDIS_URL: broker.env.REDIS_URL } })
    .finished;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const cleared = [...stdout.matchAll(/\((\w+)\): 1 message, \d actions/g)].map(([, channel]) => channel);
  expect(cleared).toEqual(['Slack', 'SMS', 'mail', 'Telegram']);
  expect(stdout).toContain('Approved 38 refunds');
  expect(readFileSync(`${ROOT}examples/refunds/README.md`, 'utf8')).toContain(stdout);
}, 90_000);
