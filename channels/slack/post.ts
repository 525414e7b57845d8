import {
  type Card,
  type Copy,
  DeliveryError,
  type Destination,
  type Origin,
  type Sent,
} from '../../src/channel/index.js';
import type { Slack } from './client.js';
import { isBadBlocks, refusalOf } from './errors.js';
import { upload } from './files.js';
import { channelNamed, isInChannel } from './lookups.js';
import { isDirect, placeOf, refOf } from './place.js';
import { renderDigest } from './render/digest.js';
import { type Drawing, fallbacksOf, renderMessage, renderNotice } from './render/message.js';

const HOUR = 3_600_000;
const THREAD_MS = 400 * 24 * HOUR;

/** Slack must find no mention, markup or link to unfurl in a message's plain text. */
const LITERAL = { parse: 'none', mrkdwn: false, unfurl_links: false, unfurl_media: false } as const;

const THREAD_IS_GONE =
  /^(thread_not_found|message_not_found|cannot_reply_to_message|restricted_action_thread_locked)$/;

export async function post(slack: Slack, destination: Destination, card: Card): Promise<Sent> {
  const { address, place, copy } = destination;
  if (card.list === 'digest') return postDigest(slack, destination, card);
  if (place !== undefined || !copy) {
    const { channel } = placeOf(place ?? address);
    // An ephemeral message reaches only someone who is looking, and the agent may write much later.
    const isForAll = card.quote !== '' && copy?.shared;
    await slack.politely(`post:${isDirect(channel) ? address : channel}`, () =>
      postNotice(slack, address, place ?? address, card, isForAll, copy),
    );
    return {};
  }
  const to = address.startsWith('#') ? await channelNamed(slack, address) : address;
  const jobKey = `job:${to}:${copy.jobKey}`;
  let hasLease = false;
  const postOnce = async (): Promise<Sent> => {
    hasLease = true;
    const ref =
      (await messageOf(slack, copy)) ??
      (await slack.politely(`post:${to}`, () =>
        postInThread(slack, { ...destination, address: to, copy }, card, jobKey),
      ));
    return { ref };
  };
  // One post at a time for a job, so that two servers cannot each start its thread. The broker does the waiting.
  return slack.host.state.withLease(jobKey, postOnce, { waitMs: 0 }).catch((error: unknown) => {
    if (hasLease) throw error;
    throw new DeliveryError("The job's last message is still on its way.", {
      code: 'busy',
      retryable: true,
      retryAfterMs: 500,
    });
  });
}

async function postDigest(slack: Slack, { address, showsIn }: Destination, card: Card): Promise<Sent> {
  const posted = await slack.politely(`post:${address}`, () =>
    slack.api.chat.postMessage({ channel: address, ...renderDigest(card), ...LITERAL }),
  );
  const ref = refOf(posted.channel ?? address, posted.ts);
  await showsIn(ref);
  return { ref };
}

export async function edit(slack: Slack, ref: string, card: Card, copy: Copy): Promise<void> {
  await slack.politely('update', () =>
    draw(slack, card, copy, (drawing) =>
      slack.api.chat.update({ ...placeOf(ref), ...drawing, parse: 'none' }),
    ),
  );
}

export async function editDigest(slack: Slack, ref: string, card: Card): Promise<void> {
  await slack.politely('update', () =>
    slack.api.chat.update({ ...placeOf(ref), ...renderDigest(card), parse: 'none' }),
  );
}

/** Shows a card as near as can be to where this person acted, and unless `isForAll`, to them alone. */
export async function postNotice(
  { api }: Slack,
  user: string,
  place: string,
  card: Card,
  isForAll = false,
  copy: Copy | null = null,
): Promise<unknown> {
  const { channel, ts } = placeOf(place);
  // Someone has asked to see one of a digest's questions in full.
  const drawing = copy && card.kind === 'question' ? renderMessage(card, copy) : renderNotice(card);
  const there = { ...drawing, channel, ...(ts && { thread_ts: ts }) };
  if (isForAll || isDirect(channel)) return api.chat.postMessage({ ...there, ...LITERAL });
  return api.chat.postEphemeral({ ...there, user }).catch((error: unknown) => {
    if (!/^(user_)?not_in_channel$|^channel_not_found$|^is_archived$/.test(refusalOf(error) ?? ''))
      throw error;
    return api.chat.postMessage({ ...drawing, ...LITERAL, channel: user });
  });
}

/** Anyone in the workspace can see a public channel's buttons, so membership is looked up. */
export async function isMember(
  slack: Slack,
  origin: Origin & { isFresh?: boolean },
  copy: Copy,
): Promise<boolean> {
  const { channel } = placeOf((await messageOf(slack, copy)) ?? origin.place ?? '');
  if (!channel || isDirect(channel)) throw new Error('The message is not posted yet.');
  return isInChannel(slack, channel, origin.from, origin.isFresh ?? false);
}

/** Known here before the broker has stored `ref`, and even if it crashed first. */
async function messageOf({ host }: Slack, copy: Copy): Promise<string | null> {
  return copy.ref ?? host.state.get(`posted:${copy.id}`);
}

async function postInThread(
  slack: Slack,
  { address, copy, files, showsIn }: Destination & { copy: Copy },
  card: Card,
  jobKey: string,
): Promise<string> {
  const { state } = slack.host;
  const postAt = async (place: string): Promise<{ ref: string; thread: string }> => {
    const { channel, ts } = placeOf(place);
    // A reply in a thread notifies only those who follow it, so each is shown in the channel too.
    const where = ts ? { channel, thread_ts: ts, reply_broadcast: true as const } : { channel };
    const posted = await draw(slack, card, copy, (drawing) =>
      slack.api.chat.postMessage({ ...where, ...drawing, ...LITERAL }),
    );
    if (!posted.ts) throw new Error('Slack did not say where the message is.');
    const ref = refOf(posted.channel ?? channel, posted.ts);
    // If the thread's first message has been deleted, Slack posts outside it without an error.
    return { ref, thread: ts && posted.message?.thread_ts ? place : ref };
  };
  const root = await state.get(jobKey);
  if (root) await showsIn(root);
  const { ref, thread } = await postAt(root ?? address).catch((error: unknown) => {
    if (!root || !THREAD_IS_GONE.test(refusalOf(error) ?? '')) throw error;
    return postAt(address);
  });
  if (thread !== root) await showsIn(thread);
  await state.set(jobKey, thread, { ttlMs: THREAD_MS });
  await state.set(`posted:${copy.id}`, ref, { ttlMs: HOUR });
  if (files.length > 0) slack.inTurn(() => upload(slack, thread, files));
  return ref;
}

/** Tries plainer drawings for as long as Slack refuses the blocks. */
function draw<T>(slack: Slack, card: Card, copy: Copy, show: (drawing: Drawing) => Promise<T>): Promise<T> {
  let shown = show(renderMessage(card, copy));
  for (const plainer of fallbacksOf(card, copy)) {
    shown = shown.catch((error: unknown) => {
      if (!isBadBlocks(error)) throw error;
      slack.warn('Slack refused the blocks, so a plainer message follows', error);
      return show(plainer);
    });
  }
  return shown;
}
