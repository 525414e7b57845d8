import type { Button, KnownBlock } from '@slack/types';
import { type Copy, describeVotes, instructionFor, oneLine } from '../../../src/channel/index.js';
import { controlsOf, needsPage, pageButton } from './controls.js';
import { toMrkdwn } from './markdown.js';
import { button, excerpt, fits, lines, mrkdwn, plain, section, smallPrint } from './text.js';
import { answerOf, askerOf, byline, endingOf, factsOf, outcomeOf, PART, promptOf } from './wording.js';

export interface Drawing {
  /** For notifications and screen readers, or all there is if there are no blocks. */
  text: string;
  blocks: KnownBlock[];
}

/** Slack refuses a message's blocks at about 13,000 characters in all. */
const MAX_JSON = 12_000;

/** A copy as it stands. Whatever is too long for a message is behind "Show everything". */
export function renderMessage(copy: Copy): Drawing {
  const roomy = blocksOf(copy, PART);
  const blocks = JSON.stringify(roomy).length <= MAX_JSON ? roomy : blocksOf(copy, PART / 3);
  return { text: summaryOf(copy), blocks };
}

function blocksOf(copy: Copy, room: number): KnownBlock[] {
  const { id, closure, question } = copy;
  const { request } = question;
  const { prompt, description = '' } = request;
  const { listing, hints } = closure ? { listing: '', hints: '' } : factsOf(request);
  const [context, ...moreContext] = toMrkdwn(question.context ?? '', room);
  const isWhole =
    moreContext.length === 0 &&
    [description, listing, answerOf(copy)].every((part) => fits(part, room)) &&
    [prompt, hints].every((part) => fits(part, room / 2));
  const { input, buttons } = closure ? { input: undefined, buttons: closedButtons(copy) } : controlsOf(copy);
  if (!isWhole) buttons.push(button('details', 'Show everything', id));

  const blocks: (KnownBlock | '' | false | null | undefined)[] = [
    byline(copy),
    section(promptOf(request, room / 2)),
    description && section(plain(description, room)),
    context && section(mrkdwn(context)),
    moreContext.length > 0 &&
      smallPrint(mrkdwn('*The context goes on.* Press “Show everything” to read the rest.')),
    listing && section(plain(listing, room)),
    hints && smallPrint(plain(hints, room / 2)),
    ...(closure ? [{ type: 'divider' } as const, ...outcomeOf(copy, closure, room)] : []),
    input,
    buttons.length > 0 && { type: 'actions', block_id: 'buttons', elements: buttons },
    !closure && copy.occasion === 'reminder' && smallPrint(plain(snoozeHint(copy), room)),
  ];
  return blocks.filter((block) => !!block);
}

/** Someone who has approved may still say no while the others decide. */
function closedButtons({ id, closure }: Copy): Button[] {
  return closure?.kind === 'voted' ? [button('pick:1', 'Change my vote to no', id, { style: 'danger' })] : [];
}

function snoozeHint({ shared }: Copy): string {
  return `To put off reminders, reply SNOOZE 2h in this thread${shared ? ' and mention this app' : ''}.`;
}

function summaryOf(copy: Copy): string {
  const { closure, question } = copy;
  const asked = excerpt(`${askerOf(copy)}: ${oneLine(question.request.prompt)}`, PART / 2);
  if (!closure) return asked;
  return lines(asked, excerpt(lines(endingOf(copy, closure), answerOf(copy)), PART));
}

/** What to try in turn if Slack refuses the message's blocks. The last has none. */
export function fallbacksOf(copy: Copy): Drawing[] {
  const summary = summaryOf(copy);
  if (copy.closure) return [{ text: summary, blocks: [] }];
  const { request } = copy.question;
  const about = lines(describeVotes(copy.question), request.description, factsOf(request, true).listing);
  const canType = !copy.shared && request.type !== 'form' && !needsPage(copy);
  const text = lines(
    summary,
    excerpt(about, PART),
    canType && excerpt(instructionFor(request), 300),
    // Slack is told to find no links by itself, so this one is marked.
    `Answer here: <${copy.pageUrl}>`,
  );
  // A channel sees the link only as the last resort.
  const guarded: KnownBlock[] = [
    section(promptOf(request, PART)),
    { type: 'actions', elements: [pageButton(copy)] },
  ];
  return [...(copy.shared ? [{ text: summary, blocks: guarded }] : []), { text, blocks: [] }];
}
