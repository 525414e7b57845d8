import { afterAll, describe, expect, test } from 'vitest';
import { chromiumPath, startBrowser } from '../support/browser.js';
import { startWorkflowExample } from '../support/cli.js';
import { startWorld } from './world.js';

// The same examples are answered in a pseudo-terminal in test/cli.

const world = await startWorld();
const { broker, slack } = world;
const browser = chromiumPath && (await startBrowser());
afterAll(() => Promise.all([world.stop(), browser?.close()]));

const AREAS = 'Which areas should it cover?';
const [FILE, FORMAT] = ['Which CSV file should be analysed?', 'In which format do you want the report?'];
const SALES = 'examples/workflows/sales.csv';

async function expectReview({ finished }) {
  expect(await finished).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('- areas: ["work","health"]\n- statistics: "detailed"'),
  });
}

async function expectAnalysis({ finished }) {
  expect(await finished).toMatchObject({ code: 0, stdout: '{"rows":3,"total":300,"mean":100}\n' });
}

describe('by SMS', () => {
  test('the weekly review', async () => {
    const phone = '+12025550141';
    const example = startWorkflowExample(broker, 'weekly-review', ['--to', `sms:${phone}`]);
    await broker.delivered(await example.asked());
    expect((await world.textTo(phone)).body).toContain(`1 of 2: ${AREAS}`);
    for (const text of ['default', 'detailed', 'yes']) await world.texts(phone, text);
    await expectReview(example);
  });

  test('the data analysis, which asks again for a file that does not exist', async () => {
    const phone = '+12025550142';
    const example = startWorkflowExample(broker, 'data-analysis', ['--to', `sms:${phone}`]);
    await broker.delivered(await example.asked());
    for (const text of ['missing.csv', 'json', 'yes']) await world.texts(phone, text);

    await broker.delivered(await example.asked());
    const { body } = await world.textTo(phone, 2);
    expect(body).toContain('There is no file missing.csv.');
    for (const text of [SALES, 'yes']) await world.texts(phone, `${body.split(' ')[0]} ${text}`);
    await expectAnalysis(example);
  });
});

describe('in Slack', () => {
  async function fillIn(name, entries) {
    const example = startWorkflowExample(broker, name, ['--to', 'slack:U0ANN']);
    const ann = slack.as('U0ANN');
    await ann.press(await world.slackMessageOf(await example.asked()), 'Fill in the form');
    for (const [label, entry] of Object.entries(entries)) await ann.enter('modal', label, entry);
    await ann.submit();
    return example;
  }

  test('the weekly review', async () =>
    expectReview(await fillIn('weekly-review', { 'Include statistics?': 'Detailed' })));
  test('the data analysis', async () =>
    expectAnalysis(await fillIn('data-analysis', { [FILE]: SALES, [FORMAT]: 'json' })));
});

describe.skipIf(!chromiumPath)('on the page', () => {
  async function open(name) {
    const example = startWorkflowExample(broker, name);
    const page = await browser.open((await broker.links(await example.asked())).pageUrl);
    return { example, page, send: () => page.getByRole('button', { name: 'Send answer' }).click() };
  }

  test('the weekly review', async () => {
    const { example, page, send } = await open('weekly-review');
    await page.getByRole('radio', { name: 'Detailed' }).check();
    await send();
    await expectReview(example);
  });

  test('the data analysis', async () => {
    const { example, page, send } = await open('data-analysis');
    await page.getByLabel(FILE).fill(SALES);
    await page.getByRole('radio', { name: 'json' }).check();
    await send();
    await expectAnalysis(example);
  });
});
