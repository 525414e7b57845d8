import { type Request, Router } from 'express';
import { readJson } from '../../api/body.js';
import { uploadIn } from '../../api/file-routes.js';
import { orRefuse, Refusal } from '../../broker/errors.js';
import type { Broker } from '../../broker/index.js';
import { contentOf } from '../../broker/reply/api-reply.js';
import { type LinkHolders, linkViewOf } from '../../broker/reply/by-link.js';
import { checkShape } from '../../model/problem.js';
import {
  type LinkView,
  linkAnswerBodySchema,
  linkDraftBodySchema,
  linkQuerySchema,
} from '../../protocol/questions.js';
import { SIGN_IN_PROBLEM, TICK_PROBLEM } from '../../ui/form/state.js';
import { needsSignIn } from '../../ui/link/sign-in-gate.js';
import { holderOf } from './holder.js';

type ReplyContent = Parameters<LinkHolders['reply']>[1];
export type TickRule = (copy: { channel: string } & Pick<LinkView, 'signedInAs'>) => boolean;

/** What the page's script calls. It has the shape of an `answerUrl`, and the page's rule about the tick. */
export function liveRoutes(broker: Broker, needsTick: TickRule): Router {
  async function reply(req: Request<{ token: string }>, content: ReplyContent): Promise<LinkView> {
    const { links, token } = await holderOf(broker, req);
    const copy = await links.open(token);
    if (copy && needsTick(copy) && req.query.ticked === undefined)
      throw Refusal.of('forbidden', [TICK_PROBLEM]);
    const result = await links.reply(token, content);
    switch (result.kind) {
      case 'unknown':
      case 'duplicate':
        return links.view(token, { waitMs: 0 });
      case 'closed':
        throw new Refusal('already_settled', result.message);
      case 'forbidden':
        if (copy && needsSignIn(linkViewOf(copy))) throw Refusal.of('forbidden', [SIGN_IN_PROBLEM]);
        throw new Refusal('forbidden', result.message);
      case 'invalid':
      case 'ambiguous':
        // A message that was passed on has no problems.
        if (result.problems.length === 0) return linkViewOf(result.copy);
        throw Refusal.of('invalid_answer', result.problems);
      default:
        return linkViewOf(result.copy);
    }
  }

  return Router()
    .use('/a/:token/live', (_req, res, next) => {
      res.set('Cache-Control', 'no-store');
      next();
    })
    .get('/a/:token/live', async (req, res) => {
      const { wait, after } = orRefuse(checkShape(linkQuerySchema, req.query));
      const gone = new AbortController();
      res.once('close', () => gone.abort('closed'));
      const { links, token } = await holderOf(broker, req);
      const view = await links.view(token, { waitMs: wait * 1000, signal: gone.signal }, after);
      // The page has drawn the context already.
      res.json({ ...view, context: null });
    })
    .post('/a/:token/live', async (req, res) => {
      const body = orRefuse(checkShape(linkAnswerBodySchema, await readJson(req, res)));
      res.json(await reply(req, contentOf(body)));
    })
    .post('/a/:token/live/files', async (req, res) => {
      const { token } = await holderOf(broker, req);
      res.status(201).json(await broker.files.storeByLink(token, uploadIn(req)));
    })
    .put('/a/:token/live/draft', async (req, res) => {
      const body = orRefuse(checkShape(linkDraftBodySchema, await readJson(req, res)));
      res.json({ ...(await reply(req, { kind: 'draft', ...body })), context: null });
    });
}
