import { lines, shorten } from '../../../src/channel/index.js';
import { closingFor, defused, OPENING } from '../markers.js';
import type { Layout } from './layout.js';

export const LONGEST_CONTEXT = 12_000;

/** The bar sets the agent's lines apart from ours. */
function barred(text: string): string {
  return defused(text).trimEnd().replace(/^/gm, '| ');
}

export function renderText(layout: Layout): string {
  const { t, context, link } = layout;
  const blocks = [
    layout.heading && `${layout.heading}:`,
    layout.title,
    lines(layout.text, layout.quote && barred(layout.quote)),
    layout.description,
    context &&
      lines(
        `${t('mail.context')}:`,
        barred(shorten(context, LONGEST_CONTEXT)),
        context.length > LONGEST_CONTEXT && t('mail.contextCut'),
      ),
    lines(...layout.attachments.map(({ label, url }) => `${t('file.attached', { file: label })}\n${url}`)),
    lines(
      ...layout.choices.map(({ name, description, url }) =>
        lines(name, description, url).replaceAll('\n', '\n   '),
      ),
    ),
    lines(...layout.hints, ...layout.facts),
    link && `${link.label}:\n${link.url}`,
    layout.instruction,
    layout.template,
    lines(...layout.rows.map(({ label, value }) => `${label} - ${value}`)),
    link && t('mail.footer'),
  ];
  const body = defused(blocks.filter(Boolean).join('\n\n'));
  return `${OPENING} ${body}\n\n${closingFor(body)}\n`;
}
