import { z } from 'zod';
import { describeValue } from './describe-value.js';
import type { Question } from './question.js';
import { own } from './request.js';

/**
 * Why one copy of a question takes no more replies: the question settled, it went to someone else,
 * or this recipient has dismissed it or voted while others still decide.
 */
export const closureSchema = z.object({
  kind: z.enum(['settled', 'reassigned', 'dismissed', 'voted']),
  at: z.string(),
});
export type Closure = z.infer<typeof closureSchema>;

export type Ending = Pick<Question, 'request' | 'reason' | 'settledBy' | 'answer' | 'votes' | 'quorum'>;

const PLACES: Record<string, string> = {
  slack: 'in Slack',
  sms: 'by SMS',
  email: 'by email',
  web: 'on the web',
  terminal: 'in the terminal',
  api: 'through the API',
};

/** `Answered by Ann in Slack`, or for a bare address `Answered by SMS from +12025550123`. */
function describeAnswerer(by: string | null, channel: string): string {
  const place = own(PLACES, channel) ?? `by ${channel}`;
  if (!by) return `Answered ${place}`;
  const isSender = place.startsWith('by ') && by.startsWith(`${channel}:`);
  return isSender ? `Answered ${place} from ${by.slice(channel.length + 1)}` : `Answered by ${by} ${place}`;
}

/** How a question ended, without its value: `Answered by Ann in Slack`. */
export function describeEnding({ reason, settledBy, answer, votes, quorum }: Ending): string {
  switch (reason) {
    case null:
      return 'Still open';
    case 'person':
      if (quorum && answer?.value === true) return `Approved by ${votes.map((vote) => vote.by).join(', ')}`;
      return describeAnswerer(settledBy, answer?.channel ?? '');
    case 'timeout':
      return answer ? 'Timed out, so the preset answer was used' : 'Timed out with no answer';
    case 'mode':
      return 'Decided by the agent';
    case 'known':
      return 'Already known';
    case 'dismissed':
      return settledBy ? `Dismissed by ${settledBy}` : 'Dismissed';
    case 'withdrawn':
      return 'Withdrawn';
    case 'undeliverable':
      return 'Expired, as nobody could be reached';
  }
}

/** `1 of 2 approvals (Ann)`, or null where one answer is enough. */
export function describeVotes({ votes, quorum }: Pick<Ending, 'votes' | 'quorum'>): string | null {
  if (!quorum) return null;
  const names = votes.filter((vote) => vote.value).map((vote) => vote.by);
  return `${names.length} of ${quorum} approvals${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
}

/** The receipt for a yes that others must still join. */
export function describeCountedVote(question: Pick<Ending, 'votes' | 'quorum'>): string {
  return `Your approval is counted: ${describeVotes(question)}.`;
}

/** One plain sentence for a person whose copy is closed. */
export function describeClosure(question: Ending, closure: Closure): string {
  switch (closure.kind) {
    case 'reassigned':
      return 'This question was passed to someone else.';
    case 'dismissed':
      return 'You dismissed this question. Others can still answer it.';
    case 'voted':
      return describeCountedVote(question);
    case 'settled': {
      const { request, answer } = question;
      const gap = request.type === 'form' ? '\n' : ' ';
      return describeEnding(question) + (answer ? `:${gap}${describeValue(request, answer.value)}` : '.');
    }
  }
}
