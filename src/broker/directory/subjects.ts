import type { Account, Person, PersonBody } from '../../protocol/directory.js';
import { isSameName } from '../../store/names.js';
import { Audit } from '../audit.js';
import { type Identity, standardIssuer } from '../auth/identity-provider.js';
import { endSessionsOf } from '../auth/sessions.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';

/**
 * Which account at the identity provider is which person. It is kept apart from the person's own record,
 * so that a first sign-in and an admin's change cannot undo each other.
 */
export class Subjects {
  constructor(private readonly core: Core) {}

  /** The person whose account this is. At first it goes by a verified email, and is then remembered. */
  async match({ issuer, subject, email }: Identity): Promise<Person | null> {
    const { people, subjects } = this.core.store;
    const name = await this.ownerOf({ issuer, subject });
    if (name !== undefined) return people.get(name);
    if (email === undefined) return null;
    return this.inTurn(async () => {
      const owner = await this.ownerOf({ issuer, subject });
      if (owner !== undefined) return people.get(owner);
      const person = await people.at(`email:${email}`);
      // An address can pass to someone new, so it never replaces an account that is known.
      if (!person || (await subjects.get(person.name))) return null;
      const act = { action: 'person.link', target: person.name, detail: { issuer, subject } };
      await new Audit(this.core).record({ actor: person.name, via: 'session' }, act, () =>
        subjects.put(person.name, { name: person.name, issuer, subject }),
      );
      return person;
    });
  }

  /** Runs `store`, and sets or clears the person's account if the body speaks of it. */
  async put(name: string, { subject, issuer }: PersonBody, store: () => Promise<void>): Promise<void> {
    if (subject === undefined && issuer)
      throw Refusal.at('subject', 'required', 'An issuer needs its subject. Give both, or neither.');
    if (subject === undefined) return store();
    const account = subject === null ? null : { subject, issuer: this.issuerOf(issuer) };
    await this.inTurn(async () => {
      const owner = account ? await this.ownerOf(account) : undefined;
      if (owner !== undefined && !isSameName(owner, name))
        throw Refusal.at('subject', 'unique', `This subject belongs to ${owner}. Clear it there first.`);
      await store();
      if (owner !== undefined) return;
      await this.release(name);
      if (account) await this.core.store.subjects.put(name, { name, ...account });
    });
  }

  /** Forgets the person's account, ends its sessions, and runs `remove` before anyone can sign in again. */
  delete(name: string, remove: () => Promise<void>): Promise<void> {
    return this.inTurn(() => this.release(name).then(remove));
  }

  async addTo(person: Person): Promise<Person> {
    return { ...person, ...(await this.core.store.subjects.get(person.name)) };
  }

  async addToAll(people: Person[]): Promise<Person[]> {
    const accounts = new Map((await this.core.store.subjects.all()).map((each) => [each.name, each]));
    return people.map((person) => ({ ...person, ...accounts.get(person.name) }));
  }

  private async release(name: string): Promise<void> {
    const account = await this.core.store.subjects.get(name);
    if (!account) return;
    await endSessionsOf(this.core, account);
    await this.core.store.subjects.delete(name);
  }

  private async ownerOf({ issuer, subject }: Account): Promise<string | undefined> {
    const all = await this.core.store.subjects.all();
    return all.find((each) => each.issuer === issuer && each.subject === subject)?.name;
  }

  private issuerOf(given = this.core.signIn?.issuer): string {
    if (given) return standardIssuer(given);
    throw Refusal.at('issuer', 'required', 'A subject needs its issuer. Give one, or set OIDC_ISSUER.');
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.core.store.state('_subjects').withLease('all', work);
  }
}
