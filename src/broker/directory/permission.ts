import { nameKey } from '../../store/names.js';
import type { Target } from '../../store/record.js';
import type { Principal } from '../auth/principal.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { isAddress, parseAddress, resolveTargets, unknownName } from './routing.js';

/** One entry of a key's `to`: a name, an address, or the start of an address followed by `*`. */
export async function standardPattern(core: Core, pattern: string, field: string): Promise<string> {
  if (pattern.slice(0, -1).includes('*')) {
    throw Refusal.at(
      field,
      'pattern',
      `A * can only end an entry, as in "sms:+49*". Change ${JSON.stringify(pattern)}.`,
    );
  }
  if (pattern.endsWith('*')) return pattern;
  if (isAddress(pattern)) return (await parseAddress(core, pattern, field)).address;
  if ((await core.store.people.get(pattern)) || (await core.store.groups.get(pattern))) return pattern;
  throw unknownName(pattern, field);
}

/** Those whom `to` names, if this key may ask them. */
export async function allowedTargets(
  core: Core,
  caller: Principal,
  to: string[],
  field: string,
): Promise<Target[]> {
  await checkPermission(core, caller, to, field);
  return resolveTargets(core, to, field);
}

/** True if the key may ask these people and groups whatever becomes of their addresses and members. */
export function isListedByName({ to: patterns }: Principal, to: string[]): boolean {
  return patterns === null || to.every((name) => isAddress(name) || isListed(patterns, name));
}

export function isListed(patterns: string[], written: string): boolean {
  const name = nameKey(written);
  return patterns
    .map(nameKey)
    .some((pattern) => (pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
}

/**
 * Refuses recipients that the key may not ask. An entry allows what it names. A person or group is also
 * allowed if each of its addresses or members is, and so is a member of an allowed group.
 */
export async function checkPermission(
  core: Core,
  { to: patterns }: Pick<Principal, 'to'>,
  to: string[],
  field: string,
): Promise<void> {
  if (patterns === null) return;
  const allowed = await withMembers(core, patterns.map(nameKey));
  const isAllowed = async (written: string, path: string[]): Promise<boolean> => {
    if (isAddress(written)) return isListed(allowed, (await parseAddress(core, written, field)).address);
    if (isListed(allowed, written)) return true;
    const parts =
      (await core.store.people.get(written))?.addresses ??
      (await core.store.groups.get(written))?.members ??
      [];
    if (parts.length === 0 || path.includes(written)) return false;
    return (await Promise.all(parts.map((part) => isAllowed(part, [...path, written])))).every(Boolean);
  };
  for (const written of to) {
    if (await isAllowed(written, [])) continue;
    const message = `This key may not ask ${JSON.stringify(written)}. It may ask: ${patterns.join(', ') || 'nobody'}.`;
    throw Refusal.at(field, 'not_allowed', message, 'forbidden');
  }
}

async function withMembers(core: Core, patterns: string[]): Promise<string[]> {
  const all = new Set(patterns);
  for (const name of all) {
    const group = isAddress(name) ? null : await core.store.groups.get(name);
    for (const member of group?.members ?? []) all.add(nameKey(member));
  }
  return [...all];
}
