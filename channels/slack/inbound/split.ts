import type { Memory } from '../memory.js';
import { LIMITS } from '../render/text.js';
import type { Typed } from './payloads.js';
import { timeOf } from './routing.js';

/** Slack may break longer text into several messages, and marks none of them as a part. */
const LONGEST_PART = 4000;
const NEXT_PART_MS = 5000;

/** Whether the message may be just a part of what the person sent: it nearly fills one, or closely follows one that does. */
export async function mayBePart(memory: Memory, reply: Typed, words: string): Promise<boolean> {
  const { channel, user, text, ts } = reply;
  if (text.length > LIMITS.typed && [...words].length <= LONGEST_PART) {
    await memory.keepLongReply(channel, user, timeOf(ts));
    return true;
  }
  const gap = timeOf(ts) - (await memory.longReplyAt(channel, user));
  return gap >= 0 && gap < NEXT_PART_MS;
}
