import { afterAll, test } from 'vitest';
import { refund } from '../digests/support.js';
import { button, expectPrompts, link, openInbox, shows } from '../inbox/support.js';
import { shot } from '../review/support.js';
import { chromiumPath, DESKTOP, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { useDatabases } from '../support/database.js';
import { answered, archived, DAY, serve } from './support.js';

const databases = useDatabases();
const browser = chromiumPath && (await startBrowser());
afterAll(() => browser?.close());

test.skipIf(!browser)("the inbox's filters and charts reach what is archived", async () => {
  const broker = await serve(await databases.url('sqlite'), { startsAt: Date.parse('2030-02-20T12:00Z') });
  const ids = [];
  for (const [order, by] of [
    [1004, 'ann'],
    [1005, 'ann'],
    [1006, 'bob'],
  ]) {
    ids.push(
      await answered(broker, refund(order), { agent: 'shop', metadata: { order } }, { value: true, by }),
    );
    broker.skip(15 * DAY);
  }
  await archived(broker, ...ids);
  const page = await openInbox(browser, broker, '#/questions?folder=settled', {
    timezoneId: 'Europe/Berlin',
  });
  const fill = async (fields) => {
    for (const [label, text] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(text);
  };

  await button(page, 'Filters').click();
  await fill({ Metadata: 'order = 1006' });
  await expectPrompts(page, ['Refund order 1006?']);
  await fill({ Metadata: '', 'Settled by': 'Ann', 'First day': '2030-03-01', 'Last day': '2030-03-07' });
  await expectPrompts(page, ['Refund order 1005?']);
  await expectAccessible(page);
  await shot(page, 'history-filters');
  await page.setViewportSize(PHONE);
  await shot(page, 'history-filters-phone');
  await page.setViewportSize(DESKTOP);

  await link(page, 'Charts').click();
  await fill({ 'First day': '2030-03-01', 'Last day': '2030-03-31' });
  await shows(page, 'in the period: 2 of them');
  await shot(page, 'history-charts');
  await fill({ 'First day': '' });
  await shows(page, 'in the period: 3 of them');
  await page.setViewportSize(PHONE);
  await expectAccessible(page);
  await shot(page, 'history-charts-phone');
});
