import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { startBroker } from '../support/broker.js';
import { startWorkflowExample } from '../support/cli.js';
import { KEYS, python, startInTerminal } from '../support/pty.js';
import { confirm, SIGN_UP, withdrawAll } from './support.js';

const { down, enter, escape: esc, tab, ctrlC, ctrlD } = KEYS;
const broker = await startBroker();
afterEach(() => withdrawAll(broker));
afterAll(() => broker.stop());

const answer = (...args) => startInTerminal(broker, ['answer', ...args]);
const recorded = async ({ id }) => (await broker.settled(id)).answer?.value;
const answerElsewhere = ({ id }, value) =>
  broker.admin.post(`/api/questions/${id}/answer`, { value, by: 'bo' });

describe.skipIf(!python)('askwire answer, in a terminal', () => {
  test('runs the weekly review', async () => {
    const example = startWorkflowExample(broker, 'weekly-review');
    const terminal = answer();
    await terminal.reply('1 of 2: Which areas', `${down} ${down} ${enter}`);
    await terminal.reply('2 of 2: Include statistics?', enter);
    await terminal.reply('Check your answers', `${down}${enter}`);
    const { code, stdout } = await example.finished;
    expect(code).toBe(0);
    expect(stdout).toContain('- areas: ["work","learning"]\n- statistics: "summary"');
  });

  test('runs the data analysis, which asks again for only the missing file', async () => {
    const example = startWorkflowExample(broker, 'data-analysis');
    const terminal = answer();
    await terminal.reply('1 of 2: Which CSV file', 'nowhere.csv\r');
    await terminal.reply('2 of 2', 'json\r');
    await terminal.reply('Check your answers', 'yes\r');
    await terminal.sees('1 of 1: Which CSV file');
    await terminal.reply('There is no file nowhere.csv.', 'examples/workflows/sales.csv\r');
    await terminal.reply('Check your answers', 'y\r');
    expect(await example.finished).toMatchObject({ code: 0, stdout: '{"rows":3,"total":300,"mean":100}\n' });
  });

  test('takes typed replies, arrow keys, defaults and several lines', async () => {
    const options = ['red', 'green', 'blue'];
    const cases = [
      [{ type: 'select', options, defaultValue: 'red' }, '3\r', 'blue'],
      [{ type: 'select', options }, `${KEYS.up}${enter}`, 'blue'],
      [{ type: 'multiselect', options }, '1 and 3\r', ['red', 'blue']],
      [{ type: 'number', defaultValue: 0 }, enter, 0],
      [{ type: 'text', defaultValue: 'draft' }, `${tab} two\r`, 'draft two'],
      [{ type: 'text' }, '\x1b[200~a\r\nb\x1b[201~\r', 'a b'],
      [{ type: 'textarea' }, `one\r\rtwo${ctrlD}`, 'one\n\ntwo'],
      [{ type: 'textarea' }, 'skip\r', null],
      [{ type: 'text' }, '"quit"\r', 'quit'],
    ];
    const terminal = answer();
    for (const [index, [request, keys, value]] of cases.entries()) {
      const question = await broker.ask({ ...request, prompt: `Case ${index}` });
      await terminal.reply(`Case ${index}`, keys);
      expect(await broker.settled(question.id)).toMatchObject({
        settledBy: 'ann',
        answer: { value, channel: 'terminal' },
      });
    }
  });

  test('lets no Enter approve a confirm, and leaves it pending at Ctrl-C', async () => {
    const question = await broker.ask({ ...confirm('Delete?'), defaultValue: true });
    const terminal = answer();
    await terminal.reply('Delete?', enter);
    await terminal.reply('The reply was empty.', ctrlC);
    expect((await terminal.finished).code).toBe(0);
    expect((await broker.get(question.id)).status).toBe('pending');
  });

  test('drops keys that follow an answer, so that they miss the next question', async () => {
    const [first, second] = [await broker.ask(confirm('First?')), await broker.ask(confirm('Second?'))];
    const terminal = answer();
    await terminal.reply('First?', 'y\ry\r');
    await terminal.reply('Second?', 'n\r');
    expect([await recorded(first), await recorded(second)]).toEqual([true, false]);
  });

  test('holds back the next question when another answers in the middle of a reply', async () => {
    const [first, second] = [await broker.ask(confirm('First?')), await broker.ask(confirm('Second?'))];
    const terminal = answer();
    await terminal.reply('First?', 'y');
    await terminal.sees('= Yes');
    await answerElsewhere(first, false);
    await terminal.sees('Answered by bo through the API: No');
    await terminal.sees('Press Tab');
    terminal.send(`es\ry\r${tab}`);
    await terminal.reply('Second?', 'no: too soon\r');
    expect((await broker.settled(second.id)).answer).toMatchObject({ value: false, comment: 'too soon' });
  });

  test('moves on by itself when nothing was typed, and after a restart of the server', async () => {
    const first = await broker.ask(confirm('First?'));
    const terminal = answer();
    await terminal.reply('First?', '');
    await broker.restart(() => terminal.sees('Reconnecting'));
    await answerElsewhere(first, true);
    const second = await broker.ask(confirm('Second?'));
    await terminal.reply('Second?', 'y\r');
    expect(await recorded(second)).toBe(true);
  });

  test('asks before it takes "quit" for a dismissal, and leaves a question for later at Esc', async () => {
    const later = await broker.ask(confirm('Later?'));
    const question = await broker.ask({ type: 'text', prompt: 'Name?' });
    const terminal = answer('--once');
    await terminal.reply('Later?', esc);
    await terminal.reply('Name?', 'quit\r');
    await terminal.reply('Dismiss this question?', 'n\r');
    await terminal.reply('Back to the question', 'Cancel\r');
    await terminal.reply('Dismiss this question?', 'y\r');
    expect((await terminal.finished).code).toBe(0);
    expect(await broker.get(question.id)).toMatchObject({ status: 'cancelled', reason: 'dismissed' });
    expect((await broker.get(later.id)).status).toBe('pending');
  });

  test('goes on with a stored form, goes back, and never shows or stores its secret', async () => {
    const token = { id: 'token', type: 'text', prompt: 'Token?', secret: true };
    const { id } = await broker.ask({ ...SIGN_UP, fields: [...SIGN_UP.fields, token] });
    await broker.admin.put(`/api/questions/${id}/draft`, { by: 'ann', values: { name: 'Ann' } });
    const terminal = answer(id);
    await terminal.reply('2 of 3: City?', 'back\r');
    await terminal.reply('Enter for Ann', 'Anne\r');
    await terminal.reply('2 of 3: City?', 'SKIP\r');
    await terminal.reply('3 of 3: Token?', ' hunter2x\x7f\r');
    await terminal.sees('Token? – ***');
    expect((await broker.admin.get(`/api/questions/${id}/draft?by=ann`)).body.values).toEqual({
      name: 'Anne',
      city: null,
    });
    terminal.send('yes\r');
    expect(await recorded({ id })).toEqual({ name: 'Anne', city: null, token: ' hunter2' });
    expect((await terminal.finished).stdout).not.toContain('hunter');
  });

  test("keeps an agent's text from driving the terminal, and scrolls a long menu", async () => {
    const options = Array.from({ length: 60 }, (_, index) => `pick\x1b[2J-${index}`);
    const question = await broker.ask(
      { type: 'select', prompt: 'Pick\x1b]0;x\x07\n✓ Recorded: Yes', options },
      { context: 'a\u202eb' },
    );
    const terminal = answer(question.id);
    await terminal.sees('  │ ✓ Recorded: Yes');
    await terminal.reply('(1–22 / 60)', `${KEYS.up}${enter}`);
    expect(await recorded(question)).toBe(options[59]);
    const { stdout } = await terminal.finished;
    for (const sequence of ['\x1b]', '\x1b[2J', '\u202e']) expect(stdout).not.toContain(sequence);
  });
});
