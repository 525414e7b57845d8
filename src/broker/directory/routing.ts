import { AddressError } from '../../channel/index.js';
import type { Person } from '../../protocol/directory.js';
import type { Target } from '../../store/record.js';
import { nameKey } from '../../store/table.js';
import { type Core, splitAddress } from '../core.js';
import { Refusal } from '../errors.js';

const MAX_TARGETS = 100;

export function isAddress(written: string): boolean {
  return written.includes(':');
}

/** The standard form of an address as someone wrote it, if its channel is set up and can use it. */
export async function parseAddress(
  core: Core,
  written: string,
  field: string,
): Promise<{ address: string; shared: boolean }> {
  const refusal = (why: string): Refusal =>
    Refusal.at(field, 'address', `${JSON.stringify(written)} cannot be used. ${why}`);
  const parts = splitAddress(written);
  const name = isAddress(written) ? parts.channel.trim().toLowerCase() : '';
  const channel = core.channels.get(name);
  if (!channel) {
    const needs = core.unsetChannels.get(name);
    if (needs) throw refusal(`The ${name} channel is not set up: set ${needs}.`);
    throw refusal(
      `Start an address with its channel: ${[...core.channels.keys(), ...core.unsetChannels.keys()].map((each) => `${each}:`).join(', ')}`,
    );
  }
  try {
    const { address, shared = false } = await channel.parseAddress(parts.to.trim());
    return { address: `${name}:${address}`, shared };
  } catch (error) {
    throw error instanceof AddressError ? refusal(error.message) : error;
  }
}

export function targetOfPerson({ name, addresses, locale, timezone, quietHours }: Person): Target {
  return { name, isPerson: true, addresses, locale, timezone, quietHours };
}

/** An address that belongs to a registered person is that person, asked at just this address. */
export async function targetOfAddress(core: Core, written: string, field: string): Promise<Target> {
  const { address, shared } = await parseAddress(core, written, field);
  if (shared) return { name: address, shared, addresses: [address] };
  const person = await core.store.people.at(address);
  return { ...(person ? targetOfPerson(person) : { name: address }), addresses: [address] };
}

/** Turns addresses, people and groups into those to ask. */
export async function resolveTargets(core: Core, to: string[], field: string): Promise<Target[]> {
  const targets: Target[] = [];
  const visited = new Set<string>();
  const visit = async (written: string, isMember: boolean): Promise<void> => {
    if (isAddress(written)) {
      targets.push(await targetOfAddress(core, written, field));
      return;
    }
    if (visited.has(nameKey(written))) return;
    visited.add(nameKey(written));
    const [person, group] = await Promise.all([
      core.store.people.get(written),
      core.store.groups.get(written),
    ]);
    if (person) targets.push(targetOfPerson(person));
    for (const member of group?.members ?? []) await visit(member, true);
    // A group outlives a member who has been deleted.
    if (!person && !group && !isMember) throw unknownName(written, field);
  };
  for (const written of to) await visit(written, false);

  if (to.length > 0 && targets.length === 0) {
    throw Refusal.at(
      field,
      'empty_group',
      `Nobody is left in ${to.map((name) => JSON.stringify(name)).join(', ')}. Add members.`,
    );
  }
  if (targets.length > MAX_TARGETS)
    throw Refusal.at(field, 'too_big', `That is ${targets.length} recipients. Ask at most ${MAX_TARGETS}.`);
  return targets;
}

export function unknownName(name: string, field: string): Refusal {
  const hint = name.includes('@') ? `email:${name}` : /^[+\d]/.test(name) ? `sms:${name}` : 'slack:U0123ABCD';
  const message = `There is no person or group ${JSON.stringify(name)}. Register it, or give an address such as ${JSON.stringify(hint)}.`;
  return Refusal.at(field, 'unknown_name', message);
}

/** Refuses a quorum that these targets could never reach. A shared room counts for everyone on its channel. */
export async function checkQuorum(
  core: Core,
  quorum: number,
  targets: Target[],
  voters: string[],
  field: string,
): Promise<void> {
  const rooms = targets.filter(({ shared }) => shared).map(({ name }) => `${splitAddress(name).channel}:`);
  const members = (rooms.length > 0 ? await core.store.people.all() : []).filter(({ addresses }) =>
    addresses.some((address) => rooms.some((room) => address.startsWith(room))),
  );
  const people = new Set([
    ...voters,
    ...[...targets.filter(({ isPerson }) => isPerson), ...members].map(({ name }) => name),
  ]);
  if (people.size >= quorum) return;
  const message = `A quorum of ${quorum} needs that many registered people, and the recipients include ${people.size}. Register or add people, or lower it.`;
  throw Refusal.at(field, 'quorum', message);
}
