import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { httpClient, startBroker } from '../support/broker.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { runCli } from '../support/cli.js';
import { testChannel } from '../support/test-channel.js';
import { button, CONFIRM, inboxLink, openInbox, shows } from './support.js';

const browser = chromiumPath && (await startBrowser());
const broker = await startBroker({ channels: [testChannel('chat'), testChannel('voice')] });
afterAll(() => Promise.all([broker.stop(), browser?.close()]));

const stored = async (path) => (await broker.admin.get(`/api/${path}`)).body;
async function fill(page, fields) {
  for (const [label, text] of Object.entries(fields))
    await page.getByRole('dialog').getByLabel(label, { exact: true }).fill(text);
}

describe.skipIf(!browser)('an admin', { timeout: 120_000 }, () => {
  test('sets and ends an absence and a rotation, which other edits and a CSV keep', async () => {
    for (const name of ['Dee', 'Eli']) await broker.admin.put(`/api/people/${name}`, { addresses: [] });
    await broker.admin.put('/api/groups/rota', { members: ['Dee', 'Eli'] });
    const page = await openInbox(browser, broker, '#/people', { timezoneId: 'Europe/Berlin' });
    async function edit(name, fields) {
      await page.reload();
      await button(page, `Edit ${name}`).click();
      await fill(page, fields);
      await button(page, 'Save').click();
      await page.getByRole('dialog').waitFor({ state: 'hidden' });
    }
    const rotation = { every: '1w', start: '2099-01-05T09:00', timezone: 'Asia/Tokyo' };
    const both = async () => [(await stored('people/Dee')).away, (await stored('groups/rota')).rotation];
    await edit('Dee', { 'Away until': '2099-01-05T09:00', 'Stand-in': 'eli' });
    await edit('rota', {
      'Shift length': '1w',
      'First shift starts': rotation.start,
      'Time zone': 'Asia/Tokyo',
    });
    await edit('Dee', { Language: 'de' });
    await edit('rota', { Members: 'Eli, Dee' });
    const file = join(broker.dataDir, 'people.csv');
    writeFileSync(file, 'name,timezone\nDee,Asia/Tokyo\n');
    await runCli(broker, ['apply', file]);
    expect((await stored('people/Dee')).timezone).toBe('Asia/Tokyo');
    expect(await both()).toEqual([{ until: '2099-01-05T08:00:00.000Z', to: 'Eli' }, rotation]);

    await edit('Dee', { 'Away until': '', 'Stand-in': '' });
    await edit('rota', { 'Shift length': '', 'First shift starts': '', 'Time zone': '' });
    expect(await both()).toEqual([undefined, undefined]);
    for (const path of ['groups/rota', 'people/Dee', 'people/Eli']) await broker.admin.delete(`/api/${path}`);
  });

  test('adds and edits a person and a group, and replaces nobody by mistake', async () => {
    await broker.admin.put('/api/people/Ann', { addresses: ['chat:ann'], mode: 'autonomous' });
    const page = await openInbox(browser, broker, '#/people', { viewport: PHONE });
    await button(page, 'Add a person').click();
    await fill(page, {
      Name: 'ann',
      Addresses: 'chat:Cy\nchat:two words',
      'Quiet from': '22:00',
      'Quiet until': '07:00',
    });
    await button(page, 'Save').click();
    await shows(page, '“ann” exists already');
    await fill(page, { Name: 'Cy' });
    await button(page, 'Save').click();
    await shows(page, 'Use one word.');
    await expectAccessible(page);
    await fill(page, { Addresses: 'chat:Cy\n' });
    await button(page, 'Save').click();
    await button(page, 'Edit Cy').waitFor();
    expect(await stored('people/Cy')).toEqual({
      name: 'Cy',
      addresses: ['chat:cy'],
      quietHours: { start: '22:00', end: '07:00' },
    });

    await button(page, 'Edit Ann').click();
    await fill(page, { Language: 'de' });
    await button(page, 'Save').click();
    await button(page, 'Add a group').click();
    await fill(page, { Name: 'ops', Members: 'ann, Cy' });
    await button(page, 'Save').click();
    await shows(page, 'Ann · Cy');
    expect(await stored('people/Ann')).toEqual({
      name: 'Ann',
      addresses: ['chat:ann'],
      mode: 'autonomous',
      locale: 'de',
    });
    await expectAccessible(page);
  });

  test('imports a spreadsheet after a preview, and none of one with a mistake', async () => {
    await broker.admin.put('/api/people/Dee', { addresses: ['chat:dee'] });
    const page = await openInbox(browser, broker, '#/people', { viewport: PHONE });
    const choose = (number) =>
      page.getByLabel('CSV file').setInputFiles({
        name: 'team.csv',
        mimeType: 'text/csv',
        buffer: Buffer.from(
          `Team;;\r\nFull name;Voice;Desk\r\nJosé Müller;${number};1\r\n;;\r\ndee;+12025550124;2\r\n`,
          'latin1',
        ),
      });
    await button(page, 'Import a CSV').click();
    await choose('1,20256E+10');
    await shows(page, /Row 3: The phone number "1,20256E\+10" was rounded/);
    expect(await page.getByRole('button', { name: /^Import \d/ }).count()).toBe(0);
    await expectAccessible(page);
    await choose('+1 202');
    await shows(page, /Row 3: .*Use one word/);
    await choose('+12025550123');
    await shows(page, 'chat:dee · voice:+12025550124');
    expect((await stored('people/Dee')).addresses).toEqual(['chat:dee']);
    await button(page, 'Import 2 people').click();
    await button(page, 'Edit José Müller').waitFor();
    expect((await stored('people/Dee')).addresses).toEqual(['chat:dee', 'voice:+12025550124']);
    expect((await broker.agent.post('/inbox/people', { file: '', store: true })).status).toBe(403);
  });

  test('is asked before a live inbox link is replaced, and can copy the new one', async () => {
    await broker.admin.put('/api/people/Eve', { addresses: [] });
    const { client } = await inboxLink(broker, 'Eve');
    const page = await openInbox(browser, broker, '#/people', {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await button(page, 'Inbox link for Eve').click();
    await button(page, 'Make a new link').click();
    await shows(page, 'Eve has a link that works.');
    expect((await client.get('/inbox/viewer')).status).toBe(200);
    await button(page, 'Replace it').click();
    await button(page, 'Copy').click();
    await shows(page, 'Copied.');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      await page.getByLabel('Copy the link').inputValue(),
    );
    expect((await client.get('/inbox/viewer')).status).toBe(401);
  });

  test('makes and revokes a key only with the admin key, and a wrong one ends no session', async () => {
    const page = await openInbox(browser, broker, '#/access', { viewport: PHONE });
    await button(page, 'Add a key').click();
    await fill(page, { Name: 'deployer', 'May ask': 'chat:*', 'Your admin key': 'wrong' });
    await button(page, 'Make the key').click();
    await shows(page, 'This key is not valid');
    await expectAccessible(page);
    await fill(page, { 'Your admin key': broker.adminKey });
    await button(page, 'Make the key').click();
    const client = httpClient(() => broker.url, await page.getByLabel('Copy the key').inputValue());
    expect((await client.get('/api/me')).body).toMatchObject({
      name: 'deployer',
      role: 'agent',
      to: ['chat:*'],
    });
    await button(page, 'Close').click();
    await button(page, 'Revoke deployer').click();
    await fill(page, { 'Your admin key': broker.adminKey });
    await button(page, 'Revoke the key').click();
    await shows(page, 'No key has been made yet.');
    expect((await client.get('/api/me')).status).toBe(401);
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
      broker.adminKey,
    );
    await expectAccessible(page);
  });

  test('adds a policy, which then governs, and finds it as it was when editing', async () => {
    for (const name of ['Fay', 'Gus']) await broker.admin.put(`/api/people/${name}`, { addresses: [] });
    const page = await openInbox(browser, broker, '#/access', { viewport: PHONE });
    await button(page, 'Add a policy').click();
    await fill(page, {
      Name: 'big',
      Keys: 'agent',
      'Metadata field': 'amount',
      Value: '1,000',
      'Ask instead': 'Fay\nGus',
      'Least approvals': '2',
      'Your admin key': broker.adminKey,
    });
    await page.getByLabel('Comparison').selectOption('is over');
    await button(page, 'Save').click();
    await shows(page, '“1,000” is not a number');
    await expectAccessible(page);
    await fill(page, { Value: '1000' });
    await button(page, 'Save').click();
    await button(page, 'Edit big').click();
    await fill(page, { Keys: 'agent, other', 'Your admin key': broker.adminKey });
    await button(page, 'Save').click();
    await shows(page, 'For agent, other · when amount is over 1000 · asks Fay, Gus · needs 2 to approve');
    expect(await broker.ask(CONFIRM, { metadata: { amount: 1001 } })).toMatchObject({
      to: ['Fay', 'Gus'],
      quorum: 2,
    });
  });
});

test.skipIf(!browser)(
  'an auditor sees questions and people, and is offered no way to change them',
  { timeout: 120_000 },
  async () => {
    const { key } = (await broker.admin.post('/api/keys', { name: 'audit', role: 'auditor' })).body;
    await broker.admin.put('/api/people/Audited', { addresses: ['chat:audited'] });
    const { id } = await broker.ask(CONFIRM, { to: 'Audited', metadata: { amount: 1 } });
    const page = await openInbox(browser, { url: broker.url, adminKey: key }, `#/questions/${id}`);
    await shows(page, 'Sent to Audited');
    const offered = () =>
      page.getByRole('button', { name: /^(Yes|No|Reassign|Cancel|Add|Edit|Import|Inbox link)\b/ }).count();
    expect([await offered(), await page.locator('.answer form').count()]).toEqual([0, 0]);
    await page.goto(`${broker.url}/#/people`);
    await shows(page, 'chat:audited');
    expect(await offered()).toBe(0);
  },
);
