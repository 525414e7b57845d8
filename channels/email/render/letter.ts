import {
  askedFields,
  asksSecret,
  type Copy,
  defaultOf,
  describeMoment,
  describeValue,
  describeVotes,
  type Field,
  type Form,
  formTemplate,
  instructionFor,
  isCancelable,
  isKnown,
  isRequired,
  type MenuItem,
  menuOf,
  oneLine,
  shorten,
} from '../../../src/channel/index.js';

/** What a mail says, before it is laid out as text and as HTML. */
export interface Letter {
  subject: string;
  heading: string;
  title: string;
  paragraphs: string[];
  /** Markdown. */
  context: string | null;
  choices: Choice[];
  /** Short lines: the default, the deadline, the count of approvals. */
  facts: string[];
  page: Link | null;
  /** How to answer by replying. */
  advice: string[];
  /** A form's lines to fill in. */
  template: { lines: string; mailto: string } | null;
  footer: string | null;
}

export interface Link {
  label: string;
  url: string;
}

export interface Choice {
  key: string;
  label: string;
  /** `recommended`, `default`, or both. */
  tags: string;
  description: string | undefined;
  url: string | null;
  mailto: string | null;
}

/** Links for more choices than this would push the mail past the size at which Gmail clips it. */
const MOST_LINKED_CHOICES = 20;
const LONGEST_SUBJECT = 140;
const PREFIXES = { question: '', reminder: 'Reminder: ', escalation: 'Escalated: ' };
const FOOTER = 'The links in this mail answer in your name, so do not forward it.';

/** `replyAddress` is null where replies are not read. */
export function questionLetter(copy: Copy, replyAddress: string | null): Letter {
  const { request, context } = copy.question;
  const subject = subjectOf(copy);
  return {
    subject,
    heading: `${PREFIXES[copy.occasion]}${askerOf(copy)} asks`,
    title: request.prompt,
    paragraphs: [request.description, request.helpText].filter((text): text is string => Boolean(text)),
    context: context?.trim() ? context : null,
    facts: factsOf(copy),
    footer: FOOTER,
    ...waysToAnswer(copy, replyAddress),
  };
}

/** A receipt, or with `asksAgain` a re-ask that offers the ways to answer once more. */
export function noteLetter(
  copy: Copy,
  replyAddress: string | null,
  message: string,
  asksAgain: boolean,
): Letter {
  const ways = waysToAnswer(copy, replyAddress);
  return {
    subject: `Re: ${subjectOf(copy)}`,
    heading: `${askerOf(copy)} ${asksAgain ? 'still needs your answer' : 'asked'}`,
    title: copy.question.request.prompt,
    paragraphs: [message],
    context: null,
    facts: [],
    ...(asksAgain
      ? { ...ways, advice: ways.template ? ways.advice : [], footer: FOOTER }
      : { choices: [], page: null, advice: [], template: null, footer: null }),
  };
}

function askerOf({ question }: Copy): string {
  return shorten(oneLine(question.agent ?? ''), 60) || 'An agent';
}

function subjectOf({ occasion, question }: Copy): string {
  // A client would decode "=?" as the start of an encoded word.
  const prompt = oneLine(question.request.prompt).replaceAll('=?', '= ?');
  return shorten(PREFIXES[occasion] + prompt, LONGEST_SUBJECT);
}

function factsOf(copy: Copy): string[] {
  const { request, expiresAt } = copy.question;
  const votes = describeVotes(copy.question);
  return [
    ...(request.type === 'form' ? [] : hintsOf(request)),
    ...(votes ? [`So far: ${votes}. One no ends it.`] : []),
    ...(expiresAt ? [`Answer by ${describeMoment(expiresAt, copy)}.`] : []),
  ];
}

function hintsOf(field: Field): string[] {
  if (field.secret) return [];
  const preset = defaultOf(field);
  const isOnMenu = menuOf(field).some(({ isDefault, recommended }) => isDefault || recommended);
  const points = field.type === 'slider' ? (field.options ?? []) : [];
  return [
    points.length > 0 && `Scale: ${points.map(({ value }) => describeValue(field, value)).join(', ')}`,
    field.examples?.length && `For example: ${field.examples.join('; ')}`,
    preset !== undefined && !isOnMenu && `Default: ${describeValue(field, preset)}`,
  ].filter((hint): hint is string => Boolean(hint));
}

function waysToAnswer(
  copy: Copy,
  replyAddress: string | null,
): Pick<Letter, 'choices' | 'page' | 'advice' | 'template'> {
  const { request } = copy.question;
  const page = {
    label: request.type === 'form' ? 'Open the form' : 'Open the answer page',
    url: copy.pageUrl,
  };
  if (asksSecret(request)) {
    const advice = ['This asks for a secret. Type it on the answer page, never in a reply.'];
    return { choices: [], page, advice, template: null };
  }
  const mailto = (body: string): string =>
    `mailto:${replyAddress}?subject=${encoded(`Re: ${shorten(subjectOf(copy), 60)}`)}&body=${encoded(body)}`;
  const dismissal = isCancelable(request) ? ['If this is not for you, reply DISMISS.'] : [];
  if (request.type === 'form') {
    if (!replyAddress) return { choices: [], page, advice: [], template: null };
    const lines = formTemplate(request, copy.draft);
    const advice = [...fieldGuide(request), ...dismissal];
    return { choices: [], page, advice, template: { lines, mailto: mailto(lines) } };
  }
  const menu = menuOf(request);
  const isLinked = menu.length <= MOST_LINKED_CHOICES && request.type !== 'multiselect';
  const takesOne = request.type === 'confirm' || request.type === 'select';
  const choices = menu.map((item) => ({
    key: item.key,
    label: oneLine(item.label),
    tags: [item.recommended && 'recommended', item.isDefault && 'default'].filter(Boolean).join(', '),
    description: item.description && oneLine(item.description),
    url: isLinked ? `${copy.pageUrl}?choice=${item.key}` : null,
    mailto: isLinked && takesOne && replyAddress ? mailto(replyFor(request, item)) : null,
  }));
  const skipping = isRequired(request) ? [] : ['To leave it empty, reply SKIP.'];
  const advice = [
    ['You can also answer by email.', instructionFor(request), ...skipping, ...dismissal].join(' '),
  ];
  return { choices, page, advice: replyAddress ? advice : [], template: null };
}

/** What each line of the template takes. */
function fieldGuide(form: Form): string[] {
  const asked = askedFields(form, {});
  return form.fields
    .filter((field) => !isKnown(form, field))
    .map((field) => {
      const menu = field.type === 'confirm' ? [] : menuOf(field);
      const notes = [
        field.description,
        menu.length > 0 && `${menu.map(({ key, label }) => `${key}. ${label}`).join(', ')}.`,
        instructionFor(field),
        !isRequired(field) && 'Optional.',
        !asked.includes(field) && 'Only if it applies.',
        ...hintsOf(field),
      ];
      return oneLine(`${field.prompt} - ${notes.filter(Boolean).join(' ')}`);
    });
}

/** A label could read as a command or a signature, so only a plain yes or no is spelled out. */
function replyFor({ type, confirmText, cancelText }: Field, { key, label }: MenuItem): string {
  return type === 'confirm' && !confirmText && !cancelText ? label : key;
}

function encoded(text: string): string {
  // The round trip mends a lone surrogate, on which encodeURIComponent would throw.
  return encodeURIComponent(Buffer.from(text.replaceAll('\n', '\r\n')).toString());
}
