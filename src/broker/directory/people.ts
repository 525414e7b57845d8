import { isDeepStrictEqual } from 'node:util';
import { canonicalLocale } from '../../model/calendar.js';
import { STATUSES } from '../../model/question.js';
import type { Group, GroupBody, Person, PersonBody } from '../../protocol/directory.js';
import { isSameName, nameKey } from '../../store/names.js';
import { InboxLinks } from '../auth/inbox-links.js';
import { changeQuestion } from '../change-question.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { reviewAbsence } from '../transitions/duty.js';
import { AddressLinks } from './address-links.js';
import { standInsFrom } from './duty.js';
import { openQuestionsOf, revokeEverywhere } from './revoking.js';
import { onDuty } from './rotation.js';
import { awayUntil, identifyingEmail, isAddress, parseAddress, unknownName } from './routing.js';
import { StandingApprovals } from './standing.js';
import { Subjects } from './subjects.js';

/** People and groups, which share one set of names. Open questions keep their own note of whom they asked. */
export class Directory {
  private readonly subjects: Subjects;

  constructor(private readonly core: Core) {
    this.subjects = new Subjects(core);
  }

  /** The person as they would be stored. Whether their addresses are free is known only then. */
  async checkPerson(name: string, body: PersonBody): Promise<Person> {
    const { people, groups } = this.core.store;
    if (await groups.get(name)) throw nameTaken(name, 'group');
    const addresses = await Promise.all(
      body.addresses.map((written, index) => this.ownAddress(written, `addresses.${index}`)),
    );
    return {
      // Votes go by name, so a person keeps the spelling that they were first stored under.
      name: (await people.get(name))?.name ?? name,
      ...body,
      ...{ subject: undefined, issuer: undefined },
      addresses: [...new Set(addresses)],
      away: body.away && (await this.checkAway(name, body.away)),
      locale: body.locale && (canonicalLocale(body.locale) ?? undefined),
    };
  }

  async putPerson(name: string, body: PersonBody): Promise<Person> {
    const person = await this.checkPerson(name, body);
    const isErasing = (await this.core.store.erasures.all()).some(
      (each) => isSameName(each.name, name) || each.addresses.some((one) => person.addresses.includes(one)),
    );
    if (isErasing)
      throw new Refusal(
        'unavailable',
        'Someone with this name or address is being erased. Try again once that is done.',
      );
    // Someone who was deleted may have given one since, on a question that they still had.
    const before = await this.core.store.people.get(name);
    if (!before) await new StandingApprovals(this.core).endAllOf({ name });
    await this.subjects.put(person.name, body, async () => {
      const clash = await this.core.store.people.put(person);
      if (!clash) return;
      const message = `${clash.address} belongs to ${clash.owner}. An address has one owner, so remove it there first.`;
      throw Refusal.at(`addresses.${person.addresses.indexOf(clash.address)}`, 'unique', message);
    });
    if (before && awayUntil(before, this.core.now()) && !isDeepStrictEqual(before.away, person.away))
      for await (const { id } of openQuestionsOf(this.core, person))
        await changeQuestion(this.core, id, (change) => reviewAbsence(change, person.name));
    return this.subjects.addTo(person);
  }

  async getPerson(name: string): Promise<Person> {
    const person = await this.core.store.people.get(name);
    if (!person) throw Refusal.notFound('person', name);
    return this.subjects.addTo(person);
  }

  async listPeople(): Promise<Person[]> {
    return this.subjects.addToAll(await this.core.store.people.all());
  }

  /** Someone who has been deleted can still be revoked or erased, as their last question knew them. */
  async findEvenIfDeleted(name: string): Promise<Person> {
    const { people, groups, questions } = this.core.store;
    const stored = await people.get(name);
    if (stored) return stored;
    const { data } = await questions.list({ by: 'to', name }, STATUSES, { order: 'newest', limit: 1 });
    const known = data[0]?.record.progress.recipients.find((each) => each.name === name && each.isPerson);
    if (!known || (await groups.get(name))) throw Refusal.notFound('person', name);
    const owners = await Promise.all(known.addresses.map((address) => people.at(address)));
    return { name, addresses: known.addresses.filter((_, index) => !owners[index]) };
  }

  async deletePerson(name: string, revokedBy?: string): Promise<void> {
    const person = await (revokedBy === undefined ? this.getPerson(name) : this.findEvenIfDeleted(name));
    await this.remove(person, revokedBy);
  }

