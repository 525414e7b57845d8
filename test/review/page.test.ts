import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { button, heading, link, shows } from '../inbox/support.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { useDatabases } from '../support/database.js';
import { refund, shot, startDesk } from './support.js';

const databases = useDatabases();
let desk: Awaited<ReturnType<typeof startDesk>>;
beforeAll(async () => {
  desk = await startDesk({ env: { ASKWIRE_DATABASE_URL: await databases.url('sqlite') } });
});
afterAll(() => desk.broker.stop());

async function post(url: string, copies, decision = 'approve', more = {}) {
  const fields = [
    ...copies.map(({ question }) => ['id', question.id]),
    ...Object.entries({ decision, ...more }),
  ];
  const response = await fetch(url, { method: 'POST', body: new URLSearchParams(fields) });
  return { status: response.status, html: await response.text() };
}
const htmlOf = async (url: string, headers = {}) => (await fetch(url, { headers })).text();

describe('a review link', () => {
  test('changes nothing when it is fetched, whatever its query', async () => {
    const copy = await desk.ask(refund(1));
    await desk.broker.delivered(copy.question.id);
    const before = await desk.broker.history(copy.question.id);
    const html = await htmlOf(`${await desk.linkTo([copy])}.?id=${copy.question.id}&decision=approve`);
    expect(html).toContain('Refund order 1?');
    expect(await desk.broker.history(copy.question.id)).toEqual(before);
  });

  test('answers nothing that is off its list, has changed since, or takes more than a yes', async () => {
    const { broker, ask } = desk;
    const plain = await ask(refund(1));
    const replaced = await ask(refund(2));
    const discussed = await ask(refund(3), { conversation: true });
    const text = await ask({ type: 'text', prompt: 'Why?' });
    const url = await desk.linkTo([plain, replaced, discussed, text]);
    const later = await ask(refund(4));
    const changed = await ask(refund(200), {
      replaces: replaced.question.id,
      jobId: replaced.question.jobId,
    });
    await broker.agent.post(`/api/questions/${discussed.question.id}/messages`, { text: 'It is $900 now.' });
    const all = [plain, replaced, discussed, text, later, changed];

    const { html } = await post(url, all);

    expect(await desk.valuesOf(all)).toEqual([true, null, null, null, null, null]);
    expect(html).toContain('1 answer was recorded.');
    expect(html).toContain('5 answers were not recorded.');
    expect(html).not.toMatch(/Refund order (4|200)/);
    const outcome = (await broker.history(plain.question.id)).find(({ type }) => type === 'outcome');
    expect(outcome).toMatchObject({ by: 'ann', channel: 'web', proof: { via: 'link', batch: 6 } });
  });

  test('tells a second click from an answer that came too late', async () => {
    const copies = [await desk.ask(refund(1))];
    const url = await desk.linkTo(copies);
    await post(url, copies);
    expect((await post(url, copies)).html).toContain('1 question had already closed with the same result.');
    expect((await post(url, copies, 'refuse')).html).toContain('1 answer was not recorded.');
    expect(await desk.valuesOf(copies)).toEqual([true]);
  });

  test('records nothing without a tick or a button', async () => {
    const copies = [await desk.ask(refund(1))];
    const url = await desk.linkTo(copies);
    expect(await post(url, [])).toMatchObject({ status: 422, html: expect.stringContaining('First tick') });
    await post(url, copies, 'yes');
    expect(await desk.valuesOf(copies)).toEqual([null]);
  });

  test('is dead to someone who was taken off its questions', async () => {
    const copies = [await desk.ask(refund(1))];
    const url = await desk.linkTo(copies);
    await desk.broker.admin.post(`/api/questions/${copies[0].question.id}/reassign`, { to: 'bob' });
    expect((await post(url, copies)).html).toContain('passed to someone else');
    expect(await desk.valuesOf(copies)).toEqual([null]);
  });

  test('that is cut short or altered leads nowhere, and one that is whole outlives a restart', async () => {
    const url = await desk.linkTo([await desk.ask(refund(1))]);
    await desk.broker.restart();
    const urls = [url, url.slice(0, -1), url.slice(0, -1) + (url.endsWith('0') ? '1' : '0')];
    const statuses = urls.map(async (each) => (await desk.broker.anonymous.get(each)).status);
    expect(await Promise.all(statuses)).toEqual([200, 404, 404]);
  });

  test("links to a question's files", async () => {
    const { body: file } = await desk.broker.agent.post('/api/files?name=receipt.txt', 'One kettle', {
      'content-type': 'text/plain',
    });
    const url = await desk.linkTo([await desk.ask(refund(1), { attachments: [file.id] })]);
    const [, href] = /href="([^"]*f\/aw[^"]*)"/.exec(await htmlOf(url));
    expect(await htmlOf(new URL(href, url).href)).toBe('One kettle');
  });

  test('shows a hundred at a time', async () => {
    const copies = await Promise.all(Array.from({ length: 101 }, (_, n) => desk.ask(refund(n))));
    const url = await desk.linkTo(copies);
    expect(await htmlOf(url)).toContain('100 questions are waiting. More follow');
    expect((await post(url, copies.slice(0, 100))).html).toContain('1 question is waiting.');
  });

  test('from a mail needs the box that keeps scanners out', async () => {
    const mail = await startDesk({ name: 'email' });
    onTestFinished(() => mail.broker.stop());
    const copies = [await mail.ask(refund(1))];
    const url = await mail.linkTo(copies);
    expect((await post(url, copies)).status).toBe(422);
    expect(await mail.valuesOf(copies)).toEqual([null]);
    await post(url, copies, 'approve', { tick: 'yes' });
    expect(await mail.valuesOf(copies)).toEqual([true]);
  });
});

