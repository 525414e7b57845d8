import { randomUUID } from 'node:crypto';
import { afterAll, expect } from 'vitest';
import { wordsOf } from '../../src/sandbox/stand-ins/teams/card.js';
import { chatOf, startTeamsStandIn } from '../../src/sandbox/stand-ins/teams/index.js';
import { startBroker } from '../support/broker.js';

export const CONFIRM = { type: 'confirm', prompt: 'Archive 47 notes?' };
export const NUMBER = { type: 'number', prompt: 'How many seats?' };

/** A broker whose Microsoft is the stand-in. Call it at the top of a test file. */
export async function startTeams(more: Parameters<typeof startBroker>[0] = {}) {
  const teams = await startTeamsStandIn();
  const broker = await startBroker({ ...more, env: { ...teams.env, ...more.env } });
  teams.connect(broker.url);
  afterAll(async () => {
    await broker.stop();
    await teams.close();
  });
  const { tenant } = teams;
  const shownTo = (address: string) =>
    tenant.messages.filter(
      ({ conversation, card }) => card && [address, chatOf(address)].includes(conversation),
    );

  /** Does something, and waits for the bot's next message to that address. */
  async function told(address: string, act: () => Promise<unknown>) {
    const before = shownTo(address).length;
    await act();
    await expect.poll(() => shownTo(address).length).toBeGreaterThan(before);
    const message = shownTo(address)[before];
    return { message, words: wordsOf(message.card) };
  }

  return {
    ...{ teams, tenant, broker, shownTo, told },
    /** Someone who has installed the app. */
    async newUser(email?: string) {
      const user = randomUUID();
      if (email) tenant.emails.set(user, email);
      await told(user, () => teams.install(user));
      return user;
    },
    async newRoom(kind = 'tacv2') {
      const room = `19:${randomUUID()}@thread.${kind}`;
      await told(room, () => teams.install(randomUUID(), room));
      return room;
    },
    async ask(address: string, request: object = CONFIRM, asking: object = {}) {
      const { id } = await broker.ask(request, { to: `teams:${address}`, ...asking });
      expect(await broker.delivered(id)).toMatchObject([{ status: 'sent' }]);
      return { id, message: shownTo(address).at(-1) };
    },
    /** The recorded value, or else the question's status. */
    async outcome({ id }) {
      const { status, answer } = await broker.get(id);
      return answer ? answer.value : status;
    },
  };
}
