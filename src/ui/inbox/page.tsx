import type { Viewer } from '../../protocol/inbox.js';
import { renderPage, rootFrom } from '../page.js';

export function inboxPage(path: string, kind: Viewer['kind']): string {
  return renderPage({
    path,
    title: 'Inbox',
    assets: ['inbox.css', 'inbox.js'],
    data: { kind, root: rootFrom(path) },
    body: (
      <>
        <noscript>
          <p class="sheet">The inbox needs JavaScript. The link in a question's message works without it.</p>
        </noscript>
        <div id="inbox" />
      </>
    ),
  });
}
