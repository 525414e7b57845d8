import type { ReplyContent } from '../../channel/index.js';
import { english, message } from '../../messages/index.js';
import { isRecord } from '../../model/request.js';
import { asksSecret, hasSecret, MASK } from '../../model/secrets.js';
import { shorten } from '../../model/text.js';
import type { Verdict } from '../../present/verdict.js';
import { stepOf } from '../../reading/form-conversation.js';
import type { Change } from '../../store/change.js';
import type { ReadBack } from '../../store/record.js';
import { closureOf } from '../copy-view.js';
import type { Rules } from '../core.js';
import { allowAlways } from './always.js';
import { answer, dismiss, invalid, SIGN_IN_FIRST } from './answer.js';
import { saveDraft } from './draft.js';
import { handOver } from './duty.js';
import { mustSignIn, whyAlone, whyBarred } from './eligibility.js';
import { withStoredFiles } from './files.js';
import { takeReadBack } from './read-back.js';
import { hasVoted } from './recipients.js';
import { type Responder, signatureOf } from './responder.js';
import { timeOutIfDue } from './schedule.js';
import { awaitMessage, passOn } from './thread.js';
import { reAsk, SECRET_ONLY_ON_PAGE, typedReply } from './typed-reply.js';

const QUOTED_LENGTH = 1000;
/** Past this many, a flood of bad replies no longer changes the question. */
const MAX_REJECTIONS_NOTED = 200;
const MAX_IGNORED_NOTED = 50;

/** Applies one reply, from any channel, link or key, and notes in the history why if it had no effect. */
export function applyReply(
  change: Change,
  responder: Responder,
  written: ReplyContent,
  rules: Rules,
  writtenAt = change.now,
): Verdict {
  const { progress, record } = change;
  // A deadline holds even while the timers lag or no worker runs them.
  timeOutIfDue(change, rules);
  const tooLarge = oversized(written, rules.limits.answerBytes);
  const content = tooLarge ? written : scrubbed(written, rules);
  const noteRefusal = (type: 'reply.late' | 'reply.rejected' | 'reply.read_back', why: string): void => {
    if (written.kind === 'draft') return;
    const said = tooLarge ? {} : quoted(change, content);
    change.noteAside(type, { ...signatureOf(responder), ...said, message: shorten(why, QUOTED_LENGTH) });
  };

  const closure = closureOf(record, progress.recipients[responder.recipient ?? -1]);
  // Someone who has approved may still say no while the others decide.
  if (closure && (progress.settlement || !hasVoted(progress, responder))) {
    noteRefusal('reply.late', closure.kind);
    return { kind: 'closed', closure };
  }

  const barred = whyBarred(record, responder);
  const alone = responder.proof.batch ? whyAlone(record, content.kind === 'text') : null;
  const said = responder.proof.text;
  const proof = {
    ...responder.proof,
    text: content.kind === 'text' ? quoted(change, content).reply : said && rules.tokens.scrub(said),
  };
  const verdict: Verdict = barred
    ? { kind: 'forbidden', words: barred }
    : (tooLarge ??
      (alone && { kind: 'forbidden', words: alone, offersPage: true }) ??
      alteredSecret(change, written, content) ??
      act(
        change,
        { ...responder, proof },
        withStoredFiles(change.asked.request, content, responder.files),
        writtenAt,
        rules,
      ));
  if (verdict.kind === 'forbidden') noteRefusal('reply.rejected', english.write(verdict.words));
  if ('problems' in verdict && (progress.reAsks ?? 0) < MAX_REJECTIONS_NOTED) {
    progress.reAsks = (progress.reAsks ?? 0) + 1;
    noteRefusal(
      verdict.readBack ? 'reply.read_back' : 'reply.rejected',
      verdict.problems.map((each) => each.message).join(' '),
    );
  }
  return verdict;
}

/** Notes something that a channel took for no reply at all, so that a wrong guess can be seen. */
export function noteIgnored(
  change: Change,
  { by, channel }: { by: string; channel: string },
  reason: string,
  { tokens }: Rules,
): void {
  const count = change.progress.ignored ?? 0;
  if (count >= MAX_IGNORED_NOTED) return;
  change.progress.ignored = count + 1;
  const kept = (text: string): string => shorten(tokens.scrub(text), QUOTED_LENGTH);
  change.note('reply.ignored', { by: kept(by), channel, message: kept(reason) });
}

/** No receipt shows a secret, so nobody would notice that a token had been taken out of one. */
function alteredSecret({ asked }: Change, written: ReplyContent, content: ReplyContent): Verdict | null {
  if (written.kind !== 'value' || !asksSecret(asked.request) || wordsOf(content) === wordsOf(written))
    return null;
  return invalid('value', 'token', message('refusal.token'));
}