  /** Also revokes their links and takes them out of their groups, so that a namesake inherits neither. */
  async remove(person: Person, revokedBy?: string): Promise<void> {
    const { name } = person;
    // While they are still stored, a call that is cut short can be made again.
    if (revokedBy !== undefined) await revokeEverywhere(this.core, person, revokedBy);
    await new InboxLinks(this.core).forget(name);
    await new AddressLinks(this.core).revoke(name);
    await this.leaveGroups(name);
    await this.stopStandingIn(name);
    await this.subjects.delete(name, () => this.core.store.people.delete(name));
    await new StandingApprovals(this.core).endAllOf(person);
    // They may have been asked something meanwhile.
    if (revokedBy !== undefined) await revokeEverywhere(this.core, person, revokedBy);
  }

  async countOpenQuestions(name: string): Promise<number> {
    let count = 0;
    for await (const _ of openQuestionsOf(this.core, await this.findEvenIfDeleted(name))) count++;
    return count;
  }

  async putGroup(name: string, { members, rotation }: GroupBody): Promise<Group> {
    if (await this.core.store.people.get(name)) throw nameTaken(name, 'person');
    const standard = await Promise.all(
      members.map((member, index) => this.member(name, member, `members.${index}`)),
    );
    const group = { name, members: [...new Set(standard)], rotation };
    await this.core.store.groups.put(name, group);
    return this.withOnDuty(group);
  }

  async getGroup(name: string): Promise<Group> {
    const group = await this.core.store.groups.get(name);
    if (!group) throw Refusal.notFound('group', name);
    return this.withOnDuty(group);
  }

  async listGroups(): Promise<Group[]> {
    return (await this.core.store.groups.all()).map((group) => this.withOnDuty(group));
  }

  async deleteGroup(name: string): Promise<void> {
    await this.getGroup(name);
    await this.leaveGroups(name);
    await this.core.store.groups.delete(name);
  }

  private withOnDuty(group: Group): Group {
    return { ...group, onDuty: onDuty(group, this.core.now()) };
  }

  private async checkAway(name: string, { until, to }: NonNullable<Person['away']>): Promise<Person['away']> {
    if (to === undefined) return { until };
    const chain = await standInsFrom(this.core, { name, addresses: [], away: { until, to } });
    if (chain.slice(1).some((each) => isSameName(each.name, name))) {
      const circle = chain.map((each) => each.name).join(' -> ');
      throw Refusal.at(
        'away.to',
        'cycle',
        `The stand-ins would form a circle (${circle}). Name someone who is not away.`,
      );
    }
    const standIn = await this.core.store.people.get(to);
    if (standIn) return { until, to: standIn.name };
    throw Refusal.at(
      'away.to',
      'unknown_name',
      `There is no person ${JSON.stringify(to)}. Give a registered person's name.`,
    );
  }

  private async stopStandingIn(name: string): Promise<void> {
    const { people } = this.core.store;
    for (const { away, ...person } of await people.all())
      if (away?.to && isSameName(away.to, name)) await people.put({ ...person, away: { until: away.until } });
  }

  private async leaveGroups(name: string): Promise<void> {
    for (const group of await this.core.store.groups.all()) {
      const members = group.members.filter((member) => !isSameName(member, name));
      if (members.length < group.members.length)
        await this.core.store.groups.put(group.name, { ...group, members });
    }
  }

  private async ownAddress(written: string, field: string): Promise<string> {
    const email = identifyingEmail(this.core, written);
    if (email) return email;
    const { address, shared } = await parseAddress(this.core, written, field);
    if (shared)
      throw Refusal.at(
        field,
        'shared',
        `${address} is shared, so it is no one person's address. Put it in a group.`,
      );
    return address;
  }

  private async member(group: string, written: string, field: string): Promise<string> {
    if (isAddress(written)) return (await parseAddress(this.core, written, field)).address;
    const circle = await this.pathTo(group, written, new Set());
    if (circle)
      throw Refusal.at(
        field,
        'cycle',
        `The group would contain itself (${[group, ...circle].join(' -> ')}). Remove one link.`,
      );
    const known = (await this.core.store.people.get(written)) ?? (await this.core.store.groups.get(written));
    if (!known) throw unknownName(written, field);
    return known.name;
  }

  /** The chain of groups that leads from `from` to `goal`, if there is one. */
  private async pathTo(goal: string, from: string, visited: Set<string>): Promise<string[] | null> {
    if (isSameName(from, goal)) return [from];
    if (isAddress(from) || visited.has(nameKey(from))) return null;
    visited.add(nameKey(from));
    for (const member of (await this.core.store.groups.get(from))?.members ?? []) {
      const rest = await this.pathTo(goal, member, visited);
      if (rest) return [from, ...rest];
    }
    return null;
  }
}

function nameTaken(name: string, kind: string): Refusal {
  return Refusal.at('name', 'unique', `${JSON.stringify(name)} is already a ${kind}. Choose another name.`);
}
