import { isRecord } from '../../model/request.js';
import { type AuditEntry, auditEntrySchema } from '../../protocol/audit.js';
import { historyEntrySchema } from '../../protocol/questions.js';
import { digest, isSameName } from '../../store/names.js';
import type { WholeQuestion } from '../../store/question-store.js';
import { askedSchema, progressSchema } from '../../store/record.js';
import type { Erasure } from '../../store/redis/index.js';
import { splitAddress } from '../core.js';

// Fields are told apart by name, so that a person called "person" or "sms" takes nothing else with them.

/** These hold a name or an address, and nothing else. */
// biome-ignore format: one list
const NAMING = ['name', 'by', 'to', 'person', 'for', 'with', 'address', 'addresses', 'members', 'approvers', 'revoked', 'standsFor', 'handedBy'];
/** These hold words that may mention one. */
const WORDS = ['comment', 'reply', 'message', 'text', 'error', 'messageId', 'user', 'place'];
/** What was asked and what was answered stay exactly as they were. */
const KEPT = ['request', 'value', 'values', 'metadata', 'checkpoint', 'when'];
/** These go from whatever is about the person. */
const PERSONAL = ['locale', 'timezone', 'quietHours', 'awayUntil', 'ref', 'subject'];

/** Puts a pseudonym in place of one person's name and addresses. */
export class Pseudonym {
  constructor(private readonly erasure: Erasure) {}

  /** A whole name or address. An address keeps its channel. */
  of(text: string): string {
    const { name, addresses, pseudonym } = this.erasure;
    if (isSameName(text, name)) return pseudonym;
    return addresses.includes(text) ? `${splitAddress(text).channel}:${pseudonym}` : text;
  }

  /** Replaces each of `words` where it stands as a word. */
  scrubber(words: string[]): (text: string) => string {
    const escaped = words
      .toSorted((one, other) => other.length - one.length)
      .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
    return (text) => text.replace(pattern, this.erasure.pseudonym);
  }

  /** Null if the question does not name them. */
  inQuestion(whole: WholeQuestion): WholeQuestion | null {
    const { record, history } = whole;
    const { asked, progress } = record;
    // It may know them by an address that they have since given up.
    const earlier = [...progress.recipients, ...(asked.escalate ?? []).flatMap(({ targets }) => targets)]
      .concat(asked.requestedBy ?? [])
      .flatMap(({ name, addresses }) => (isSameName(name, this.erasure.name) ? addresses : []));
    const { name } = this.erasure;
    const addresses = [...new Set([...this.erasure.addresses, ...earlier])];
    const wider = new Pseudonym({ ...this.erasure, addresses });
    if (JSON.stringify(wider.within(whole)) === JSON.stringify(whole)) return null;

    const capitalised = name.replace(/^./u, (first) => first.toUpperCase());
    const scrub = this.scrubber([name, capitalised, ...addresses.map((each) => splitAddress(each).to)]);
    const conversations = progress.conversations?.filter((each) => wider.of(each.with) === each.with);
    const renamed = progressSchema.parse(wider.within({ ...progress, conversations }, scrub));
    // They must stay barred, even as the member of a room.
    if (!progress.settlement)
      renamed.revoked = [
        ...(renamed.revoked ?? []),
        ...[name, ...addresses].map((each) => digest(record.id, each)),
      ];
    return {
      record: { ...record, asked: askedSchema.parse(wider.within(asked, scrub)), progress: renamed },
      history: history.map((entry) => historyEntrySchema.parse(wider.within(entry, scrub))),
    };
  }

  /** A key's name stays, or an admin could hide by erasing a person of that name. */
  inAudit(entry: AuditEntry): AuditEntry {
    const { actor, via, action, target, detail } = entry;
    const isAboutThem = action.startsWith('person.') && this.of(target) !== target;
    return auditEntrySchema.parse({
      ...entry,
      actor: via === 'key' ? actor : this.of(actor),
      target: isAboutThem ? this.of(target) : target,
      detail: isAboutThem ? undefined : this.within(detail),
    });
  }

  private within(
    value: unknown,
    scrub = (text: string): string => text,
    field = '',
    isTheirs = false,
  ): unknown {
    if (KEPT.includes(field)) return value;
    if (Array.isArray(value)) return value.map((each) => this.within(each, scrub, field));
    if (typeof value === 'string') {
      if (NAMING.includes(field)) return this.of(value);
      return WORDS.includes(field) ? scrub(value) : value;
    }
    if (!isRecord(value)) return value;
    // An admin who signed in acts under their own name, where a key's would be.
    const signer = value.subject === undefined ? undefined : value.key;
    const holders = signer === undefined ? [value.name, value.by, value.address] : [signer];
    const isPersonal =
      (isTheirs && field === 'proof' && signer === undefined) ||
      holders.some((each) => typeof each === 'string' && this.of(each) !== each);
    return Object.fromEntries(
      Object.entries(value)
        .filter(([name]) => !(isPersonal && PERSONAL.includes(name)))
        .map(([name, each]) => [
          name,
          this.within(each, scrub, name === 'key' && signer ? 'by' : name, isPersonal),
        ]),
    );
  }
}
