import { type Translator, translator } from '../messages/index.js';
import { describeClosure } from '../model/closure.js';
import type { Copy } from '../model/copy.js';
import type { Notice } from '../model/notice.js';
import { asksSecret } from '../model/secrets.js';
import { type Abilities, blankCard, type Card } from './card.js';
import { about, type Code, linkOf, presentCopy, takingBack, waysToAnswer } from './question.js';

/** A copy that a notice names, as it stands now. */
export interface Named {
  code: string | undefined;
  copy: Copy;
}

export interface Subjects {
  copy: Copy | null;
  open: Named[];
  closed: Named[];
}

/** What a notice says when it goes out, which may be long after its cause. Null once it has nothing left to say. */
export function presentNotice(notice: Notice, subjects: Subjects, can: Abilities): Card | null {
  const { kind, text, needsCode = false } = notice;
  const t = translator(notice);
  if (kind === 'list') return presentList(notice, subjects, can, t);
  if (!notice.copyId) return { ...blankCard('notice', t), text };
  // The question has been erased since.
  if (!subjects.copy) return null;

  const copy = { ...subjects.copy, locale: notice.locale, timezone: notice.timezone };
  const code = notice.code === undefined ? undefined : { code: notice.code, isNeeded: needsCode };
  const link = notice.offersPage ? linkOf(copy, t('link.youCanAnswer')) : null;
  if (kind === 'receipt') return { ...about(copy, kind, code), text, link: privately(copy) };
  if (kind === 'notice') return { ...about(copy, kind, code), text, link };
  // Nobody is waiting for a message about a question that is over for them.
  if (kind === 'message' && copy.closure && copy.closure.kind !== 'voted') return null;
  // Someone who has approved can still be asked again, when they try to take it back.
  if (copy.closure && !((kind === 're-ask' || kind === 'message') && copy.closure.kind === 'voted'))
    return presentClosed(copy, can, code);
  if (kind === 'message') return presentMessage(notice, copy, can, code);
  if (kind === 'question' || kind === 'closed') return presentCopy(copy, can, code);
  if (kind === 'step') return presentNextStep(copy, can, code, text);
  // A person who must write a whole mail again should not have to look for the first one.
  const ways = can.token && !copy.question.signIn ? waysToAnswer(copy, can) : {};
  return { ...about(copy, 're-ask', code), ...ways, text, link: link ?? privately(copy) };
}

/** The agent's words, a value that is read back, or both. */
function presentMessage(
  { quote, text, readBack }: Notice,
  copy: Copy,
  can: Abilities,
  code: Code | undefined,
): Card {
  const t = translator(copy);
  const needsCode = code?.isNeeded ? t('card.needsCode', { code: code.code }) : '';
  return {
    ...about(copy, 'message', code),
    text: quote ? t('thread.agentWrites') : text,
    quote: quote ?? '',
    // The agent may have asked something of its own, and a yes would not answer that.
    instruction: t.write([quote ? text || t('thread.unchanged') : '', needsCode]),
    actions:
      readBack && can.buttons > 0 ? [{ id: `yes:${readBack}`, label: t('value.yes'), style: 'primary' }] : [],
    link: privately(copy),
  };
}

/** For a channel that must cut the text short. */
function privately(copy: Copy): Card['link'] {
  return copy.shared ? null : linkOf(copy, '');
}

function presentNextStep(copy: Copy, can: Abilities, code: Code | undefined, text: string): Card {
  const { request } = copy.question;
  const card = { ...about(copy, 'step', code), ...waysToAnswer(copy, can, code), text };
  const isStep = request.type === 'form' && can.forms === 'steps' && !asksSecret(request);
  return isStep ? { ...card, heading: '', title: '' } : card;
}

/** How a question ended, for someone whose reply came after that. */
function presentClosed(copy: Copy, can: Abilities, code: Code | undefined): Card {
  const t = translator(copy);
  const card = { ...about(copy, 'notice', code), actions: takingBack(copy, can), link: privately(copy) };
  if (!copy.closure) return card;
  const ending = describeClosure(copy.question, copy.closure, t);
  if (copy.closure.kind !== 'voted')
    return { ...card, text: t.write([t(code ? 'notice.closedTerse' : 'notice.closed'), ending]) };
  if (copy.question.signIn) return { ...card, text: ending, link: linkOf(copy, t('signIn.takeBack')) };
  return { ...card, text: t.write([ending, code ? t('notice.takeBack', { code: code.code }) : '']) };
}

/** Says why nothing was recorded, what has closed meanwhile, and what is open. */
function presentList(notice: Notice, { open, closed }: Subjects, can: Abilities, t: Translator): Card {
  const { text, held, more = 0 } = notice;
  const inRegion = ({ copy, code }: Named): [Copy, Code | undefined] => [
    { ...copy, locale: notice.locale, timezone: notice.timezone },
    code === undefined ? undefined : { code, isNeeded: true },
  ];
  const listed = open.map(inRegion).map(([copy, code]) => ({
    ...about(copy, 'question', code),
    heading: '',
    actions: held ? [{ id: `use:${held}`, label: t('action.thisOne') }] : [],
  }));
  const newest = open[0]?.code;
  const advice = newest ? t('list.byCode', { code: newest }) : held && more === 0 ? '' : t('list.byButtons');
  return {
    ...blankCard('notice', t),
    text,
    others: [...closed.map(inRegion).map(([copy, code]) => presentClosed(copy, can, code)), ...listed],
    facts: more > 0 ? [t('list.more', { count: more })] : [],
    instruction: open.length > 0 ? advice : t('list.noneOpen'),
  };
}
