import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { asksSecret, type Copy } from '../../../src/channel/index.js';
import { RECENT_COPIES, refOf } from '../memory.js';
import type { Slack } from '../slack.js';
import type { Typed } from './payloads.js';
import { isDirect } from './person.js';

/** Someone may have begun a reply this long before sending it. */
const WRITING_MS = 15 * 60_000;
/** The same words again this soon are one reply sent twice. */
const ECHO_MS = 10_000;
/** As many as `listOpen` gives. */
const MAX_LISTED = 100;
const POSTING_WAITS = [100, 200, 400];

export type Route =
  | { kind: 'certain'; copy: Copy }
  /** Words that may be a secret must not be kept while the person chooses. */
  | { kind: 'doubtful'; open: Copy[]; mayBeSecret: boolean }
  | { kind: 'none' };

/** A question in the conversation. `postedAt` is null until Slack has confirmed a post of it. */
interface Shown {
  copy: Copy;
  postedAt: number | null;
}

export function timeOf(ts: string): number {
  return Number(ts) * 1000;
}

export function digestOf(words: string): string {
  return createHash('sha256').update(words.toLowerCase()).digest('base64url');
}

/** Someone who has voted may still say no. */
function isOpen({ copy: { closure } }: Shown): boolean {
  return !closure || closure.kind === 'voted';
}

/** Finds the one question that a typed reply can be for. */
export async function routeOf(slack: Slack, reply: Typed, words: string): Promise<Route> {
  let found = await questionsAround(slack, reply);
  // A reply can overtake the record of the post that it answers.
  for (const wait of POSTING_WAITS) {
    if (found.isKnown && found.shown.every((each) => each.postedAt !== null || !isOpen(each))) break;
    await sleep(wait);
    found = await questionsAround(slack, reply);
  }
  const seen = found.shown.filter(({ postedAt }) => postedAt === null || postedAt < timeOf(reply.ts));
  const open = seen.filter(isOpen);
  const [only] = open;
  if (!only)
    return seen[0] && seen.length === 1 && found.isKnown
      ? { kind: 'certain', copy: seen[0].copy }
      : { kind: 'none' };

  const closed = seen.filter((each) => !isOpen(each));
  const rivals = await Promise.all(closed.map((each) => isRival(slack, each, only, reply, words)));
  if (
    found.isKnown &&
    !found.isPartial &&
    open.length === 1 &&
    only.postedAt !== null &&
    !rivals.includes(true)
  )
    return { kind: 'certain', copy: only.copy };
  const possible = [...open, ...closed.filter((_, index) => rivals[index])];
  const mayBeSecret = possible.some(({ copy }) => asksSecret(copy.question.request));
  return { kind: 'doubtful', open: open.map(({ copy }) => copy), mayBeSecret };
}

/** Whether the reply could have been meant for this closed question rather than the open one. */
async function isRival(
  slack: Slack,
  closed: Shown,
  open: Shown,
  reply: Typed,
  words: string,
): Promise<boolean> {
  const writtenAt = timeOf(reply.ts);
  const closer = await slack.memory.closerOf(closed.copy);
  if (closer?.user === reply.user && closer.at <= writtenAt)
    return closer.digest === digestOf(words) && writtenAt - closer.at < ECHO_MS;
  const isLater = (closed.postedAt ?? 0) > (open.postedAt ?? 0);
  return isLater || Date.parse(closed.copy.closure?.at ?? '') > writtenAt - WRITING_MS;
}

/**
 * The questions of the reply's thread, or of the whole conversation for a plain direct message.
 * `isKnown` is false under a message that is no question, and `isPartial` is true if open ones may be missing.
 */
async function questionsAround(
  slack: Slack,
  { channel, thread_ts: ts, user }: Typed,
): Promise<{ shown: Shown[]; isKnown: boolean; isPartial: boolean }> {
  const { memory, host } = slack;
  const inThread = ts ? await memory.copiesIn(refOf({ channel, ts })) : [];
  const isThread = inThread.length > 0;
  const ids = isThread || !isDirect(channel) ? inThread : await memory.copiesIn(user);
  const recent = (await Promise.all(ids.map((id) => host.inbox.get(id)))).filter((copy) => copy !== null);

  // Only the latest copies are noted, so older ones that are still open come from the broker.
  const { to = user, jobKey } = recent[0] ?? {};
  const listed = ids.length === RECENT_COPIES ? await host.inbox.listOpen(to) : [];
  const older = listed.filter((copy) => copy.ref && (!isThread || copy.jobKey === jobKey));
  return {
    shown: await byQuestion(slack, [...recent.reverse(), ...older]),
    isKnown: isThread || (!ts && isDirect(channel)),
    isPartial: listed.length === MAX_LISTED,
  };
}

/** A reminder is another copy of the same question. It counts once, from when it was first posted. */
async function byQuestion({ memory }: Slack, copies: Copy[]): Promise<Shown[]> {
  const questions = new Map<string, Shown>();
  for (const copy of copies) {
    const message = await memory.messageOf(copy);
    if (!message && copy.status === 'failed') continue;
    const known = questions.get(copy.question.id);
    const times = [known?.postedAt, message && timeOf(message.ts)].filter((time) => typeof time === 'number');
    questions.set(copy.question.id, {
      copy: known && (isOpen(known) || copy.closure) ? known.copy : copy,
      postedAt: times.length > 0 ? Math.min(...times) : null,
    });
  }
  return [...questions.values()];
}
