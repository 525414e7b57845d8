import { setTimeout as sleep } from 'node:timers/promises';
import { type MessageValue, message, translator } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import { blankCard } from '../../present/card.js';
import type { ReplyResult } from '../inbox.js';
import type { Inbound } from '../transport.js';
import { enclosedIn, matchOfFiles, takesFiles, withEnclosed } from './files.js';
import { hold } from './held.js';
import { Line, type Spot } from './line.js';
import { keepShortList } from './lists.js';
import { aside, type Found, type Match, Matcher } from './match.js';
import type { Sender } from './sender.js';
import { type Several, SeveralMatcher } from './several.js';
import { formsOf, regionFor, type Talk, usesCodes } from './talk.js';

/** As long as the broker remembers a message's id. */
const MESSAGE_MS = 30 * 86_400_000;
// A message is marked with the code that it went to, or with one of these if it answers no question.
const DEALT_WITH = '-';
const UNTOLD = '?';
/** Follows the code in the mark of a message that completed a text in parts. */
const JOINED = ' joined';
/** A reply can overtake the record of the post that starts its thread. */
const THREAD_WAITS = [100, 200, 400];
const MAX_LISTED = { codes: 8, buttons: 10 };

/** Something that names no copy, so its question must be found among those that were shown where it was written. */
export class LineExchange {
  constructor(
    private readonly talk: Talk,
    private readonly event: Inbound,
    private readonly sender: Sender,
    /** The digest that it names, by a token or a button. */
    private readonly digest?: Copy,
  ) {}

  async run(): Promise<ReplyResult | null> {
    const { spot, isAstray } = await this.locate();
    return Line.hold(this.talk, spot, (line) => this.onLine(line, spot, isAstray));
  }

  /** The thread, if questions show in it, and otherwise the whole conversation. */
  private async locate(): Promise<{ spot: Spot; isAstray: boolean }> {
    const { talk } = this;
    const { thread, room, from } = this.event;
    const whole = { address: room ?? from };
    if (thread === undefined || this.digest) return { spot: whole, isAstray: false };
    for (const wait of [...THREAD_WAITS, 0]) {
      if (await Line.hold(talk, { thread }, async (line) => line.count > 0))
        return { spot: { thread }, isAstray: false };
      await sleep(wait);
    }
    return { spot: whole, isAstray: true };
  }

  private async onLine(line: Line, spot: Spot, isAstray: boolean): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    const markKey = event.messageId && `message:${event.messageId}`;
    const mark = markKey ? await talk.host.state.get(markKey) : null;
    if (mark === DEALT_WITH) return null;

    const matcher = new Matcher(talk, line, event, sender.at, isAstray);
    const { matched, isJoined } = mark
      ? { matched: await this.again(matcher, mark) }
      : await this.match(matcher, line);
    const markAs = async (value: string): Promise<void> => {
      if (markKey) await talk.host.state.set(markKey, value, { ttlMs: MESSAGE_MS });
    };
    if (matched.kind === 'ignored') {
      await markAs(DEALT_WITH);
      return null;
    }
    // From here on, a redelivery can go nowhere else, whatever is open by then.
    if (!mark) await markAs(matched.kind === 'reply' ? matched.code + (isJoined ? JOINED : '') : UNTOLD);

