import { afterAll, expect, test } from 'vitest';
import { button, freshBroker, inboxLink, link, shows } from '../inbox/support.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';

const browser = chromiumPath && (await startBrowser());
afterAll(() => browser?.close());
const scope = `cd /srv/shop &&\n${'  echo "<b>one</b>  two" &&\n'.repeat(8)}  rm\u202e ${'build/'.repeat(300)}`;

test.skipIf(!browser).each([true, false])(
  'the page shows a long scope whole, and the inbox revokes it (scripts: %s)',
  async (javaScriptEnabled) => {
    const broker = await freshBroker();
    const ask = () =>
      broker.ask({ type: 'confirm', prompt: 'Clean up?' }, { to: 'Ann', remember: { scope, for: '2d' } });
    const { pageUrl } = await broker.links((await ask()).id, 'Ann');
    const page = await browser.open(pageUrl, { javaScriptEnabled, viewport: PHONE });
    await shows(page, /for 2 days also to all that "agent" asks/);
    expect(await page.locator('.scope').textContent()).toBe(scope.replace('\u202e', '\\u{202e}'));
    await button(page, 'Always allow').click();
    await shows(page, /Allowed until/);
    expect((await ask()).reason).toBe('standing');

    const inbox = await browser.open((await inboxLink(broker, 'Ann')).url, { viewport: PHONE });
    await link(inbox, 'Always allowed').click();
    await shows(inbox, /"agent" need not ask until/);
    await expectAccessible(inbox);
    await button(inbox, 'Revoke').click();
    await shows(inbox, 'You have no standing approvals.');
    expect((await ask()).status).toBe('pending');
  },
);
