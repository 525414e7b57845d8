import { shorten } from '../../../src/channel/index.js';
import { closingFor, defused, OPENING } from '../markers.js';
import type { Choice, Letter } from './letter.js';

export const LONGEST_CONTEXT = 12_000;
export const CONTEXT_CUT = 'The context is cut short here. The answer page has all of it.';
export const TEMPLATE_INTRO = 'You can also reply with these lines, filled in, above the quoted mail:';

export function renderText(letter: Letter): string {
  const { heading, title, paragraphs, context, choices, facts, page, advice, template, footer } = letter;
  const blocks = [
    `${heading}:`,
    title,
    ...paragraphs,
    context && contextBlock(context),
    choices.map(choiceBlock).join('\n'),
    facts.join('\n'),
    page && `${page.label}:\n${page.url}`,
    template && `${TEMPLATE_INTRO}\n\n${template.lines}`,
    advice.join('\n'),
    footer,
  ];
  const body = defused(blocks.filter(Boolean).join('\n\n'));
  return `${OPENING} ${body}\n\n${closingFor(body)}\n`;
}

/** The bar sets the agent's lines apart from ours. */
function contextBlock(context: string): string {
  const shown = defused(shorten(context, LONGEST_CONTEXT)).trimEnd().replace(/^/gm, '| ');
  return `Context:\n${shown}${context.length > LONGEST_CONTEXT ? `\n${CONTEXT_CUT}` : ''}`;
}

function choiceBlock({ key, label, tags, description, url }: Choice): string {
  return [`${key}. ${label}${tags && ` (${tags})`}`, description, url].filter(Boolean).join('\n   ');
}
