import { type Region, type Translator, translator } from '../messages/index.js';
import { type Closure, describeClosure, describeEnding, describeVotes } from '../model/closure.js';
import type { Copy } from '../model/copy.js';
import { describeFile, describeValue } from '../model/describe-value.js';
import type { Question } from '../model/question.js';
import { fileFieldsOf, isCancelable, isRequired } from '../model/request.js';
import { asksSecret } from '../model/secrets.js';
import { oneLine, shorten } from '../model/text.js';
import { stepOf } from '../reading/form-conversation.js';
import { type Abilities, type Action, blankCard, type Card, type Link, lines } from './card.js';
import { presentField } from './field.js';
import { presentLines, presentOutline, presentStep } from './form.js';
import { describeOffer, scopeOnCard } from './standing.js';

const LONGEST_AGENT = 40;

/** Where questions have codes. `isNeeded` says that a reply without it would not count. */
export interface Code {
  code: string;
  isNeeded: boolean;
}

/** A copy's own message, as things stand: the question, or how it ended. */
export function presentCopy(copy: Copy, can: Abilities, code?: Code): Card {
  const t = translator(copy);
  const { request, context } = copy.question;
  const card: Card = {
    ...about(copy, copy.closure ? 'closure' : 'question', code),
    description: request.description ?? '',
    context: context?.trim() ? context : '',
    attachments: (copy.attachments ?? []).map((file) => ({ ...file, label: describeFile(file, t) })),
  };
  if (copy.closure) return { ...card, ...presentClosure(copy, copy.closure, can, t) };

  const { description, ...ways } = waysToAnswer(copy, can, code);
  return {
    ...card,
    ...ways,
    description: lines(description, request.description, request.helpText),
    facts: factsOf(copy, t, code),
    link: ways.link?.lead || !card.context || !code ? (ways.link ?? null) : linkOf(copy, t('link.details')),
  };
}

/** Who asks what, and where it stands, for a client that holds a question and no copy of it. */
export function presentAsking(question: Question, { locale, timezone }: Region): Card {
  const shown = { id: null, question, occasion: 'question', locale, timezone } as const;
  return {
    ...about(shown, 'question'),
    description: lines(question.request.description, question.request.helpText),
    context: question.context ?? '',
    facts: factsOf(shown, translator(shown), undefined),
  };
}

type Shown = Pick<Copy, 'question' | 'occasion' | 'isReopened' | 'coversFor' | keyof Region> & {
  id: string | null;
};

/** The start of any card about one question. Where there are codes, every character costs, so it is terser. */
export function about(copy: Shown, kind: Card['kind'], code?: Code): Card {
  const t = translator(copy);
  const { request } = copy.question;
  const name = askerOf(copy.question);
  const first = copy.occasion === 'question' && copy.question.replaces ? 'changed' : copy.occasion;
  const occasion = kind === 'question' ? first : kind === 're-ask' || kind === 'message' ? 'again' : 'past';
  const urgent = kind === 'question' && copy.question.urgent ? t('heading.urgent') : '';
  const terse = [urgent, first === 'question' ? '' : t(`heading.${first}`), name && `${name}:`];
  return {
    ...blankCard(kind, t),
    copyId: copy.id,
    code: code?.code ?? null,
    heading: code
      ? t.write(kind === 'question' ? terse : [])
      : t.write([urgent, t('heading.full', { occasion, agent: name || t('heading.anAgent') })]),
    title: request.prompt,
  };
}

/** An agent can call itself anything, so the name of its key stands beside that. */
export function askerOf({ agent, owner }: Pick<Question, 'agent' | 'owner'>): string {
  const name = shorten(oneLine(agent ?? ''), LONGEST_AGENT);
  return name && owner && name !== owner ? `${name} (${owner})` : name;
}