test("a question's own link opens no other, even beside someone else's review link", async () => {
  const first = await desk.ask(refund(1), { to: ['ann', 'bob'] });
  const url = await desk.linkTo([first, await desk.ask(refund(2))]);
  const cookie = (await fetch(url)).headers.getSetCookie()[0].split(';')[0];
  await desk.chat.reply(first, 'yes');
  const bobs = await desk.chat.received(first.question.id, 'bob');

  // Any other server on the host gets the cookie too.
  expect((await fetch(`${desk.broker.url}/r/${cookie.split('=')[1]}`)).status).toBe(404);
  expect(await htmlOf(first.pageUrl, { cookie })).toContain('Next question');
  for (const html of [await htmlOf(first.pageUrl), await htmlOf(bobs.pageUrl, { cookie })])
    expect(html).not.toMatch(/Next question|awr[0-9a-v]{32}|order 2/);
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  beforeAll(async () => {
    browser = await startBrowser();
  }, 120_000);
  afterAll(() => browser.close());
  const NO_SCRIPT = { javaScriptEnabled: false, viewport: PHONE };
  const press = (page, name: string) => page.getByRole('button', { name }).first().click();

  test('forty are cleared in five actions, on a phone with no script', async () => {
    const copies = await Promise.all(Array.from({ length: 40 }, (_, n) => desk.ask(refund(n))));
    const page = await browser.open(await desk.linkTo(copies), NO_SCRIPT);
    await press(page, 'Tick all 40');
    await page.getByLabel('Refund order 7?').uncheck();
    await press(page, 'Approve ticked');
    await shows(page, '39 answers were recorded.');
    await page.getByLabel('Refund order 7?').check();
    await press(page, 'Refuse ticked');
    await shows(page, 'Nothing here is waiting for you.');
    expect(await desk.valuesOf(copies)).toEqual(copies.map((_, n) => n !== 7));
  });

  test('Enter answers nothing, and keeps what was entered', async () => {
    const copies = [await desk.ask(refund(1)), await desk.ask(refund(2))];
    const page = await browser.open(await desk.linkTo(copies), NO_SCRIPT);
    await page.getByLabel('Refund order 1?').check();
    await page.getByLabel('Comment').fill('No receipt');
    await page.keyboard.press('Enter');
    await page.waitForURL(/sent/);
    expect(await desk.valuesOf(copies)).toEqual([null, null]);
    await press(page, 'Refuse ticked');
    await shows(page, '1 answer was recorded.');
    expect((await desk.broker.get(copies[0].question.id)).answer).toMatchObject({
      value: false,
      comment: 'No receipt',
    });
  });

  test.each([
    ['en', 'Tick all', 'Approve ticked', '2 answers were recorded.'],
    ['de', 'Alle 3', 'Auswahl genehmigen', '2 Antworten wurden gespeichert.'],
    ['ja', '3件すべて', '選択分を承認', '2件の回答を記録しました。'],
  ])('shows all that a decision needs, accessibly, in %s', async (locale, all, approve, recorded) => {
    const context = '| Item | Paid |\n| --- | ---: |\n| Kettle | $40 |\n\nIt arrived **broken**.';
    const copies = [
      await desk.ask(refund(1), { locale, context, agent: 'refunds', timeout: { after: '2h' } }),
      await desk.ask(
        { ...refund(2), confirmText: 'Pay', cancelText: 'Hold' },
        { to: ['ann', 'bob'], quorum: 2 },
      ),
      await desk.ask({ type: 'confirm', prompt: `<b>Refund</b> ${'x'.repeat(60)}?`, description: 'A gift.' }),
      await desk.ask({ type: 'number', prompt: 'How many?' }),
    ];
    const page = await browser.open(await desk.linkTo(copies), { viewport: PHONE });
    await press(page, all);
    await page.waitForURL(/sent/);
    for (const text of ['It arrived', 'Pay', '<b>Refund</b>', 'A gift.']) await shows(page, text);
    expect(await page.locator('html').getAttribute('lang')).toBe(locale);
    await expectAccessible(page);
    await shot(page, `review-${locale}`);

    await desk.broker.agent.post(`/api/questions/${copies[2].question.id}/cancel`, {});
    await press(page, approve);
    await shows(page, recorded);
    await expectAccessible(page);
    await shot(page, `results-${locale}`);
  });

  test.each([true, false])(
    'one answer leads to the next on the list (script: %s)',
    async (javaScriptEnabled) => {
      const copies = [await desk.ask({ type: 'number', prompt: 'How many?' }), await desk.ask(refund(2))];
      const page = await browser.open(await desk.linkTo(copies), { javaScriptEnabled, viewport: PHONE });
      await link(page, 'How many?').click();
      await page.waitForLoadState();
      expect(page.url()).toBe(copies[0].pageUrl);
      await page.getByRole('textbox').first().fill('3');
      await button(page, 'Send answer').click();
      await link(page, 'Next question').waitFor();
      if (javaScriptEnabled) await expectAccessible(page);
      await shot(page, 'next');
      await link(page, 'Next question').click();
      await heading(page, 'Refund order 2?').waitFor();
      await page.waitForLoadState();
      await button(page, 'Yes').click();
      await link(page, 'Back to the list').click();
      await shows(page, 'Nothing here is waiting for you.');
      expect(await desk.valuesOf(copies)).toEqual([3, true]);
    },
  );
});
