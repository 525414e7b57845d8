import { expect } from 'vitest';
import { type SlackStandInOptions, startSlackStandIn } from '../../src/sandbox/stand-ins/slack/index.js';
import { startBroker } from '../support/broker.js';

export const confirm = { type: 'confirm', prompt: 'Archive 47 notes?' };
export const numbered = (count: number, name = 'Option') =>
  Array.from({ length: count }, (_, index) => `${name} ${index + 1}`);

/** All the words of a message or view. */
export function wordsOf(drawn: unknown): string {
  if (typeof drawn !== 'object' || drawn === null) return '';
  return Object.entries(drawn)
    .map(([key, value]) => (key === 'text' && typeof value === 'string' ? value : wordsOf(value)))
    .filter(Boolean)
    .join('\n');
}

export const buttonsOf = ({ blocks }) =>
  blocks.flatMap((block) => (block.type === 'actions' ? block.elements.map(({ text }) => text.text) : []));
export const inputsOf = ({ blocks }) => blocks.filter(({ type }) => type === 'input');

/** A broker whose Slack is the stand-in. Ann and Bob are in #ops, and Eve is not. */
export async function startWorld(options: SlackStandInOptions = {}, env: Record<string, string> = {}) {
  const slack = await startSlackStandIn({
    users: ['U0ANN', 'U0BOB', 'U0EVE', ...numbered(50, 'U0P').map((id) => id.replace(' ', ''))],
    channels: [
      { id: 'C0OPS', name: 'ops', members: ['U0ANN', ...numbered(150, 'U0X'), 'U0BOB'] },
      { id: 'C0CLOSED', name: 'closed', members: ['U0ANN'], hasBot: false },
    ],
    ...options,
  });
  const broker = await startBroker({ env: { ...slack.env, ...env } });
  slack.connect(broker.url);
  const messagesOf = (id: string) =>
    slack.messages.filter((message) => JSON.stringify(message.blocks).includes(`"value":"${id}.`));
  let people = 0;
  return {
    slack,
    broker,
    messagesOf,
    ann: slack.as('U0ANN'),
    bob: slack.as('U0BOB'),
    eve: slack.as('U0EVE'),
    /** Someone who has been asked nothing yet. */
    newcomer: () => slack.as(`U0P${++people}`),
    /** Asks, by default Ann, and waits for the message. */
    async ask(request: object, asking: object = {}) {
      const { id, jobId } = await broker.ask(request, { to: 'slack:U0ANN', ...asking });
      for (const delivery of await broker.delivered(id)) expect(delivery).toMatchObject({ status: 'sent' });
      return { id, jobId, message: messagesOf(id)[0] };
    },
    answerOf: async (id: string) => (await broker.settled(id)).answer,
    statusOf: async (id: string) => (await broker.get(id)).status,
    /** Does something, and waits for what the app then says to that person alone. */
    async told({ id }: { id: string }, act: () => Promise<unknown>) {
      const notices = [];
      const stop = slack.onChange((change) => {
        const message = 'message' in change && change.message;
        if (!message || message.user === id || message.edits > 0) return;
        if (message.visibleTo === id || message.channel === `D${id}`) notices.push(message);
      });
      await act();
      await expect.poll(() => notices.length).toBeGreaterThan(0);
      stop();
      return notices[0];
    },
    async stop() {
      await broker.stop();
      await slack.close();
    },
  };
}
