import { expect } from 'vitest';
import {
  AddressError,
  type Channel,
  type ChannelHost,
  type Copy,
  type ReplyContent,
} from '../../src/channel/public.js';

/** A channel as an app would write one, which keeps what it is handed. An address that starts with # is shared. */
export function testChannel(name: string, overrides: Partial<Channel> = {}) {
  const sent: Copy[] = [];
  const updates: Copy[] = [];
  let host: ChannelHost;
  const copiesOf = (id: string, to?: string) =>
    sent.filter((copy) => copy.question.id === id && (!to || copy.to === to));
  return {
    name,
    sent,
    updates,
    copiesOf,
    get inbox() {
      return host?.inbox;
    },
    get state() {
      return host?.state;
    },
    create(given: ChannelHost): Channel {
      host = given;
      return {
        parseAddress(address) {
          if (!/^[#+]?\w+$/.test(address)) throw new AddressError('Use one word.');
          return { address: address.toLowerCase(), shared: address.startsWith('#') };
        },
        update: async (copy) => void updates.push(copy),
        ...overrides,
        async send(copy) {
          await overrides.send?.(copy);
          return { ref: `message-${sent.push(copy)}` };
        },
      };
    },
    /** Waits for the nth copy of a question to reach an address. */
    async received(id: string, to?: string, count = 1) {
      await expect.poll(() => copiesOf(id, to).length).toBeGreaterThanOrEqual(count);
      return copiesOf(id, to)[count - 1];
    },
    reply(copy: Copy, content: string | ReplyContent, more: { from?: string; messageId?: string } = {}) {
      return host.inbox.reply({
        copyId: copy.id,
        from: copy.to,
        content: typeof content === 'string' ? { kind: 'text', text: content } : content,
        ...more,
      });
    },
  };
}
