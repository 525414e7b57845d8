import { type Region, type Translator, translator } from '../messages/index.js';
import type { Copy } from '../model/copy.js';
import { menuOf } from '../model/menu.js';
import type { Notice } from '../model/notice.js';
import { asksSecret } from '../model/secrets.js';
import { oneLine, shorten } from '../model/text.js';
import { hasCrossedLabels } from '../reading/confirm-wording.js';
import { type Abilities, type Action, blankCard, type Card } from './card.js';
import { askerOf } from './question.js';
import { describeOffer } from './standing.js';

const LONGEST_PROMPT = 300;
const LONGEST_DETAIL = 100;
/** Past this many, a count says more than the codes do. */
const MOST_CODES = 12;
/** Leaves room for the link, and for what a channel adds. */
const ROOM_BESIDE_RECEIPT = 400;

export interface Listed {
  code: string;
  copy: Copy;
}

export interface Digest {
  id: string;
  /** All its questions. Those that are not `listed` are only on the page. */
  copies: Copy[];
  listed: Listed[];
  url: string;
}

/** Whether one yes or no for many can be for this question: a list shows all of it, and a yes has one meaning. */
export function goesWithOthers(copy: Copy): boolean {
  const { request, signIn } = copy.question;
  return request.type === 'confirm' && !signIn && !isCutInLists(copy) && !hasCrossedLabels(request);
}

export function isCutConfirm(copy: Copy): boolean {
  return copy.question.request.type === 'confirm' && isCutInLists(copy);
}

/** Whether its line leaves out anything that the agent gave the person to read. */
function isCutInLists(copy: Copy): boolean {
  const { request, context, attachments } = copy.question;
  return (
    Boolean(context?.trim() || attachments?.length || request.helpText) ||
    request.type === 'form' ||
    oneLine(request.prompt).length > LONGEST_PROMPT ||
    [oneLine(request.description ?? ''), choicesOf(copy)].some(({ length }) => length > LONGEST_DETAIL)
  );
}

function choicesOf(copy: Copy): string {
  const { request } = copy.question;
  const isPlain = request.type === 'confirm' && !request.confirmText && !request.cancelText;
  const menu = request.type === 'form' || isPlain ? [] : menuOf(request, translator(copy));
  return menu.map(({ key, label }) => `${key}. ${oneLine(label)}`).join(' ');
}

export function presentDigest({ id, copies, listed, url }: Digest, region: Region, can: Abilities): Card {
  const t = translator(region);
  const [asker = '', ...otherAskers] = new Set(copies.map(({ question }) => askerOf(question)));
  const isReminder = copies.every(({ occasion }) => occasion === 'reminder');
  const [first, second] = listed.filter(({ copy }) => goesWithOthers(copy));
  const more = copies.length - listed.length;
  const all: Action[] = [
    { id: 'all:yes', label: t('digest.allYes') },
    { id: 'all:no', label: t('digest.allNo') },
  ];
  return {
    ...blankCard('notice', t),
    list: 'digest',
    copyId: id,
    heading: t.write([
      isReminder ? t('heading.reminder') : '',
      asker && otherAskers.length === 0 ? `${asker}:` : '',
    ]),
    title: t('digest.title', { count: copies.length }),
    others: listed.map((each) => presentItem(each, t, otherAskers.length > 0, isReminder)),
    link: { url, label: t('digest.open'), lead: t('digest.link', { more }) },
    instruction:
      first && second
        ? t('digest.howTo', { one: first.code, other: second.code })
        : listed[0]
          ? t('list.byCode', { code: listed[0].code })
          : '',
    actions: second && can.buttons > 0 ? all : [],
  };
}

/** The same lines, once none of them waits for the person. Its link shows how each ended. */
export function presentClosedDigest(digest: Digest, region: Region, can: Abilities): Card {
  const t = translator(region);
  const card = presentDigest(digest, region, can);
  const hasMore = digest.copies.length > digest.listed.length;
  return {
    ...card,
    title: t('digest.closed'),
    others: card.others.map((each) => ({ ...each, canTick: false })),
    link: card.link && !hasMore ? { ...card.link, lead: t('digest.closedLink') } : card.link,
    instruction: '',
    actions: [],
  };
}

function presentItem({ code, copy }: Listed, t: Translator, namesAsker: boolean, isReminder: boolean): Card {
  const { request, signIn, replaces, requestedBy } = copy.question;
  const asker = namesAsker && askerOf(copy.question);
  const choices = choicesOf(copy);
  return {
    ...blankCard('question', t),
    copyId: copy.id,
    code,
    heading: t.write([
      copy.occasion === 'reminder' && !isReminder ? t('heading.reminder') : '',
      replaces ? t('heading.changed') : '',
      asker ? `${asker}:` : '',
    ]),
    title: shorten(oneLine(request.prompt), LONGEST_PROMPT),
    text: t.write([
      shorten(oneLine(request.description ?? ''), LONGEST_DETAIL),
      choices.length > LONGEST_DETAIL ? '' : choices,
      copy.coversFor ? t('card.coversFor', { name: copy.coversFor }) : '',
      requestedBy ? t('card.requestedBy', { name: requestedBy }) : '',
      // Its code takes an ALWAYS, so the scope must be seen.
      ...describeOffer(copy.question, t),
      signIn || asksSecret(request) ? t('digest.onPage') : isCutInLists(copy) ? t('digest.hasMore') : '',
    ]),
    canTick: goesWithOthers(copy),
  };
}

/** What came of a reply for several questions, or the request to confirm one. `url` shows those that are `left`. */
export function presentSeveral(notice: Notice, can: Abilities, left?: { count: number; url: string }): Card {
  const t = translator(notice);
  const { text, copyId = null, offer } = notice;
  return {
    ...blankCard('notice', t),
    list: 'notice',
    copyId,
    text,
    link: left
      ? { url: left.url, label: t('digest.open'), lead: t('several.left', { count: left.count }) }
      : null,
    actions:
      offer && copyId && can.buttons > 0
        ? [{ id: `all:${offer}`, label: t('several.confirm'), style: 'primary' }]
        : [],
  };
}

export function nameCodes(codes: string[], t: Translator): string {
  return codes.length > MOST_CODES ? t('several.count', { count: codes.length }) : codes.join(', ');
}

export function countAndName(codes: string[], t: Translator): string {
  const count = t('several.count', { count: codes.length });
  return codes.length > MOST_CODES ? count : `${count} (${codes.join(', ')})`;
}

/** One line for each thing that happened, with the codes that it happened to. The rarest come first. */
export function describeOutcomes(
  outcomes: { code: string; words: string }[],
  can: Abilities,
  t: Translator,
): string {
  const groups = new Map<string, string[]>();
  for (const { code, words } of outcomes) groups.set(words, [...(groups.get(words) ?? []), code]);
  const lines: string[] = [];
  let room = can.maxText - ROOM_BESIDE_RECEIPT;
  let untold = 0;
  for (const [words, codes] of [...groups].sort(([, one], [, other]) => one.length - other.length)) {
    const line = `${nameCodes(codes, t)} - ${shorten(oneLine(words), 2 * LONGEST_DETAIL)}`;
    room -= line.length + 1;
    if (room >= 0 || lines.length === 0) lines.push(line);
    else untold += codes.length;
  }
  return [...lines, ...(untold > 0 ? [t('several.untold', { count: untold })] : [])].join('\n');
}
