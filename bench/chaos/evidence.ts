import { z } from 'zod';
import { questionSchema } from '../../src/model/question.js';
import { outcomeSchema } from '../../src/protocol/questions.js';
import type { Channel, Plan } from './plan.js';

// What a run saw from outside askwire. It is plain JSON, and all that the check and the report go by.

export const endingSchema = questionSchema.pick({
  status: true,
  reason: true,
  settledAt: true,
  settledBy: true,
  answer: true,
  response: true,
});
export type Ending = z.infer<typeof endingSchema>;

export const storedSchema = questionSchema
  .pick({ id: true, jobId: true, expiresAt: true, deliveries: true })
  .extend(endingSchema.shape);
export type Stored = z.infer<typeof storedSchema>;

export const resumeSchema = outcomeSchema
  .pick({ questionId: true, jobId: true })
  .extend({ ...endingSchema.shape, checkpoint: z.object({ number: z.int() }) });
export type Resume = z.infer<typeof resumeSchema>;

/**
 * `recorded`: this very act settled the question. `taken`: it need not be sent again, so the question
 * has settled, by this act or before it.
 */
export type Acknowledgement = 'recorded' | 'taken';

/** A person's answer or the agent's withdrawal, which is tried until it is acknowledged and never after. */
export interface Act {
  tries: number;
  acknowledged?: { as: Acknowledgement; at: number };
}

export interface Story {
  plan: Plan;
  /** Set once asking is acknowledged. */
  id?: string;
  /** By who answers. */
  answers: Record<string, Act>;
  withdrawal: Act;
  /** How many times each provider took the question. */
  copies: Record<Channel, number>;
  /** Each time that an API response or a webhook told how it ended. */
  sightings: Ending[];
  resumes: Resume[];
  /** Slack's messages: those that closed unaided, and the others, with how many a press did not close. */
  slack: { closed: number; strays: number; leftOpen: number };
  /** Responses that no fault excuses, and waits that were given up. */
  errors: string[];
  /** What the API lists for its job at the end. */
  stored: Stored[];
  history: { type: string; status?: string }[];
}

export interface Phone {
  number: string;
  texts: { prompt: string; code: string }[];
  /** The questions that it was sent before and after the rollback, neither of which it answered. */
  stored: Stored[];
}

export interface Rollback {
  /** How often servers logged a loss of data before there was one, and afterwards. */
  earlyReports: number;
  reports: number;
  phones: Phone[];
}

export interface Evidence {
  seed: number;
  seconds: number;
  stories: Story[];
  /** How many questions only the database held, as they were read back. */
  archived: number;
  /** How many processes were killed, how often memory was capped and how many calls were spoiled, by the fault's name. */
  faults: Record<string, number>;
  /** Processes that ended without being killed. */
  crashes: string[];
  rollback: Rollback;
}

export function storyOf(plan: Plan): Story {
  return {
    plan,
    answers: Object.fromEntries(plan.replies.map(({ by }) => [by, { tries: 0 }])),
    withdrawal: { tries: 0 },
    copies: { slack: 0, sms: 0, email: 0, webhook: 0 },
    sightings: [],
    resumes: [],
    slack: { closed: 0, strays: 0, leftOpen: 0 },
    errors: [],
    stored: [],
    history: [],
  };
}

export function jobIdOf({ number }: Plan): string {
  return `order-${number}`;
}

/** A receipt can come after the provider's own acknowledgement, and says more. */
export function acknowledge(act: Act | undefined, as: Acknowledgement): void {
  if (!act || act.acknowledged?.as === 'recorded') return;
  act.acknowledged = { as, at: act.acknowledged?.at ?? Date.now() };
}
