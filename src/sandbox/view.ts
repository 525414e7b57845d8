import { z } from 'zod';
import { messageBlocksSchema, modalSchema } from './stand-ins/slack/block-kit.js';

import { cardSchema, executeSchema } from './stand-ins/teams/card.js';

// What passes between the sandbox and its page.

const lineSchema = z.object({
  /** `says`: the agent's text. `asks`: a request. `hears`: its response. `note`: from the sandbox. */
  kind: z.enum(['says', 'asks', 'hears', 'note', 'error']),
  text: z.string(),
});
export type Line = z.infer<typeof lineSchema>;

const entrySchema = z.union([z.string(), z.array(z.string()), z.null()]);
const placeSchema = z.object({ channel: z.string(), ts: z.string() });

const slackMessageSchema = placeSchema.extend({
  user: z.string(),
  text: z.string(),
  blocks: messageBlocksSchema,
  threadTs: z.string().optional(),
  visibleTo: z.string().optional(),
  /** What the visitor has put in its controls, by block id. */
  entries: z.record(z.string(), entrySchema),
});
export type SlackMessageView = z.infer<typeof slackMessageSchema>;

const slackModalSchema = z.object({
  id: z.string(),
  view: modalSchema,
  entries: z.record(z.string(), entrySchema),
  errors: z.record(z.string(), z.string()),
});
export type SlackModalView = z.infer<typeof slackModalSchema>;

const textSchema = z.object({
  sid: z.string(),
  direction: z.enum(['outbound', 'inbound']),
  from: z.string(),
  to: z.string(),
  body: z.string(),
  segments: z.number(),
  encoding: z.string(),
  /** Set where the text is a question's copy. */
  questionId: z.string().optional(),
});
export type TextView = z.infer<typeof textSchema>;

const callSchema = z.object({
  sid: z.string(),
  to: z.string(),
  status: z.string(),
  turns: z.array(z.object({ key: z.string().nullable(), speech: z.array(z.object({ text: z.string() })) })),
});
export type CallView = z.infer<typeof callSchema>;

const mailSchema = z.object({
  /** Its Message-ID, which names no other mail after a restart. */
  id: z.string(),
  questionId: z.string().optional(),
  to: z.string(),
  subject: z.string(),
  replies: z.array(z.object({ text: z.string() })),
});
export type MailView = z.infer<typeof mailSchema>;

/** How one question stands at one address. */
const copySchema = z.object({
  questionId: z.string(),
  prompt: z.string(),
  address: z.string(),
  state: z.enum(['open', 'voted', 'closed', 'held', 'failed']),
  reason: z.string(),
});
export type CopyView = z.infer<typeof copySchema>;

const chatMessageSchema = z.object({
  id: z.number(),
  chat: z.number(),
  isOwn: z.boolean(),
  text: z.string(),
  buttons: z.array(z.string()),
});
export type ChatMessageView = z.infer<typeof chatMessageSchema>;

const teamsMessageSchema = z.object({
  id: z.string(),
  conversation: z.string(),
  from: z.string().nullable(),
  root: z.string().optional(),
  text: z.string(),
  card: cardSchema.optional(),
  remark: z.string().optional(),
});
export type TeamsMessageView = z.infer<typeof teamsMessageSchema>;

/** A pane is null where its channel has real settings, and so no stand-in. */
export const viewSchema = z.object({
  scenarios: z.array(z.object({ id: z.string(), title: z.string() })),
  scenario: z.string(),
  transcript: z.array(lineSchema),
  waitingFor: z.number(),
  copies: z.array(copySchema),
  slack: z.object({ messages: z.array(slackMessageSchema), modal: slackModalSchema.nullable() }).nullable(),
  sms: z.array(textSchema).nullable(),
  voice: z.array(callSchema).nullable(),
  email: z.array(mailSchema).nullable(),
  telegram: z.array(chatMessageSchema).nullable(),
  teams: z.array(teamsMessageSchema).nullable(),
});
export type View = z.infer<typeof viewSchema>;

const surfaceSchema = z.union([z.literal('modal'), placeSchema]);
export type SurfaceView = z.infer<typeof surfaceSchema>;

/** Something that the visitor does. */
export const actSchema = z.discriminatedUnion('do', [
  z.object({ do: z.literal('run'), scenario: z.string() }),
  z.object({ do: z.literal('run-own'), output: z.string().min(1) }),
  z.object({ do: z.literal('press'), surface: surfaceSchema, blockId: z.string(), actionId: z.string() }),
  z.object({ do: z.literal('enter'), surface: surfaceSchema, blockId: z.string(), entry: entrySchema }),
  z.object({ do: z.enum(['submit', 'close']) }),
  z.object({ do: z.literal('type'), text: z.string(), under: placeSchema.optional() }),
  z.object({ do: z.literal('text'), from: z.string(), text: z.string() }),
  z.object({ do: z.enum(['pick-up', 'hang-up', 'key']), sid: z.string(), key: z.string().max(1) }),
  z.object({ do: z.literal('tap'), chat: z.int(), id: z.int(), label: z.string() }),
  z.object({ do: z.literal('chat'), chat: z.int(), under: z.int().optional(), text: z.string() }),
  z.object({
    do: z.literal('teams-press'),
    id: z.string(),
    button: executeSchema,
    entered: z.record(z.string(), z.string()),
  }),
  z.object({ do: z.literal('teams-write'), under: z.string().optional(), text: z.string() }),
  z.object({ do: z.literal('mail'), id: z.string(), text: z.string() }),
]);
export type Act = z.infer<typeof actSchema>;
