import { translator } from '../messages/index.js';
import { oneLine, shorten } from '../model/text.js';
import { withoutCodeMarks } from '../reading/codes.js';
import { type Card, lines } from './card.js';

const SHORTEST_DESCRIPTION = 100;
const SHORTEST_PROMPT = 300;
const LONGEST_NAME = 60;
const LONGEST_NOTICE = 500;
const LONGEST_ENDING = 200;
const ROOM_BESIDE_QUOTE = 700;
/** More than any indentation, and enough to make what follows look like a line of its own. */
const PADDING = /[ \t]{35,}/g;

export interface TextRoom {
  maxText: number;
  /** How long this text may be before its description gives way. Without it, that is `maxText`. */
  comfortable?(text: string): number;
  /** Applied to each part before it is measured. */
  simplify?(text: string): string;
}

/** A card as one text that fits. Every line starts with words of askwire's own. */
export function plainText(card: Card, room: TextRoom): string {
  const safe = (text: string): string => inline(text, room.simplify);
  if (card.list) return writeList(card, safe);
  const isAsking = card.kind === 'question' || card.kind === 'step' || card.template !== '';
  return isAsking ? fitQuestion(card, room, safe) : writeNotice(card, safe, room.maxText);
}

/** Words made safe to place in a line. They cannot start a line, whether by a break or by blank padding, or show a code. */
export function inline(text: string, simplify: Inline = String): string {
  const visible = text.replace(/[\p{Cs}\ufffe\uffff\u2800\u3164\uffa0\u115f\u1160]|(?<=\s)\p{Cf}+/gu, ' ');
  return withoutCodeMarks(oneLine(simplify(oneLine(visible))));
}

type Inline = (text: string) => string;

function codeOf({ code }: Card): string {
  return code ? `#${code} ` : '';
}

/** One of a digest's questions, on one line that starts with its code. */
export function listedLine(card: Card, safe: Inline = inline): string {
  return (
    codeOf(card) +
    [card.heading, card.title, card.text]
      .map((part) => safe(part))
      .filter(Boolean)
      .join(' ')
  );
}

function writeList(card: Card, inline: Inline): string {
  const { link } = card;
  return lines(
    inline(translator(card).write([card.heading, card.title])),
    ...card.text.split('\n').map(inline),
    ...card.others.map((other) => listedLine(other, inline)),
    link && `${inline(link.lead)} ${link.url}`,
    inline(card.instruction),
  );
}

function writeNotice(card: Card, inline: Inline, maxText: number): string {
  const t = translator(card);
  const { link, others } = card;
  // The lines of a form's value start with the agent's words, so each gets a mark.
  const text = lines(card.text, card.answer).split('\n').map(inline).filter(Boolean).join('\n- ');
  const kept = shorten(text, LONGEST_NOTICE);
  const quote = card.quote
    .split(/\r\n?|\n/)
    .flatMap((line) => (inline(line) ? `> ${inline(line)}` : []))
    .join('\n');
  const keptQuote = shorten(quote, maxText - ROOM_BESIDE_QUOTE);
  const title = shorten(inline(card.title), card.code ? LONGEST_NAME : SHORTEST_PROMPT);
  const firstOpen = others.findIndex(({ kind }) => kind === 'question');
  return lines(
    title && (card.code ? codeOf(card) + title : `"${title}"`),
    link?.lead ? `${kept} ${inline(link.lead)} ${link.url}` : kept,
    keptQuote,
    link &&
      !link.lead &&
      (kept !== text || keptQuote !== quote) &&
      `${inline(t('link.fullText'))} ${link.url}`,
    ...others.map((other, index) =>
      lines(
        index === firstOpen && index > 0 && inline(t('list.stillOpen')),
        shorten(writeNotice(other, inline, maxText), LONGEST_ENDING),
      ),
    ),
    ...card.facts.map(inline),
    inline(card.instruction),
  );
}

