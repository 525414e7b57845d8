import { setTimeout as sleep } from 'node:timers/promises';
import { type MessageValue, message } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import type { InputRequest } from '../../model/request.js';
import { asksSecret } from '../../model/secrets.js';
import { asksBack } from '../../reading/asking-back.js';
import { type CodedReply, codesIn, splitCode } from '../../reading/codes.js';
import { isWord } from '../../reading/commands.js';
import { stepOf } from '../../reading/form-conversation.js';
import { isSmallTalk } from '../../reading/small-talk.js';
import { noneIfDatabaseDown } from '../errors.js';
import type { Origin, Typed } from '../transport.js';
import { type Line, type OpenQuestion, wasSent } from './line.js';
import { type Talk, usesCodes } from './talk.js';

// Which question a typed reply is for. Any doubt is a notice, which records nothing.

const DAY = 86_400_000;
const SEND_WAIT_MS = 2000;
const SEND_POLL_MS = 25;

export interface Found {
  code: string;
  copy: Copy;
}

export type Match =
  /** `text` is without its code. `why` says that it cannot be read after all. */
  | ({ kind: 'reply'; text: string; why?: MessageValue; isNamed?: boolean } & Found)
  /** Shows one question again, or how it ended. */
  | ({ kind: 'show' } & Found)
  /** `isWriting` is false for what was never meant as an answer. `mayHold` if one of `open` could take the reply. */
  | { kind: 'list'; why: MessageValue; open: Found[]; closed: Found[]; isWriting: boolean; mayHold?: boolean }
  | { kind: 'ignored' };

export class Matcher {
  constructor(
    private readonly talk: Talk,
    private readonly line: Line,
    private readonly origin: Origin,
    private readonly at: number,
    /** It was written under a message that is no question, so it may be about anything. */
    private readonly isAstray: boolean,
  ) {}

  async match({ text, seems }: Pick<Typed, 'text' | 'seems'>): Promise<Match> {
    const { line, origin } = this;
    const coded = this.split(text);
    if (coded) return this.matchCoded(coded);
    if (seems === 'automatic') return { kind: 'ignored' };
    // A reply to a digest names the digest, and none of its questions.
    if (origin.copyId !== undefined) return this.askWhich(message('match.unclear'), []);

    const open = await this.open();
    const named = line.hasCodes ? codesIn(text).filter((code) => line.isIssued(code)) : [];
    // A reaction to a receipt needs no answer.
    if (seems === 'reaction')
      return aside(
        message('match.reaction'),
        named.length > 0 ? open.filter(({ code }) => named.includes(code)) : open,
      );

    const [only] = open;
    if (!only) return this.matchLate(text);
    if (named.length > 0) return this.askWhich(message('match.codeNotFirst'), open);
    const isClear =
      open.length === 1 &&
      !this.isAstray &&
      !seems &&
      !line.isInDoubt(origin.from) &&
      !line.isRepeat(text, this.at);
    if (!isClear || !(await this.isSentSoon(only))) return this.askWhich(message('match.unclear'), open);
    if (mayPassForAnswer(only.copy, text))
      return this.askWhich(message(usesCodes(this.talk) ? 'match.smallTalk' : 'match.unclear'), open);
    return { kind: 'reply', ...only, text };
  }

  /** A server may have stopped between marking a message and storing its effect. If not, this is a duplicate. */
  async matchAgain(code: string, text: string): Promise<Match> {
    const copy = await this.line.copyOf(code);
    return copy
      ? replyTo(copy, { text, hasDoubtfulSign: false, ...this.split(text), code })
      : { kind: 'ignored' };
  }

  /** The open questions that were there to be seen when this was written. */
  async open(): Promise<OpenQuestion[]> {
    return (await this.line.open()).filter(({ copy }) => this.couldSee(copy));
  }

  /** Lists the open questions, after those that closed while the person was away. */
  async askWhich(why: MessageValue, open: Found[]): Promise<Match> {
    const closed = await this.withCopies(this.line.missedBy(this.origin.from));
    // Words that may be a secret must not be kept while the person chooses.
    const isRecent = ({ copy: { closure } }: Found): boolean =>
      !closure || this.at - Date.parse(closure.at) < DAY;
    const mayHold = ![...open, ...closed.filter(isRecent)].some(({ copy }) =>
      asksSecret(copy.question.request),
    );
    return { kind: 'list', why, open, closed, isWriting: true, mayHold };
  }