    // An offer must be stored before it is shown, and be gone before it is acted on.
    if (matched.kind === 'several') await line.save();
    const result =
      matched.kind === 'reply' ? await this.handOver(matched, line) : await this.tell(matched, spot);
    if (matched.kind !== 'reply') await markAs(DEALT_WITH).catch((error: unknown) => sender.warn(error));
    // A doubt stands until the person has heard back, or has named a question themselves.
    const hasHeard = event.respond
      ? sender.hasHeardBack
      : matched.kind === 'reply' && matched.isNamed && result?.kind !== 'duplicate';
    if (hasHeard && (matched.kind !== 'list' || matched.isWriting))
      line.noteWriting(event.from, sender.at, event.room !== undefined);
    await line.save().catch((error: unknown) => sender.warn(error));
    return result;
  }

  private async match(
    matcher: Matcher,
    line: Line,
  ): Promise<{ matched: Match | Several; isJoined?: boolean }> {
    const { talk, event } = this;
    const several = new SeveralMatcher(talk, line, event, this.sender.at);
    if (this.digest && 'why' in event) return { matched: { kind: 'several', why: event.why } };
    if (event.kind === 'opt-out') return { matched: await this.optOut(line, event.say) };
    if (event.kind === 'opt-in') await this.reportOpting('opted-in');
    // A stranger who writes to a phone number must not be able to run up a bill.
    if (line.count === 0 && usesCodes(talk)) return { matched: { kind: 'ignored' } };
    const enclosed = enclosedIn(event);
    const withFiles = enclosed && matchOfFiles(talk, await matcher.match(enclosed));
    if (withFiles) return { matched: withFiles };
    switch (event.kind) {
      case 'opt-in': {
        const open = event.say ? await matcher.open() : [];
        return {
          matched:
            event.say && open.length > 0 ? await matcher.askWhich(event.say, open) : { kind: 'ignored' },
        };
      }
      case 'refused':
        return { matched: { kind: 'list', why: event.why, open: [], closed: [], isWriting: false } };
      case 'aside': {
        const open = await matcher.open();
        const listed: Match = { kind: 'list', why: event.why, open, closed: [], isWriting: false };
        return { matched: event.isAsked ? listed : aside(event.why, open) };
      }
      case 'unreadable': {
        const matched = await matcher.match({ text: '' });
        return { matched: matched.kind === 'reply' ? { ...matched, why: event.why } : matched };
      }
      case 'text': {
        const joined = await event.join?.({
          isIssued: (code) => line.isIssued(code),
          open: () => matcher.open(),
        });
        if (joined && 'why' in joined) return { matched: aside(joined.why, await matcher.open()) };
        const typed = { ...event, ...joined };
        const matched = (!typed.seems && (await several.typed(typed.text))) || (await matcher.match(typed));
        return { matched, isJoined: Boolean(joined) };
      }
      default:
        if (this.digest && event.kind === 'press') return { matched: await several.pressed(event.action) };
        if (this.digest && event.kind === 'ticks')
          return { matched: await several.ticked(event.copyIds, event.value) };
        throw new Error(`A ${event.kind} needs the copyId of its card.`);
    }
  }

  private async again(matcher: Matcher, mark: string): Promise<Match> {
    const { event } = this;
    if (mark === UNTOLD) {
      const why = 'why' in event ? event.why : message('match.unclear');
      return { kind: 'list', why, open: await matcher.open(), closed: [], isWriting: false };
    }
    const enclosed = enclosedIn(event);
    const withFiles = enclosed && matchOfFiles(this.talk, await matcher.matchAgain(mark, enclosed.text));
    if (withFiles) return withFiles;
    if (event.kind !== 'text' && event.kind !== 'unreadable') return { kind: 'ignored' };
    const matched = await matcher.matchAgain(
      mark.replace(JOINED, ''),
      event.kind === 'text' ? event.text : '',
    );
    // The other parts are no longer kept.
    const why =
      event.kind === 'unreadable' ? event.why : mark.endsWith(JOINED) && message('match.partMissing');
    return why && matched.kind === 'reply' ? { ...matched, why } : matched;
  }

  private async optOut(line: Line, say: MessageValue | undefined): Promise<Match> {
    const { talk, event } = this;
    const [newest] = await line.open();
    await line.noteOptOut();
    await line.save();
    await this.reportOpting('opted-out');
    // Nothing may be posted to them any more, so this goes in the provider's response or not at all.
    const t = translator(await regionFor(talk, event.from, newest?.copy));
    if (say && line.count > 0) await event.respond?.({ ...blankCard('notice', t), text: t.write(say) });
    return { kind: 'ignored' };
  }

  private async reportOpting(kind: 'opted-out' | 'opted-in'): Promise<void> {
    for (const address of formsOf(this.talk, this.event.from))
      await this.talk.host.inbox.report({ kind, address });
  }

  private async handOver(
    { code, text, why, ...found }: Match & { kind: 'reply' },
    line: Line,
  ): Promise<ReplyResult | null> {
    const { talk, event, sender } = this;
    const copy = found.copy.shared ? await sender.open(found.copy.id) : found.copy;
    if (!copy) return null;
    const label = usesCodes(talk) ? { code, needsCode: line.needsCode(code) } : {};
    const enclosed = takesFiles(copy) && enclosedIn(event);
    const result = await (enclosed
      ? sender.replyPrepared(copy, await withEnclosed(talk, copy, { ...enclosed, text }), label)
      : why
        ? sender.replyUnread(copy, why, {
            ...label,
            offersPage: event.kind === 'unreadable' && event.offersPage,
          })
        : sender.reply(copy, sender.typed(text, event.kind === 'text' ? event.comment : undefined), label));
    if ('copy' in result && result.copy.closure)
      await line.noteClosed(copy).catch((error: unknown) => sender.warn(error));
    return result;
  }

  private async tellSeveral(several: Several): Promise<null> {
    const { sender, digest } = this;
    const telling = { kind: 'several', about: digest, region: several.region ?? digest } as const;
    if ('batch' in several) await sender.replyToMany(several.batch, telling);
    else if ('unlisted' in several) await sender.sendRest(several.unlisted, telling);
    else await sender.tell(several.why, { ...telling, offer: several.offer, digestId: several.digestId });
    return null;
  }

  private async tell(matched: Several | (Match & { kind: 'show' | 'list' }), spot: Spot): Promise<null> {
    const { talk, event, sender } = this;
    if (matched.kind === 'several') return this.tellSeveral(matched);
    // The digest itself is their list.
    if (this.digest && matched.kind === 'list')
      return this.tellSeveral({ kind: 'several', why: message('several.needsCodes') });
    const hasCodes = usesCodes(talk);
    const [first] = matched.kind === 'show' ? [matched] : [...matched.open, ...matched.closed];
    // What is asked in a room is for its members' eyes.
    if (first?.copy.shared && !(await sender.open(first.copy.id))) return null;
    if (matched.kind === 'show') {
      const label = hasCodes ? { code: matched.code, needsCode: true } : {};
      await sender.tell('', { kind: 'question', about: matched.copy, ...label });
      return null;
    }
    const { why, open, closed, mayHold } = matched;
    const held = mayHold && !hasCodes && event.kind === 'text' ? event.messageId : undefined;
    if (held && event.kind === 'text')
      await hold(talk, held, { user: event.from, text: event.text, at: sender.at, spot });
    const most = hasCodes ? MAX_LISTED.codes : MAX_LISTED.buttons;
    const named = ({ code, copy }: Found): { code?: string; copyId: string } => ({
      copyId: copy.id,
      ...(hasCodes && { code }),
    });
    const words =
      why ||
      (first || hasCodes
        ? ''
        : message(event.room && !event.thread ? 'match.outsideThread' : 'match.noQuestion'));
    const list = {
      open: open.slice(0, most).map(named),
      closed: closed.map(named),
      more: Math.max(0, open.length - most),
    };
    if (hasCodes && open.length > 0 && !event.room)
      await keepShortList(talk, event.from, open.slice(0, most));
    const kind = first || hasCodes ? 'list' : 'notice';
    await sender.tell(words, {
      kind,
      ...list,
      held,
      region: first && (await regionFor(talk, event.from, first.copy)),
    });
    return null;
  }
}
