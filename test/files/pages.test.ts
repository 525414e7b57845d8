import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { useDatabases } from '../support/database.js';
import { CLAIM, CONFIRM, FILE, filesOf, PAGE, PDF, PNG, sha256 } from './support.js';

const databases = useDatabases();

describe('in a browser', async () => {
  if (!chromiumPath) return test.skip('needs Chromium');
  const app = createServer(({ url }, res) => {
    res.setHeader('Content-Type', 'text/html');
    res.end(`<script type="module" src="${broker.url}/assets/element.js"></script>
      <askwire-question answer-url="${broker.url}${url}"></askwire-question>`);
  }).listen(0, '127.0.0.1');
  await once(app, 'listening');
  const origin = `http://127.0.0.1:${app.address().port}`;
  const env = { ASKWIRE_DATABASE_URL: await databases.url('sqlite'), ASKWIRE_ALLOWED_ORIGINS: origin };
  const [broker, browser] = await Promise.all([startBroker({ env }), startBrowser()]);
  afterAll(() => Promise.all([browser.close(), broker.stop(), app.close()]));

  const files = filesOf(broker);
  const choose = (page, name, buffer) =>
    page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: 'image/png' });
  const send = (page) => page.locator('button.primary').click();
  const shows = (page, text) => page.getByText(text).first().waitFor();
  const answerTo = async (id) => (await broker.settled(id)).answer.value;
  async function open(request, asking = {}, options = {}) {
    const { id } = await broker.ask(request, asking);
    const page = await browser.open((await broker.links(id)).pageUrl, { viewport: PHONE, ...options });
    if (options.javaScriptEnabled !== false) await page.locator('form[novalidate]').waitFor();
    return { id, page };
  }

  test('a picture shows in place, a page is only saved, and a name stays text', async () => {
    const name = `<img src=x onerror=alert(1)>${'x'.repeat(80)}.html`;
    const stored = [await files.put('a.png', PNG), await files.put(name, PAGE)];
    const { page } = await open(CONFIRM, { attachments: stored.map(({ id }) => id) });
    await expect
      .poll(() => page.evaluate('[...document.images].map((each) => each.naturalWidth)'))
      .toEqual([8]);
    await expectAccessible(page);
    const [saved] = await Promise.all([page.waitForEvent('download'), page.getByText(name).click()]);
    expect(saved.suggestedFilename()).toMatch(/\.html$/);
  });

  test('the page says what is wrong with a file, and takes the next', async () => {
    const { id, page } = await open({ ...FILE, validation: { accept: ['image/*'], maxBytes: 100 } });
    await choose(page, 'a.png', Buffer.alloc(101));
    await shows(page, 'The file is over 100 bytes.');
    await choose(page, 'a.png', PDF);
    await shows(page, 'By its content this file is PDF. Send a picture.');
    await expectAccessible(page);
    await choose(page, 'b.png', PNG);
    await shows(page, 'b.png');
    await send(page);
    expect(await answerTo(id)).toMatchObject({ name: 'b.png', sha256: sha256(PNG) });
  });

  test('an optional file that is on its way, or has failed, is not taken for a skip', async () => {
    const { id, page } = await open({ ...FILE, validation: { required: false } });
    const held = new Promise((resolve) => page.route('**/files?*', resolve));
    await choose(page, 'a.png', PNG);
    await send(page);
    await shows(page, 'still on its way');
    await (await held).abort();
    await shows(page, 'could not be stored');
    await send(page);
    expect((await broker.get(id)).status).toBe('pending');
    await page.getByRole('button', { name: 'Remove' }).click();
    await send(page);
    expect(await answerTo(id)).toBeNull();
  });

  test("a form's file is in its draft, on any device", async () => {
    const { id, page } = await open(CLAIM);
    await choose(page, 'a.pdf', PDF);
    await expect
      .poll(async () => (await broker.admin.get(`/api/questions/${id}/draft?by=ann`)).body.values)
      .toHaveProperty('receipt');
    const other = await browser.open(page.url());
    await other.locator('form[novalidate]').getByText('a.pdf').waitFor();
    await other.getByLabel('Amount').fill('12');
    await send(other);
    expect(await answerTo(id)).toMatchObject({ amount: 12, receipt: { name: 'a.pdf' } });
  });

  test('with no script, a file is posted with the form, and kept while another field is mended', async () => {
    const { id, page } = await open(CLAIM, {}, { javaScriptEnabled: false });
    await page.getByLabel('Amount').fill('lots');
    await choose(page, 'big.pdf', Buffer.alloc(10 * 1024 * 1024 + 1));
    await send(page);
    await shows(page, 'The file is over 10 MB.');
    await choose(page, 'Reçu.pdf', PDF);
    await send(page);
    await shows(page, 'Reçu.pdf');
    await page.getByLabel('Amount').fill('12');
    await send(page);
    expect(await answerTo(id)).toMatchObject({
      amount: 12,
      receipt: { name: 'Reçu.pdf', sha256: sha256(PDF) },
    });
  });

  test('the element shows a picture and takes a file, from another origin', async () => {
    const { id } = await broker.ask(FILE, { attachments: [(await files.put('a.png', PNG)).id] });
    const page = await browser.open(origin + new URL((await broker.links(id)).answerUrl).pathname);
    await expect.poll(() => page.locator('img').evaluate((image) => image.naturalWidth)).toBe(8);
    await choose(page, 'a.pdf', PDF);
    await shows(page, 'a.pdf');
    await send(page);
    expect(await answerTo(id)).toMatchObject({ name: 'a.pdf' });
  });

  test("a person's inbox takes a file, which an admin's inbox then shows", async () => {
    await broker.admin.put('/api/people/bo', { addresses: [] });
    const { id } = await broker.ask(FILE, { to: 'bo' });
    const page = await browser.open((await broker.admin.post('/api/people/bo/inbox-link')).body.url);
    await page.getByText(FILE.prompt).first().click();
    await choose(page, 'mine.png', PNG);
    await shows(page, 'mine.png');
    await send(page);
    expect(await answerTo(id)).toMatchObject({ name: 'mine.png' });

    const admin = await browser.open(`${broker.url}/#/questions/${id}`);
    await admin.locator('input[type=password]').fill(broker.adminKey);
    await admin.keyboard.press('Enter');
    await expect
      .poll(() => admin.locator('.attachments img').evaluate((image) => image.naturalWidth))
      .toBe(8);
  });
});
