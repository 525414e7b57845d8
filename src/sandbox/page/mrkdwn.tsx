import type { ComponentChild, VNode } from 'preact';
import { ExternalLink } from './pane.js';

const SPANS = /(```[\s\S]+?```|`[^`\n]+`|<[^<>\n]+>|(?<!\w)\*[^*\n]+\*(?!\w)|(?<!\w)_[^_\n]+_(?!\w))/;
const EMOJI: Record<string, string> = {
  white_check_mark: '✅',
  x: '❌',
  no_entry_sign: '🚫',
  hourglass: '⌛',
  warning: '⚠️',
  lock: '🔒',
};

function decoded(text: string): string {
  return text
    .replace(/:(\w+):/g, (whole, name: string) => (Object.hasOwn(EMOJI, name) ? String(EMOJI[name]) : whole))
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

/** One of Slack's text objects, drawn much as Slack draws it. */
export function SlackText({ type, text }: { type: 'plain_text' | 'mrkdwn'; text: string }): VNode {
  return <>{type === 'mrkdwn' ? spansOf(text) : decoded(text)}</>;
}

function spansOf(text: string): ComponentChild[] {
  return text.split(SPANS).map((part, index) => (index % 2 === 0 ? decoded(part) : spanOf(part)));
}

function spanOf(span: string): ComponentChild {
  if (span.startsWith('```'))
    return <code class="fenced">{decoded(span.slice(3, -3)).replace(/^\n|\n$/g, '')}</code>;
  const inner = span.slice(1, -1);
  if (span.startsWith('`')) return <code>{decoded(inner)}</code>;
  if (span.startsWith('*')) return <strong>{spansOf(inner)}</strong>;
  if (span.startsWith('_')) return <em>{spansOf(inner)}</em>;
  const [target = '', label = target] = decoded(inner).split('|');
  return /^https?:/.test(target) ? <ExternalLink href={target}>{label}</ExternalLink> : label;
}
