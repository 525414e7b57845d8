import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startMailStandIn } from '../../src/sandbox/stand-ins/mail/index.js';
import { startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { startTelegramStandIn } from '../../src/sandbox/stand-ins/telegram/index.js';
import { startTwilioStandIn } from '../../src/sandbox/stand-ins/twilio/index.js';
import { shows } from '../inbox/support.js';
import { shot } from '../review/support.js';
import { startBroker } from '../support/broker.js';
import { chromiumPath, PHONE, startBrowser } from '../support/browser.js';
import { outcomes, refund, sendDigest } from './support.js';

describe.skipIf(!chromiumPath)('from a digest to its review page', () => {
  let [standIns, broker, browser] = [];
  beforeAll(async () => {
    const [slack, twilio, mail, telegram] = await Promise.all([
      startSlackStandIn(),
      startTwilioStandIn(),
      startMailStandIn(),
      startTelegramStandIn({ allStarted: true }),
    ]);
    standIns = { slack, twilio, mail, telegram };
    broker = await startBroker({ env: { ...slack.env, ...twilio.env, ...mail.env, ...telegram.env } });
    for (const each of Object.values(standIns)) each.connect(broker.url, broker.publicUrl);
    browser = await startBrowser();
  }, 120_000);
  afterAll(async () => {
    await Promise.all([browser.close(), broker.stop()]);
    await Promise.all(Object.values(standIns).map((each) => each.close()));
  });

  test.each([
    ['slack:U0ANN', () => standIns.slack.messages, true],
    ['sms:+12025550123', () => standIns.twilio.messages.map(({ body }) => body), false],
    ['email:cy@example.com', () => standIns.mail.messages.map(({ text }) => text), false],
    ['telegram:5000000004', () => standIns.telegram.chats.messages, true],
  ])('%s', async (to, messages, isRedrawn) => {
    const seen = () => JSON.stringify(messages());
    const context = '```sh\nrm -rf /srv/exports\n```';
    const command = await broker.ask({ type: 'confirm', prompt: 'Run it?' }, { to, digest: '15m', context });
    const ids = [command.id, ...(await sendDigest(broker, to, [1, 2].map(refund)))];
    expect(seen()).toContain('#K7 Run it? (more on the page)');

    const page = await browser.open(broker.url + /\/r\/awr\w+/.exec(seen())[0], { viewport: PHONE });
    await shows(page, 'rm -rf /srv/exports');
    await page.getByRole('button', { name: 'Tick all 3' }).click();
    await page.waitForURL(/sent/);
    if (to.startsWith('email')) await page.locator('[name=tick]').check();
    await shot(page, `digest-${to.split(':')[0]}`);
    await page.getByRole('button', { name: 'Approve ticked' }).click();
    await shows(page, '3 answers were recorded.');
    expect(await outcomes(broker, ids)).toEqual([true, true, true]);
    if (!isRedrawn) return;
    await expect.poll(seen).toContain('None of these waits for you any more');
    expect(seen()).not.toContain('Yes to all');
  });
});
