import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { english, translator } from '../messages/index.js';
import { CONFIRM, HOSTILE, NUMBER, SELECT } from './samples.js';
import { type Asked, type Check, check, type Scene } from './scene.js';

// For a channel whose questions are calls. A player's `reply` presses keys, and an empty one stays silent.

const YES = english('value.yes');

function receipt(value: string, t = english): string {
  return t('receipt.answered', { type: 'confirm', value });
}

/** A failed copy is what has the next address asked. */
async function isMissed(scene: Scene, asked: Pick<Asked, 'id'>): Promise<void> {
  const { status } = await scene.state(asked.id, 'the call to fail', ({ deliveries }) =>
    deliveries.every((delivery) => delivery.status === 'failed'),
  );
  assert.equal(status, 'pending');
}

export const callChecks: readonly Check[] = [
  check('a call says who asks and each choice, and a key is said back before 1 records it', async (scene) => {
    const asked = await scene.ask(SELECT, SELECT.prompt, { agent: 'planner' });
    for (const words of ['planner', ...SELECT.options.map(({ label }) => label)]) await scene.sees(words);
    await scene.told(asked, '2', 'Lima');
    await scene.isOpen(asked);
    await scene.told(asked, '1', receipt('Lima'));
    await scene.hasAnswer(asked, 'lima');
  }),

  check('a key that is no choice, or is not followed by 1, records nothing', async (scene) => {
    const asked = await scene.ask(CONFIRM);
    for (const key of ['7', '0', '*', '#']) await scene.told(asked, key, CONFIRM.prompt);
    await scene.told(asked, '1', YES);
    await scene.told(asked, '2', CONFIRM.prompt);
    await scene.isOpen(asked);
    await scene.player.reply(asked.message, '21');
    await scene.hasAnswer(asked, false);
  }),

  check('silence answers nothing, and ends the call', async (scene) => {
    const asked = await scene.ask(CONFIRM);
    for (const key of ['1', '', '']) await scene.player.reply(asked.message, key);
    await isMissed(scene, asked);
  }),

  check('hanging up answers nothing', async (scene) => {
    const asked = await scene.ask(CONFIRM);
    await scene.told(asked, '1', YES);
    assert(scene.player.hangUp, 'A player who takes calls needs hangUp.');
    await scene.player.hangUp(asked.message);
    await isMissed(scene, asked);
  }),

  ...Object.entries({
    'a number': [NUMBER, {}],
    'a secret': [{ type: 'text', prompt: 'Which key?', secret: true }, {}],
    'a question with context': [CONFIRM, { context: 'DROP TABLE notes' }],
  } as const).map(([name, [request, more]]) =>
    check(`a call says that it cannot take ${name}`, async (scene) => {
      const id = await scene.post(request, more);
      await scene.sees(request.prompt);
      await scene.sees(english('voice.notByPhone'));
      await isMissed(scene, { id });
    }),
  ),

  check('a question that settles elsewhere ends its call, and says so', async (scene) => {
    const asked = await scene.ask(CONFIRM);
    await scene.askwire.questions.answer(asked.id, { value: false, by: 'someone' });
    await scene.sees('someone');
    await scene.hasAnswer(asked, false);
  }),

  check('a key that is delivered twice counts once, and for its own question', async (scene) => {
    const first = await scene.ask(CONFIRM);
    const again = await scene.player.reply(first.message, '11');
    await scene.hasAnswer(first, true);
    const second = await scene.ask({ ...CONFIRM, prompt: 'Delete the notes?' });
    await scene.told(second, '1', YES);
    await again();
    await scene.isOpen(second);
  }),

  check("an agent's markup is spoken as text", async (scene) => {
    const asked = await scene.ask({ ...CONFIRM, prompt: HOSTILE, confirmText: '</Say><Hangup/>' });
    await scene.told(asked, '1', '</Say><Hangup/>');
    await scene.told(asked, '1', receipt('</Say><Hangup/>'));
  }),

  check("a call outlives the provider's outage", async (scene) => {
    scene.player.setDown(true);
    try {
      const id = await scene.post(CONFIRM);
      await scene.state(id, 'a send to fail', ({ deliveries }) => deliveries.some(({ error }) => error));
    } finally {
      scene.player.setDown(false);
    }
    await scene.sees(CONFIRM.prompt);
  }),

  check("a call is in the person's language", async (scene) => {
    const { people } = scene.askwire;
    const name = `conformance-${randomUUID()}`;
    const t = translator({ locale: 'de-DE', timezone: 'UTC' });
    await people.put(name, { addresses: [scene.player.address], locale: t.locale });
    try {
      await scene.told(await scene.ask(CONFIRM), '21', receipt(t('value.no'), t));
    } finally {
      await people.delete(name);
    }
  }),
];
