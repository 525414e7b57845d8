import type { KnownBlock, MrkdwnElement, PlainTextElement } from '@slack/types';
import {
  type Card,
  type Copy,
  lines,
  oneLine,
  presentField,
  translator,
} from '../../../src/channel/index.js';
import { buttonsOf, controlsOf, needsPage, pageButton, reviewButton } from './buttons.js';
import { listingOf } from './inputs.js';
import { toMrkdwn } from './markdown.js';
import {
  button,
  CAN,
  cut,
  escaped,
  excerpt,
  fits,
  mrkdwn,
  PART,
  plain,
  section,
  sections,
  smallPrint,
  unmarked,
} from './text.js';

export interface Drawing {
  /** For notifications and screen readers, or all there is if there are no blocks. */
  text: string;
  blocks: KnownBlock[];
}

/** Slack refuses a message's blocks at about 13,000 characters in all. */
export const MAX_JSON = 12_000;

/** A copy's own message. Whatever is too long for it is behind "Show everything". */
export function renderMessage(card: Card, copy: Copy): Drawing {
  const roomy = blocksOf(card, copy, PART);
  const blocks = JSON.stringify(roomy).length <= MAX_JSON ? roomy : blocksOf(card, copy, PART / 3);
  return { text: summaryOf(card), blocks };
}

function blocksOf(card: Card, copy: Copy, room: number): KnownBlock[] {
  const { title, description, answer } = card;
  const t = translator(card);
  const listing = listingOf(card, copy.question.request);
  const hints = lines(...card.hints);
  const [context, ...moreContext] = toMrkdwn(card.context, room);
  const isWhole =
    moreContext.length === 0 &&
    [description, listing, answer].every((part) => fits(part, room)) &&
    [title, hints].every((part) => fits(part, room / 2));
  const { input, buttons } = controlsOf(card, copy);
  if (!isWhole) buttons.push(button('details', t('slack.showAll'), copy.id));
  const isReminder = !copy.closure && copy.occasion === 'reminder';
  return present(
    byline(card, copy),
    section(promptOf(title, room / 2)),
    description && section(plain(description, room)),
    context && section(mrkdwn(context)),
    moreContext.length > 0 && smallPrint(plain(t('slack.moreContext', { button: t('slack.showAll') }), room)),
    ...attachmentsOf(card),
    listing && section(plain(listing, room)),
    hints && smallPrint(plain(hints, room / 2)),
    copy.closure && { type: 'divider' },
    answer && section(plain(answer, room)),
    card.text && smallPrint(endingOf(card)),
    input,
    buttons.length > 0 && { type: 'actions', block_id: 'buttons', elements: buttons },
    isReminder && smallPrint(plain(t('slack.snooze', { where: copy.shared ? 'room' : 'direct' }), room)),
  );
}

/** A card that answers something a person did. It is for their eyes alone, since it may hold the link. */
export function renderNotice(card: Card): Drawing {
  const { title, others, link, actions } = card;
  const words = lines(card.text, card.answer, ...card.hints);
  const advice = lines(...card.facts, card.instruction, card.list && link?.lead);
  const buttons =
    link?.lead && !actions.some(({ id }) => id === 'page')
      ? [card.list ? reviewButton(link) : pageButton(card)]
      : [];
  buttons.push(...buttonsOf(card));
  return {
    text: excerpt(lines(words || title, card.quote.replace(/^(?=.)/gm, '> '), advice), PART),
    blocks: present(
      title && smallPrint(plain(oneLine(title), 300)),
      words && section(plain(words, PART)),
      ...quoted(card.quote),
      ...others.map((other): KnownBlock => {
        const [accessory] = buttonsOf(other);
        const text = other.text
          ? plain(lines(cut(oneLine(other.title), 200), other.text), 500)
          : promptOf(other.title, 300);
        return { ...section(text), block_id: other.copyId ?? undefined, ...(accessory && { accessory }) };
      }),
      advice && section(plain(advice, PART / 3)),
      buttons.length > 0 && { type: 'actions', elements: buttons },
    ),
  };
}

/** An agent's words go between rules, so that they cannot pass for askwire's own. */
function quoted(quote: string): KnownBlock[] {
  return quote
    ? [{ type: 'divider' }, ...sections(cut(quote, 3 * PART)).slice(0, 3), { type: 'divider' }]
    : [];
}

/** What to try in turn if Slack refuses the message's blocks. */
export function fallbacksOf(card: Card, copy: Copy): Drawing[] {
  const summary = summaryOf(card);
  if (copy.closure) return [{ text: summary, blocks: [] }];
  const { request } = copy.question;
  const t = translator(card);
  // Whoever can read a channel could answer with a link in it, so a channel gets a button for one, or nothing.
  if (copy.shared) {
    const actions: KnownBlock = { type: 'actions', elements: [pageButton(card)] };
    return [
      { text: summary, blocks: [section(promptOf(card.title, PART)), ...attachmentsOf(card), actions] },
    ];
  }
  const canType = request.type !== 'form' && !needsPage(copy);
  const text = lines(
    summary,
    excerpt(lines(...card.facts, card.description, listingOf(card)), PART),
    canType && excerpt(presentField(request, { ...CAN, buttons: 0, forms: 'lines' }, t).instruction, 300),
    // Slack is told to find no links by itself, so this one is marked.
    `${t('link.answerHere')} <${copy.pageUrl}>`,
  );
  return [{ text, blocks: [] }];
}

/** Buttons rather than links in mrkdwn, where a file's name could be markup. */
export function attachmentsOf({ attachments }: Card): KnownBlock[] {
  const elements = attachments.map(({ name, url }, index) =>
    button(`file:${index}`, `📎 ${name}`, String(index), { url }),
  );
  return elements.length > 0 ? [{ type: 'actions', block_id: 'files', elements }] : [];
}

/** Who asks, and where things stand. Slack shows the deadline in each reader's own time zone. */
export function byline(card: Card, { question: { expiresAt } }: Copy): KnownBlock {
  const t = translator(card);
  const moment = expiresAt ? t.write({ moment: expiresAt }) : '';
  const local = `<!date^${Math.floor(Date.parse(expiresAt ?? '') / 1000)}^{date_short_pretty} {time}|${moment}>`;
  const facts = card.facts.map((fact) =>
    fact === t('card.deadline', { moment })
      ? mrkdwn(t('card.deadline', { moment: local }))
      : plain(fact, 600),
  );
  return smallPrint(plain(card.heading, 300), ...facts);
}

/** Bold, unless mrkdwn would change the words. */
export function promptOf(prompt: string, limit: number): PlainTextElement | MrkdwnElement {
  const isSafe = /^[^*_~`:\n\r]+:?$/.test(prompt.trim()) && fits(prompt, limit - 2);
  return isSafe ? mrkdwn(`*${escaped(prompt.trim())}*`) : plain(prompt, limit);
}

/** Who closed it, by their name in Slack. This goes only in edits, where a mention notifies nobody. */
function endingOf({ text }: Card): MrkdwnElement {
  const named = unmarked(text).replace(/\bslack:([UWCG][A-Z0-9_]+)\b/, (_, id: string) =>
    /^[UW]/.test(id) ? `<@${id}>` : `<#${id}>`,
  );
  return mrkdwn(cut(named, 1000));
}

function summaryOf({ heading, title, text, answer }: Card): string {
  return lines(excerpt(`${heading}: ${oneLine(title)}`, PART / 2), excerpt(lines(text, answer), PART));
}

export function present(...blocks: (KnownBlock | '' | false | null | undefined)[]): KnownBlock[] {
  return blocks.filter((block) => !!block);
}
