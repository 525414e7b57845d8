import markdownIt, { type Token } from 'markdown-it';
import { isWebAddress } from '../config.js';
import { escaped, piecesOf, unmarked } from './text.js';

const parser = markdownIt({ linkify: true }).disable('table');
const FENCE = '```';
const MARKS: Record<string, string> = { strong: '*', em: '_', s: '~' };
const LONGEST_LINK = 500;

/** Markdown as Slack's mrkdwn, in pieces within the limit. A code block that is split stays code. */
export function toMrkdwn(markdown: string, limit: number): string[] {
  const pieces: string[] = [];
  for (const { text, isCode } of paragraphsOf(parser.parse(markdown.replace(/^\ufeff/, ''), {}))) {
    const parts = isCode
      ? piecesOf(text, limit - 2 * FENCE.length - 2).map((part) => `${FENCE}\n${part.trimEnd()}\n${FENCE}`)
      : piecesOf(text, limit);
    for (const part of parts) {
      const joined = pieces.length > 0 ? `${pieces.at(-1)}\n${part}` : '';
      if (joined && joined.length <= limit) pieces[pieces.length - 1] = joined;
      else pieces.push(part);
    }
  }
  return pieces.map((piece) => piece.trimEnd());
}

function* paragraphsOf(tokens: Token[]): Generator<{ text: string; isCode?: boolean }> {
  let [depth, quotes, bullet] = [0, 0, ''];
  for (const [index, token] of tokens.entries()) {
    const { type, nesting, content } = token;
    if (type.includes('_list_')) depth += nesting;
    else if (type.startsWith('blockquote')) quotes += nesting;
    else if (type === 'list_item_open') bullet = token.info ? `${token.info}. ` : '• ';
    else if (type === 'fence' || type === 'code_block') yield { text: code(content), isCode: true };
    else if (type === 'hr') yield { text: '───' };
    else if (type === 'inline' && isTable(content)) yield { text: code(content), isCode: true };
    else if (type === 'inline') {
      const isHeading = tokens[index - 1]?.type === 'heading_open';
      const words = inline(token.children ?? [], isHeading);
      const line =
        '    '.repeat(Math.max(0, depth - 1)) + bullet + (isHeading && words ? `*${words}*` : words);
      yield { text: (quotes > 0 ? line.replace(/^/gm, '> ') : line) + (depth > 0 ? '' : '\n') };
      bullet = '';
    }
  }
}

/** Slack has no tables, and a fixed-width font keeps their columns. */
function isTable(paragraph: string): boolean {
  return paragraph
    .split('\n')
    .some((line) => /^[ |:-]+$/.test(line) && line.includes('|') && line.includes('-'));
}

function code(text: string): string {
  return escaped(text).replace(/`(?=`)/g, '`\u200b');
}

function inline(tokens: Token[], isBold: boolean): string {
  let link: Token | undefined;
  const pieceOf = (token: Token): string => {
    switch (token.type) {
      case 'softbreak':
      case 'hardbreak':
        return '\n';
      case 'code_inline':
        return token.content.includes('`') ? unmarked(token.content) : `\`${escaped(token.content)}\``;
      case 'image':
        return `${unmarked(token.content)} (${linkTo(token.attrGet('src'))})`;
      case 'link_open':
        link = token;
        return '';
      case 'link_close': {
        // A link always shows where it goes, so its label can disguise nothing.
        const target = linkTo(link?.attrGet('href'));
        const isBare = link?.info === 'auto';
        link = undefined;
        return isBare ? target : ` (${target})`;
      }
      case 'text':
        return link?.info === 'auto' ? '' : unmarked(token.content);
      default:
        return isBold && token.tag === 'strong' ? '' : (MARKS[token.tag] ?? unmarked(token.content));
    }
  };
  return tokens.map(pieceOf).join('');
}

function linkTo(target: unknown): string {
  const url = String(target ?? '');
  if (!/^https?:\/\//i.test(url) || !isWebAddress(url) || url.length > LONGEST_LINK)
    return unmarked(url.replace(/^mailto:/, ''));
  return `<${escaped(url.replaceAll('|', '%7C'))}>`;
}
