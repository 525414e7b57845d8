import { hash } from 'node:crypto';
import type { Copy } from '../../model/copy.js';
import { codeAt, codesIn, indexOfCode } from '../../reading/codes.js';
import { noneIfDatabaseDown } from '../errors.js';
import { closerOf, digestOf } from './closer.js';
import {
  absorb,
  type Coded,
  codedSchema,
  type Entry,
  heardBy,
  MAX_MISSED,
  type Offer,
  type Stored,
  skipCodes,
  storedSchema,
} from './stored-line.js';
import { formsOf, type Talk, usesCodes } from './talk.js';
import { inTurn } from './turns.js';

const DAY = 86_400_000;
const REPEAT_MS = 10_000;
/** How long a closed question's code still brings its outcome. It never names another question. */
const CLOSED_CODE_MS = 90 * DAY;
/** How long after its last question a thread still takes typed replies. Its buttons work for ever. */
const THREAD_MS = 400 * DAY;
/** Each send looks at a few earlier questions, so closed ones leave faster than new ones come. */
const CHECKED_PER_SEND = 4;

export type Spot = { address: string } | { thread: string };

export interface OpenQuestion {
  code: string;
  copy: Copy;
  /** False while its message is on the way, and if that failed: the person may or may not have it. */
  isSent: boolean;
}

/** What askwire remembers of one place where questions and replies follow each other: an address, or a thread. */
export class Line {
  private constructor(
    private readonly talk: Talk,
    /** It is stored under the first. */
    private readonly names: [string, ...string[]],
    private readonly stored: Stored,
    private readonly lost: AbortSignal,
  ) {}

  /** Runs `work` while no other server or call has this line. Changes last only once saved. */
  static hold<T>(talk: Talk, spot: Spot, work: (line: Line) => Promise<T>): Promise<T> {
    const { host } = talk;
    const names: [string, ...string[]] = 'thread' in spot ? [spot.thread] : formsOf(talk, spot.address);
    return inTurn(host.state, names[0], async (lost) => {
      const [forgottenMs, ...texts] = await Promise.all([
        host.forgottenMs(),
        ...names.map((name) => host.state.get(`line:${name}`)),
      ]);
      // Erasing a person moves their count of codes to a digest of its key.
      if (usesCodes(talk) && !texts.some(Boolean))
        texts.push(await host.state.get(`erased:${hash('sha256', `line:${names[0]}`)}`));
      const [stored, other] = texts.flatMap((text) => (text ? [storedSchema.parse(JSON.parse(text))] : []));
      // A thread that is new holds no forgotten question.
      const line = new Line(
        talk,
        names,
        stored ?? storedSchema.parse('thread' in spot ? { forgottenMs } : {}),
        lost,
      );
      if (!stored) await line.adopt();
      if (other) absorb(line.stored, other);
      skipCodes(line.stored, forgottenMs);
      return work(line);
    });
  }

  static change<T>(talk: Talk, spot: Spot, work: (line: Line) => Promise<T>): Promise<T> {
    return Line.hold(talk, spot, async (line) => {
      const result = await work(line);
      await line.save();
      return result;
    });
  }

  async save(): Promise<void> {
    this.lost.throwIfAborted();
    if (this.count === 0) return;
    const { state } = this.talk.host;
    const [name, ...others] = this.names;
    // A code must never come twice, so its count is kept for good.
    await state.set(
      `line:${name}`,
      JSON.stringify(this.stored),
      usesCodes(this.talk) ? {} : { ttlMs: THREAD_MS },
    );
    for (const other of others) await state.delete(`line:${other}`);
  }

  /** How many questions have ever been shown here. */
  get count(): number {
    return this.stored.issued - this.stored.skipped;
  }

  /** True once, for the first question to go to this address. */
  takeFirst(): boolean {
    const isFirst = !this.stored.isReached;
    this.stored.isReached = true;
    return isFirst;
  }

  /** That question may not have gone out, so the next counts as the first. */
  undoFirst(): void {
    this.stored.isReached = undefined;
  }

  get lastClosed(): Coded | undefined {
    return this.stored.lastClosed;
  }

