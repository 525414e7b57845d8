import { z } from 'zod';
import type { CopyRecord, Progress, QuestionRecord } from './record.js';

/** What the charts need of a settled question. The archive stores it, so add only optional fields. */
export const summarySchema = z.object({
  type: z.string(),
  agent: z.string(),
  channels: z.array(z.string()),
  ending: z.enum(['answered', 'decided', 'dismissed', 'withdrawn', 'expired']),
  answerMs: z.number(),
  reAsks: z.number(),
  isBegunForm: z.boolean(),
});
export type Summary = z.infer<typeof summarySchema>;
type Ending = Summary['ending'];

/** An answer counts for the channel that reached each who gave it. Silence counts for each channel that was tried. */
function channelsOf({ settlement, votes = [], copies, recipients }: Progress): string[] {
  const channelsIn = (some: CopyRecord[]): string[] =>
    some.flatMap(({ address }) => (address ? address.slice(0, address.indexOf(':')) : []));
  const { by, answer, linkFrom } = settlement ?? {};
  if (!answer?.channel) return channelsIn(copies);
  const earlier = votes.filter((vote) => vote.by !== by);
  return [...earlier, { by, channel: linkFrom ?? answer.channel }].map(({ by, channel }) => {
    const arrived = copies.filter(
      ({ recipient, status }) =>
        recipients[recipient]?.name === by && (status === 'sent' || status === 'delivered'),
    );
    // Where the link is not known, the last message to reach them brought them to the page.
    return channel === 'web' ? (channelsIn(arrived).at(-1) ?? channel) : channel;
  });
}

/** Each ending lies within one status, so that the shares agree with the counts. */
function endingOf({ settlement }: Progress): Ending {
  if (settlement?.status === 'answered') return settlement.reason === 'person' ? 'answered' : 'decided';
  if (settlement?.status === 'cancelled')
    return settlement.reason === 'dismissed' ? 'dismissed' : 'withdrawn';
  return 'expired';
}

export function summaryOf({ asked, progress }: QuestionRecord): Summary {
  const { settlement, conversations, reAsks = 0 } = progress;
  const isForm = asked.request.type === 'form';
  return {
    type: asked.request.type,
    agent: asked.agent ?? '',
    channels: channelsOf(progress),
    ending: endingOf(progress),
    answerMs: (settlement?.at ?? asked.createdAt) - asked.createdAt,
    reAsks,
    isBegunForm:
      isForm && (settlement?.reason === 'person' || Boolean(conversations?.some(({ draft }) => draft))),
  };
}
