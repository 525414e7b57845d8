import type { CardElement } from '@microsoft/teams.cards';
import { type Card, listedLine } from '../../src/channel/index.js';
import { paragraphs } from './text.js';

const TICK = 'tick.';

/** One question of a digest. A box's own label may be cut or read as Markdown, so it holds only the code. */
export function listed(question: Card): CardElement {
  const { canTick, code, copyId } = question;
  const box = { type: 'Input.Toggle', id: TICK + copyId, title: `#${code}` } as const;
  const line = paragraphs(listedLine(question));
  return { type: 'Container', separator: true, items: canTick ? [...line, box] : line };
}

/** The copies whose boxes were ticked. A box that was not comes as the string `false`. */
export function tickedIn(sent: Record<string, unknown>): string[] {
  return Object.keys(sent).flatMap((id) =>
    id.startsWith(TICK) && sent[id] === 'true' ? id.slice(TICK.length) : [],
  );
}
