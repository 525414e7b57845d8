import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, startBrowser } from '../support/browser.js';
import { CONFIRM, startEmail } from './support.js';

const { broker, ask } = await startEmail();

describe.skipIf(!chromiumPath)('a gateway that opens every link and presses every button', () => {
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  beforeAll(async () => {
    browser = await startBrowser();
  });
  afterAll(() => browser.close());

  test.each([true, false])(
    'records nothing, and the person can still answer (JavaScript: %s)',
    async (javaScriptEnabled) => {
      const page = await browser.open('about:blank', { javaScriptEnabled });
      const buttons = page.locator('button:visible, input[type=submit]:visible');
      const { id, message } = await ask({ ...CONFIRM, defaultValue: true });
      const links = [...new Set(`${message.text} ${message.html}`.match(/http:\/\/localhost[^\s"]+/g))];
      expect(links).toHaveLength(3);
      for (const url of links) {
        await fetch(url, { method: 'HEAD' });
        await page.goto(url);
        const presses = await buttons.all();
        expect(presses.length).toBeGreaterThan(0);
        for (const button of presses) await button.click({ force: true });
        // Some gateways post the form themselves, which skips the browser's own checks.
        const fields = await page.evaluate('new URLSearchParams(new FormData(document.forms[0])).toString()');
        await fetch(url, { method: 'POST', body: new URLSearchParams(fields) });
      }
      expect((await broker.get(id)).status).toBe('pending');

      await page.goto(links[0]);
      await page.getByRole('checkbox').check();
      await page.getByRole('button', { name: 'Send answer' }).click();
      expect((await broker.settled(id)).answer.value).toBe(true);
    },
    180_000,
  );
});
