import { afterAll, expect, test } from 'vitest';
import { freshBroker, inboxLink, shows } from '../inbox/support.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';

const browser = chromiumPath && (await startBrowser());
afterAll(() => browser?.close());

test.skipIf(!browser).each(['page', 'page without scripts', 'inbox'])(
  'the %s hands a question over, and Enter after a name answers nothing',
  async (place) => {
    const broker = await freshBroker();
    const { id } = await broker.ask({ type: 'confirm', prompt: 'Fail over?' }, { to: 'Ann', handOver: true });
    const url =
      place === 'inbox' ? (await inboxLink(broker, 'Ann')).url : (await broker.chat.received(id)).pageUrl;
    const javaScriptEnabled = place !== 'page without scripts';
    const page = await browser.open(url, { javaScriptEnabled, viewport: PHONE });
    if (place === 'inbox') await page.getByText('Fail over?').click();
    async function handTo(name) {
      const box = page.getByLabel('Their name');
      if (!(await box.isVisible())) await page.getByText('Hand it to a colleague').click();
      await box.fill(name);
      await box.press('Enter');
    }
    await handTo('Zed');
    await shows(page, /nobody who can take this question, so it is still yours\.$/);
    if (javaScriptEnabled) await expectAccessible(page);
    await handTo('bob');
    await shows(page, /passed to someone else/);
    expect(await broker.get(id)).toMatchObject({ status: 'pending', to: ['Bob'] });
  },
);
