import { type Copy, oneLine, type ReplyResult } from '../../../src/channel/index.js';
import { pageButton } from './controls.js';
import type { Drawing } from './message.js';
import { button, excerpt, plain, section, smallPrint } from './text.js';
import { endingOf, outcomeOf, PART, promptOf } from './wording.js';

export const NOT_STORED = 'That could not be confirmed as stored. Please try again.';
export const GONE = 'This question no longer exists.';
const MAX_CHOICES = 10;

/** Words for one person. With a copy, they say which question they are about. */
export function notice(words: string, copy?: Copy): Drawing {
  const about = copy ? [smallPrint(plain(oneLine(copy.question.request.prompt), 300))] : [];
  return { text: excerpt(words, PART), blocks: [...about, section(plain(words, PART))] };
}

/** Never for a whole channel to see, since it holds the link. */
export function pageNotice(words: string, copy: Copy): Drawing {
  const { text, blocks } = notice(words, copy);
  return { text, blocks: [...blocks, { type: 'actions', elements: [pageButton(copy, true)] }] };
}

export function closedNotice(copy: Copy): Drawing {
  const { closure } = copy;
  const { text, blocks } = notice('This question is closed, so nothing was changed.', copy);
  if (!closure) return { text, blocks };
  return {
    text: `${text} ${excerpt(endingOf(copy, closure), PART)}`,
    blocks: [...blocks, ...outcomeOf(copy, closure)],
  };
}

/** What to tell the person of their reply, if anything. */
export function noticeOf(result: ReplyResult): Drawing | null {
  if (result.kind === 'duplicate') return null;
  if (result.kind === 'unknown') return notice(GONE);
  if (result.kind === 'forbidden') return notice(result.message);
  if (result.kind === 'closed') return closedNotice(result.copy);
  const { message, copy } = result;
  if (message === null) return null;
  // A link in plain text cannot be clicked.
  return message.includes(copy.pageUrl) ? pageNotice(message, copy) : notice(message, copy);
}

/** Asks which question the reply with this `ts` was for. */
export function whichNotice(open: Copy[], ts: string): Drawing {
  const { text, blocks } = notice(
    `Nothing is recorded yet. Which question is that reply for?${open.length > MAX_CHOICES ? ' For one not listed, use its own buttons.' : ''}`,
  );
  const choices = open.slice(0, MAX_CHOICES).map((copy) => ({
    ...section(promptOf(copy.question.request, 300)),
    block_id: copy.id,
    accessory: button(`use:${ts}`, 'This one', copy.id),
  }));
  return { text, blocks: [...blocks, ...choices] };
}
