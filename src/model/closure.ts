import { z } from 'zod';
import { english, type Translator } from '../messages/translate.js';
import { describeValue } from './describe-value.js';
import type { Question } from './question.js';

/**
 * Why one copy of a question takes no more replies: the question settled, it went to someone else,
 * or this recipient has dismissed it or voted while others still decide.
 */
export const closureSchema = z.object({
  kind: z.enum(['settled', 'reassigned', 'dismissed', 'voted']),
  at: z.string(),
});
export type Closure = z.infer<typeof closureSchema>;

export type Ending = Pick<
  Question,
  'request' | 'reason' | 'settledBy' | 'answer' | 'votes' | 'quorum' | 'replacedBy' | 'standing'
>;

type Votes = Pick<Ending, 'votes' | 'quorum'>;

/** `Answered by Ann in Slack`, or for a bare address `Answered by SMS from +12025550123`. */
function describeAnswerer(by: string | null, channel: string, t: Translator): string {
  const place = t('ending.place', { channel, name: channel });
  if (!by) return t('ending.answered', { place });
  return by.startsWith(`${channel}:`) && channel !== 'slack'
    ? t('ending.answeredFrom', { place, address: by.slice(channel.length + 1) })
    : t('ending.answeredBy', { place, by });
}

/** How a question ended, without its value: `Answered by Ann in Slack`. */
export function describeEnding(question: Ending, t: Translator = english): string {
  const { reason, settledBy, answer, votes, quorum } = question;
  switch (reason) {
    case null:
      return t('ending.open');
    case 'person':
      return quorum && answer?.value === true
        ? t('ending.approved', { names: votes.map((vote) => vote.by).join(', ') })
        : describeAnswerer(settledBy, answer?.channel ?? '', t);
    case 'standing':
      return t('ending.standing', { by: settledBy ?? '' });
    case 'timeout':
      return t(answer ? 'ending.timeoutValue' : 'ending.timeout');
    case 'dismissed':
      return settledBy ? t('ending.dismissedBy', { by: settledBy }) : t('ending.dismissed');
    default:
      return t(question.replacedBy ? 'ending.replaced' : `ending.${reason}`);
  }
}

/** `1 of 2 approvals (Ann)`, or null where one answer is enough. */
export function describeVotes({ votes, quorum }: Votes, t: Translator = english): string | null {
  if (!quorum) return null;
  const names = votes.filter((vote) => vote.value).map((vote) => vote.by);
  return t('votes.count', { count: names.length, quorum, names: names.join(', ') });
}

/** The receipt for a yes that others must still join. */
export function describeCountedVote(question: Votes, t: Translator = english): string {
  return t('votes.counted', { votes: describeVotes(question, t) ?? '' });
}

/** One plain sentence for a person whose copy is closed. */
export function describeClosure(question: Ending, closure: Closure, t: Translator = english): string {
  if (closure.kind === 'voted') return describeCountedVote(question, t);
  if (closure.kind !== 'settled') return t(`closure.${closure.kind}`);
  const { request, answer } = question;
  const ending = describeEnding(question, t);
  if (!answer) return t('closure.settled', { ending });
  const value = describeValue(request, answer.value);
  return t('closure.answered', { ending, value, type: request.type });
}
