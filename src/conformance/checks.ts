import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { english, translator } from '../messages/index.js';
import type { RequestInput } from '../sdk/index.js';
import { digestChecks } from './digests.js';
import { CONFIRM, HOSTILE, NUMBER, options, SELECT } from './samples.js';
import { type Check, check } from './scene.js';

const INPUTS: [request: RequestInput, reply: string, value: unknown][] = [
  [CONFIRM, 'no', false],
  [SELECT, 'Lima', 'lima'],
  [{ type: 'multiselect', prompt: 'Which cities?', options }, 'Oslo, Cairo', ['oslo', 'cairo']],
  [{ type: 'text', prompt: 'Which title?' }, 'Café <R&D> 東京', 'Café <R&D> 東京'],
  [
    { type: 'textarea', prompt: 'Which steps?' },
    'Drain the queue\nthen restart it',
    'Drain the queue\nthen restart it',
  ],
  [NUMBER, '12.5', 12.5],
  [{ type: 'slider', prompt: 'How urgent?', validation: { min: 1, max: 5 } }, '4', 4],
  [{ type: 'date', prompt: 'Which day?' }, '2031-03-15', '2031-03-15'],
];

const MACHINE_REPLIES = 16;
/** The loop guard's ten, with the question and its receipt. */
const MOST_TO_A_MACHINE = 12;

function receipt(value: string, t = english): string {
  return t('receipt.answered', { type: 'number', value });
}

