import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator, Page } from 'playwright-core';
import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { box, CASES, CONFIRM, press, send, TITLE } from './cases.js';

describe('<askwire-question>', async () => {
  if (!chromiumPath) return test.skip('needs Chromium');
  // An app on another origin, whose policy allows nothing but the broker's script and calls.
  const app = createServer((_req, res) => {
    const policy = `default-src 'none'; script-src ${broker.url}; connect-src ${broker.publicUrl}; require-trusted-types-for 'script'`;
    res.writeHead(200, { 'Content-Type': 'text/html', 'Content-Security-Policy': policy });
    res.end(`<!doctype html><html lang="en"><title>Chat</title><meta name="color-scheme" content="light dark">
      <script type="module" src="${broker.url}/assets/element.js"></script><main><h1>Chat</h1></main>`);
  }).listen(0, '127.0.0.1');
  await once(app, 'listening');
  const origin = `http://127.0.0.1:${(app.address() as AddressInfo).port}`;
  const broker = await startBroker({ env: { ASKWIRE_ALLOWED_ORIGINS: origin } });
  const browser = await startBrowser();
  afterAll(() => Promise.all([browser.close(), broker.stop(), app.close()]));

  async function openApp() {
    const page = await browser.open(origin, { viewport: PHONE });
    await page.evaluate(`
      window.events = [];
      for (const name of ['state', 'error', 'open', 'close'])
        addEventListener('askwire-' + name, ({ detail }) =>
          events.push([name, detail?.state ?? detail?.code ?? detail?.reason].join(' ').trim()))`);
    return page;
  }
  async function place(page: Page, attributes: Record<string, string>) {
    const index = await page.evaluate((given) => {
      const element = document.createElement('askwire-question');
      for (const [name, value] of Object.entries(given)) element.setAttribute(name, value);
      document.querySelector('main')?.append(element);
      return document.querySelectorAll('askwire-question').length - 1;
    }, attributes);
    return page.locator('askwire-question').nth(index);
  }
  async function embed(page: Page, request: object, attributes = {}, asking = {}) {
    const { id } = await broker.ask(request, asking);
    const element = await place(page, { 'answer-url': (await broker.links(id)).answerUrl, ...attributes });
    await reaches(element, 'pending');
    return { id, element, dialog: element.getByRole('dialog') };
  }
  const reaches = (element: Locator, state: string) =>
    expect.poll(() => element.getAttribute('state')).toBe(state);
  const eventsOf = (page: Page) => page.evaluate<string[]>('events');
  const MODAL = { mode: 'modal' };

  test.each(CASES)('takes a $request.type', async ({ request, act, value }) => {
    const page = await openApp();
    const { id, element } = await embed(page, request, {}, { context: 'Some **context**.' });
    await expectAccessible(page);
    await act(element);
    await reaches(element, 'completed');
    expect((await broker.get(id)).answer.value).toEqual(value);
    expect(await element.evaluate((each) => each.question.answer.value)).toEqual(value);
    expect(await eventsOf(page)).toEqual(
      ['loading', 'pending', 'submitting', 'completed'].map((state) => `state ${state}`),
    );
  });

  test('shows each way that a question ends', async () => {
    const page = await openApp();
    const [dismissed, answered, withdrawn, timed] = [
      await embed(page, TITLE),
      await embed(page, TITLE),
      await embed(page, TITLE),
      await embed(page, TITLE, {}, { timeout: { after: '1h' } }),
    ];
    await press(dismissed.element, 'Dismiss');
    await reaches(dismissed.element, 'dismissed');
    expect(await dismissed.element.evaluate((each) => each.shadowRoot?.activeElement?.textContent)).toContain(
      'Dismissed',
    );
    await broker.admin.post(`/api/questions/${answered.id}/answer`, { value: 'Plan', by: 'bob' });
    await reaches(answered.element, 'completed');
    await answered.element.getByText('Answered by bob').waitFor();
    await broker.agent.post(`/api/questions/${withdrawn.id}/cancel`);
    await reaches(withdrawn.element, 'closed');
    broker.skip(3_600_000);
    await reaches(timed.element, 'timed-out');
    await expectAccessible(page);
  });

  test('keeps the input when a send fails, and sends the same answer on a retry', async () => {
    const page = await openApp();
    const { id, element } = await embed(page, CONFIRM);
    await page.route(
      ({ search }) => search === '',
      (route) => route.abort(),
      { times: 1 },
    );
    await box(element, 'Comment').fill('not yet');
    await press(element, 'No');
    await element.getByRole('alert').waitFor();
    await expectAccessible(page);
    expect((await eventsOf(page)).slice(-3)).toEqual([
      'state submitting',
      'error unavailable',
      'state pending',
    ]);
    await press(element, 'Try again');
    expect((await broker.settled(id)).answer).toMatchObject({ value: false, comment: 'not yet' });
  });

  test('follows through a restart of the broker, and keeps the input when it is moved', async () => {
    const page = await openApp();
    const { id, element } = await embed(page, { ...TITLE, validation: { minLength: 5 } });
    await box(element, 'Which title?').fill('Half');
    await element.getByText('Use at least 5 characters.').waitFor();
    await element.evaluate((each) => each.parentElement?.append(each));
    await broker.restart();
    expect(await box(element, 'Which title?').inputValue()).toBe('Half');
    await broker.admin.post(`/api/questions/${id}/answer`, { value: 'Whole' });
    await reaches(element, 'completed');
  });

  test('keeps the input when a framework makes the element anew, until it is sent', async () => {
    const page = await openApp();
    const { id, element } = await embed(page, TITLE);
    const remake = () => element.evaluate((each) => each.replaceWith(each.cloneNode()));
    await box(element, 'Which title?').fill('Half');
    await remake();
    await send(element);
    expect((await broker.settled(id)).answer.value).toBe('Half');
    await remake();
    await element.getByText('Answered by').waitFor();
    expect(await element.getByRole('textbox').count()).toBe(0);
  });

  test.each(['inline', 'modal'])('takes no press just as it appears, %s', async (mode) => {
    const page = await openApp();
    const devtools = await page.context().newCDPSession(page);
    const runTime = (playbackRate: number) => devtools.send('Animation.setPlaybackRate', { playbackRate });
    await runTime(0);
    const { id, element } = await embed(page, CONFIRM, { mode });
    await element.getByRole('button', { name: 'Yes' }).click({ force: true });
    await runTime(1);
    await press(element, 'No');
    expect((await broker.settled(id)).answer.value).toBe(false);
  });

  test('can still send with more questions open than the browser has connections', async () => {
    const page = await openApp();
    for (let count = 0; count < 7; count++) await embed(page, CONFIRM);
    const { element } = await embed(page, CONFIRM);
    await press(element, 'Yes');
    await reaches(element, 'completed');
  });

  test('says when its link is bad, and starts afresh with another', async () => {
    const page = await openApp();
    const element = await place(page, { 'answer-url': `${broker.publicUrl}/api/answers/awnotatoken` });
    await reaches(element, 'error');
    expect(await eventsOf(page)).toContain('error not_found');
    const { answerUrl } = await broker.links((await broker.ask(TITLE)).id);
    await element.evaluate((each, url) => Object.assign(each, { answerUrl: url }), answerUrl);
    await reaches(element, 'pending');
  });

  test('takes a theme and colours from the page', async () => {
    const { element } = await embed(await openApp(), CONFIRM, { theme: 'dark' });
    await element.evaluate((each) => each.style.setProperty('--askwire-accent', 'rgb(1, 2, 3)'));
    const background = (selector: string) =>
      element.locator(selector).evaluate((each) => getComputedStyle(each).backgroundColor);
    expect([await background('[part=card]'), await background('.primary')]).toEqual([
      'rgb(25, 28, 35)',
      'rgb(1, 2, 3)',
    ]);
  });

  describe('as a modal', () => {
    test('traps focus, closes on Escape, and opens again with the input kept', async () => {
      const page = await openApp();
      const { id, element, dialog } = await embed(page, TITLE, MODAL);
      await dialog.waitFor();
      await expectAccessible(page);
      const visited = [];
      for (const key of ['Shift+Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab']) {
        await page.keyboard.press(key);
        visited.push(
          await dialog
            .locator(':focus')
            .evaluate((each) => each.ariaLabel ?? (each.textContent || 'Comment')),
        );
      }
      expect(visited).toEqual([
        'Dismiss',
        'Close',
        'Which title?',
        'Comment',
        'Send answer',
        'Dismiss',
        'Close',
      ]);
      await box(dialog, 'Which title?').fill('Plan');
      await page.keyboard.press('Escape');
      await expect.poll(() => eventsOf(page)).toContain('close person');
      expect((await broker.get(id)).status).toBe('pending');
      await press(element, 'Answer');
      await send(dialog);
      expect((await broker.settled(id)).answer.value).toBe('Plan');
      await expect.poll(() => eventsOf(page)).toContain('close replied');
    });

    test('queues, and passes over a question that was settled or removed while it waited', async () => {
      const page = await openApp();
      const [first, settled, last, removed] = [
        await embed(page, CONFIRM, MODAL),
        await embed(page, CONFIRM, MODAL),
        await embed(page, CONFIRM, MODAL),
        await embed(page, CONFIRM, MODAL),
      ];
      expect(await page.locator('dialog[open]').count()).toBe(1);
      await removed.element.evaluate((each) => each.remove());
      await broker.agent.post(`/api/questions/${settled.id}/cancel`);
      await reaches(settled.element, 'closed');
      await first.dialog.getByRole('button', { name: 'Yes' }).dblclick();
      await press(last.dialog, 'No');
      expect((await broker.settled(first.id)).answer.value).toBe(true);
      expect((await broker.settled(last.id)).answer.value).toBe(false);
      expect((await eventsOf(page)).filter((event) => event === 'open')).toHaveLength(2);
    });

    test('stays open to say who answered elsewhere, and obeys close()', async () => {
      const page = await openApp();
      const { id, element, dialog } = await embed(page, CONFIRM, MODAL);
      await broker.admin.post(`/api/questions/${id}/answer`, { value: true, by: 'bob' });
      await dialog.getByText('Answered by bob').waitFor();
      await element.evaluate((each) => each.close());
      await expect.poll(() => eventsOf(page)).toContain('close script');
    });

    test('closes after ten idle minutes, and the question stays pending', async () => {
      const page = await openApp();
      await page.clock.install();
      const { id, element, dialog } = await embed(page, TITLE, MODAL);
      await page.clock.fastForward('08:00');
      await box(dialog, 'Which title?').fill('P');
      await page.clock.fastForward('08:00');
      expect(await dialog.isVisible()).toBe(true);
      await page.clock.fastForward('02:01');
      await expect.poll(() => eventsOf(page)).toContain('close idle');
      expect([await element.getAttribute('state'), (await broker.get(id)).status]).toEqual([
        'pending',
        'pending',
      ]);
    });
  });
});
