import { afterAll, describe, expect, test } from 'vitest';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { box, CASES, EXPORT } from '../web/cases.js';
import {
  button,
  CONFIRM,
  expectPrompts,
  freshBroker,
  heading,
  inboxLink,
  link,
  openInbox,
  shows,
  signIn,
} from './support.js';

const browser = chromiumPath && (await startBrowser());
afterAll(() => browser?.close());

describe.skipIf(!browser)('an admin', { timeout: 120_000 }, () => {
  test.each(CASES)('answers a $request.type', async ({ request, act, value }) => {
    const broker = await freshBroker();
    const { id } = await broker.ask(request);
    const page = await openInbox(browser, broker);
    await page.getByRole('link', { name: String(request.prompt) }).click();
    await heading(page, String(request.prompt)).waitFor();
    await expectAccessible(page);
    await act(page.getByRole('article'));
    await shows(page, 'Answered by admin on the web');
    const { settledBy, answer } = await broker.get(id);
    expect([settledBy, answer]).toEqual(['admin', { value, channel: 'web' }]);
    await page.locator('.answer form').waitFor({ state: 'detached' });
  });

  test('keeps what they have typed when someone else answers first', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await page.getByLabel('Comment').fill('Only if');
    await broker.admin.post(`/api/questions/${id}/answer`, { value: false, by: 'Ann' });
    await shows(page, 'This question closed while you were answering');
    await page.keyboard.type(' backed up');
    expect(await page.getByLabel('Comment').inputValue()).toBe('Only if backed up');
  });

  test('finds what they typed after a look at another question, and only under its own question', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask({ id: 'same', type: 'text', prompt: 'First?' }, { jobId: 'one' });
    await broker.ask({ id: 'same', type: 'text', prompt: 'Second?' }, { jobId: 'two' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await box(page.locator('main'), 'First?').fill('Half');
    await page.getByRole('link', { name: 'Second?' }).click();
    expect(await box(page.locator('main'), 'Second?').inputValue()).toBe('');
    await page.goto(`${broker.url}/#/jobs/one`);
    await button(page, 'Send answer').click();
    expect((await broker.settled(id)).answer.value).toBe('Half');
  });

  test('answers nothing with the second half of a double click', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM);
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Yes').hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await button(page, 'No').dblclick();
    expect((await broker.settled(id)).answer.value).toBe(false);
  });

  test("is told when their answer came after someone else's", async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await page.route('**/answer', async (route) => {
      await broker.admin.post(`/api/questions/${id}/answer`, { value: false, by: 'Ann' });
      await route.continue();
    });
    await button(page, 'Yes').click();
    await shows(page, 'What you just sent was not recorded.');
    await shows(page, 'Answered by Ann');
  });

  test('types a secret, which is never shown again', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask({ type: 'text', prompt: 'Well?', secret: true });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await page.locator('.answer input[type=password]').fill('hunter2');
    await button(page, 'Send answer').click();
    await page.locator('.answer form').waitFor({ state: 'detached' });
    expect(await page.content()).not.toContain('hunter2');
    expect((await broker.settled(id)).answer.value).toBe('hunter2');
  });

  test('dismisses', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM);
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Dismiss').click();
    await shows(page, 'Dismissed by admin');
    expect((await broker.get(id)).reason).toBe('dismissed');
  });

  test('votes only for a named person, and each vote has its own comment', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: ['Ann', 'Bob'], quorum: 2 });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Yes').click();
    await shows(page, 'Choose whose vote this is.');
    await expectAccessible(page);
    await page.getByLabel('Vote as').selectOption('Ann');
    await page.getByLabel('Comment').fill('By phone');
    await button(page, 'Yes').click();
    await expect.poll(() => page.getByLabel('Vote as').inputValue()).toBe('');
    await shows(page, '1 of 2 approvals (Ann)');
    await page.getByLabel('Vote as').selectOption('Bob');
    await button(page, 'Yes').click();
    await shows(page, 'Approved by Ann, Bob');
    expect((await broker.get(id)).votes.map(({ by, comment }) => [by, comment])).toEqual([
      ['Ann', 'By phone'],
      ['Bob', undefined],
    ]);
  });

  test('keeps what they type through other changes, an outage, the end of the session and the question closing', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask({ type: 'textarea', prompt: 'Well?' }, { to: 'Ann' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    const field = page.getByRole('textbox', { name: 'Well?' });
    await field.fill('Half');
    await broker.ask(CONFIRM);
    await shows(page, '2 pending');
    await page.keyboard.type(' a thought');

    await broker.restart(async () => {
      await button(page, 'Send answer').click();
      await shows(page, 'askwire cannot be reached');
      await shows(page, 'Out of touch');
    });
    broker.skip(13 * 3_600_000);
    await shows(page, 'Your session has ended');
    await expectAccessible(page);
    await signIn(page, broker.adminKey);
    expect(await field.inputValue()).toBe('Half a thought');
    await expect.poll(() => page.title()).toBe('Pending · askwire');
    await broker.admin.post(`/api/questions/${id}/answer`, { value: 'Hers', by: 'Ann' });
    await shows(page, 'What you just sent was not recorded.');
    expect(await page.getByRole('alert').allInnerTexts()).toEqual([
      expect.stringContaining('Half a thought'),
    ]);
    expect(await button(page, 'Send answer').isVisible()).toBe(false);
    await expectAccessible(page);
  });
});