  missedBy(sender: string): Coded[] {
    return this.stored.missed.filter(({ heardBy }) => !heardBy?.includes(sender));
  }

  /** Whether a reply that names no question may be for one that is no longer open. */
  isInDoubt(sender = ''): boolean {
    return this.missedBy(sender).length > 0 || this.stored.isAfterRestore === true;
  }

  get hasCodes(): boolean {
    return usesCodes(this.talk) || this.stored.hasDigests === true;
  }

  keepOffer(offer: Offer): void {
    this.stored.offer = offer;
  }

  /** An offer holds for one reply. */
  takeOffer(isMeant: (offer: Offer) => boolean = () => true): Offer | undefined {
    const { offer } = this.stored;
    if (!offer || !isMeant(offer)) return undefined;
    this.stored.offer = undefined;
    return offer;
  }

  isIssued(code: string): boolean {
    return indexOfCode(code) < this.stored.issued;
  }

  /** Whether a reply to this question would need its code, as far as is known. */
  needsCode(code: string): boolean {
    return this.isInDoubt() || this.stored.entries.some((each) => each.code !== code && each.tries > 0);
  }

  isRepeat(reply: string, at: number): boolean {
    const digest = digestOf(reply);
    return this.stored.settlers.some((each) => each.digest === digest && at - each.at <= REPEAT_MS);
  }

  async copyOf(code: string): Promise<Copy | null> {
    const { entries, missed, lastClosed } = this.stored;
    const { state, inbox } = this.talk.host;
    let copyId = [...entries, ...missed, lastClosed].find((each) => each?.code === code)?.copyId ?? null;
    for (const name of this.names) copyId ??= await state.get(`closed:${name}:${code}`);
    return copyId ? inbox.get(copyId) : null;
  }

  /** As `copyOf`, for a code that a person typed. Where only digests show codes, no other question answers to its own. */
  async shownAs(code: string): Promise<Copy | null> {
    const { talk, stored } = this;
    if (usesCodes(talk)) return this.copyOf(code);
    const entry = stored.entries.find((each) => each.code === code && each.isListed);
    const copyId = entry?.copyId ?? (await talk.host.state.get(`closed:${this.names[0]}:${code}`));
    return copyId ? talk.host.inbox.get(copyId) : null;
  }

  /** Whether a digest has shown this open question. */
  isListed(code: string): boolean {
    return this.stored.entries.some((each) => each.code === code && each.isListed);
  }

  /** The code that `beginSend` would give. */
  codeFor(copy: Copy): string {
    return this.entryOf(copy.id)?.code ?? codeAt(this.nextIndex(copy));
  }

  /** The open questions that may have been seen here, newest first. */
  async open(): Promise<OpenQuestion[]> {
    const open = await this.refresh(this.stored.entries);
    return open.sort((a, b) => indexOfCode(b.code) - indexOfCode(a.code));
  }

  /** Notes that a copy is about to be shown, and returns its question's code. */
  async beginSend(copy: Copy, { isListed = false } = {}): Promise<string> {
    const { stored } = this;
    const checked = stored.entries.splice(0, CHECKED_PER_SEND);
    stored.entries.push(...checked);
    await this.refresh([...new Set([...checked, this.entryOf(copy.id) ?? []].flat())]);

    const entry = this.entryOf(copy.id) ?? this.issue(copy);
    entry.tries += 1;
    if (isListed) entry.isListed = stored.hasDigests = true;
    if (stored.offer) stored.offer.isOvertaken = true;
    return entry.code;
  }

  /** The send that `beginSend` noted certainly did not go out. */
  undoSend(copy: Copy): void {
    const entry = this.entryOf(copy.id);
    if (entry) entry.tries -= 1;
  }

  async noteOptOut(): Promise<void> {
    const sent = new Set((await this.open()).filter(({ isSent }) => isSent).map(({ code }) => code));
    for (const entry of this.stored.entries) if (sent.has(entry.code)) entry.wasSent = true;
  }

