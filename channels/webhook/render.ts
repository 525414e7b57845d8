import { hash } from 'node:crypto';
import type { Copy, WebhookEvent } from '../../src/channel/index.js';
import { splitWho } from './address.js';

export interface Post {
  id: string;
  event: WebhookEvent;
}

export function renderAsked(copy: Copy): Post {
  const { question, answerUrl, pageUrl, occasion, attachments } = copy;
  return post(copy, 'question.asked', question.createdAt, {
    question,
    answerUrl,
    pageUrl,
    occasion,
    attachments,
  });
}

/** How the copy ended. Null while it is open: the count of votes is not worth a post. */
export function renderEnding(copy: Copy): Post | null {
  const { question, closure } = copy;
  if (!closure || closure.kind === 'voted') return null;
  if (closure.kind === 'settled') {
    // One ending for each address, however many reminders it has had, so that receivers can deduplicate.
    const { who } = splitWho(copy.to);
    return {
      ...post(copy, `question.${question.status}`, closure.at, { question }),
      id: `${question.id}_${question.status}${who ? `_${hash('sha256', who).slice(0, 16)}` : ''}`,
    };
  }
  return post(copy, 'question.closed', closure.at, { question, because: closure.kind });
}

function post({ id, to }: Copy, type: string, timestamp: string, data: object): Post {
  return {
    id: `${id}.${type}`.replaceAll('.', '_'),
    event: { type, timestamp, data: { ...data, who: splitWho(to).who } },
  };
}
