import { z } from 'zod';
import { AddressError, type Copy } from '../../channel/index.js';
import { millisecondsOf } from '../../protocol/common.js';
import type { Person } from '../../protocol/directory.js';
import { nameKey } from '../../store/names.js';
import type { Target } from '../../store/record.js';
import { type Core, splitAddress } from '../core.js';
import { nullIfRefused, Refusal } from '../errors.js';
import { onDuty } from './rotation.js';

const MAX_TARGETS = 100;

export function isAddress(written: string): boolean {
  return written.includes(':');
}

export function whyUnusable({ channels, unsetChannels }: Core, channel: string): string {
  const needs = unsetChannels.get(channel);
  if (needs) return `The ${channel} channel is not set up: set ${needs}.`;
  const prefixes = [...channels.keys(), ...unsetChannels.keys()].map((name) => `${name}:`);
  return `Start an address with its channel: ${prefixes.join(', ')}`;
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
  if (!channel) throw refusal(whyUnusable(core, name));
  try {
    const { address, shared = false } = await channel.parseAddress(parts.to.trim());
    return { address: `${name}:${address}`, shared };
  } catch (error) {
    throw error instanceof AddressError ? refusal(error.message) : error;
  }
}

function emailMatcherOf({ channels }: Core): string | undefined {
  return [...channels].find(([, channel]) => channel.matchesByEmail)?.[0];
}

/** An email address that no mail goes to, and by which another channel knows its person. Otherwise undefined. */
export function identifyingEmail(core: Core, written: string): string | undefined {
  if (core.channels.has('email') || !emailMatcherOf(core)) return undefined;
  const { channel, to } = splitAddress(written.toLowerCase());
  return channel.trim() === 'email' && z.email().safeParse(to.trim()).success
    ? `email:${to.trim()}`
    : undefined;
}

/** The stored spelling of a person or address. One that is unknown, or no longer set up, stays as written. */
export async function standardName(core: Core, written: string): Promise<string> {
  if (!isAddress(written)) return (await core.store.people.get(written))?.name ?? written;
  return (await parseAddress(core, written, 'to').catch(nullIfRefused))?.address ?? written;
}

export function targetOfPerson({ name, addresses, locale, timezone, quietHours, digest }: Person): Target {
  const digestMs = digest === undefined ? undefined : millisecondsOf(digest);
  return { name, isPerson: true, addresses, locale, timezone, quietHours, digestMs };
}

/** Whether one of these addresses is in the room that the copy went to. Where its channel cannot tell, any on it is. */
export async function isInRoom({ channels }: Core, addresses: string[], copy: Copy): Promise<boolean> {
  const room = channels.get(copy.channel);
  for (const { channel, to } of addresses.map(splitAddress))
    if (channel === copy.channel && room && ((await room.isMember?.(to, copy)) ?? true)) return true;
  return false;
}

export function awayUntil({ away }: Person, now: number): number | undefined {
  const until = away && Date.parse(away.until);
  return until && until > now ? until : undefined;
}

/** An address that belongs to a registered person is that person, asked at just this address. */
async function targetOfAddress(core: Core, written: string, field: string): Promise<Target> {
  const { address, shared } = await parseAddress(core, written, field);
  if (shared) return { name: address, shared, addresses: [address] };
  const person = await core.store.people.at(address);
  return {
    ...(person ? { ...targetOfPerson(person), awayUntil: awayUntil(person, core.now()) } : { name: address }),
    addresses: [address],
  };
}

/** A person's channel may have lost its settings since they were stored, and a copy there would wait for ever. */
function reachableTarget(core: Core, person: Person, field: string): Target {
  const addresses = person.addresses.filter((address) => core.channels.has(splitAddress(address).channel));
  const [first] = person.addresses;
  if (first === undefined || addresses.length > 0)
    return { ...targetOfPerson({ ...person, addresses }), awayUntil: awayUntil(person, core.now()) };
  const why = identifyingEmail(core, first)
    ? `They have yet to install the ${emailMatcherOf(core)} app or write to it, and no mail is set up.`
    : whyUnusable(core, splitAddress(first).channel);
  throw Refusal.at(field, 'address', `No address of ${JSON.stringify(person.name)} can be used. ${why}`);
}

/** Turns addresses, people and groups into those to ask. */
export async function resolveTargets(core: Core, to: string[], field: string): Promise<Target[]> {
  const targets: Target[] = [];
  const visited = new Set<string>();
  const visit = async (written: string, isMember: boolean, standsFor?: string): Promise<void> => {
    if (isAddress(written)) {
      targets.push({ ...(await targetOfAddress(core, written, field)), standsFor });
      return;
    }
    // Someone may hold several places, of which a change of shift ends only one.
    const place = nameKey(JSON.stringify([written, standsFor]));
    if (visited.has(place)) return;
    visited.add(place);
    const [person, group] = await Promise.all([
      core.store.people.get(written),
      core.store.groups.get(written),
    ]);
    if (person) targets.push({ ...reachableTarget(core, person, field), standsFor });
    const member = group && onDuty(group, core.now());
    if (member) await visit(member, true, standsFor ?? group.name);
    else for (const each of group?.members ?? []) await visit(each, true, standsFor);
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
  checkTargetCount(targets.length, field);
  return targets;
}

export function checkTargetCount(count: number, field: string): void {
  if (count > MAX_TARGETS)
    throw Refusal.at(field, 'too_big', `That is ${count} recipients. Ask at most ${MAX_TARGETS}.`);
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
  barred: (string | undefined)[] = [],
): Promise<void> {
  const rooms = targets.filter(({ shared }) => shared).map(({ name }) => `${splitAddress(name).channel}:`);
  const members = (rooms.length > 0 ? await core.store.people.all() : []).filter(({ addresses }) =>
    addresses.some((address) => rooms.some((room) => address.startsWith(room))),
  );
  const people = new Set([
    ...voters,
    ...[...targets.filter(({ isPerson }) => isPerson), ...members].map(({ name }) => name),
  ]);
  for (const name of barred) people.delete(name ?? '');
  if (people.size >= quorum) return;
  const message = `A quorum of ${quorum} needs that many registered people, and the recipients include ${people.size}. Register or add people, or lower it.`;
  throw Refusal.at(field, 'quorum', message);
}

/** Refuses to demand a sign-in that nobody could give. A room may hold registered people. */
export function checkSignIn({ signIn }: Pick<Core, 'signIn'>, targets: Target[]): void {
  if (!signIn)
    throw Refusal.at(
      'signIn',
      'setup',
      'Sign-in is not set up. Set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.',
    );
  if (targets.length > 0 && !targets.some(({ isPerson, shared }) => isPerson || shared))
    throw Refusal.at(
      'signIn',
      'person',
      'Only a registered person can sign in, and none is asked. Register one.',
    );
}

export function withoutRequester(
  targets: Target[],
  requester: { name: string } | undefined,
  field: string,
): Target[] {
  const others = targets.filter(({ name }) => name !== requester?.name);
  if (others.length > 0 || targets.length === 0) return others;
  throw Refusal.at(
    field,
    'requester',
    `${JSON.stringify(requester?.name)} requested this, and so cannot answer it. Ask someone else.`,
  );
}
