import { compare } from '../../model/form.js';
import { isRecord, own } from '../../model/request.js';
import type { Policy, PolicyBody } from '../../protocol/policies.js';
import { isSameName, nameKey } from '../../store/names.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { checkQuorum, checkSignIn, resolveTargets, standardName } from './routing.js';

/** What the policies that match a question demand of it, taken together. */
export interface Demands {
  names: string[];
  to: string[] | undefined;
  quorum: number | undefined;
  signIn: boolean;
}

/** Rules on who must approve, which the key that asks cannot loosen. */
export class Policies {
  constructor(private readonly core: Core) {}

  async put(name: string, { to: written, ...body }: PolicyBody): Promise<Policy> {
    const { core } = this;
    const to =
      written === undefined
        ? undefined
        : await Promise.all([written].flat().map((each) => standardName(core, each)));
    if (to?.length === 0) throw Refusal.at('to', 'required', 'Name someone to ask, or leave "to" out.');
    const targets = to && (await resolveTargets(core, to, 'to'));
    if (targets && body.quorum) await checkQuorum(core, body.quorum, targets, [], 'quorum');
    if (body.signIn) checkSignIn(core, targets ?? []);
    const policy = { name, ...body, to };
    await core.store.policies.put(name, policy);
    return policy;
  }

  async get(name: string): Promise<Policy> {
    const policy = await this.core.store.policies.get(name);
    if (!policy) throw Refusal.notFound('policy', name);
    return policy;
  }

  list(): Promise<Policy[]> {
    return this.core.store.policies.all();
  }

  async delete(name: string): Promise<void> {
    if (!(await this.core.store.policies.delete(name))) throw Refusal.notFound('policy', name);
  }

  /** Null if no policy matches. */
  async demandsOn(owner: string, metadata: unknown): Promise<Demands | null> {
    const matching = (await this.list()).filter((policy) => matches(policy, owner, metadata));
    if (matching.length === 0) return null;
    const names = matching.map(({ name }) => name).sort();
    const lists = new Map(
      matching.flatMap(({ to }) => (to ? [[to.map(nameKey).sort().join('\n'), to]] : [])),
    );
    if (lists.size > 1)
      throw violation(names, 'They name different people to ask. An admin must change one of them.');
    const quorum = Math.max(...matching.map((policy) => policy.quorum ?? 0)) || undefined;
    return { names, to: [...lists.values()][0], quorum, signIn: matching.some(({ signIn }) => signIn) };
  }
}

/** An agent must not be able to slip past a policy by leaving a field out, or by giving it another type. */
export function matches({ keys, when }: Policy, owner: string, metadata: unknown): boolean {
  if (!keys.some((key) => isSameName(key, owner))) return false;
  const given = when && isRecord(metadata) ? own(metadata, when.metadata) : undefined;
  if (!when || typeof given !== typeof when.value) return true;
  const isScalar = typeof given === 'string' || typeof given === 'number' || typeof given === 'boolean';
  return !isScalar || compare(given, when.op, when.value);
}

export function violation(policies: string[], why: string): Refusal {
  const names = policies.map((name) => JSON.stringify(name)).join(' and ');
  return new Refusal(
    'policy_violation',
    `This falls under the ${policies.length > 1 ? 'policies' : 'policy'} ${names}. ${why}`,
  );
}

/** A question that cannot be what its policies demand is their refusal, and no mistake in the request. */
export async function underPolicies<T>(policies: string[] | undefined, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw policies && error instanceof Refusal && error.code === 'invalid_request'
      ? violation(policies, error.message)
      : error;
  }
}