/** Gives up the description first, then the list's details, then the end of the title, and last the whole list. */
function fitQuestion(card: Card, { maxText, comfortable }: TextRoom, inline: Inline): string {
  const t = translator(card);
  const { link } = card;
  const linked = (lead: string): string =>
    link ? `${inline(lead)} ${link.url}` : inline(t('link.inPrivate'));
  const heading = inline(card.heading);
  const title = card.code ? [heading, inline(card.title)].filter(Boolean).join(' ') : inline(card.title);
  // Above a form's field, the form's own prompt is the lesser part.
  const ownTitle = card.step ? shorten(title, SHORTEST_PROMPT) : title;
  const titles = [card.code ? '' : heading, ownTitle, shorten(inline(card.text), 150), inline(card.step)];
  const description = inline(card.description);
  // Without codes there is room for the context's start, and nowhere else may be.
  const context = card.code ? '' : barred(card.context, inline);
  const links = card.attachments.map(
    ({ label, url }) => `${inline(t('file.attached', { file: shorten(label, LONGEST_NAME) }))} ${url}`,
  );
  // Where their links would crowd out the question, the page shows the files.
  const isCrowded = link && lines(...links).length > maxText / 2;
  const files = isCrowded ? [linked(t('file.onPage', { count: links.length }))] : links;
  const write = (heads: string[], about: string, list: string[], isWhole: boolean, shown = ''): string =>
    lines(
      codeOf(card) + lines(...heads),
      about && `> ${about}`,
      card.context && shown,
      ...files,
      ...list,
      ...[...card.hints, ...card.facts].map((line) => shorten(inline(line), SHORTEST_PROMPT)),
      link?.lead ? linked(link.lead) : !isWhole && linked(t('link.fullText')),
      inline(card.instruction),
      card.template,
    );

  const lists = listsOf(card, inline, maxText);
  const [fullest = []] = lists;
  const whole = write(titles, description, fullest, ownTitle === title, context);
  const room = comfortable?.(whole) ?? maxText;
  const left = (about: string): number => room - write(titles, about, fullest, false).length;
  const about = shorten(description, Math.max(left('...'), SHORTEST_DESCRIPTION));
  const shortened = write(
    titles,
    about,
    fullest,
    false,
    left(about) > 20 ? shorten(context, left(about) - 1) : '',
  );
  const cutOff = description && '...';
  const shortTitles = titles.map((line) => shorten(line, SHORTEST_PROMPT));
  const candidates = [
    whole.length <= Math.max(room, shortened.length) ? whole : shortened,
    ...lists.map((list) => write(titles, cutOff, list, false)),
    ...lists.map((list) => write(shortTitles, cutOff, list, false)),
  ];
  return (
    candidates.find(({ length }) => length <= maxText) ??
    lines(codeOf(card) + lines(...shortTitles), linked(t('link.tooLong')))
  );
}

/** Markdown behind a bar. A code block loses its fences, and keeps the spaces and `#` that give it its meaning. */
function barred(markdown: string, inline: Inline): string {
  let fence = '';
  const shown = markdown.split(/\r\n?|\n/).flatMap((line) => {
    if (fence ? line.trimEnd() === fence : /^`{3,}\w*$/.test(line)) {
      fence = fence ? '' : line.replace(/\w+$/, '');
      return [];
    }
    if (!fence) return inline(line);
    return line.replace(/[^ \t#]+/g, (word) => inline(word) || ' ').replace(PADDING, ' ');
  });
  return shown.map((line) => `| ${line}`).join('\n');
}

/** The menu or the rows, from the fullest form to the shortest. Each holds every item. */
function listsOf({ choices, rows }: Card, inline: Inline, maxText: number): string[][] {
  if (rows.length > 0) {
    return [maxText, 60, 20].map((limit) =>
      rows.map(({ label, value }) => {
        const name = shorten(inline(label), limit + 4);
        const line = value
          ? `${name.replace(/(?<![?:？：])$/, ':')} ${shorten(inline(value), 2 * limit)}`
          : name;
        return /^\d+\. /.test(label) ? line : `- ${line}`;
      }),
    );
  }
  if (choices.every(({ isOnButton }) => isOnButton)) return [[]];
  return [true, false].map((hasDetails) =>
    choices.map(({ key, label, tag, description }) => {
      const details = hasDetails && description ? ` - ${inline(description)}` : '';
      return `${key}. ${inline(label)}${tag && ` (${inline(tag)})`}${details}`;
    }),
  );
}
