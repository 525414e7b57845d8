import { message, type Origin } from '../../../src/channel/index.js';
import type { Slack } from '../client.js';
import { deliveryErrorOf } from '../errors.js';
import { incomingFile } from '../files.js';
import { isDirect, placeOf, refOf } from '../place.js';
import { LIMITS } from '../render/text.js';
import { decode } from './decode.js';
import { tellFailure } from './failure.js';
import { hasEnclosure, type Typed } from './payloads.js';

/** Slack may break longer text into several messages, and marks none of them as a part. */
const LONGEST_PART = 4000;

/** A message that the app heard. It throws if Slack should deliver it again. */
export async function onTyped(slack: Slack, reply: Typed, botUser: string, isRetry: boolean): Promise<void> {
  const { channel, user, ts, thread_ts: threadTs, text } = reply;
  const isForUs = isDirect(channel) || text.split(/[|>]/).some((part) => part.endsWith(`<@${botUser}`));
  if (!isForUs || user === botUser || reply.bot_profile?.user_id === user) return;
  const origin: Origin = {
    from: user,
    messageId: refOf(channel, ts),
    room: isDirect(channel) ? undefined : channel,
    thread: threadTs && refOf(channel, threadTs),
    place: refOf(channel, threadTs),
    writtenAt: Number(ts) * 1000,
    follows: (ref) => Number(placeOf(ref).ts) < Number(ts),
  };
  // An app that holds a person's token can post as them, and may be the very agent that asked.
  if (reply.bot_id || reply.app_id) return refuseRelayed(slack, origin);
  try {
    const words = decode(text, reply.blocks, botUser);
    const isFull = text.length > LIMITS.typed && [...words].length <= LONGEST_PART;
    // A clip that is recorded in Slack is a reply of its own kind, and no file.
    const files = (reply.files ?? []).flatMap((file) =>
      /^slack_(?:audio|video)$/.test(file.subtype ?? '') ? [] : incomingFile(slack, file),
    );
    if (hasEnclosure(reply))
      await slack.host.emit({
        ...origin,
        kind: 'unreadable',
        why: message('slack.textAlone'),
        enclosed: { files, text: words },
      });
    else await slack.host.emit({ ...origin, kind: 'text', text: words, isFull });
  } catch (error) {
    slack.warn('a typed reply could not be handled', error);
    if (!isRetry) slack.later(() => tellFailure(slack, origin, error));
    if (deliveryErrorOf(error)?.retryable !== false) throw error;
  }
}

async function refuseRelayed({ host }: Slack, origin: Origin): Promise<void> {
  // A bot with a user of its own has been asked nothing. In a channel it never sees a private notice.
  if (!origin.room && (await host.inbox.listOpen(origin.from)).length === 0) return;
  await host.emit({ ...origin, thread: undefined, kind: 'refused', why: message('slack.relayed') });
}
