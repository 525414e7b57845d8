import { Router } from 'express';
import type { Broker } from '../broker/index.js';
import { binder } from './bind.js';
import { allowOrigins } from './cors.js';
import { bindDirectoryRoutes } from './directory-routes.js';
import { bindFileRoutes } from './file-routes.js';
import { bindJobRoutes } from './job-routes.js';
import { openApiDocument } from './openapi.js';
import { bindQuestionRoutes } from './question-routes.js';

export interface ApiOptions {
  version: string;
  publicUrl: string;
  allowedOrigins: string[];
}

export function apiRoutes(broker: Broker, { version, publicUrl, allowedOrigins }: ApiOptions): Router {
  const router = Router();
  const bind = binder(router, broker);
  router.use('/api/answers', allowOrigins([new URL(publicUrl).origin, ...allowedOrigins]));
  bindQuestionRoutes(bind, broker);
  bindFileRoutes(bind, broker);
  bindJobRoutes(bind, broker);
  bindDirectoryRoutes(bind, broker);

  let document: object | undefined;
  router.get('/openapi.json', (_req, res) => {
    document ??= openApiDocument(version, publicUrl);
    res.json(document);
  });
  return router;
}

/** Every server answers these, even one that only runs workers. */
export function healthRoutes(broker: Broker): Router {
  const router = Router();
  const bind = binder(router, broker);
  bind('health', () => ({ status: 'ok' }) as const);
  bind('ready', async () => {
    await broker.checkReady();
    return { status: 'ok' } as const;
  });
  return router;
}
