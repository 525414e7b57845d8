import { Router } from 'express';
import type { Broker } from '../../broker/index.js';
import { inboxPage } from '../../ui/inbox/page.js';
import { PAGE_HEADERS } from '../../ui/page.js';
import { dataRoutes } from './data-routes.js';
import { sessionRoutes } from './session-routes.js';

/** The admin's inbox at `/` and a person's at `/me`. Both pages are empty shells, so they need no sign-in. */
export function inboxRoutes(broker: Broker, publicUrl: string): Router {
  return Router()
    .get('/', (req, res) => void res.set(PAGE_HEADERS).send(inboxPage(req.path, 'admin')))
    .get('/me', (req, res) => void res.set(PAGE_HEADERS).send(inboxPage(req.path, 'person')))
    .use(sessionRoutes(broker, publicUrl))
    .use('/inbox', dataRoutes(broker));
}
