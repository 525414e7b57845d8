import type { Group, Person } from '../../protocol/directory.js';
import { webhookProblem } from '../../protocol/webhooks.js';
import { withRow } from '../../saved/people.js';
import type { Askwire } from '../../sdk/client.js';
import { gather } from '../client.js';
import type { Entry } from './entry.js';
import { refuseAny } from './source.js';

export interface Plan {
  /** In an order in which each can be stored. */
  entries: Entry[];
  people: Person[];
  /** Addresses that stay although the files leave them out. */
  kept: { name: string; address: string }[];
}

/** The server tells names apart as this does. */
export function keyOf(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** Checks the entries against each other and against what is stored. */
export async function planOf(askwire: Askwire, entries: Entry[]): Promise<Plan> {
  const [people, groups, webhooks] = await Promise.all([
    gather((cursor) => askwire.people.list({ cursor })),
    gather((cursor) => askwire.groups.list({ cursor })),
    gather((cursor) => askwire.webhooks.list({ cursor })),
  ]);
  const stored = new Map(webhooks.map((webhook) => [keyOf(webhook.name), webhook]));
  const hooks = entries.filter((entry) => entry.kind === 'webhook');
  const hookFaults = hooks.flatMap(({ name, body, fault }) => {
    const problem = webhookProblem(body, stored.get(keyOf(name)));
    return problem ? fault(problem) : [];
  });
  refuseAny([...nameFaults(entries, people, groups), ...hookFaults]);
  // An address may name a new webhook. The others come last, since a replaced header cannot be put back.
  const first = hooks.filter(({ name, body }) => stored.get(keyOf(name))?.for !== body.for);
  const last = hooks.filter((hook) => !first.includes(hook));
  const known = new Map(people.map((person) => [keyOf(person.name), person]));
  const declared = entries.flatMap((entry) => (entry.kind === 'person' ? entry.body.addresses : []));
  const kept: Plan['kept'] = [];
  const others = entries
    .filter(({ kind }) => kind === 'person' || kind === 'workflow')
    .map((entry) => {
      if (entry.kind !== 'person') return entry;
      const before = known.get(keyOf(entry.name));
      if ('isRow' in entry) return { ...entry, body: withRow(before, entry.body) };
      const linked = linkedChats(before, entry.body.addresses, declared);
      kept.push(...linked.map((address) => ({ name: entry.name, address })));
      return { ...entry, body: { ...entry.body, addresses: [...linked, ...entry.body.addresses] } };
    });
  const policies = entries.filter(({ kind }) => kind === 'policy');
  return {
    entries: [
      ...first,
      ...standInsFirst(others, people),
      ...groupsInOrder(entries, groups),
      ...policies,
      ...last,
    ],
    people,
    kept,
  };
}

/** People add a chat in Telegram or Teams themselves, so a file cannot be expected to know of it. */
function linkedChats(stored: Person | undefined, own: string[], declared: string[]): string[] {
  const unstated = ['telegram:', 'teams:'].filter((prefix) => !own.some((each) => each.startsWith(prefix)));
  return (stored?.addresses ?? []).filter(
    (address) => unstated.some((prefix) => address.startsWith(prefix)) && !declared.includes(address),
  );
}

function nameFaults(entries: Entry[], people: Person[], groups: Group[]): string[] {
  const kinds = new Map<string, Entry['kind']>([
    ...people.map(({ name }) => [keyOf(name), 'person'] as const),
    ...groups.map(({ name }) => [keyOf(name), 'group'] as const),
  ]);
  const declared = new Set<string>();
  const clashes = entries.flatMap(({ kind, name, fault }) => {
    const key = keyOf(name);
    if (declared.has(`${kind} ${key}`))
      return fault({ field: '', message: `The ${kind} "${name}" is declared twice. Remove or rename one.` });
    declared.add(`${kind} ${key}`);
    if (kind !== 'person' && kind !== 'group') return [];
    const taken = kinds.get(key) ?? kind;
    kinds.set(key, taken);
    return taken === kind
      ? []
      : fault({ field: '', message: `"${name}" is already a ${taken}. Choose another name.` });
  });
  const strangers = entries.flatMap(({ kind, body, fault }) =>
    (kind === 'group' ? body.members : kind === 'policy' ? [body.to ?? []].flat() : []).flatMap(
      (member, index) => {
        const message = `There is no person or group "${member}". Declare it, or give an address such as "sms:+12025550123".`;
        return member.includes(':') || kinds.has(keyOf(member))
          ? []
          : fault({ field: `${kind === 'group' ? 'members' : 'to'}.${index}`, message });
      },
    ),
  );
  return [...clashes, ...strangers];
}

/** Each group after those that it holds. */
function groupsInOrder(entries: Entry[], stored: Group[]): Entry[] {
  const declared = new Map(
    entries.flatMap((entry) => (entry.kind === 'group' ? [[keyOf(entry.name), entry]] : [])),
  );
  const storedMembers = new Map(stored.map(({ name, members }) => [keyOf(name), members]));
  const ordered: Entry[] = [];
  const done = new Set<string>();
  const visit = (name: string, trail: string[], nearest: Entry): void => {
    const key = keyOf(name);
    if (done.has(key)) return;
    if (trail.map(keyOf).includes(key)) {
      const message = `The group would contain itself (${[...trail, name].join(' -> ')}). Remove one link.`;
      refuseAny([nearest.fault({ field: 'members', message })]);
    }
    const entry = declared.get(key);
    for (const member of entry?.body.members ?? storedMembers.get(key) ?? [])
      visit(member, [...trail, name], entry ?? nearest);
    done.add(key);
    if (entry) ordered.push(entry);
  };
  for (const entry of declared.values()) visit(entry.name, [], entry);
  return ordered;
}

/** Each person after their stand-in, who must exist, and whose own absence may be about to end. */
function standInsFirst(entries: Entry[], stored: Person[]): Entry[] {
  const declared = entries.flatMap((entry) =>
    entry.kind === 'person' ? { ...entry.body, name: entry.name } : [],
  );
  const standIns = new Map(
    [...stored, ...declared].map(({ name, away }) => [keyOf(name), away?.to && keyOf(away.to)]),
  );
  const depthOf = ({ name }: Entry): number => {
    const chain = new Set([keyOf(name)]);
    for (const each of chain) chain.add(standIns.get(each) ?? each);
    return chain.size;
  };
  return entries.toSorted((one, other) => depthOf(one) - depthOf(other));
}
