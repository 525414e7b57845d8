import type { Copy, ReplyContent, ReplyResult } from '../channel/index.js';
import { asksSecret } from '../questions/secrets.js';
import type { Verdict } from './transitions/responder.js';

const MAX_RE_ASKS = 3;

/** A verdict as a channel gets it. The third failure in a row gives the page's link, and later ones silence. */
export function resultOf(verdict: Verdict, copy: Copy, content: ReplyContent): ReplyResult {
  if (verdict.kind === 'forbidden') return verdict;
  if (!('problems' in verdict)) return { ...verdict, copy };
  const { kind, problems, failures } = verdict;
  const why = problems.map(({ message }) => message).join(' ');
  const isTyped = content.kind === 'text' || content.kind === 'unreadable';
  const needsPage = failures === MAX_RE_ASKS || (isTyped && asksSecret(copy.question.request));
  const message = needsPage ? `${why} You can answer here: ${copy.pageUrl}` : why;
  return { kind, copy, problems, message: failures > MAX_RE_ASKS ? null : message };
}