  /** The person wrote and has heard back, so what closed before that no longer casts doubt for them. */
  noteWriting(sender: string, at: number, isRoom: boolean): void {
    const { stored } = this;
    stored.missed = stored.missed.flatMap((each) => heardBy(each, sender));
    stored.isAfterRestore = undefined;
    stored.wroteAt = at;
    stored.wroteBy = isRoom ? sender : undefined;
  }

  /** Retires a question that a reply here has just closed. */
  async noteClosed(copy: Copy): Promise<void> {
    await this.refresh([this.entryOf(copy.id) ?? []].flat());
  }

  /** A reminder is another copy of the same question. It counts once, from when it was first shown. */
  private entryOf(copyId: string): Entry | undefined {
    const [questionId] = copyId.split('.');
    return this.stored.entries.find((each) => each.copyId.startsWith(`${questionId}.`));
  }

  /** Passes over any code that the question itself uses as a word, since that could be the reply. */
  private nextIndex(copy: Copy): number {
    const words = new Set(codesIn(JSON.stringify(copy.question.request)));
    let index = this.stored.issued;
    while (words.has(codeAt(index))) index += 1;
    return index;
  }

  private issue(copy: Copy): Entry {
    const { stored } = this;
    const index = this.nextIndex(copy);
    stored.skipped += index - stored.issued;
    stored.issued = index + 1;
    const entry = {
      code: codeAt(index),
      copyId: copy.id,
      tries: 0,
      heardBy: copy.shared ? [] : undefined,
    };
    stored.entries.push(entry);
    return entry;
  }

  private async adopt(): Promise<void> {
    const ids = (await this.talk.transport.shownEarlier?.(this.names[0])) ?? [];
    for (const copy of await Promise.all(ids.map((id) => this.talk.host.inbox.get(id)))) {
      if (!copy) continue;
      const entry = this.entryOf(copy.id) ?? this.issue(copy);
      // Someone who was reassigned away and back has a closed copy and an open one.
      Object.assign(entry, { tries: 1 }, !copy.closure && { copyId: copy.id });
    }
  }

  /** Retires those that have closed, and returns the others that may have reached the person. */
  private async refresh(entries: Entry[]): Promise<OpenQuestion[]> {
    const looks = await Promise.all(
      entries.map(async (entry) => ({
        entry,
        copy: await this.talk.host.inbox.get(entry.copyId).catch(noneIfDatabaseDown),
      })),
    );
    const open: OpenQuestion[] = [];
    for (const { entry, copy } of looks) {
      if (!copy || copy.closure) await this.retire(entry, copy);
      else if (entry.tries > 0) open.push({ code: entry.code, copy, isSent: entry.wasSent || wasSent(copy) });
    }
    return open;
  }

  private async retire(entry: Entry, copy: Copy | null): Promise<void> {
    const { stored, talk } = this;
    if (entry.tries > 0) {
      if (usesCodes(talk) || entry.isListed)
        await talk.host.state.set(`closed:${this.names[0]}:${entry.code}`, entry.copyId, {
          ttlMs: CLOSED_CODE_MS,
        });
      const closer = await closerOf(talk, entry.copyId, copy);
      let missed: Coded[] = [codedSchema.parse(entry)];
      stored.lastClosed = missed[0];
      if (closer) missed = missed.flatMap((each) => heardBy(each, closer.user));
      // An erased question does not say when it closed.
      if (copy?.closure && Date.parse(copy.closure.at) < stored.wroteAt)
        missed = missed.flatMap((each) => heardBy(each, stored.wroteBy ?? ''));
      stored.missed = [...stored.missed, ...missed].slice(-MAX_MISSED);
      const settlers = [
        ...stored.settlers,
        ...(closer?.digest ? [{ digest: closer.digest, at: closer.at }] : []),
      ];
      stored.settlers = settlers.filter(({ at }) => talk.host.now() - at <= REPEAT_MS);
    }
    stored.entries = stored.entries.filter((each) => each !== entry);
  }
}

/** Any of the question's messages to this address counts, a reminder included. */
export function wasSent({ question, channel, to }: Copy): boolean {
  return question.deliveries.some(
    (delivery) => delivery.to === `${channel}:${to}` && ['sent', 'delivered'].includes(delivery.status),
  );
}