/** The choices, the buttons, the link and what to type. */
export function waysToAnswer(copy: Copy, can: Abilities, code?: Code): Partial<Card> {
  const t = translator(copy);
  const { request, conversation, signIn, remember } = copy.question;
  const dismiss = dismissalOf(copy, can, t);
  if (signIn || asksSecret(request)) {
    return {
      hints: signIn ? [t('refusal.signIn')] : code ? [] : [t('link.secret')],
      link: copy.shared ? null : linkOf(copy, t(code && !signIn ? 'link.secretText' : 'link.answerHere')),
      actions: can.buttons > 0 ? [{ id: 'page', label: t('action.page'), style: 'primary' }, ...dismiss] : [],
    };
  }
  const ways = inputOf(copy, can, t);
  const mayHandOver = copy.question.handOver && !(copy.shared && copy.question.quorum);
  const isOnPageOnly = remember && scopeOnCard(remember.scope) === null;
  // Not every phone or channel can send a file.
  const upload =
    fileFieldsOf(request).length > 0 ? t(copy.question.context ? 'link.details' : 'file.orOnPage') : '';
  const advice = [
    ways.instruction ?? '',
    code?.isNeeded ? t('card.needsCode', { code: code.code }) : '',
    can.token && conversation ? t('card.mayAskBack') : '',
    can.token && isCancelable(request) ? t('card.mayDismiss') : '',
  ];
  return {
    ...ways,
    hints: [
      ...describeOffer(copy.question, t),
      ...(ways.hints ?? []),
      ...(mayHandOver ? [t('handOver.offer')] : []),
    ],
    // What leads to a form's lines stands right above them.
    instruction: t.write(ways.template ? advice.toReversed() : advice),
    actions: [
      ...(ways.actions ?? []),
      ...(remember && can.buttons > 0
        ? [{ id: isOnPageOnly ? 'page' : 'always', label: t(isOnPageOnly ? 'action.page' : 'action.always') }]
        : []),
      ...(conversation && can.buttons > 0 ? [{ id: 'ask', label: t('action.askBack') }] : []),
      ...dismiss,
    ],
    link: copy.shared ? null : linkOf(copy, isOnPageOnly ? t('link.details') : upload),
  };
}

export function linkOf(copy: Copy, lead: string): Link {
  const label = translator(copy)('link.open', { type: copy.question.request.type });
  return { url: copy.pageUrl, label, lead };
}

function inputOf({ question: { request }, draft }: Copy, can: Abilities, t: Translator): Partial<Card> {
  const open = (label: string): Action => ({ id: 'open', label, style: 'primary' });
  if (request.type === 'form') {
    if (can.forms === 'steps') return presentStep(stepOf(request, draft), can, t);
    if (can.forms === 'lines') return presentLines(request, draft, can, t);
    return { ...presentOutline(request), actions: [open(t('action.form'))] };
  }
  const parts = presentField(request, can, t);
  const isMenu = request.type === 'confirm' || request.type === 'select';
  const native =
    parts.actions.length === 0
      ? open(t('action.answer'))
      : { id: 'open', label: t(isMenu ? 'action.withNote' : 'action.another') };
  return {
    ...parts,
    actions: [
      ...parts.actions,
      ...(can.forms === 'native' ? [native] : []),
      ...(can.buttons > 0 && !isRequired(request) ? [{ id: 'skip', label: t('action.skip') }] : []),
    ],
  };
}

function dismissalOf({ question: { request } }: Copy, can: Abilities, t: Translator): Action[] {
  if (can.buttons === 0 || !isCancelable(request)) return [];
  return [
    { id: 'dismiss', label: (request.type !== 'confirm' && request.cancelText) || t('action.dismiss') },
  ];
}

function factsOf(
  { question, isReopened, coversFor }: Shown,
  t: Translator,
  code: Code | undefined,
): string[] {
  const votes = describeVotes(question, t);
  return [
    isReopened && t('card.reopened'),
    coversFor && t('card.coversFor', { name: coversFor }),
    question.requestedBy && t('card.requestedBy', { name: question.requestedBy }),
    votes && t('card.votes', { votes: shorten(votes, 150) }),
    question.expiresAt && !code && t('card.deadline', { moment: { moment: question.expiresAt } }),
  ].flatMap((fact) => fact || []);
}

function presentClosure(copy: Copy, closure: Closure, can: Abilities, t: Translator): Partial<Card> {
  const { question, shared } = copy;
  const { request, answer } = question;
  if (closure.kind === 'settled') {
    const given =
      question.standing && t('standing.until', { until: { moment: question.standing.expiresAt } });
    const note = answer?.comment && t('card.note', { comment: answer.comment });
    return {
      text: describeEnding(question, t),
      answer: answer ? lines(describeValue(request, answer.value, t), given, note) : '',
    };
  }
  const isRoom = closure.kind === 'dismissed' && shared;
  return {
    text: isRoom ? t('closure.dismissedHere') : describeClosure(question, closure, t),
    actions: takingBack(copy, can),
    ...(closure.kind === 'voted' && question.signIn && !shared && { link: linkOf(copy, '') }),
  };
}

/** Someone who has approved may still say no while the others decide. */
export function takingBack(copy: Copy, can: Abilities): Action[] {
  if (copy.closure?.kind !== 'voted' || can.buttons === 0) return [];
  if (copy.question.signIn) return [{ id: 'page', label: translator(copy)('action.page') }];
  return [{ id: 'pick:1', label: translator(copy)('action.takeBack'), style: 'danger' }];
}