function act(
  change: Change,
  responder: Responder,
  content: ReplyContent,
  writtenAt: number,
  rules: Rules,
): Verdict {
  const { request } = change.asked;
  const awaited = content.kind === 'draft' ? {} : takeAwaited(change, responder);
  switch (content.kind) {
    case 'text':
      if (awaited.isAskingBack && content.step === undefined && !content.files)
        return passOn(change, responder, content.text);
      if (responder.handsOverTo !== undefined) return handOver(change, responder, content, rules);
      return typedReply(change, responder, { ...content, writtenAt, readBack: awaited.readBack }, rules);
    case 'hand-over':
      return handOver(change, responder, content, rules);
    case 'message':
      return content.text === undefined
        ? awaitMessage(change, responder)
        : passOn(change, responder, content.text);
    case 'value':
      if (asksSecret(request) && !responder.isPrivate) return invalid('value', 'secret', SECRET_ONLY_ON_PAGE);
      if (content.always)
        return content.value === true
          ? allowAlways(change, responder, content.comment, rules)
          : invalid('always', 'value', 'Only a yes can stand. Send "value": true, or leave "always" out.');
      return answer(change, responder, content.value, content.comment, rules);
    case 'dismiss':
      return dismiss(change, responder, content.comment, rules);
    case 'unreadable':
      if (mustSignIn(change.record, responder)) return SIGN_IN_FIRST;
      return reAsk(change, responder, { kind: 'unclear', message: content.words ?? content.message });
    case 'draft':
      // Otherwise anyone with the link could fill in the form that the person then signs.
      if (mustSignIn(change.record, responder)) return SIGN_IN_FIRST;
      if (request.type !== 'form') return invalid('values', 'type', 'Only a form has a draft.');
      return {
        kind: 'next-field',
        step: stepOf(request, saveDraft(change, responder, request, content.values, content.only)),
      };
  }
}

/** What this responder's next reply was to be. It holds for one reply only. */
function takeAwaited(change: Change, { name }: Responder): { readBack?: ReadBack; isAskingBack?: true } {
  const conversation = change.progress.conversations?.find((each) => each.with === name);
  const { isAskingBack } = conversation ?? {};
  if (conversation) conversation.isAskingBack = undefined;
  return { readBack: takeReadBack(change, name), isAskingBack };
}

function oversized(content: ReplyContent, limit: number): Verdict | null {
  const isOver = (text = ''): boolean => Buffer.byteLength(text) > limit;
  if (isOver(wordsOf(content)))
    return invalid(
      content.kind === 'text' || content.kind === 'message' ? content.kind : 'value',
      'too_large',
      message('refusal.tooLong', { part: 'answer', limit }),
    );
  return isOver(commentOf(content))
    ? invalid('comment', 'too_large', message('refusal.tooLong', { part: 'comment', limit }))
    : null;
}

function commentOf(content: ReplyContent): string | undefined {
  return 'comment' in content ? content.comment : undefined;
}

function wordsOf(content: ReplyContent): string | undefined {
  if (content.kind === 'text' || content.kind === 'message') return content.text;
  if (content.kind === 'draft') return JSON.stringify(content.values);
  if (content.kind === 'value')
    return typeof content.value === 'string' ? content.value : JSON.stringify(content.value);
  return undefined;
}

/** The reply as the history may keep it. Someone may have typed a secret where they should not. */
function quoted({ asked }: Change, content: ReplyContent): { reply?: string; comment?: string } {
  const kept = (words: string | undefined): string | undefined => {
    if (words === undefined) return undefined;
    return hasSecret(asked.request) ? MASK : shorten(words, QUOTED_LENGTH);
  };
  return { reply: kept(wordsOf(content)), comment: kept(commentOf(content)) };
}

/** The agent will read all of this, and must never find a link's token in it. */
function scrubbed(content: ReplyContent, { tokens }: Rules): ReplyContent {
  const scrub = (value: unknown): unknown => {
    if (typeof value === 'string') return tokens.scrub(value);
    if (Array.isArray(value)) return value.map(scrub);
    return isRecord(value) ? scrubRecord(value) : value;
  };
  const scrubRecord = (values: Record<string, unknown>): Record<string, unknown> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [tokens.scrub(key), scrub(value)]));
  const comment = tokens.scrub(commentOf(content) ?? '').trim() || undefined;
  switch (content.kind) {
    case 'text':
      return { ...content, text: tokens.scrub(content.text), comment };
    case 'message':
      return { ...content, text: content.text && tokens.scrub(content.text) };
    case 'value':
      return { ...content, value: scrub(content.value), comment };
    case 'draft':
      return { ...content, values: scrubRecord(content.values) };
    case 'dismiss':
    case 'hand-over':
      return { ...content, comment };
    case 'unreadable':
      return { ...content, message: tokens.scrub(content.message) };
  }
}
