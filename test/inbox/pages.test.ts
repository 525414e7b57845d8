import { once } from 'node:events';
import { createServer, type RequestListener, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { DeliveryError } from '../../src/channel/public.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { testChannel } from '../support/test-channel.js';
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

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.skipIf(!browser)('signing in', { timeout: 120_000 }, () => {
  test('announces a wrong key, lasts through a reload, and ends on sign-out', async () => {
    const broker = await freshBroker();
    const page = await browser.open(broker.url, { viewport: PHONE });
    await signIn(page, 'wrong');
    expect(await page.getByRole('alert').textContent()).toContain('not valid');
    await expectAccessible(page);
    await signIn(page, broker.adminKey);
    await shows(page, 'Nothing is waiting');
    await page.reload();
    await shows(page, 'Nothing is waiting');
    expect(await page.evaluate('document.cookie + JSON.stringify(localStorage)')).not.toMatch(
      /askwire_|awk_/,
    );
    await button(page, 'Sign out').click();
    await heading(page, 'Sign in to the inbox').waitFor();
    expect(await page.context().cookies()).toEqual([]);
  });

  test('is possible again when the session ends under an open dialog', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM);
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Reassign').click();
    await page.getByLabel('Ask instead').fill('Bo');
    broker.skip(13 * 3_600_000);
    await signIn(page, broker.adminKey);
    await button(page, 'Close').waitFor();
    expect(await page.getByLabel('Ask instead').inputValue()).toBe('Bo');
    await button(page, 'Close').click();
    await button(page, 'Yes').click();
    expect((await broker.settled(id)).answer.value).toBe(true);
  });

  test('lends nothing to a page on another port of the same host', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM);
    const answerPath = `/api/questions/${id}/answer`;
    let cookie = '';
    const neighbour = await serve((req, res) => {
      cookie = req.headers.cookie ?? '';
      res.setHeader('content-type', 'text/html');
      res.end(`<form method="post" enctype="text/plain" action="${broker.url}${answerPath}">
        <input name='{"value":true,"comment":"' value='"}'><button>Post</button></form>`);
    });
    const page = await openInbox(browser, broker);
    await page.goto(neighbour);
    await button(page, 'Post').click();
    await shows(page, 'unauthorized');
    expect(cookie).toContain('aws_');
    const replayed = await broker.anonymous.post(
      answerPath,
      { value: true },
      { cookie, 'askwire-session': 'none' },
    );
    expect(replayed.status).toBe(401);
    expect((await broker.get(id)).status).toBe('pending');
  });

  test('works behind a path prefix, for an admin and a person', async () => {
    const strays: string[] = [];
    const proxy = await serve((req, res) => {
      if (!req.url.startsWith('/tools/ask/'))
        return void res.writeHead(404).end(String(strays.push(req.url)));
      const { method, headers } = req;
      const onward = request(broker.url + req.url.slice('/tools/ask'.length), { method, headers }, (reply) =>
        reply.pipe(res.writeHead(reply.statusCode, reply.headers)),
      );
      req.pipe(onward.on('error', () => res.destroy()));
    });
    const url = `${proxy}/tools/ask`;
    const broker = await freshBroker({ ASKWIRE_PUBLIC_URL: url });
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const page = await openInbox(browser, { ...broker, url }, `#/questions/${id}`);
    await button(page, 'Yes').click();
    await shows(page, 'Answered by admin on the web');
    expect(await page.context().cookies()).toMatchObject([{ path: '/tools/ask', httpOnly: true }]);
    await page.goto((await inboxLink(broker, 'Ann')).url);
    await link(page, 'Settled').click();
    await expectPrompts(page, [CONFIRM.prompt]);
    expect(strays).toEqual([]);
  });
});

