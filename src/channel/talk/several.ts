import { randomBytes } from 'node:crypto';
import { type MessageValue, message, type Region, translator } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import type { BatchPlan } from '../../model/notice.js';
import { asksSecret } from '../../model/secrets.js';
import { countAndName, isCutConfirm, nameCodes } from '../../present/digest.js';
import { codesIn, indexOfCode } from '../../reading/codes.js';
import { readReply } from '../../reading/read-reply.js';
import { asksForMore, type CodedLine, readAll, readCodedLines } from '../../reading/several.js';
import { yesOrNo } from '../../reading/yes-no.js';
import { noneIfDatabaseDown } from '../errors.js';
import type { Inbound } from '../transport.js';
import type { Line } from './line.js';
import { findList, type List } from './lists.js';
import type { Offer } from './stored-line.js';
import { listedCopies, openCopies, regionFor, type Talk } from './talk.js';

// Which questions a reply for several is for, and what it says to each. Any doubt records nothing for any of them.

const OFFER_MS = 3_600_000;
const MOST_AT_ONCE = 200;

export type Several = { kind: 'several'; region?: Region; digestId?: string } & (
  | { batch: BatchPlan }
  /** Nothing is recorded. With `offer`, a yes would record it. */
  | { why: MessageValue; offer?: string }
  /** They are sent these copies, which their digest had no room for. */
  | { unlisted: string[] }
);

interface Named extends CodedLine {
  code: string;
  copy: Copy | null;
}

export class SeveralMatcher {
  constructor(
    private readonly talk: Talk,
    private readonly line: Line,
    private readonly event: Inbound,
    private readonly at: number,
  ) {}

  /** Null for a reply that is for one question, or for none. */
  async typed(text: string): Promise<Several | null> {
    const offer = this.line.takeOffer();
    const said = offer ? yesOrNo(text, offer.locale, { turnsVerbsRound: true }) : null;
    if (offer && said !== null) {
      if (!said) return { ...about(offer), why: message('readBack.declined') };
      if (offer.isContested && !offer.isOvertaken) return this.ask({ ...offer, isContested: false });
      // Their yes may be for a question that has come since.
      return this.confirm(offer, offer.isOvertaken, text);
    }
    if (!this.line.hasCodes) return null;
    if (asksForMore(text)) return this.more(await this.listMeant());
    const value = readAll(text);
    if (value !== null) return this.offer(value, offer, text);
    const lines = readCodedLines(text);
    return lines && this.coded(lines);
  }

  /** A button of a digest, or of the request to confirm. */
  async pressed(action: string): Promise<Several> {
    const stale: Several = { kind: 'several', why: message('readBack.stale') };
    if (action === 'all:yes' || action === 'all:no')
      return (await this.offer(action === 'all:yes', this.line.takeOffer())) ?? stale;
    const offer = this.line.takeOffer((each) => action === `all:${each.id}`);
    return offer ? this.confirm(offer) : stale;
  }

  async ticked(copyIds: string[], value: boolean): Promise<Several> {
    const list = await findList(this.talk, this.event.from, this.event.copyId);
    const chosen = list?.covered.filter(({ copyId }) => copyIds.includes(copyId)) ?? [];
    if (!list || chosen.length === 0)
      return { kind: 'several', why: message(list ? 'several.tickFirst' : 'readBack.stale') };
    const unticked = list.covered.filter((each) => !chosen.includes(each)).map(({ copyId }) => copyId);
    const copies = await listedCopies(
      this.talk,
      chosen.map(({ copyId }) => copyId),
    );
    // Boxes stay ticked after a press, so the next one must not take back the approvals that it gave.
    const answers = withValue(chosen, value).map((each, index) =>
      copies[index]?.closure ? { ...each, content: undefined } : each,
    );
    return {
      kind: 'several',
      region: await this.regionOf(copies.find(Boolean)),
      batch: { answers, unknown: [], rest: [...unticked, ...list.rest] },
    };
  }

  /** Null if they have never had a list. `earlier` is an offer that they have left unanswered. */
  private async offer(value: boolean, earlier: Offer | undefined, said?: string): Promise<Several | null> {
    const list = await this.listMeant();
    if (!list) return null;
    const couldSee = list.isSent && (list.ref === undefined || (this.event.follows?.(list.ref) ?? true));
    const copies = await listedCopies(
      this.talk,
      list.shown.map(({ copyId }) => copyId),
    );
    const open = copies.flatMap((copy) => (couldSee && copy && !copy.closure ? copy : []));
    const covered = list.covered.filter(({ copyId }) => open.some(({ id }) => id === copyId));
    const cutIds = open.filter(isCutConfirm).map(({ id }) => id);
    const cut = list.shown.flatMap(({ code, copyId }) => (cutIds.includes(copyId) ? code : []));
    const { locale, timezone } = await this.regionOf(copies.find(Boolean));
    const where = { locale, timezone, digestId: list.id, cut };
    if (covered.length === 0)
      return (
        (couldSee && (await this.more(list))) || {
          ...about(where),
          why: withCut(message('several.noneLeft'), where),
        }
      );
    const isContested =
      earlier && (earlier.isContested || earlier.value !== value || earlier.digestId !== list.id);
    const id = randomBytes(4).toString('hex');
    return this.ask({
      ...where,
      id,
      at: this.talk.host.now(),
      value,
      covered,
      rest: list.rest,
      said,
      isContested,
    });
  }

