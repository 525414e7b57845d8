import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { httpClient, startBroker, type TestBroker } from '../support/broker.js';
import type { startBrowser } from '../support/browser.js';
import { testChannel } from '../support/test-channel.js';

export { CONFIRM } from '../web/cases.js';

/** A broker for the current test alone, with a `chat` channel and the people Ann and Bob on it. */
export async function freshBroker(env = {}, chat = testChannel('chat')) {
  const broker = await startBroker({ env, channels: [chat] });
  onTestFinished(() => broker.stop());
  for (const name of ['Ann', 'Bob'])
    await broker.admin.put(`/api/people/${name}`, { addresses: [`chat:${name}`] });
  return { ...broker, chat };
}

export async function inboxLink(broker: TestBroker, name: string) {
  const { status, body } = await broker.admin.post(`/api/people/${name}/inbox-link`);
  expect(status).toBe(201);
  const token = new URL(body.url).hash.slice(1);
  return { url: body.url, token, client: httpClient(() => broker.url, token) };
}

/** Opens the admin's inbox at a fragment, and signs in. */
export async function openInbox(
  browser: Awaited<ReturnType<typeof startBrowser>>,
  { url, adminKey }: Pick<TestBroker, 'url' | 'adminKey'>,
  hash = '',
  options: BrowserContextOptions = {},
) {
  const page = await browser.open(`${url}/${hash}`, options);
  await signIn(page, adminKey);
  await button(page, 'Sign out').waitFor();
  return page;
}

export async function signIn(page: Page, key: string) {
  await page.getByLabel('Admin key').fill(key);
  await button(page, 'Sign in').click();
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
export const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });
export const shows = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
export const prompts = (page: Page) => page.locator('.rows .entry-prompt').allTextContents();
export const expectPrompts = (page: Page, wanted: string[]) =>
  expect.poll(() => prompts(page)).toEqual(wanted);
