import { setTimeout as sleep } from 'node:timers/promises';
import { noneIfDatabaseDown } from '../../channel/index.js';
import { type StandingApproval, standingRefSchema, standingSchema } from '../../model/standing.js';
import type { Person } from '../../protocol/directory.js';
import { isSameName } from '../../store/names.js';
import type { QuestionRecord, Target } from '../../store/record.js';
import { type StoredStanding, slotOf } from '../../store/standing.js';
import { Audit, actorOf } from '../audit.js';
import type { Principal } from '../auth/principal.js';
import { copyOf } from '../copy-view.js';
import type { Core } from '../core.js';
import { Refusal } from '../errors.js';
import { isBarred, withoutBarred } from '../transitions/eligibility.js';
import type { Ending } from '../transitions/settle.js';
import { isInRoom } from './routing.js';

const MEMBERSHIP_PATIENCE_MS = 3000;

type Holder = Pick<Person, 'name'> & Partial<Pick<Person, 'addresses'>>;

/** What people have allowed for a while. One is stored in the same write as the answer that gives it. */
export class StandingApprovals {
  constructor(private readonly core: Core) {}

  /** Those in force, or only this person's. */
  async list(holder?: Holder): Promise<StandingApproval[]> {
    const all = await this.core.store.standing.all();
    return all
      .filter((each) => this.isInForce(each) && (!holder || isHeldBy(each, holder)))
      .map((each) => standingSchema.parse(each))
      .sort((one, other) => one.id.localeCompare(other.id));
  }

  async revoke(id: string, holder?: Holder): Promise<void> {
    const ended = await this.end((each) => each.id === id && (!holder || isHeldBy(each, holder)));
    if (ended === 0) throw Refusal.notFound('standing approval', id);
  }

  revokeOwn(person: Principal, id: string): Promise<void> {
    const act = { action: 'standing.revoke', target: id };
    return new Audit(this.core).record(actorOf(person), act, () => this.revoke(id, person));
  }

  async endAllOf(holder: Holder): Promise<void> {
    await this.end((each) => isHeldBy(each, holder));
  }

  async dropEnded(): Promise<void> {
    await this.end((each) => !this.isInForce(each));
  }

  /** How a new question ends, if someone who could answer it has already allowed it. */
  async endingOf(record: QuestionRecord, targets: Target[]): Promise<Ending | null> {
    const { owner, remember } = record.asked;
    if (!remember) return null;
    const { store } = this.core;
    // They may have allowed it at a bare address, and registered since.
    const names = new Set(
      withoutBarred(record, targets).flatMap(({ name, addresses }) => [name, ...addresses]),
    );
    const slots = [...names].map((by) => slotOf({ owner, scope: remember.scope, by }));
    const found = await Promise.all(slots.map((slot) => store.standing.get(slot)));
    if (found.some(Boolean)) await this.core.checkForLoss();
    for (const approval of found) {
      if (!approval || !this.isInForce(approval) || isBarred(record, approval.by)) continue;
      if (!(await this.couldAnswer(approval))) continue;
      return {
        ...{ status: 'answered', reason: 'standing', by: approval.by, proof: approval.proof },
        answer: { value: true, channel: null },
        standing: standingRefSchema.parse(approval),
      };
    }
    return null;
  }

  /** Whether its giver is still at the address, or in the room, where they gave it. */
  private async couldAnswer({ id, by, isPerson, address, room }: StoredStanding): Promise<boolean> {
    const { core } = this;
    const addresses = isPerson ? (await core.store.people.get(by))?.addresses : [by];
    if (!addresses) return false;
    if (!room) return !isPerson || !address || addresses.includes(address);
    const first = await core.store.questions.get(id).catch(noneIfDatabaseDown);
    const copy =
      first &&
      copyOf(
        first,
        first.progress.copies.findIndex((each) => each.address === room && each.status !== 'failed'),
        core,
      );
    if (!copy) return false;
    // In any doubt the room is asked again.
    const tooSlow = sleep(MEMBERSHIP_PATIENCE_MS, false, { ref: false });
    return Promise.race([isInRoom(core, addresses, copy).catch(() => false), tooSlow]);
  }

  /** Its revoking may be among what Redis has lost. */
  private isInForce({ createdAt, expiresAt }: StoredStanding): boolean {
    return Date.parse(expiresAt) > this.core.now() && Date.parse(createdAt) >= this.core.lostAt();
  }

  private async end(matches: (approval: StoredStanding) => boolean): Promise<number> {
    const { standing } = this.core.store;
    const ending = (await standing.all()).filter(matches);
    await Promise.all(ending.map((each) => standing.delete(slotOf(each))));
    return ending.length;
  }
}

function isHeldBy({ by }: StoredStanding, { name, addresses = [] }: Holder): boolean {
  return isSameName(by, name) || addresses.includes(by);
}
