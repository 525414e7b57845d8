import type { BrokerHost } from '../../src/channel/broker-host.js';
import { startBroker } from '../support/broker.js';
import { testChannel } from '../support/test-channel.js';

export const refund = (order: number) => ({ type: 'confirm', prompt: `Refund order ${order}?` });

/** A broker with one channel, on which ann and bob are registered. */
export async function startDesk({ name = 'chat', env = {} } = {}) {
  const chat = testChannel(name);
  let host: BrokerHost;
  const create = (given) => {
    host = given;
    return chat.create(given);
  };
  const broker = await startBroker({
    channels: [{ name, create }],
    env: { ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: '1000', ...env },
  });
  for (const person of ['ann', 'bob'])
    await broker.admin.put(`/api/people/${person}`, { addresses: [`${name}:${person}`] });
  return {
    broker,
    chat,
    get notices() {
      return host.notices;
    },
    /** Asks, and gives ann's copy. */
    async ask(request: object, asking = {}) {
      const { id } = await broker.ask(request, { to: ['ann'], ...asking });
      return chat.received(id, 'ann');
    },
    linkTo: (copies) => host.notices.reviewLink(copies.map(({ id }) => id)),
    valuesOf: (copies) =>
      Promise.all(copies.map(async ({ question }) => (await broker.get(question.id)).answer?.value ?? null)),
  };
}

export const shot = (page, name: string) =>
  process.env.SCREENSHOTS &&
  page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
