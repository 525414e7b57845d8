import { randomBytes } from 'node:crypto';
import express, { type ErrorRequestHandler, type Express } from 'express';
import type { JWK } from 'jose';
import { z } from 'zod';
import { cardSchema } from './card.js';
import { chatOf, type Tenant } from './tenant.js';

export const CARD_TYPE = 'application/vnd.microsoft.card.adaptive';
/** Teams counts a message in UTF-16. */
const MOST_BYTES = 80_000;

export interface TeamsFault {
  status: number;
  code?: string;
  retryAfter?: number;
}
export type FaultScript = (
  call: 'keys' | 'create' | 'send' | 'update' | 'member',
  conversation: string,
) => TeamsFault | undefined;

class Refusal extends Error {
  constructor(readonly fault: TeamsFault) {
    super(fault.code);
  }
}

function refuse(status: number, code: string): never {
  throw new Refusal({ status, code });
}

const activitySchema = z.strictObject({
  type: z.literal('message'),
  id: z.string().optional(),
  summary: z.string(),
  attachments: z.tuple([z.strictObject({ contentType: z.literal(CARD_TYPE), content: cardSchema })]),
});
const openingSchema = z.object({ tenantId: z.string(), members: z.tuple([z.object({ id: z.string() })]) });

/** Throws what Teams would answer to a message that it does not take. */
export function checkActivity(body: unknown): z.infer<typeof activitySchema> {
  if (2 * JSON.stringify(body).length > MOST_BYTES) refuse(413, 'MessageSizeTooBig');
  return activitySchema.parse(body);
}

/** Microsoft's token endpoint, its signing keys, and the few calls of the Bot Connector that askwire makes. */
export function microsoftApi(tenant: Tenant, secret: string, key: JWK, faultFor: FaultScript): Express {
  const token = randomBytes(24).toString('base64url');
  const app = express();
  app.get('/v1/.well-known/keys', (_req, res) => {
    res.status(faultFor('keys', '')?.status ?? 200).json({ keys: [key] });
  });
  app.post('/:tenant/oauth2/v2.0/token', express.urlencoded(), ({ params, body }, res) => {
    const deny = (status: number, error: string, code: number): void =>
      void res.status(status).json({ error, error_description: `AADSTS${code}: The request was refused.` });
    if (params.tenant !== tenant.id) return deny(400, 'invalid_request', 90002);
    if (body.client_id !== tenant.appId) return deny(400, 'unauthorized_client', 700016);
    if (body.client_secret !== secret) return deny(401, 'invalid_client', 7000215);
    if (body.grant_type !== 'client_credentials' || body.scope !== 'https://api.botframework.com/.default')
      return deny(400, 'invalid_scope', 70011);
    res.json({ token_type: 'Bearer', expires_in: 3599, access_token: token });
  });

  function enter(call: Parameters<FaultScript>[0], written: string): { conversation: string; root?: string } {
    const [conversation = '', root] = written.split(';messageid=');
    const fault = faultFor(call, conversation);
    if (fault) throw new Refusal(fault);
    if (!tenant.installed.has(conversation))
      refuse(403, call === 'create' ? 'ForbiddenOperationException' : 'BotNotInConversationRoster');
    if (tenant.blocked.has(conversation) && call === 'send') refuse(403, 'MessageWritesBlocked');
    return { conversation, root };
  }

  const connector = express.Router().use(express.json({ limit: '1mb' }), (req, _res, next) => {
    if (req.get('authorization') !== `Bearer ${token}`) refuse(401, 'Unauthorized');
    next();
  });
  connector.post('/', ({ body }, res) => {
    const { tenantId, members } = openingSchema.parse(body);
    if (tenantId !== tenant.id) refuse(400, 'BadArgument');
    res.status(201).json({ id: enter('create', chatOf(members[0].id)).conversation });
  });
  connector.post('/:conversation/activities', ({ params, body }, res) => {
    const where = enter('send', params.conversation);
    const { summary, attachments } = checkActivity(body);
    res
      .status(201)
      .json({ id: tenant.add({ ...where, from: null, text: summary, card: attachments[0].content }).id });
  });
  connector.put('/:conversation/activities/:id', ({ params, body }, res) => {
    const message = tenant.find(enter('update', params.conversation).conversation, params.id);
    if (message?.from !== null) refuse(404, 'ActivityNotFoundInConversation');
    const { summary, attachments } = checkActivity(body);
    Object.assign(message, { text: summary, card: attachments[0].content });
    tenant.emit('change');
    res.json({ id: message.id });
  });
  connector.get('/:conversation/members/:id', ({ params }, res) => {
    enter('member', params.conversation);
    const aadObjectId = params.id.replace(/^29:/, '');
    const email = tenant.emails.get(aadObjectId);
    const usual = { email, userPrincipalName: email, tenantId: tenant.id, userRole: 'user' };
    res.json({ id: params.id, aadObjectId, ...usual, ...tenant.oddities.get(aadObjectId) });
  });

  const refused: ErrorRequestHandler = (error: unknown, _req, res, _next) => {
    const {
      status,
      code = 'ServiceError',
      retryAfter,
    }: TeamsFault = error instanceof Refusal ? error.fault : { status: 400, code: 'BadSyntax' };
    if (retryAfter) res.set('retry-after', String(retryAfter));
    res.status(status).json({ error: { code, message: String(error) } });
  };
  return app.use('/teams/v3/conversations', connector).use(refused);
}
