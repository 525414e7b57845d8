import { expect, test } from 'vitest';
import { freshBroker } from '../inbox/support.js';
import { runCli } from '../support/cli.js';

const answer = (broker, id, input) => runCli(broker, ['answer', id, '--by', 'Ann'], { input });

test('askwire answer shows a long scope whole, and takes ALWAYS', async () => {
  const broker = await freshBroker();
  const remember = { scope: `${'make a && '.repeat(60)}make\n\u001b[2Kclean` };
  const ask = () => broker.ask({ type: 'confirm', prompt: 'Build?' }, { to: 'Ann', remember });
  const { stderr } = await answer(broker, (await ask()).id, 'always\n');
  expect(stderr).toContain(`Scope: "${'make a && '.repeat(60)}make\\n\\u{1b}[2Kclean"`);
  expect(stderr).toContain('allowed until');
  expect((await ask()).reason).toBe('standing');
});

test('askwire answer hands a question over, and does not take that for its text', async () => {
  const broker = await freshBroker();
  const { id } = await broker.ask({ type: 'text', prompt: 'Why?' }, { to: 'Ann', handOver: true });
  const { stderr } = await answer(broker, id, 'hand over bob\n');
  expect(stderr).toContain('passed to someone else');
  expect(await broker.get(id)).toMatchObject({ status: 'pending', to: ['Bob'] });
});
