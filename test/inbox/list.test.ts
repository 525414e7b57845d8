import { afterAll, describe, expect, test } from 'vitest';
import { chromiumPath, expectAccessible, startBrowser } from '../support/browser.js';
import {
  button,
  CONFIRM,
  expectPrompts,
  freshBroker,
  heading,
  link,
  openInbox,
  prompts,
  shows,
} from './support.js';

const browser = chromiumPath && (await startBrowser());
afterAll(() => browser?.close());

async function brokerWith(...names: string[]) {
  const broker = await freshBroker();
  const ask = async (prompt: string, asking = {}) => (await broker.ask({ ...CONFIRM, prompt }, asking)).id;
  const ids = [];
  for (const name of names) ids.push(await ask(name));
  return {
    broker,
    ask,
    ids,
    answer: (id: string) => broker.admin.post(`/api/questions/${id}/answer`, { value: true }),
  };
}

describe.skipIf(!browser)('the list', { timeout: 120_000 }, () => {
  test('follows questions as they are asked and settled', async () => {
    const { broker, ask, answer } = await brokerWith();
    const page = await openInbox(browser, broker);
    await shows(page, 'Nothing is waiting');
    await expectAccessible(page);
    const first = await ask('<b>First</b>');
    await ask('Second');
    await expectPrompts(page, ['Second', '<b>First</b>']);
    await answer(first);
    await expectPrompts(page, ['Second']);
    await link(page, 'Settled').click();
    await expectPrompts(page, ['<b>First</b>']);
    await expectAccessible(page);
  });

  test('moves no row while the pointer is over it', async () => {
    const { broker, ask, ids, answer } = await brokerWith('One', 'Two');
    const page = await openInbox(browser, broker);
    const row = page.getByRole('link', { name: 'One' });
    await row.hover();
    const place = await row.boundingBox();
    await answer(ids[1]);
    await ask('Three');
    await ask('Four');
    await button(page, 'Show 2 new').waitFor();
    await shows(page, 'Closed');
    expect(await row.boundingBox()).toEqual(place);
    await expectAccessible(page);
    await button(page, 'Show 2 new').click();
    await expectPrompts(page, ['Four', 'Three', 'One']);
  });

  test('moves no row by itself on a touch screen', async () => {
    const { broker, ask } = await brokerWith('One');
    const page = await openInbox(browser, broker, '', { hasTouch: true });
    await expectPrompts(page, ['One']);
    await ask('Two');
    await button(page, 'Show 1 new').waitFor();
    expect(await prompts(page)).toEqual(['One']);
  });

  test('searches and filters, and keeps both in the address', async () => {
    const { broker, ask } = await brokerWith();
    await ask('Book the café', { jobId: 'trip & more', agent: 'planner', to: 'Ann' });
    await ask('Book the hall', { jobId: 'party', agent: 'planner', to: 'Bob' });
    await ask('Pay the hall', { jobId: 'party', agent: 'payer', to: 'Bob' });
    const page = await openInbox(browser, broker);
    await button(page, 'Filters').click();
    for (const [label, text, wanted] of [
      ['Search', 'CAFE book', ['Book the café']],
      ['Job', 'trip & more ', ['Book the café']],
      ['Agent', 'payer', ['Pay the hall']],
      ['Recipient', 'bob', ['Pay the hall', 'Book the hall']],
    ] as const) {
      await page.getByLabel(label, { exact: true }).pressSequentially(text, { delay: 40 });
      await expectPrompts(page, [...wanted]);
      await page.getByLabel(label, { exact: true }).clear();
      await shows(page, '3 pending');
    }
    await page.getByLabel('Agent').fill('planner');
    await page.getByLabel('Search').fill('pay');
    await shows(page, 'No question matches');
    await page.reload();
    await shows(page, 'No question matches');
    await expectAccessible(page);
    await link(page, 'Clear the search and filters').click();
    await shows(page, '3 pending');
    expect(await page.getByLabel('Search').inputValue()).toBe('');
  });

  test('reads a page at a time', async () => {
    const names = Array.from({ length: 55 }, (_, index) => `Question ${index}`);
    const { broker } = await brokerWith(...names);
    const page = await openInbox(browser, broker);
    await shows(page, '55 pending');
    expect(await prompts(page)).toHaveLength(50);
    await button(page, 'Show older questions').click();
    await expectPrompts(page, names.toReversed());
  });
});

describe.skipIf(!browser)('the keyboard', { timeout: 120_000 }, () => {
  test('goes through the list, answers, and moves on only when told to', async () => {
    const { broker, ids } = await brokerWith('One', 'Two');
    const page = await openInbox(browser, broker);
    await expectPrompts(page, ['Two', 'One']);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press('j', 'j');
    await heading(page, 'One').waitFor();
    await press('k');
    await heading(page, 'Two').waitFor();
    await press('a', 'Tab', 'j', 'Tab', 'Enter');
    await shows(page, 'Answered by admin on the web');
    await page.locator('.answer form').waitFor({ state: 'detached' });
    await press('Enter', 'Enter', 'j');
    await heading(page, 'One').waitFor();
    expect((await broker.get(ids[1])).answer).toMatchObject({ value: true, comment: 'j' });
    expect((await broker.get(ids[0])).status).toBe('pending');

    await press('/', 's', 'Escape', 's');
    await expect.poll(() => page.title()).toBe('Settled · askwire');
    await press('c');
    await heading(page, 'Charts').waitFor();
    await press('p');
    await expectPrompts(page, ['One']);
  });

  test('changes nothing with any one key, even if Enter follows', async () => {
    const { broker, ids } = await brokerWith('One');
    const page = await openInbox(browser, broker);
    const writes: string[] = [];
    page.on('request', (request) => request.method() === 'GET' || writes.push(request.url()));
    for (const key of [...'abcdefghijklmnopqrstuvwxyz1/?', 'Space', 'Enter']) {
      await page.goto(`${broker.url}/#/questions/${ids[0]}`);
      await button(page, 'Yes').waitFor();
      await page.locator('.answer').focus();
      for (const each of [key, 'Enter', 'Escape']) await page.keyboard.press(each);
    }
    expect(writes).toEqual([]);
  });

  test('answers nothing with a word that was typed outside the field', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask({ type: 'text', prompt: 'Well?' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    const field = page.getByRole('textbox', { name: 'Well?' });
    await field.waitFor();
    await page.keyboard.type('what now\n');
    await field.fill('This');
    await field.press('Enter');
    expect((await broker.settled(id)).answer.value).toBe('This');
  });

  test('goes from a row to its question on Enter, past the other rows', async () => {
    const { broker } = await brokerWith('One', 'Two');
    const page = await openInbox(browser, broker);
    await page.getByRole('link', { name: 'Two' }).press('Enter');
    await heading(page, 'Two').waitFor();
    await page.keyboard.press('Tab');
    expect(await page.getByRole('region', { name: 'Open question' }).locator(':focus').count()).toBe(1);
  });

  test('has a list of its keys, where they can be turned off', async () => {
    const { broker } = await brokerWith('One');
    const page = await openInbox(browser, broker);
    await expectPrompts(page, ['One']);
    await page.keyboard.press('?');
    await heading(page, 'Keyboard shortcuts').waitFor();
    await expectAccessible(page);
    await page.getByLabel('Use these shortcuts').uncheck();
    await page.keyboard.press('Escape');
    await page.keyboard.press('j');
    expect(await page.evaluate('location.hash')).toBe('');
  });
});