describe.skipIf(!browser)("a question's page", { timeout: 120_000 }, () => {
  test('shows deliveries and history as they happen', async () => {
    const chat = testChannel('chat', {
      async send({ to }) {
        if (to === 'bob')
          throw new DeliveryError('No such user.', { code: 'unknown_user', retryable: false });
      },
    });
    const broker = await freshBroker({}, chat);
    const { id } = await broker.ask(CONFIRM, { to: ['Ann', 'Bob'], agent: 'tidy' });
    const page = await openInbox(browser, broker, `#/questions/${id}`, { viewport: PHONE });
    await broker.delivered(id);
    const copy = await chat.received(id, 'ann');
    for (const reply of ['<i>maybe</i>', 'snooze 2h', 'no: not yet', 'yes']) await chat.reply(copy, reply);
    await shows(page, 'came too late');
    const history = await page.locator('.timeline').textContent();
    for (const words of [
      'Asked by tidy',
      'Sent to Ann at chat:ann',
      'Could not deliver to Bob at chat:bob',
      '<i>maybe</i>',
      'Ann (chat) snoozed it until',
      'Answered by Ann',
      'not yet',
    ])
      expect(history).toContain(words);
    expect(history).not.toContain('undefined');
    expect(await page.locator('.details').textContent()).toMatch(
      /chat:annsent.*chat:bobfailed.*No such user/,
    );
    await expectAccessible(page);
  });

  test('reassigns, and says why where it cannot', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: 'Ann' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Reassign').click();
    await page.getByLabel('Ask instead').fill('Nobody');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').textContent()).toContain('Nobody');
    await expectAccessible(page);
    await page.getByLabel('Ask instead').fill(' bob, chat:cy ,');
    await page.keyboard.press('Enter');
    await shows(page, 'Reassigned to Bob, chat:cy by admin');
    expect((await broker.get(id)).to).toEqual(['Bob', 'chat:cy']);
  });

  test('sends a question again', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM, { to: 'chat:cy' });
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Send again').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Send', exact: true }).click();
    await shows(page, 'Sent again to chat:cy by admin');
    expect(await broker.delivered(id)).toMatchObject([{ status: 'sent' }, { status: 'sent' }]);
  });

  test('cancels once that is confirmed', async () => {
    const broker = await freshBroker();
    const { id } = await broker.ask(CONFIRM);
    const page = await openInbox(browser, broker, `#/questions/${id}`);
    await button(page, 'Cancel').click();
    await expectAccessible(page);
    await button(page, 'Keep it').click();
    expect((await broker.get(id)).status).toBe('pending');
    await page.keyboard.press('x');
    await button(page, 'Cancel question').click();
    await shows(page, 'Withdrawn by admin');
    expect((await broker.get(id)).reason).toBe('withdrawn');
  });

  test('sends a failed resume again', async () => {
    const statuses = [410, 200];
    const url = await serve((_req, res) => res.writeHead(statuses.shift() ?? 500).end());
    const broker = await freshBroker();
    await broker.admin.put('/api/webhooks/agent', { url, for: 'resumes' });
    const { id } = await broker.ask(CONFIRM, { resume: { url } });
    await broker.admin.post(`/api/questions/${id}/answer`, { value: true });
    await expect.poll(async () => (await broker.get(id)).resume.status).toBe('failed');
    const page = await openInbox(browser, broker);
    await link(page, 'Failed resumes').click();
    await page.getByRole('link', { name: CONFIRM.prompt }).click();
    await shows(page, 'Resume failed for good');
    await button(page, 'Resume again').click();
    await button(page, 'Send again').click();
    await shows(page, 'Resume sent');
    expect(statuses).toEqual([]);
  });

  test('says so where there is no such question', async () => {
    const page = await openInbox(browser, await freshBroker(), '#/questions/q_cut%E0');
    expect(await page.getByRole('alert').textContent()).toContain('There is no question');
  });
});

describe.skipIf(!browser)('the other pages', { timeout: 120_000 }, () => {
  test("a job's shows its activity with questions inline, follows it, and cancels what is pending", async () => {
    const broker = await freshBroker();
    const jobId = 'tidy/notes #1+2?';
    const add = async (entry: object) => {
      broker.skip(1000);
      await broker.agent.post(`/api/jobs/${encodeURIComponent(jobId)}/activity`, entry);
      broker.skip(1000);
    };
    await add({ type: 'text', text: 'I found **47** notes. ![x](https://example.com/x.png)' });
    const { id } = await broker.ask(CONFIRM, { jobId });
    await add({ type: 'tool-call', callId: 'c1', name: 'archive', input: { count: 47 } });
    const page = await openInbox(browser, broker, `#/questions/${id}`, { viewport: PHONE });
    await link(page, jobId).click();
    await heading(page, jobId).waitFor();
    await button(page, 'Yes').click();
    await shows(page, 'Answered by admin');
    await add({ type: 'tool-result', callId: 'c1', output: 'done' });
    const next = await broker.ask({ ...CONFIRM, prompt: 'Empty the bin?' }, { jobId });
    await shows(page, 'Empty the bin?');
    await shows(page, 'Result of archive');
    expect((await page.locator('.steps > li').allTextContents()).join('|')).toMatch(
      /^[^|]*I found 47[^|]*\|[^|]*Archive 47[^|]*\|Called archive[^|]*\|Result of[^|]*\|[^|]*Empty the bin[^|]*$/,
    );
    await expectAccessible(page);
    await button(page, 'Cancel all pending').click();
    await button(page, 'Cancel questions').click();
    expect((await broker.settled(next.id)).reason).toBe('withdrawn');
  });

  test('the charts give each figure in words', async () => {
    const broker = await freshBroker();
    const page = await openInbox(browser, broker, '#/charts');
    await shows(page, 'Nothing settled in this period');
    await expectAccessible(page);
    for (const [hours, reply] of [
      [1, { value: true }],
      [2, { value: true }],
      [9, { value: false }],
      [0, { dismiss: true }],
    ] as const) {
      const { id } = await broker.ask(CONFIRM, { agent: 'tidy' });
      broker.skip(hours * 3_600_000 * 0.5);
      await broker.admin.post(`/api/questions/${id}/answer`, reply);
    }
    await page
      .getByRole('row', { name: /^tidy 4 75% answered 25% dismissed 1\sh median 4.5\sh 90th/ })
      .waitFor();
    await shows(page, '4 in all: 0 pending, 3 answered or decided, 1 dismissed or withdrawn, 0 expired.');
    await expectAccessible(page);
    await page.setViewportSize(PHONE);
    await expectAccessible(page);
  });

  test("the people's makes and revokes an inbox link", async () => {
    const broker = await freshBroker();
    const page = await openInbox(browser, broker, '#/people', { viewport: PHONE });
    await button(page, 'Inbox link for Ann').waitFor();
    await expectAccessible(page);
    await button(page, 'Inbox link for Ann').click();
    await button(page, 'Make a new link').click();
    const authorization = `Bearer ${new URL(await page.getByLabel('Copy the link').inputValue()).hash.slice(1)}`;
    const viewer = () => broker.anonymous.get('/inbox/viewer', undefined, { authorization });
    expect((await viewer()).body.name).toBe('Ann');
    await expectAccessible(page);
    await button(page, 'Revoke the link').click();
    await shows(page, 'No link opens this inbox now.');
    expect((await viewer()).status).toBe(401);
  });
});
