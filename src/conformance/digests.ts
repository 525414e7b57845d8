import assert from 'node:assert/strict';
import { english } from '../messages/index.js';
import type { RequestInput } from '../sdk/index.js';
import type { Seen } from './driver.js';
import { type Check, check, type Scene } from './scene.js';

/** Long enough for all of a check's questions to be asked on a busy machine. */
const WAIT = '3s';

const refund = (order: number): RequestInput => ({ type: 'confirm', prompt: `Refund order ${order}?` });
const SEATS: RequestInput = { type: 'number', prompt: 'How many seats?' };

interface Listed {
  id: string;
  code: string;
}

/** Asks three questions, and finds each one's code in the one message that they come in. */
async function digestOf(
  scene: Scene,
  ...requests: [RequestInput, RequestInput, RequestInput]
): Promise<{ message: Seen; listed: [Listed, Listed, Listed] }> {
  const post = async (request: RequestInput): Promise<Listed> => {
    const id = await scene.post(request, { digest: WAIT });
    await scene.state(id, 'the digest to be sent', ({ deliveries }) => deliveries[0]?.status !== 'queued');
    const { text } = await scene.sees(request.prompt);
    const [, code] = /#([A-Z]\d+) $/.exec(text.slice(0, text.indexOf(request.prompt))) ?? [];
    assert(code, `The digest shows no code before "${request.prompt}":\n${text}`);
    return { id, code };
  };
  const listed = await Promise.all([post(requests[0]), post(requests[1]), post(requests[2])]);
  return { message: await scene.sees(english('digest.title', { count: 3 })), listed };
}

/** Writes with no question named, and waits to be told these words. */
async function says(scene: Scene, under: Seen, text: string, words: string): Promise<Seen> {
  const { player } = scene;
  const before = player.seen().length;
  await (player.write ? player.write(text) : player.reply(under, text));
  return scene.sees(words, before);
}

const recorded = (value: string): string => english('receipt.answered', { type: 'confirm', value });

export const digestChecks: readonly Check[] = [
  check(
    'a digest is one message with each code and a link, and a bare yes answers none of it',
    async (scene) => {
      const hostile = 'Run <b>this</b> &amp; <!channel>?';
      const { message, listed } = await digestOf(
        scene,
        refund(1),
        { type: 'confirm', prompt: hostile },
        SEATS,
      );
      assert.equal(scene.player.seen().length, 1, 'Three questions in a digest are one message.');
      assert.match(message.text, /https?:\/\/\S+\/r\/\w+/, 'A digest must lead to its review page.');
      await says(scene, message, 'yes', 'recorded');
      for (const each of listed) await scene.isOpen(each);
      const [first, second] = listed;
      await says(scene, message, `${first.code} no`, recorded('No'));
      await scene.hasAnswer(first, false);
      await scene.isOpen(second);
    },
  ),

  check('one reply answers several questions, and gets one receipt', async (scene) => {
    const { message, listed } = await digestOf(scene, refund(1), refund(2), SEATS);
    const [first, second, seats] = listed;
    const reply = `${first.code} ${second.code} yes\n${seats.code} 12`;
    await says(scene, message, reply, `${first.code}, ${second.code} - ${recorded('Yes')}`);
    await scene.hasAnswer(first, true);
    await scene.hasAnswer(second, true);
    await scene.hasAnswer(seats, 12);
    assert.equal(scene.player.seen().length, 2, 'The digest and one receipt are all that is due.');
  }),

  check('a doubtful line records nothing, and a closed or unknown code is told of', async (scene) => {
    const { message, listed } = await digestOf(scene, refund(1), refund(2), refund(3));
    const [first, second, third] = listed;
    const doubt = english('several.doubtful', { codes: second.code });
    await says(scene, message, `${first.code} yes\n${second.code} maybe`, doubt);
    await scene.isOpen(first);
    await scene.askwire.questions.answer(third.id, { value: false, by: 'someone' });
    const unknown = `U999 - ${english('several.unknown')}`;
    await says(scene, message, `${first.code} ${third.code} U999 yes`, unknown);
    await scene.sees(`${third.code} - ${english('notice.closedTerse')}`);
    await scene.hasAnswer(first, true);
    await scene.hasAnswer(third, false);
    await scene.isOpen(second);
  }),

  check('ALL YES names the count, and covers only the confirms that were listed', async (scene) => {
    const { message, listed } = await digestOf(scene, refund(1), refund(2), SEATS);
    const [first, second, seats] = listed;
    const later = await scene.ask(refund(4));
    const offer = await says(scene, message, 'ALL YES', english('several.count', { count: 2 }));
    await scene.isOpen(first);
    await (scene.player.press?.(offer, english('several.confirm')) ??
      says(scene, offer, 'yes', recorded('Yes')));
    await scene.hasAnswer(first, true);
    await scene.hasAnswer(second, true);
    await scene.isOpen(seats);
    await scene.isOpen(later);
  }),
];
