import { expect, test, vi } from 'vitest';
import { answerInterrupts } from '../../src/adapters/langgraph.js';
import { usePerson } from './person.js';

vi.mock('@langchain/langgraph/package.json', () => ({ default: { version: '1.6.0' } }));
const person = usePerson();

test.each([
  [{ type: 'confirm', prompt: 'Pay 40?' }, { value: false }],
  [
    {
      action_request: { action: 'pay', args: { amount: 40 } },
      config: { allow_accept: true, allow_ignore: true },
    },
    [{ type: 'ignore' }],
  ],
])('a yes does not pass to the next interrupt where LangGraph repeats its id (%#)', async (value, second) => {
  const { askwire, options } = person({ value: true }, { value: false });
  await answerInterrupts(askwire, [{ id: 'node', value }], options);
  const { resume } = await answerInterrupts(askwire, [{ id: 'node', value }], options);
  expect(resume).toMatchObject({ node: second });
});
