import { ElementType, parseDocument } from 'htmlparser2';
import type { Activity } from './activity.js';

type Node = ReturnType<typeof parseDocument>['children'][number];

const BLOCKS = ['p', 'div', 'li', 'pre', 'br'];
/** Their words alone would say something other than what the person sees. */
const NOT_PLAIN = ['s', 'strike', 'del', 'img', 'table', 'blockquote'];

export interface Writing {
  /** Without the mention of the bot, and without what they quoted. */
  text: string;
  /** The ids of the messages that they quoted. */
  quoted: string[];
  /** False if there is more to it than text, such as a file, a struck-out word or a hidden link. */
  isPlain: boolean;
}

/** What a person typed. A message's `text` loses formatting and can hold a quote's words, so its HTML comes first. */
export function writingOf({ text, attachments, entities, recipient }: Activity): Writing {
  const html = attachments?.find(({ contentType }) => contentType === 'text/html');
  const names =
    entities?.flatMap(({ mentioned }) => (mentioned?.id === recipient.id ? mentioned.name : [])) ?? [];
  const quoted = new Set(entities?.flatMap(({ quotedReply }) => quotedReply?.messageId ?? []));
  let isPlain = attachments?.every((each) => each === html) ?? true;

  function read(node: Node): string {
    if (node.type === ElementType.Text) return /^\s*\n\s*$/.test(node.data) ? '' : node.data;
    if (node.type !== ElementType.Tag) return '';
    const { itemtype = '', itemid, alt = '', href, style = '' } = node.attribs;
    if (itemtype.endsWith('/Reply')) {
      quoted.add(itemid ?? '');
      return '';
    }
    if (alt && (node.name === 'emoji' || itemtype.endsWith('/Emoji'))) return alt;
    // The editor makes a list of what starts with a dash or a number, and those may be part of the answer.
    let number = Number(node.attribs.start ?? 1);
    const markOf = (child: Node): string =>
      'name' in child && child.name === 'li' ? (node.name === 'ol' ? `${number++}. ` : '- ') : '';
    const words = node.children.map((child) => markOf(child) + read(child)).join('');
    if (itemtype.endsWith('/Mention') && names.includes(words)) return '';
    const hidesLink = href !== undefined && bare(href) !== bare(words);
    if (NOT_PLAIN.includes(node.name) || style.includes('line-through') || hidesLink) isPlain = false;
    return BLOCKS.includes(node.name) ? `${words}\n` : words;
  }

  const words =
    typeof html?.content === 'string'
      ? parseDocument(html.content).children.map(read).join('')
      : names
          .reduce((rest, name) => rest.replaceAll(`<at>${name}</at>`, ''), text ?? '')
          .replace(/<quoted messageId="[^"]*"\s*\/>/g, '');
  return {
    text: words.replaceAll('\u00a0', ' ').replace(/\r\n?/g, '\n').trim(),
    quoted: [...quoted],
    isPlain,
  };
}

function bare(address: string): string {
  return address.toLowerCase().replace(/^(?:https?:\/\/|mailto:|tel:)|\/$/g, '');
}
