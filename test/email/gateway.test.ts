import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { CONFIRM, startEmail, VENUE } from './support.js';

const executablePath = findProgram('chromium');
const { broker, ask } = await startEmail();

describe.skipIf(!executablePath)('a gateway that opens every link and presses every button', () => {
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  test.each([true, false])(
    'records nothing, and the person can still answer (JavaScript: %s)',
    async (javaScriptEnabled) => {
      const page = await browser.newPage({ javaScriptEnabled });
      const buttons = page.locator('button:visible, input[type=submit]:visible');
      let last = { id: '', url: '' };
      for (const request of [{ ...VENUE, defaultValue: 'hall' }, CONFIRM]) {
        const { id, message } = await ask(request);
        const links = new Set(`${message.text} ${message.html}`.match(/http:\/\/localhost[^\s"]+/g));
        expect(links.size).toBe(3);
        for (const url of links) {
          await fetch(url, { method: 'HEAD' });
          await page.goto(url);
          const count = await buttons.count();
          expect(count).toBeGreaterThan(0);
          for (let index = 0; index < count; index += 1) {
            await page.goto(url);
            await buttons.nth(index).click({ force: true });
          }
          // Some gateways submit the form itself, which skips the browser's own checks.
          await page.goto(url);
          await Promise.all([page.waitForNavigation(), page.evaluate('document.forms[0].submit()')]);
        }
        expect((await broker.get(id)).status).toBe('pending');
        last = { id, url: [...links][0] };
      }

      await page.goto(last.url);
      await page.getByRole('checkbox').check();
      await page.getByRole('button', { name: 'Yes' }).click();
      expect((await broker.settled(last.id)).answer.value).toBe(true);
    },
    180_000,
  );
});
