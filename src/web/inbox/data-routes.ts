import { type Request, type RequestHandler, type Response, Router } from 'express';
import { bearerOf } from '../../api/auth.js';
import { readJson } from '../../api/body.js';
import { uploadIn } from '../../api/file-routes.js';
import { sessionCaller } from '../../api/session.js';
import { can, type Principal } from '../../broker/auth/principal.js';
import { orRefuse, Refusal } from '../../broker/errors.js';
import type { Broker } from '../../broker/index.js';
import { contentOf } from '../../broker/reply/api-reply.js';
import { checkShape } from '../../model/problem.js';
import { changesQuerySchema, rowsQuerySchema, SESSION_HEADER, type Viewer } from '../../protocol/inbox.js';
import { gatherMetadata, linkAnswerBodySchema, linkDraftBodySchema } from '../../protocol/questions.js';
import { bulkAnswerSchema } from '../../protocol/review.js';

/** Under the idle limit of common proxies. */
const LONG_POLL_MS = 25_000;

async function viewerOf(broker: Broker, req: Request): Promise<Principal> {
  if (req.get(SESSION_HEADER) !== undefined) return sessionCaller(broker, req);
  const person = await broker.inboxLinks.identify(bearerOf(req) ?? '');
  if (!person)
    throw new Refusal('unauthorized', 'This link is incomplete, or has been revoked. Ask for a new one.');
  const { name, addresses, locale, timezone } = person;
  return { role: 'person', to: [], name, addresses, locale, timezone };
}

function personOf(viewer: Principal): Principal {
  if (!can(viewer, 'reply')) throw new Refusal('forbidden', 'An admin answers through /api/questions.');
  return viewer;
}

/** What the inbox's page reads, for an admin's session or a person's link, and how a person answers. */
export function dataRoutes(broker: Broker): Router {
  const { webInbox, inboxReview } = broker;
  const serve =
    (handle: (viewer: Principal, req: Request, res: Response) => unknown): RequestHandler =>
    async (req, res) => {
      const reply = await handle(await viewerOf(broker, req), req, res);
      res.set('Cache-Control', 'no-store').json(reply ?? {});
    };
  const routes = Router();
  routes.get(
    '/viewer',
    serve(
      ({ role, name, locale, timezone }): Viewer => ({
        kind: role === 'person' ? role : 'admin',
        isReadOnly: role === 'auditor' || undefined,
        name,
        locale,
        timezone,
      }),
    ),
  );
  routes.get(
    '/questions',
    serve((viewer, req) =>
      webInbox.list(viewer, orRefuse(checkShape(rowsQuerySchema, gatherMetadata(req.query)))),
    ),
  );
  routes.get(
    '/questions/:id',
    serve((viewer, req) => webInbox.get(viewer, String(req.params.id))),
  );
  routes.post(
    '/questions/:id/answer',
    serve(async (viewer, req, res) => {
      const body = orRefuse(checkShape(linkAnswerBodySchema, await readJson(req, res)));
      await webInbox.reply(personOf(viewer), String(req.params.id), contentOf(body));
    }),
  );
  routes.post(
    '/questions/:id/files',
    serve((viewer, req) => broker.files.storeFromInbox(viewer, String(req.params.id), uploadIn(req))),
  );
  routes.put(
    '/questions/:id/draft',
    serve(async (viewer, req, res) => {
      const body = orRefuse(checkShape(linkDraftBodySchema, await readJson(req, res)));
      await webInbox.reply(personOf(viewer), String(req.params.id), { kind: 'draft', ...body });
    }),
  );
  routes.get(
    '/standing',
    serve(async (viewer) => ({ data: await broker.standing.list(personOf(viewer)), nextCursor: null })),
  );
  routes.delete(
    '/standing/:id',
    serve((viewer, req) => broker.standing.revokeOwn(personOf(viewer), String(req.params.id))),
  );
  routes.get(
    '/review',
    serve((viewer, req) => inboxReview.show(viewer, orRefuse(checkShape(rowsQuerySchema, req.query)))),
  );
  routes.post(
    '/review',
    serve(async (viewer, req, res) => {
      const body = orRefuse(checkShape(bulkAnswerSchema, await readJson(req, res)));
      return { results: await inboxReview.answer(viewer, body) };
    }),
  );
  routes.get(
    '/next',
    serve((viewer) => inboxReview.next(personOf(viewer))),
  );
  routes.get(
    '/changes',
    serve(async (_viewer, req, res) => {
      const { after } = orRefuse(checkShape(changesQuerySchema, req.query));
      const gone = new AbortController();
      res.once('close', () => gone.abort());
      return { position: await webInbox.nextChange(after, { waitMs: LONG_POLL_MS, signal: gone.signal }) };
    }),
  );
  return routes;
}
