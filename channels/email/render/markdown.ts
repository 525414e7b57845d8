import MarkdownIt from 'markdown-it';
import { shorten } from '../../../src/channel/index.js';
import { defused } from '../markers.js';
import { LONGEST_CONTEXT } from './text.js';

/** Leaves room for the rest of the mail under the 102 KB at which Gmail clips. */
const MOST_BYTES = 24_000;

export const MONOSPACE = 'font-family:ui-monospace,Menlo,Consolas,monospace;font-size:13px';
const BLOCK = 'margin:0 0 10px';
const CELL = 'border:1px solid #d5d9e0;padding:4px 8px;text-align:left';

/** Many clients drop style sheets, so each element carries its own style. */
const STYLES: Record<string, string> = {
  p: BLOCK,
  ul: `${BLOCK};padding-left:22px`,
  ol: `${BLOCK};padding-left:22px`,
  h3: `${BLOCK};font-size:14px`,
  pre: `${BLOCK};white-space:pre-wrap`,
  code: MONOSPACE,
  table: `${BLOCK};border-collapse:collapse;font-size:14px`,
  th: CELL,
  td: CELL,
};

// With these rules off, a link or image stays as it was written: nothing loads, and no address is hidden.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
  'link',
  'image',
  'autolink',
  'reference',
  'entity',
]);

export function renderContext(context: string): { html: string; isCut: boolean } {
  for (let limit = LONGEST_CONTEXT; ; limit = Math.floor(limit / 2)) {
    const html = styled(markdown.render(defused(shorten(context, limit))));
    if (Buffer.byteLength(html) <= MOST_BYTES) return { html, isCut: context.length > limit };
  }
}

function styled(html: string): string {
  return (
    html
      .replace(/<(\/?)h[1-6]>/g, '<$1h3>')
      // In a reply, a blockquote would pass for one more level of quoted mail.
      .replaceAll('<blockquote>', '<div style="border-left:3px solid #d5d9e0;padding-left:10px">')
      .replaceAll('</blockquote>', '</div>')
      .replace(
        /<(p|ul|ol|h3|pre|code|table|th|td)( start="\d+")?(?: [^>]*)?>/g,
        (_, tag: string, start = '') => {
          return `<${tag}${start} style="${STYLES[tag]}">`;
        },
      )
  );
}
