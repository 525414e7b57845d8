import {
  type Card,
  type Choice,
  type Copy,
  lines,
  listedLine,
  menuOf,
  oneLine,
  shorten,
  type Translator,
  translator,
} from '../../../src/channel/index.js';

/** A card as a mail shows it, with the links that only a mail has. */
export interface Layout extends Card {
  t: Translator;
  subject: string;
  choices: LinkedChoice[];
  /** Starts a reply that holds the template. */
  mailto: string;
}

export interface LinkedChoice extends Choice {
  /** Its key, label and tag. */
  name: string;
  isRecommended: boolean;
  url: string;
  mailto: string;
}

/** Links for more choices than this would push the mail past the size at which Gmail clips it. */
const MOST_LINKED_CHOICES = 20;
const LONGEST_SUBJECT = 140;

/** `replyAddress` is null where replies are not read, and then nothing tells the person to reply. */
export function layOut(card: Card, copy: Copy, replyAddress: string | null): Layout {
  const t = translator(card);
  if (card.list) return layOutList(card, t, replyAddress !== null);
  const { request } = copy.question;
  const label = [
    copy.question.urgent ? t('heading.urgent') : '',
    copy.occasion === 'question' ? '' : t(`heading.${copy.occasion}`),
  ];
  // A client would decode "=?" as the start of an encoded word.
  const subject = shorten(t.write([label, oneLine(card.title).replaceAll('=?', '= ?')]), LONGEST_SUBJECT);
  const mailto = (body: string): string =>
    `mailto:${replyAddress}?subject=${encoded(`Re: ${shorten(subject, 60)}`)}&body=${encoded(body)}`;

  const menu = request.type === 'form' ? [] : menuOf(request);
  const isLinked = menu.length <= MOST_LINKED_CHOICES && request.type !== 'multiselect';
  const takesOne = request.type === 'confirm' || request.type === 'select';
  // A label could read as a command or a signature, so only a plain yes or no is spelled out.
  const isPlain = request.type === 'confirm' && !request.confirmText && !request.cancelText;
  const choices = card.choices.map((choice, index) => ({
    ...choice,
    name: `${choice.key}. ${choice.label}${choice.tag && ` (${choice.tag})`}`,
    isRecommended: menu[index]?.recommended ?? false,
    url: isLinked ? `${copy.pageUrl}?choice=${choice.key}` : '',
    mailto: isLinked && takesOne && replyAddress ? mailto(isPlain ? choice.label : choice.key) : '',
  }));

  // A re-ask's own text says what to reply.
  const advice = card.kind === 'question' && card.instruction ? [t('mail.byReply'), card.instruction] : '';
  const isOver = (card.kind === 'receipt' || card.kind === 'notice') && !card.link?.lead;
  return {
    ...card,
    ...{ t, subject, choices, mailto: mailto(card.template) },
    link: isOver ? null : card.link,
    instruction: card.template || card.kind === 'message' ? card.instruction : t.write(advice),
    ...(!replyAddress && { instruction: '', template: '', rows: [] }),
  };
}

/** A digest, or a notice about one. Its questions stand where one question's description would. */
function layOutList(card: Card, t: Translator, takesReplies: boolean): Layout {
  const title = card.title || t('digest.yours');
  const { link, others } = card;
  const isWhole = link?.lead === t('digest.link', { more: 0 });
  return {
    ...card,
    ...{ t, title, subject: title, choices: [], mailto: '' },
    heading: card.heading.replace(/[:：]$/, ''),
    description: lines(...others.map((other) => listedLine(other))),
    facts: link && !isWhole ? [link.lead] : [],
    instruction: takesReplies ? card.instruction : '',
  };
}

function encoded(text: string): string {
  // The round trip mends a lone surrogate, on which encodeURIComponent would throw.
  return encodeURIComponent(Buffer.from(text.replaceAll('\n', '\r\n')).toString());
}
