import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newKey } from '../approval/support.js';
import { button, heading, inboxLink, link, openInbox, shows } from '../inbox/support.js';
import { logIn, startProvider } from '../sign-in/provider.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { refund, shot, startDesk } from './support.js';

async function freshDesk(options = {}) {
  const desk = await startDesk(options);
  onTestFinished(() => desk.broker.stop());
  return desk;
}
const idsOf = (copies) => copies.map(({ question }) => question.id);
const kindsOf = ({ body }) => body.results.map(({ kind }) => kind);

test("a person's bulk answer reaches only their own questions, and counts once", async () => {
  const { broker, ask, valuesOf } = await freshDesk();
  const own = await ask(refund(1), { to: ['ann', 'bob'], quorum: 2 });
  const bobs = await broker.ask(refund(2), { to: 'bob' });
  const { client } = await inboxLink(broker, 'ann');

  const sent = await client.post('/inbox/review', { ids: [...idsOf([own, own]), bobs.id], value: true });

  expect(sent.body.results).toMatchObject([{ kind: 'recorded' }, { kind: 'refused', prompt: null }]);
  expect(await valuesOf([own, { question: bobs }])).toEqual([null, null]);
  expect((await client.get('/inbox/review')).body.items).toEqual([]);
  expect((await client.get('/inbox/next')).body.next).toBeNull();
  expect((await client.post('/inbox/review', { value: true })).status).toBe(400);
});

test('a question that needs a sign-in is in no bulk answer', async () => {
  const { env, close } = await startProvider({});
  onTestFinished(close);
  const { broker, ask, valuesOf, notices, linkTo } = await freshDesk({ env });
  const copy = await ask(refund(1), { signIn: true });
  const { client } = await inboxLink(broker, 'ann');

  expect((await client.get('/inbox/review')).body.items[0].whyAlone).toContain('sign in');
  expect(kindsOf(await client.post('/inbox/review', { ids: idsOf([copy]), value: true }))).toEqual([
    'refused',
  ]);
  const answers = [{ copyId: copy.id, content: { kind: 'text', text: 'yes' } }] as const;
  expect(await notices.replyToMany({ from: 'ann', answers })).toMatchObject([{ kind: 'forbidden' }]);
  expect(await (await fetch(await linkTo([copy]))).text()).not.toContain('checkbox');
  expect(await valuesOf([copy])).toEqual([null]);
});

describe.skipIf(!chromiumPath)('in a browser', () => {
  let browser: Awaited<ReturnType<typeof startBrowser>>;
  beforeAll(async () => {
    browser = await startBrowser();
  }, 120_000);
  afterAll(() => browser.close());
  const press = (page, name: string) => page.getByRole('button', { name }).first().click();

  test('a person answers those on the screen, and not one that has come since', async () => {
    const { broker, ask, valuesOf } = await freshDesk();
    const copies = [await ask(refund(1), { context: 'Arrived broken.' }), await ask(refund(2))];
    const page = await browser.open((await inboxLink(broker, 'ann')).url, { viewport: PHONE });
    await link(page, 'Answer several').waitFor();
    await shot(page, 'inbox-list');
    await link(page, 'Answer several').click();
    await shows(page, 'Arrived broken.');
    await press(page, 'Approve ticked');
    await shows(page, 'First tick the questions');
    copies.push(await ask(refund(3)));
    await press(page, 'Tick all 2');
    await expectAccessible(page);
    await press(page, 'Approve ticked');

    await shows(page, '2 answers were recorded.');
    expect(await page.getByLabel('Refund order 3?').isChecked()).toBe(false);
    expect(await valuesOf(copies)).toEqual([true, true, null]);
    await expectAccessible(page);
    await shot(page, 'inbox-results');
  });

  test("an admin answers a job's confirms, and casts nobody's vote", async () => {
    const { broker, ask, valuesOf } = await freshDesk();
    const copies = [
      await ask(refund(1), { jobId: 'march' }),
      await ask(refund(2), { jobId: 'march' }),
      await ask(refund(3), { jobId: 'march', to: ['ann', 'bob'], quorum: 2 }),
      await ask(refund(4), { jobId: 'april' }),
    ];
    const page = await openInbox(browser, broker, '#/questions?jobId=march');
    await link(page, 'Answer several').click();
    await press(page, 'Tick all 2');
    await page.getByLabel('Comment').fill('Over budget');
    await expectAccessible(page);
    await shot(page, 'admin-review');
    await press(page, 'Refuse ticked');

    await shows(page, '2 answers were recorded.');
    expect(await valuesOf(copies)).toEqual([false, false, null, null]);
    const outcome = (await broker.history(copies[0].question.id)).find(({ type }) => type === 'outcome');
    expect(outcome).toMatchObject({ by: 'admin', comment: 'Over budget', proof: { via: 'key', batch: 2 } });
    await link(page, 'Refund order 3?').click();
    await page.getByLabel('Vote as').waitFor();
  });

  test('an auditor is offered no review, and is refused one', async () => {
    const { broker, ask } = await freshDesk();
    await Promise.all([ask(refund(1)), ask(refund(2))]);
    const { key } = await newKey(broker, 'audit', 'auditor');
    const page = await openInbox(browser, { url: broker.url, adminKey: key });
    await shows(page, '2 pending');
    expect(await link(page, 'Answer several').count()).toBe(0);
    await page.goto(`${broker.url}/#/review`);
    await shows(page, 'An auditor answers nothing.');
  });

  test('after an answer the next question is offered, an urgent one first', async () => {
    const { broker, ask } = await freshDesk();
    const [first] = [await ask(refund(1)), await ask(refund(2)), await ask(refund(3), { urgent: true })];
    const page = await browser.open((await inboxLink(broker, 'ann')).url, { viewport: PHONE });
    await link(page, 'Answer several').waitFor();

    await page.goto(first.pageUrl);
    await button(page, 'Yes').click();
    await link(page, 'Go on in your inbox').click();
    await heading(page, 'Refund order 3?').waitFor();
    await button(page, 'Yes').click();
    await link(page, 'Next question').waitFor();
    await expectAccessible(page);
    await shot(page, 'inbox-next');
    await link(page, 'Next question').click();
    await heading(page, 'Refund order 2?').waitFor();
  });

  test('someone who has signed in for one question goes on to their next', async () => {
    const provider = await startProvider({ ann: {} });
    onTestFinished(provider.close);
    const { broker, ask } = await freshDesk({ env: provider.env });
    provider.open(broker.publicUrl);
    await broker.admin.put('/api/people/ann', { addresses: ['chat:ann'], subject: 'ann' });
    const [first] = [await ask(refund(1), { signIn: true }), await ask(refund(2))];
    const page = await browser.open(`${first.pageUrl}/sign-in`);
    await logIn(page, 'ann');
    await button(page, 'Yes').click();
    await link(page, 'Go on in your inbox').click();
    await page.locator('a[href$="/sign-in/me"]').click();
    await heading(page, 'Refund order 2?').waitFor();
  });

  test("the way on from a question's link is locked to a browser without the inbox's link", async () => {
    const { broker, ask } = await freshDesk();
    const [first] = [await ask(refund(1)), await ask(refund(2))];
    await inboxLink(broker, 'ann');
    const page = await browser.open(first.pageUrl);
    await button(page, 'Yes').click();
    await link(page, 'Go on in your inbox').click();
    await heading(page, 'This inbox needs its link').waitFor();
  });
});
