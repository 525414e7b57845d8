import { defused, OPENING } from '../markers.js';
import type { Layout, LinkedChoice } from './layout.js';
import { MONOSPACE, renderContext } from './markdown.js';

// Tables and inline styles, which is what Outlook and Gmail keep.

const FONT = "font-family:-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";
const [INK, MUTED, ACCENT, LINE, WASH] = ['#1b1f27', '#596273', '#2553d6', '#d5d9e0', '#f4f5f8'];
const SMALL = `font-size:13px;color:${MUTED}`;
const TABLE = 'table role="presentation" cellpadding="0" cellspacing="0" border="0"';
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

interface Link {
  label: string;
  url: string;
}

export function renderHtml(layout: Layout, closing: string): string {
  const { t, heading, title, context, choices, link: page, instruction, template, rows } = layout;
  const facts = [...layout.hints, ...layout.facts];
  const hasButtons = choices.some(({ url }) => url);
  const card = [
    `<p style="margin:0 0 8px;${SMALL}">${OPENING} ${escaped(heading)}</p>`,
    `<h1 dir="auto" style="margin:0 0 16px;font-size:21px;line-height:1.3">${lines(title)}</h1>`,
    layout.text && paragraph(lines(layout.text)),
    layout.quote && box(paragraph(lines(layout.quote))),
    layout.description && paragraph(lines(layout.description)),
    context && contextBox(layout),
    ...layout.attachments.map(({ label, url }) =>
      paragraph(link({ label: t('file.attached', { file: label }), url }), 'font-size:14px'),
    ),
    hasButtons
      ? choices.map((each) => choiceButton(each, t('mail.sendChoice'))).join('\n')
      : choiceList(choices),
    facts.length > 0 && paragraph(facts.map(lines).join('<br>'), 'font-size:14px;padding-top:4px'),
    page && (hasButtons ? paragraph(link(page), 'font-size:14px') : button(page, true, 16)),
    instruction && paragraph(lines(instruction), template ? 'font-size:14px' : SMALL),
    template &&
      box(
        paragraph(lines(template), MONOSPACE) +
          paragraph(link({ label: t('mail.startReply'), url: layout.mailto })),
      ),
    ...rows.map(({ label, value }) =>
      paragraph(`<strong>${escaped(label)}</strong> - ${escaped(value)}`, SMALL),
    ),
  ];
  return `<!doctype html>
<html lang="${layout.language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><title></title></head>
<body style="margin:0;padding:0">
<${TABLE} width="100%" bgcolor="${WASH}"><tr><td align="center" style="padding:24px 12px">
<!--[if mso]><${TABLE} width="600"><tr><td><![endif]-->
<${TABLE} width="100%" style="max-width:600px;table-layout:fixed">
<tr><td align="left" bgcolor="#ffffff" style="padding:24px 24px 12px;border:1px solid ${LINE};border-radius:10px;${FONT};font-size:15px;line-height:1.5;color:${INK};overflow-wrap:break-word">
${card.filter(Boolean).join('\n')}
</td></tr>
<tr><td align="left" style="padding:12px 24px;${FONT};font-size:12px;line-height:1.5;color:${MUTED}">${page ? `${escaped(t('mail.footer'))}<br>` : ''}${closing}</td></tr>
</table>
<!--[if mso]></td></tr></table><![endif]-->
</td></tr></table>
</body></html>
`;
}

function escaped(text: string): string {
  return defused(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

function lines(text: string): string {
  return escaped(text)
    .replace(/\n{3,}/g, '\n\n')
    .replaceAll('\n', '<br>');
}

function paragraph(html: string, style = ''): string {
  return `<p dir="auto" style="margin:0 0 14px;${style}">${html}</p>`;
}

function link({ label, url }: Link): string {
  return `<a href="${escaped(url)}" style="color:${ACCENT}">${escaped(label)}</a>`;
}

function button({ label, url }: Link, isFilled: boolean, gap: number): string {
  const [fill, ink] = isFilled ? [ACCENT, '#ffffff'] : ['#ffffff', ACCENT];
  return `<${TABLE} width="100%" style="margin:0 0 ${gap}px;table-layout:fixed"><tr><td bgcolor="${fill}" style="border:1px solid ${ACCENT};border-radius:7px;mso-padding-alt:11px 16px"><a href="${escaped(url)}" style="display:block;padding:11px 16px;${FONT};font-size:15px;font-weight:600;color:${ink};text-decoration:none">${escaped(label)}</a></td></tr></table>`;
}

/** Only a recommended choice stands out, so that the layout does not nudge anyone towards yes. */
function choiceButton({ name, url, mailto, description, isRecommended }: LinkedChoice, send: string): string {
  const note = [escaped(description), mailto && link({ label: send, url: mailto })]
    .filter(Boolean)
    .join(' &middot; ');
  const face = button({ label: name, url }, isRecommended, note ? 4 : 10);
  return face + (note && paragraph(note, `${SMALL};padding-left:17px`));
}

function choiceList(choices: LinkedChoice[]): string {
  const rows = choices.map(({ name, description }) =>
    escaped(description ? `${name}: ${description}` : name),
  );
  return rows.length > 0 ? paragraph(rows.join('<br>')) : '';
}

function box(html: string): string {
  return `<${TABLE} width="100%" style="margin:0 0 16px;table-layout:fixed"><tr><td bgcolor="${WASH}" style="padding:12px 16px 4px;border-radius:7px;${FONT};font-size:14px;line-height:1.5;color:${INK}">${html}</td></tr></table>`;
}

function contextBox({ context, t }: Layout): string {
  const { html, isCut } = renderContext(context);
  const cut = isCut ? paragraph(escaped(t('mail.contextCut')), SMALL) : '';
  return box(`<p style="margin:0 0 6px;${SMALL}">${escaped(t('mail.context'))}</p>${html}${cut}`);
}
