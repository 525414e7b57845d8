import type { Person } from '../../protocol/directory.js';
import { isSameName } from '../../store/names.js';
import type { QuestionRecord, Target } from '../../store/record.js';
import type { Core } from '../core.js';
import { nullIfRefused } from '../errors.js';
import type { Cover } from '../transitions/duty.js';
import { isBarred } from '../transitions/eligibility.js';
import { hasVoted } from '../transitions/recipients.js';
import { checkPermission } from './permission.js';
import { awayUntil, resolveTargets } from './routing.js';

// Who answers for whom today. Nobody is brought in whom the asker could not have asked.

const BUILT_IN_KEYS = ['admin', 'agent'];

/** Whom this name stands for, if the question's policy names them, or else if every key of its owner's name may ask them. */
export async function permittedTargets(
  core: Core,
  { asked: { owner, approvers } }: QuestionRecord,
  name: string,
): Promise<Target[] | null> {
  try {
    const targets = await resolveTargets(core, [name], 'to');
    if (approvers) {
      const named = await resolveTargets(core, approvers, 'to');
      return targets.every((target) => named.some((each) => each.name === target.name)) ? targets : null;
    }
    const keys = (await core.store.keys.all()).filter((key) => key.name === owner);
    for (const key of keys) await checkPermission(core, key, [name], 'to');
    return keys.length > 0 || BUILT_IN_KEYS.includes(owner) ? targets : null;
  } catch (error) {
    return nullIfRefused(error);
  }
}

/** The person, their stand-in, that one's stand-in and so on. It ends at someone who is there, has none, or came before. */
export async function standInsFrom(core: Core, first: Person): Promise<Person[]> {
  const chain = [first];
  for (let last = first; last.away?.to && awayUntil(last, core.now()); ) {
    const { to } = last.away;
    const earlier = chain.find(({ name }) => isSameName(name, to));
    if (earlier) return [...chain, earlier];
    const next = await core.store.people.get(to);
    if (!next) break;
    chain.push(next);
    last = next;
  }
  return chain;
}

/** Puts a stand-in in the place of each who is away. One who has none that may be asked stays, and is out of reach. */
export async function withStandIns(core: Core, record: QuestionRecord, targets: Target[]): Promise<Target[]> {
  // Each place in a quorum needs a person of its own.
  const taken = new Set(targets.map(({ name }) => name));
  const standIns = new Map<string, Target>();
  for (const { name, awayUntil, standsFor = name } of targets) {
    if (!awayUntil || standIns.has(name) || hasVoted(record.progress, { name }) || isBarred(record, name))
      continue;
    const person = await core.store.people.get(name);
    const last = person && (await standInsFrom(core, person)).at(-1);
    const [standIn] =
      (last && !taken.has(last.name) && (await permittedTargets(core, record, last.name))) || [];
    if (!standIn || standIn.awayUntil || isBarred(record, standIn.name, ...standIn.addresses)) continue;
    taken.add(standIn.name);
    standIns.set(name, { ...standIn, standsFor });
  }
  return targets.map((target) => standIns.get(target.name) ?? target);
}

/** Those in this target's place today, stand-ins aside: whoever is on duty, the person who was away, or the target. */
export async function todaysTargets(core: Core, record: QuestionRecord, target: Target): Promise<Target[]> {
  const resolved = target.standsFor && (await permittedTargets(core, record, target.standsFor));
  return resolved || [{ ...target, awayUntil: await awayToday(core, target) }];
}

/** For each recipient whom a timer may write to. They are read even if not due: they may be by the time of the write. */
export async function coversOf(core: Core, record: QuestionRecord): Promise<Cover[]> {
  const covers = record.progress.recipients.map(async (recipient, index) => {
    if (recipient.left || !(recipient.remindAt ?? recipient.awayUntil)) return [];
    const targets = await withStandIns(core, record, await todaysTargets(core, record, recipient));
    const own = targets.find(({ name }) => name === recipient.name);
    return [{ index, targets, awayUntil: own ? own.awayUntil : await awayToday(core, recipient) }];
  });
  return (await Promise.all(covers)).flat();
}

async function awayToday(core: Core, { name, isPerson }: Target): Promise<number | undefined> {
  const person = isPerson && (await core.store.people.get(name));
  return person ? awayUntil(person, core.now()) : undefined;
}
