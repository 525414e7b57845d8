import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { Askwire } from '../../src/sdk/index.js';
import { startSandbox } from '../../src/server/sandbox.js';
import { startBroker } from '../support/broker.js';
import { chromiumPath, expectAccessible, PHONE, startBrowser } from '../support/browser.js';
import { runCli, startCli } from '../support/cli.js';

const dataDir = mkdtempSync(join(tmpdir(), 'askwire-sandbox-'));
const browser = chromiumPath && (await startBrowser());
const { PATH, HOME, XDG_CACHE_HOME } = process.env;
const env = {
  PATH,
  HOME,
  XDG_CACHE_HOME,
  PORT: '0',
  ASKWIRE_DATA_DIR: join(dataDir, 'shared'),
};
const headings = [];
const terminal = { write() {}, show: (heading) => headings.push(heading) };
let sandbox = await startSandbox(env, terminal);
afterAll(async () => {
  await Promise.all([sandbox.close(), browser?.close()]);
  rmSync(dataDir, { recursive: true, force: true });
});

test('the terminal shows every channel and the link, and the agent prints the response', async () => {
  const server = startCli({ dataDir }, ['serve', '--sandbox'], { env: { PORT: '0', XDG_CACHE_HOME } });
  await server.sees('Archive 47 notes?');
  for (const name of ['Slack', 'SMS', 'Email'])
    await expect.poll(() => server.seen.stdout).toContain(`${name} stand-in`);

  const [link] = /http:\S+\/a\/\w+/.exec(server.seen.stdout);
  await fetch(link.replace('/a/', '/api/answers/'), { method: 'POST', body: '{"value": true}' });
  await server.sees('<input-response id="confirm-archive">true</input-response>');
  await server.sees('The 47 notes are in the archive.');
  server.child.kill('SIGINT');
  expect((await server.finished).code).toBe(0);
});

test('it refuses to listen beyond loopback', async () => {
  const { code, stderr } = await runCli({ dataDir }, ['serve', '--sandbox'], { env: { HOST: '0.0.0.0' } });
  expect([code, stderr]).toEqual([1, expect.stringContaining('only on loopback')]);
});

test('it serves no other site, and a plain server has none of it', async () => {
  const statusOf = (headers) =>
    new Promise((resolve) =>
      request(`${sandbox.url}/sandbox/act`, { method: 'POST', headers }, (response) =>
        resolve(response.resume().statusCode),
      ).end(),
    );
  expect([
    await statusOf({ host: 'rebound.example' }),
    await statusOf({ 'sec-fetch-site': 'same-site' }),
    await statusOf({}),
  ]).toEqual([403, 403, 400]);

  const plain = await startBroker();
  onTestFinished(() => plain.stop());
  expect((await plain.anonymous.get('/sandbox')).status).toBe(404);
});

