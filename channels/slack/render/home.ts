import type { HomeView, KnownBlock } from '@slack/types';
import type { Copy } from '../../../src/channel/index.js';
import { dismissButtons, needsPage, pageButton } from './controls.js';
import { button, label, section, smallPrint } from './text.js';
import { byline, promptOf } from './wording.js';

/** Four blocks each, within a view's hundred. */
const MAX_LISTED = 24;

export function renderHome(open: Copy[]): HomeView {
  const footer =
    open.length > MAX_LISTED
      ? `These are the newest ${MAX_LISTED}. Answer some to see the others.`
      : 'Questions put to a channel are in that channel.';
  return {
    type: 'home',
    blocks: [
      {
        type: 'header',
        text: label(open.length > 0 ? 'Waiting for you' : 'Nothing is waiting for you', 150),
      },
      ...open.slice(0, MAX_LISTED).flatMap(entryOf),
      smallPrint(label(footer, 150)),
    ],
  };
}

function entryOf(copy: Copy): KnownBlock[] {
  const answer = needsPage(copy) ? pageButton(copy) : button('open', 'Answer', copy.id, { style: 'primary' });
  const elements = [answer, button('details', 'Show everything', copy.id), ...dismissButtons(copy)];
  return [
    byline(copy),
    section(promptOf(copy.question.request, 500)),
    { type: 'actions', block_id: copy.id, elements },
    { type: 'divider' },
  ];
}