  /** Names the count, and asks for a yes. */
  private ask(offer: Offer): Several {
    this.line.keepOffer(offer);
    const questions = countAndName(
      offer.covered.map(({ code }) => code),
      translator(offer),
    );
    const why = message(offer.value ? 'several.offerYes' : 'several.offerNo', { questions });
    return { ...about(offer), why: withCut(why, offer), offer: offer.id };
  }

  private async more(list: List | null): Promise<Several | null> {
    const unlisted = (await openCopies(this.talk, list?.unlisted ?? [])).map(({ id }) => id);
    return unlisted.length > 0 ? { kind: 'several', unlisted } : null;
  }

  private async listMeant(): Promise<List | null> {
    const { talk } = this;
    const { from, copyId, thread } = this.event;
    if (copyId !== undefined) return findList(talk, from, copyId);
    return (thread !== undefined && (await findList(talk, from, thread))) || findList(talk, from);
  }

  private confirm(offer: Offer, isOvertaken = false, text?: string): Several {
    if (isOvertaken || this.talk.host.now() - offer.at > OFFER_MS)
      return { ...about(offer), why: message('several.outOfDate') };
    const said = [offer.said, text].filter(Boolean).join('\n') || undefined;
    const answers = withValue(offer.covered, offer.value);
    return { ...about(offer), batch: { answers, unknown: [], rest: offer.rest, said } };
  }

  private async coded(lines: CodedLine[]): Promise<Several | null> {
    const written = lines.flatMap((line) => line.codes.map((code) => ({ ...line, code })));
    if (written.length > MOST_AT_ONCE)
      return { kind: 'several', why: message('several.tooMany', { max: MOST_AT_ONCE }) };
    const named = await Promise.all(
      written.map(async (each) => ({
        ...each,
        copy: await this.line.shownAs(each.code).catch(noneIfDatabaseDown),
      })),
    );
    const known = named.find(({ copy }) => copy)?.copy;
    if (!known || isOneAnswer(named)) return null;

    const region = await this.regionOf(known);
    const doubtful = named.filter((each) => this.isDoubtful(each, named, region));
    if (doubtful.length > 0) {
      const codes = nameCodes([...new Set(doubtful.map(({ code }) => code))], translator(region));
      return { kind: 'several', region, why: message('several.doubtful', { codes }) };
    }
    const unique = [...new Map(named.map((each) => [each.code, each])).values()];
    const answers = unique.flatMap(({ code, codes, copy, text }) => {
      if (!copy) return [];
      const isUnread = codes.length > 1 && this.line.isListed(code) && isCutConfirm(copy);
      const content = fitsALine(copy) && !isUnread ? { kind: 'text' as const, text } : undefined;
      return { code, copyId: copy.id, content };
    });
    const unknown = unique.flatMap(({ code, copy }) => (copy ? [] : code));
    return { kind: 'several', region, batch: { answers, unknown, rest: [] } };
  }

  private isDoubtful(
    { code, copy, codes, text, hasDoubtfulSign, sharesLine }: Named,
    all: Named[],
    region: Region,
  ): boolean {
    const isConfirm = copy?.question.request.type === 'confirm';
    const differs = (other: string): boolean =>
      isConfirm ? other.toLowerCase() !== text.toLowerCase() : other !== text;
    if (text === '' || all.some((each) => each.code === code && differs(each.text))) return true;
    if (codesIn(text).some((other) => other !== code && this.line.isIssued(other))) return true;
    // Someone who has approved may still take that back.
    if (!copy || (copy.closure && copy.closure.kind !== 'voted')) return false;
    const { request } = copy.question;
    if (request.type === 'form' || !fitsALine(copy)) return false;
    if (!isConfirm && (codes.length > 1 || sharesLine || hasDoubtfulSign)) return true;
    // A line with no question of its own may be more of this one's text.
    if (['text', 'textarea'].includes(request.type) && all.some((each) => !each.copy)) return true;
    return !['value', 'dismiss', 'snooze'].includes(
      readReply(request, text, { ...region, now: this.at }).kind,
    );
  }

  private regionOf(copy: Copy | null | undefined): Promise<Region> {
    return regionFor(this.talk, this.event.from, copy ?? undefined);
  }
}

/** "K7 A4 paper" and "K7 G4 summit" are each one answer, unless G4 is open. A confirm's answer never looks so. */
function isOneAnswer([first, ...later]: Named[]): boolean {
  if (!first?.copy || first.copy.question.request.type === 'confirm') return false;
  return later.every(({ code, copy }, index) =>
    index + 1 < first.codes.length ? !copy || copy.closure : !Number.isFinite(indexOfCode(code)),
  );
}

/** Adds why a yes or no for all leaves some of the list out. */
function withCut(words: MessageValue, { cut = [], ...region }: Region & Pick<Offer, 'cut'>): MessageValue {
  const t = translator(region);
  return cut.length > 0 ? `${t.write(words)}\n${nameCodes(cut, t)} - ${t('several.cut')}` : words;
}

function fitsALine({ question: { request } }: Copy): boolean {
  return request.type !== 'form' && !asksSecret(request);
}

function withValue(covered: List['covered'], value: boolean): BatchPlan['answers'] {
  return covered.map((each) => ({ ...each, content: { kind: 'value', value } }));
}

function about({ locale, timezone, digestId }: Region & { digestId?: string }): {
  kind: 'several';
  region: Region;
  digestId?: string;
} {
  return { kind: 'several', region: { locale, timezone }, digestId };
}
