import { z } from 'zod';
import { DeliveryError } from '../../channel/index.js';
import { type Message, message } from '../../messages/index.js';
import type { Person } from '../../protocol/directory.js';
import { type AddressLink, MAX_ADDRESSES } from '../../protocol/directory.js';
import { nameKey } from '../../store/names.js';
import type { State } from '../../store/redis/state.js';
import { Audit } from '../audit.js';
import { hashOf } from '../auth/access.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { randomText } from '../ids.js';
import { whyUnusable } from './routing.js';

const LIFE_MS = 86_400_000;

const storedSchema = z.object({ name: z.string(), expiresAt: z.number() });

/** One-time links, each of which adds the address that opens it to a person. Only a link's hash is stored. */
export class AddressLinks {
  private readonly state: State;

  constructor(private readonly core: Core) {
    this.state = core.store.state('_address-links');
  }

  /** Replaces the person's earlier link. */
  async create(name: string, channelName: string): Promise<AddressLink> {
    const { core, state } = this;
    const person = await core.store.people.get(name);
    if (!person) throw Refusal.notFound('person', name);
    const refusal = (why: string): Refusal => Refusal.at('channel', 'link', why);
    const channel = core.channels.get(channelName);
    if (!channel) throw refusal(whyUnusable(core, channelName));
    if (!channel.linkFor)
      throw refusal(`The ${channelName} channel has no links. Give the person's address.`);
    if (person.addresses.length >= MAX_ADDRESSES)
      throw refusal(`A person has at most ${MAX_ADDRESSES} addresses. Remove one first.`);

    const token = randomText(32);
    const url = await channel.linkFor(token).catch((error: unknown) => {
      throw error instanceof DeliveryError ? refusal(error.message) : error;
    });
    const hash = hashOf(`${channelName}:${token}`);
    const stored = { name: person.name, expiresAt: core.now() + LIFE_MS };
    await state.set(`link:${hash}`, JSON.stringify(stored), { ttlMs: LIFE_MS });
    await state.set(slotOf(name), hash, { ttlMs: LIFE_MS });
    return {
      name: person.name,
      channel: channelName,
      url,
      expiresAt: new Date(stored.expiresAt).toISOString(),
    };
  }

  /** The person at an address. One that is nobody's goes to the one person who has any of these emails. */
  async recognize(
    channel: string,
    from: string,
    emails: () => Promise<string[]>,
  ): Promise<{ name: string; isNew: boolean } | null> {
    const { people } = this.core.store;
    const address = `${channel}:${from}`;
    const known = await people.at(address);
    if (known) return { name: known.name, isNew: false };
    const found = await Promise.all(
      (await emails()).map((email) => people.at(`email:${email.toLowerCase()}`)),
    );
    const [person, ...others] = found.filter((each) => each !== null);
    if (!person || others.some(({ name }) => name !== person.name)) return null;
    // A mailbox can pass to a newcomer, who must not become the person that had it.
    const isTaken = person.addresses.some((each) => each.startsWith(`${channel}:`));
    if (isTaken || person.addresses.length >= MAX_ADDRESSES) return null;
    const isLinked = await this.link({ ...person, addresses: [address, ...person.addresses] }, channel);
    return isLinked ? { name: person.name, isNew: true } : null;
  }

  /** False if someone else has the address. */
  private async link(person: Person, channel: string): Promise<boolean> {
    const { core } = this;
    const act = {
      action: 'person.link',
      target: person.name,
      detail: { channel, addresses: person.addresses },
    };
    try {
      await new Audit(core).record({ actor: person.name, via: 'channel' }, act, async () => {
        if (await core.store.people.put(person)) throw new Refusal('forbidden', 'The address is taken.');
      });
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  revoke(name: string): Promise<void> {
    return this.state.delete(slotOf(name));
  }

  /** Uses up a link, and says what came of it. One that was opened in a room, with no `address`, links nobody. */
  redeem(channel: string, token: string, address: string | null): Promise<Message> {
    const { core, state } = this;
    const hash = hashOf(`${channel}:${token}`);
    return state.withLease(hash, async () => {
      const link = storedSchema.nullable().parse(JSON.parse((await state.get(`link:${hash}`)) ?? 'null'));
      const person = link && link.expiresAt > core.now() ? await core.store.people.get(link.name) : null;
      if (!person) return message('address.linkGone');
      const linked = message('address.linked', { name: person.name });
      // The same chat may open it twice, and a provider may deliver it twice.
      if ((await state.get(slotOf(person.name))) !== hash)
        return address && person.addresses.includes(address) ? linked : message('address.linkGone');

      if (address) {
        const addresses = [...new Set([address, ...person.addresses])];
        if (addresses.length > MAX_ADDRESSES) return message('address.linkGone');
        if (!(await this.link({ ...person, addresses }, channel))) return message('address.taken');
        core.log.info({ channel, person: person.name }, 'an address was linked');
      }
      await this.revoke(person.name);
      return address ? linked : message('address.notInRoom');
    });
  }
}

function slotOf(name: string): string {
  return `person:${nameKey(name)}`;
}
