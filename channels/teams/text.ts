import type { IRichTextBlock, ITextRun } from '@microsoft/teams.cards';
import { oneLine } from '../../src/channel/index.js';

/** Takes no room, and parts the characters of a mark. */
const BREAK = '\u200b';
/** A mention and a card's date functions work even where Markdown does not. */
const LIVE_ANYWHERE = /<(?=\/?at\b)|\{(?=\{(?:DATE|TIME))/gi;
const LIVE_IN_MARKDOWN = /[<&]|\](?=[(:[])/g;
const UNSEEN = /(?!\t)[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export type Style = Omit<ITextRun, 'type' | 'text'>;

/** A block for each line, as not every client breaks a run. Runs are the one part of a card that has no Markdown. */
export function paragraphs(text: string, style: Style = {}): IRichTextBlock[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.replace(UNSEEN, ' ').trimEnd());
  return lines.flatMap((line, index): IRichTextBlock[] => {
    if (!line) return [];
    const indented = line.replace(/^[ \t]+/, (indent) =>
      indent.replaceAll('\t', '  ').replaceAll(' ', '\u00a0'),
    );
    const run: ITextRun = { type: 'TextRun', text: indented.replace(LIVE_ANYWHERE, `$&${BREAK}`), ...style };
    return [{ type: 'RichTextBlock', inlines: [run], spacing: lines[index - 1] ? 'None' : 'Small' }];
  });
}

/** For a label, a button or a notification, where a client may read Markdown. It can hold no link, tag or mention. */
export function label(text: string): string {
  return oneLine(text.replace(UNSEEN, ' '))
    .replace(LIVE_IN_MARKDOWN, `$&${BREAK}`)
    .replace(LIVE_ANYWHERE, `$&${BREAK}`);
}

/** False where Markdown could drop or renumber some of it, so that it must be shown in a run too. */
export function isPlain(text: string): boolean {
  return !/[*_`~\\]|^\s*(?:[-+>#]|\d+[.)](?:\s|$))/.test(text);
}