describe.skipIf(!chromiumPath)('the page', () => {
  const tag = (id, request) => `<input-request id="${id}">${JSON.stringify(request)}</input-request>`;

  async function play(scenario, prompt, options = {}) {
    const page = await browser.open(`${sandbox.url}/sandbox`, options);
    const [agent, slack, phone, mailbox] = ['Agent', 'Slack', 'Phone', 'Mailbox'].map((name) =>
      page.getByRole('region', { name, exact: true }),
    );
    const type = async (pane, text) => {
      await pane.getByRole('textbox').pressSequentially(text);
      await pane.getByRole('button', { name: 'Send', exact: true }).click();
    };
    await page.getByRole('button', { name: scenario }).click();
    if (prompt) {
      const letter = mailbox.frameLocator('iframe').getByRole('heading', { name: prompt });
      await Promise.all([
        slack.getByText(prompt).last().waitFor(),
        phone.getByText(prompt).last().waitFor(),
        letter.waitFor(),
      ]);
    }
    return { page, agent, slack, phone, mailbox, type };
  }

  test('an answer by SMS closes the Slack message, and the agent goes on', async () => {
    const { page, agent, slack, phone, type } = await play('Which document', 'Which one do you mean?');
    expect(await phone.textContent()).toMatch(/\d segments? · GSM-7/);
    await expectAccessible(page);

    await phone.getByRole('textbox').press('End');
    await type(phone, '2');
    await agent.getByText('Opening launch-draft.md.').waitFor();
    await slack.getByText('Answered by Sam Sandbox by SMS').waitFor();
    expect(await slack.getByRole('button', { name: 'Early draft' }).count()).toBe(0);
  });

  test('an urgent question follows a change of shift and a holiday, into quiet hours', async () => {
    const { agent, slack, phone, type } = await play('On call');
    await slack.getByText('Fail over to the standby database?').last().waitFor();
    await slack.getByText('This question was passed to someone else.').waitFor();
    await phone.getByText('You are covering for sandbox-on-call.').waitFor();
    await phone.getByRole('textbox').press('End');
    await type(phone, 'yes');
    await agent.getByText('Failing over.').waitFor();
  });

  test('forty refunds come as one message on each channel, and are cleared in a few presses', async () => {
    const { page, agent, slack, phone, mailbox } = await play('Forty refunds');
    const title = '40 questions for you';
    await slack.getByText(title).waitFor({ timeout: 30_000 });
    await phone.getByText(title).waitFor();
    await mailbox.frameLocator('iframe').getByRole('heading', { name: title }).waitFor();
    await expectAccessible(page);
    await slack.getByRole('checkbox', { name: 'order 1003' }).check();
    await slack.getByRole('button', { name: 'Refuse those ticked' }).click();
    await agent.getByText('Not refunded.').waitFor();
    await slack.getByRole('button', { name: 'Yes to all' }).click();
    await slack.getByRole('button', { name: 'Confirm' }).click();
    await slack.getByText('39 questions - Recorded: Yes').waitFor();
    await expect.poll(() => agent.getByText('Refunded.', { exact: true }).count()).toBe(39);
  });

  test('a form is filled in a Slack modal whose fields come and go', async () => {
    const { page, agent, slack } = await play('Weekly review', 'Set up the weekly review');
    await slack.getByRole('button', { name: 'Fill in the form' }).click();
    const modal = page.getByRole('dialog');
    await modal.getByRole('radio', { name: 'Detailed' }).check();
    await modal.getByRole('textbox', { name: 'earlier weeks' }).fill('40');
    await modal.locator('[type=submit]').click();
    await modal.getByText('at most 12').waitFor();
    await expectAccessible(page);

    await modal.getByRole('textbox', { name: 'earlier weeks' }).fill('4');
    await modal.locator('[type=submit]').click();
    await agent.getByText('{"areas":["Work","Health"],"statistics":"Detailed","weeks":4}').waitFor();
  });

  test('an email reply answers, on a narrow screen too', async () => {
    const { page, agent, mailbox, type } = await play('Export categories', 'Which categories', {
      viewport: PHONE,
    });
    await type(mailbox, 'work and 3');
    await agent.getByText('Exporting Work and Research.').waitFor();
    await expectAccessible(page);
  });

  test('a reply that was begun for one question does not answer the next', async () => {
    const { page, agent, slack, phone } = await play('Archive notes', 'Archive 47 notes?');
    await slack.getByRole('textbox').fill('yes');
    await phone.getByRole('textbox').press('End');
    await page.keyboard.type('no');
    const texted = await phone.getByRole('textbox').inputValue();
    await page.getByRole('button', { name: 'A title' }).click();
    for (const pane of [slack, phone])
      await pane.getByText('What should I call the summary?').first().waitFor();
    expect(await phone.getByRole('textbox').inputValue()).toBe(texted);
    await slack.getByRole('textbox').press('Enter');
    await slack.getByText('In the thread').first().waitFor();
    await slack.getByRole('button', { name: 'Quarter in review' }).click();
    await agent.getByText('Saved as "Quarter in review".').waitFor();
  });

  test("the phone's Telegram answers with a button, and then shows the answer", async () => {
    const { page, agent, phone } = await play('Archive notes', 'Archive 47 notes?');
    await phone.getByRole('button', { name: 'Telegram' }).click();
    const choice = phone.locator('.text', { hasText: 'Archive 47 notes?' }).getByRole('button').first();
    await choice.waitFor();
    await expectAccessible(page);
    await choice.click();
    await agent.getByText('The 47 notes are in the archive.').waitFor();
    await phone.getByText(/Answered by Sam Sandbox in Telegram/).waitFor();
  });

  test('the phone takes a call, which says a key back before it records it', async () => {
    const { page, agent, phone } = await play('Archive notes', 'Archive 47 notes?');
    const press = (name) => phone.getByRole('button', { name, exact: true }).click();
    await press('Calls');
    await press('Pick up');
    await phone.getByText('For Keep them, press 2.').waitFor();
    await expectAccessible(page);
    await press('2');
    await phone.getByText('You chose: Keep them.').waitFor();
    await press('1');
    await phone.getByText('Recorded: Keep them').waitFor();
    await agent.getByText('the notes stay where they are').waitFor();
  });

  test("Teams, behind Slack's pane, takes a note on a card and then shows the answer", async () => {
    const { page, agent, slack } = await play('Archive notes', 'Archive 47 notes?');
    await slack.getByRole('button', { name: 'Teams' }).click();
    const teams = page.getByRole('region', { name: 'Teams' });
    await teams.getByLabel('Comment').fill('All of them');
    await expectAccessible(page);
    await teams.getByRole('button', { name: 'Archive them' }).click();
    await agent.getByText('The 47 notes are in the archive.').waitFor();
    await teams.getByText(/Answered by Sam Sandbox in Teams/).waitFor();
    await teams.getByText('Note: All of them').waitFor();
  });

  test.each(['Slack', 'SMS', 'Telegram', 'email'])(
    'a question is talked over, changed and approved: %s',
    async (channel) => {
      const { agent, slack, phone, mailbox, type } = await play('Talk it over', 'Delete all 14 backups?');
      const pane = { Slack: slack, email: mailbox }[channel] ?? phone;
      const read = channel === 'email' ? mailbox.frameLocator('iframe') : pane;
      if (channel === 'Telegram') await phone.getByRole('button', { name: 'Telegram' }).click();
      const say = async (text) => {
        await pane.getByRole('textbox').press('End');
        await type(pane, text);
      };
      await say('why?');
      // Earlier questions closed unanswered in this chat, so the bot asks which is meant.
      if (channel === 'Telegram') await pane.getByRole('button', { name: 'This one' }).last().click();
      await read.getByText('The disk is 96% full').last().waitFor();
      await say('only the old ones');
      await read.getByText('Delete only the 9 backups').last().waitFor();
      await agent.getByText('The first question was replaced').waitFor();
      await (['Slack', 'Telegram'].includes(channel)
        ? pane.getByRole('button', { name: 'Yes', exact: true }).last().click()
        : say('yes'));
      await agent.getByText('I have deleted the backups that you approved.').waitFor();
    },
  );

  test('an escalation reaches the phone after Slack', async () => {
    const { agent, slack, phone } = await play('An escalation');
    await phone.getByText(/Escalated.*Deploy the checkout fix/).waitFor();
    await slack.getByRole('button', { name: 'Not now' }).click();
    await agent.getByText('I will not deploy.').waitFor();
  });

  test('pasted output is asked, stays text, and has its mistakes shown', async () => {
    const { page, agent, slack, type } = await play('Paste your own');
    await page
      .getByLabel('Agent output')
      .fill(
        `<b>Hi</b> ${tag('bad', { type: 'select', prompt: 'Which?' })}${tag('n', { type: 'number', prompt: '<i>How many?</i>' })}`,
      );
    await page.getByRole('button', { name: 'Run it' }).click();
    await Promise.all([
      agent.getByText('<b>Hi</b>').waitFor(),
      agent.getByText('needs "options"').waitFor(),
      slack.getByText('<i>How many?</i>').waitFor(),
    ]);
    await type(slack, 'twelve');
    await agent.getByText('<input-response id="n">12</input-response>').waitFor();

    await page
      .getByLabel('Agent output')
      .fill(`\`\`\`\n${tag('n', { type: 'text', prompt: 'Name?' })}\n\`\`\``);
    await page.getByRole('button', { name: 'Run it' }).click();
    await agent.getByText('Take the backticks away to ask it.').waitFor();
  });

  const admin = () => new Askwire({ url: sandbox.url, key: sandbox.adminKey });
  const confirm = (prompt, to) => admin().post({ type: 'confirm', prompt }, { to });

  test('copies that are closed, held or failed say so, and a closed one lends no code', async () => {
    const { page, slack, phone, mailbox, type } = await play('Archive notes', 'Archive 47 notes?', {
      viewport: PHONE,
    });
    await expect.poll(() => phone.getByRole('textbox').inputValue()).toMatch(/^\w+ $/);
    await slack.getByRole('button', { name: 'Archive them' }).last().click();
    for (const pane of [phone, mailbox])
      await pane
        .getByText(/^Closed Answered by Sam Sandbox in Slack.*Archive them/)
        .last()
        .waitFor();
    await expect.poll(() => phone.getByRole('textbox').inputValue()).toBe('');

    const hour = (offset) => `${(new Date().getUTCHours() + offset) % 24}:00`;
    const quietHours = { start: hour(0), end: hour(2) };
    await admin().people.put('Kim', { addresses: ['sms:+12025550131'], timezone: 'UTC', quietHours });
    await confirm('Wake up?', 'Kim');
    await phone.getByText(/^Held “Wake up\?” to \+12025550131. These are their quiet hours/).waitFor();
    await confirm('Go on?', 'sms:+12025550132');
    await phone.getByText('Go on?').waitFor();
    await phone.getByRole('textbox').fill('');
    await type(phone, 'STOP');
    await phone.getByText(/^Failed “Go on\?” to \+12025550132. opted_out/).waitFor();
    await expectAccessible(page);
  });

  test('"This one" answers the question that it stands beside', async () => {
    const { page, agent, slack, type } = await play('Paste your own');
    const prompts = { drop: 'Drop the production table?', backup: 'Take a backup?' };
    const tags = Object.entries(prompts).map(([id, prompt]) => tag(id, { type: 'confirm', prompt }));
    await page.getByLabel('Agent output').fill(tags.join(''));
    await page.getByRole('button', { name: 'Run it' }).click();
    for (const prompt of Object.values(prompts)) await slack.getByText(prompt).first().waitFor();
    await type(slack, 'yes');
    const last = slack.locator('.block', { has: page.getByRole('button', { name: 'This one' }) }).last();
    const id = (await last.textContent()).includes(prompts.drop) ? 'drop' : 'backup';
    await last.getByRole('button').click();
    await agent.getByText(`<input-response id="${id}">true</input-response>`).waitFor();
  });

  test('ticks that were made before a reload are on the screen after it', async () => {
    const { page, agent, slack } = await play('Export categories', 'Which categories');
    const research = slack.getByRole('checkbox', { name: 'Research' });
    await Promise.all([page.waitForResponse('**/act'), research.check()]);
    await page.reload();
    await expect.poll(() => research.isChecked()).toBe(true);
    await slack.getByRole('button', { name: 'Submit' }).click();
    await agent.getByText(/^Exporting .*Research\.$/).waitFor();
  });

  test('two phones make a quorum, a typed code is not doubled, and new mail leaves a begun reply', async () => {
    const { page, agent, phone, mailbox, type } = await play('A title', 'What should I call the summary?');
    await mailbox.getByRole('textbox').fill('Half a thou');
    await page.getByRole('button', { name: 'Two approvals' }).click();
    await mailbox.getByRole('option', { name: 'To alex@' }).waitFor({ state: 'attached' });
    expect(await mailbox.getByRole('textbox').inputValue()).toBe('Half a thou');

    for (const number of ['+12025550177', '+12025550178']) {
      await phone.getByLabel('Number').selectOption(number);
      await phone.getByText('Refund 1,200 euros').first().waitFor();
      const code = await phone.getByRole('textbox').inputValue();
      await phone.getByRole('textbox').press('End');
      await type(phone, `${code}yes`);
      await phone.getByText(`${code}yes`, { exact: true }).waitFor();
      await phone.getByText(/^(Voted .*1 of 2|Closed Approved by)/).waitFor();
    }
    await agent.getByText('Both have approved').waitFor();
  });

  test('it comes back after a restart, which warns of nothing', async () => {
    const { page, agent, slack } = await play('A title', 'What should I call the summary?');
    const PORT = new URL(sandbox.url).port;
    await sandbox.close();
    await page.getByText('The sandbox has stopped').waitFor();
    headings.length = 0;
    sandbox = await startSandbox({ ...env, PORT }, terminal);
    await slack.getByRole('button', { name: 'Keep them' }).click();
    await agent.getByText('the notes stay where they are').waitFor();
    expect(await page.getByText('The sandbox has stopped').count()).toBe(0);
    expect(headings.filter((heading) => /^(Warning|Error)/.test(heading))).toEqual([]);
  });
});