  private split(text: string): CodedReply | null {
    return this.line.hasCodes ? splitCode(text, (code) => this.line.isIssued(code)) : null;
  }

  private couldSee({ ref }: Copy): boolean {
    return ref === null || (this.origin.follows?.(ref) ?? true);
  }

  private async matchCoded(coded: CodedReply): Promise<Match> {
    const { code, text } = coded;
    const copy = await this.line.shownAs(code);
    if (!copy) return this.askWhich(message('match.unknownCode', { code }), await this.open());
    if (text === '') return { kind: 'show', code, copy };
    const others = codesIn(text).filter((other) => other !== code && this.line.isIssued(other));
    const open = others.length > 0 ? await this.open() : [];
    return open.some((each) => others.includes(each.code))
      ? this.askWhich(message('match.several'), open)
      : replyTo(copy, coded);
  }

  /** Nothing is open, so the person is told what became of their last questions. */
  private async matchLate(text: string): Promise<Match> {
    const { line } = this;
    const missed = line.missedBy(this.origin.from);
    const closed = await this.withCopies(missed.length === 0 && line.lastClosed ? [line.lastClosed] : missed);
    const [only, another] = closed;
    if (!only || another) return { kind: 'list', why: '', open: [], closed, isWriting: true };
    // A reply under a lone question can be for no other, so there it may even take a vote back.
    const isAlone = line.count === 1 && this.origin.thread !== undefined && !this.isAstray;
    // Elsewhere it goes in a question's history only if it can change nothing there.
    const isLate = missed.length === 1 && only.copy.closure?.kind !== 'voted';
    return only.copy.closure && (isAlone || isLate)
      ? { kind: 'reply', ...only, text }
      : { kind: 'show', ...only };
  }

  private async withCopies(coded: { code: string }[]): Promise<Found[]> {
    const found = await Promise.all(
      coded.map(async ({ code }) => ({ code, copy: await this.line.copyOf(code).catch(noneIfDatabaseDown) })),
    );
    return found.flatMap(({ code, copy }) => (copy ? [{ code, copy }] : []));
  }

  /** A reply can beat the provider's answer to the send. It cannot be for a try that has yet to be made. */
  private async isSentSoon({ copy, isSent }: OpenQuestion): Promise<boolean> {
    const isFirstTry = ({ status, question, channel, to }: Copy): boolean =>
      status === 'queued' &&
      !question.deliveries.some((each) => each.to === `${channel}:${to}` && each.error);
    const deadline = performance.now() + SEND_WAIT_MS;
    let current: Copy | null = copy;
    while (!isSent && current && isFirstTry(current) && performance.now() < deadline) {
      await sleep(SEND_POLL_MS);
      current = await this.talk.host.inbox.get(copy.id);
    }
    return isSent || (current !== null && wasSent(current) && this.couldSee(current));
  }
}

function replyTo(copy: Copy, { code, text, hasDoubtfulSign }: CodedReply): Match {
  const why =
    hasDoubtfulSign && ['number', 'slider'].includes(askedOf(copy).type)
      ? message('match.sign', { code })
      : undefined;
  return { kind: 'reply', code, copy, text, why, isNamed: true };
}

export function aside(why: MessageValue, open: Found[]): Match {
  return open.length > 0 ? { kind: 'list', why, open, closed: [], isWriting: false } : { kind: 'ignored' };
}

/** Any other type asks again after small talk by itself, but a text would take the words as they stand. */
export function mayPassForAnswer(copy: Copy, text: string): boolean {
  const field = askedOf(copy);
  if (field.type !== 'text' && field.type !== 'textarea') return false;
  if (copy.question.conversation && asksBack(field, text)) return false;
  // A WHOLE may come after the part that it was for has been forgotten.
  return isSmallTalk(text) || isWord(text, 'WHOLE', copy.locale);
}

/** The question, or the field that its form has come to. */
function askedOf({ question: { request }, draft }: Copy): InputRequest {
  const step = request.type === 'form' ? stepOf(request, draft) : null;
  return step?.kind === 'field' ? step.field : request;
}