describe.skipIf(!browser)('a person', { timeout: 120_000 }, () => {
  test('answers on a phone, with the token in no address or referrer, until the link is revoked', async () => {
    const broker = await freshBroker();
    await broker.ask({ ...CONFIRM, prompt: 'For Bob' }, { to: 'Bob' });
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const { url, token } = await inboxLink(broker, 'Ann');
    const page = await browser.open(url, { viewport: PHONE });
    await expectPrompts(page, [CONFIRM.prompt]);
    const sent: string[] = [];
    page.on('request', (request) => sent.push(request.url(), request.headers().referer));
    await page.reload();
    await expectPrompts(page, [CONFIRM.prompt]);
    await expectAccessible(page);

    await page.getByRole('link', { name: CONFIRM.prompt }).click();
    await shows(page, 'You answer as Ann');
    await expectAccessible(page);
    await button(page, 'Yes').click();
    await shows(page, 'Answered by Ann on the web');
    expect((await broker.get(id)).settledBy).toBe('Ann');
    await link(page, 'Pending').click();
    await link(page, 'Settled').click();
    await shows(page, '1 settled');
    expect([page.url(), ...sent].join()).not.toContain(token);

    await broker.admin.delete('/api/people/Ann/inbox-link');
    await link(page, 'Pending').click();
    await heading(page, 'This inbox needs its link').waitFor();
    await expectAccessible(page);
    await page.goto((await inboxLink(broker, 'Bob')).url);
    await expectPrompts(page, ['For Bob']);
    await button(page, 'Sign out').click();
    await heading(page, 'This inbox needs its link').waitFor();
  });

  test('finds a form as they left it, even in the middle of typing', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(EXPORT, { to: 'Ann' });
    const { url, client } = await inboxLink(broker, 'Ann');
    const page = await browser.open(url);
    await page.getByRole('link', { name: EXPORT.prompt }).click();
    await page.getByLabel('File name').fill('notes.csv');
    await shows(page, 'Progress saved');
    await page.reload();
    expect(await page.getByLabel('File name').inputValue()).toBe('notes.csv');

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.getByLabel('Rows').fill('7');
    await page.goBack();
    await expect
      .poll(async () => (await client.get(`/inbox/questions/${id}`)).body.draft.values)
      .toEqual({ name: 'notes.csv', rows: 7 });
  });

  test("stays who they are when someone else's link opens in another tab", async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: ['Ann', 'Bob'], quorum: 2 });
    const page = await browser.open((await inboxLink(broker, 'Ann')).url);
    await page.getByRole('link', { name: CONFIRM.prompt }).click();
    const other = await page.context().newPage();
    await other.goto((await inboxLink(broker, 'Bob')).url);
    await expectPrompts(other, [CONFIRM.prompt]);
    await page.reload();
    await button(page, 'Yes').click();
    await shows(page, 'Your approval is counted');
    expect(await button(page, 'No').isVisible(), 'where a double click could land').toBe(false);
    expect((await broker.get(id)).votes).toMatchObject([{ by: 'Ann' }]);
  });
});
