import { z } from 'zod';

const namedSchema = z.object({ code: z.string().optional(), copyId: z.string() });

/** Whom a message is for, in a channel's own terms. */
const addresseeSchema = z.object({
  /** The person's address, without the channel's prefix. */
  user: z.string(),
  /** Where they acted, as their channel described it. */
  place: z.string().optional(),
});

/** One reply's answers to several questions. */
const batchPlanSchema = z.object({
  /** One without `content` is only reported on. */
  answers: z.array(
    z.object({
      code: z.string(),
      copyId: z.string(),
      content: z
        .union([
          z.object({ kind: z.literal('text'), text: z.string() }),
          z.object({ kind: z.literal('value'), value: z.boolean() }),
        ])
        .optional(),
    }),
  ),
  /** The codes that name no question. */
  unknown: z.array(z.string()),
  /** The other copies of the list that it answers. */
  rest: z.array(z.string()),
  /** What was typed to give them all one value. */
  said: z.string().optional(),
  messageId: z.string().optional(),
  writtenAt: z.number().optional(),
});
export type BatchPlan = z.infer<typeof batchPlanSchema>;

/** A message to a person that is not a question. It waits in the outbox in this form, so it holds no link. */
export const noticeSchema = z.object({
  id: z.string(),
  /** A `question`, `step` or `closed` is drawn from its copy, and a `list` from those that it names. */
  kind: z.enum(['receipt', 're-ask', 'notice', 'question', 'step', 'closed', 'list', 'message', 'several']),
  to: addresseeSchema,
  locale: z.string(),
  timezone: z.string(),
  text: z.string(),
  /** The agent's own words. */
  quote: z.string().optional(),
  /** The id of the value that it reads back. */
  readBack: z.string().optional(),
  copyId: z.string().optional(),
  code: z.string().optional(),
  needsCode: z.boolean().optional(),
  offersPage: z.boolean().optional(),
  open: z.array(namedSchema).optional(),
  closed: z.array(namedSchema).optional(),
  /** How many open questions the list leaves out. */
  more: z.number().optional(),
  /** The id of a reply that is kept until its writer says which question it is for. */
  held: z.string().optional(),
  /** The answers that it is the receipt for. They are given before it is sent. */
  batch: batchPlanSchema.optional(),
  /** The copies that a digest had no room for. It lists them as a digest of their own. */
  unlisted: z.array(z.string()).optional(),
  /** The id of a yes or no for a whole list, which it asks to have confirmed. */
  offer: z.string().optional(),
  /** A machine could be answering these, so the loop guard counts it. */
  mayLoop: z.boolean().optional(),
  /** It is first offered in the provider's own response, and waits in the outbox in case that fails. */
  isInline: z.boolean().optional(),
});
export type Notice = z.infer<typeof noticeSchema>;