export const checks: readonly Check[] = [
  ...INPUTS.map(([request, reply, value]) =>
    check(`a typed reply answers a ${request.type}`, async (scene) => {
      const asked = await scene.ask(request);
      await scene.player.reply(asked.message, reply);
      await scene.hasAnswer(asked, value);
    }),
  ),

  check('each choice is shown, and its button or its name answers', async (scene) => {
    const { player } = scene;
    const asked = await scene.ask(SELECT);
    for (const { label } of options) await scene.sees(label);
    await (player.press ? player.press(asked.message, 'Cairo') : player.reply(asked.message, 'Cairo'));
    await scene.hasAnswer(asked, 'cairo');
  }),

  check('a likely value is read back, and only a yes records it', async (scene) => {
    const asked = await scene.ask(NUMBER);
    const message = await scene.told(
      asked,
      'I think we need 12 seats for the team',
      english('readBack.ask', { value: '12' }),
    );
    await scene.isOpen(asked);
    await scene.agree({ message });
    await scene.hasAnswer(asked, 12);
  }),

  check(
    'a question reaches the agent, whose reply is marked, stays text and suggests a value',
    async (scene) => {
      const { messages } = scene.askwire;
      const asked = await scene.ask(NUMBER, NUMBER.prompt, { conversation: true });
      await scene.told(asked, 'why?', english('thread.passedOn'));
      assert.deepEqual(
        (await messages.list(asked.id)).map(({ text }) => text),
        ['why?'],
      );
      await messages.send(asked.id, { text: HOSTILE, suggest: 7 });
      const message = await scene.sees(HOSTILE);
      assert(
        message.text.includes(english('thread.agentWrites')),
        "The agent's words are not marked as its own.",
      );
      await scene.sees(english('readBack.offer', { value: '7' }));
      await scene.isOpen(asked);
      await scene.agree({ message });
      await scene.hasAnswer(asked, 7);
    },
  ),

  check('a changed question is marked, and a late yes to the first approves nothing', async (scene) => {
    const first = await scene.ask(CONFIRM, CONFIRM.prompt, { conversation: true });
    await scene.told(first, 'Only the old ones, please', english('thread.passedOn'));
    const prompt = 'Archive only the old notes?';
    const changed = await scene.ask({ ...CONFIRM, prompt }, prompt, { replaces: first.id });
    assert.match(changed.message.text, /changed/i);
    await scene.told(first, 'yes', english('ending.replaced'));
    await scene.hasAnswer(first, undefined);
    await scene.isOpen(changed);
    await scene.agree(changed);
    await scene.hasAnswer(changed, true);
  }),

  check('a form is recorded only once it is whole', async (scene) => {
    const fields = [
      { ...NUMBER, id: 'seats' },
      { ...SELECT, id: 'city' },
    ];
    const asked = await scene.ask({ type: 'form', prompt: 'Plan the trip', fields });
    const inSteps = scene.driver.forms === 'steps';
    await scene.told(asked, inSteps ? '12' : 'seats: 12', inSteps ? SELECT.prompt : english('reAsk.missing'));
    if (inSteps) await scene.told(asked, 'Lima', english('form.review'));
    await scene.isOpen(asked);
    await scene.player.reply(asked.message, inSteps ? 'yes' : 'city: Lima');
    await scene.hasAnswer(asked, { seats: 12, city: 'lima' });
  }),

  check('a reply that does not fit is asked again, and the next one gets a receipt', async (scene) => {
    const asked = await scene.ask({ ...NUMBER, validation: { max: 20 } });
    await scene.told(asked, '99', english('check.tooLarge', { max: 20 }));
    await scene.isOpen(asked);
    await scene.told(asked, '19', receipt('19'));
    await scene.hasAnswer(asked, 19);
  }),

  check('a late reply changes nothing, and is told how the question ended', async (scene) => {
    const asked = await scene.ask(NUMBER);
    await scene.askwire.questions.answer(asked.id, { value: 735, by: 'someone' });
    await scene.told(asked, '12', '735');
    await scene.hasAnswer(asked, 735);
  }),

  check('a reply that is delivered twice counts once', async (scene) => {
    const first = await scene.ask(NUMBER);
    const again = await scene.player.reply(first.message, '12');
    await scene.sees(receipt('12'));
    const second = await scene.ask({ ...NUMBER, prompt: 'How many tables?' });
    await again();
    await scene.told(second, '3', receipt('3'));
    await scene.hasAnswer(second, 3);
    assert.equal(scene.player.seen().length, 4, 'Two questions and two receipts are all that is due.');
  }),

  check('of two open questions, a reply answers only the one that it names', async (scene) => {
    const older = await scene.ask(NUMBER);
    const newer = await scene.ask({ ...NUMBER, prompt: 'How many tables?' });
    if (scene.player.write) {
      await scene.player.write('99');
      await scene.sees(english('match.unclear'));
    }
    await scene.player.reply(older.message, '12');
    await scene.hasAnswer(older, 12);
    await scene.isOpen(newer);
    await scene.player.reply(newer.message, '3');
    await scene.hasAnswer(newer, 3);
  }),

  check('a stranger cannot answer', async (scene) => {
    const asked = await scene.ask(CONFIRM);
    const stranger = await scene.driver.newPlayer();
    await stranger.reply(asked.message, 'yes');
    await stranger.press?.(asked.message, 'Yes');
    await scene.player.reply(asked.message, 'no');
    await scene.hasAnswer(asked, false);
  }),

  check('a secret is neither read from a message nor repeated', async (scene) => {
    const secret = `key-${randomUUID()}`;
    const asked = await scene.ask({ type: 'text', prompt: 'Which key?', secret: true });
    const { text } = await scene.told(asked, secret, english('refusal.secret'));
    assert.match(text, /https?:\/\/\S+\/a\/\w+/, 'The refusal must lead to the answer page.');
    await scene.isOpen(asked);
    const kept = [
      scene.player.seen().map((each) => each.text),
      await scene.askwire.questions.history(asked.id),
    ];
    assert(!JSON.stringify(kept).includes(secret), 'The secret was repeated.');
  }),

  check("an agent's and a person's markup stays text", async (scene) => {
    const asked = await scene.ask({ type: 'text', prompt: HOSTILE });
    await scene.told(asked, '<i>a</i> &lt; <!here>', receipt('<i>a</i> &lt; <!here>'));
    await scene.hasAnswer(asked, '<i>a</i> &lt; <!here>');
  }),

  check("a question, an answer and its receipt outlive the provider's outage", async (scene) => {
    const { player } = scene;
    const before = await scene.ask(NUMBER);
    player.setDown(true);
    try {
      await player.reply(before.message, '12');
      await scene.hasAnswer(before, 12);
      const during = await scene.post(CONFIRM);
      await scene.state(during, 'a send to fail', ({ deliveries }) => deliveries.some(({ error }) => error));
    } finally {
      player.setDown(false);
    }
    await scene.sees(CONFIRM.prompt);
    await scene.sees(receipt('12'));
  }),

  check('a machine that answers everything is soon met with silence', async (scene) => {
    const asked = await scene.ask(NUMBER);
    await scene.told(asked, '12', receipt('12'));
    for (let turn = 1; turn <= MACHINE_REPLIES; turn++)
      await scene.player.reply(asked.message, `Ticket ${turn} has been opened for your message.`);
    // What was said to the machine is ahead of this in the outbox.
    await scene.ask(CONFIRM);
    const count = scene.player.seen().length - 1;
    assert(count <= MOST_TO_A_MACHINE, `${MACHINE_REPLIES} replies drew ${count} messages.`);
    await scene.hasAnswer(asked, 12);
  }),

  check("a reply is read, and its receipt written, in the person's locale", async (scene) => {
    const { people } = scene.askwire;
    const name = `conformance-${randomUUID()}`;
    await people.put(name, { addresses: [scene.player.address], locale: 'de-DE' });
    try {
      const asked = await scene.ask(NUMBER);
      await scene.told(asked, '1.234,5', receipt('', translator({ locale: 'de-DE', timezone: 'UTC' })));
      await scene.hasAnswer(asked, 1234.5);
    } finally {
      await people.delete(name);
    }
  }),

  ...digestChecks,
];
