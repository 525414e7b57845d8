import { Router } from 'express';
import type { Log } from '../broker/errors.js';
import type { Broker } from '../broker/index.js';
import { answerRoutes } from './answer/index.js';
import { assetRoutes } from './assets.js';
import { inboxRoutes } from './inbox/index.js';

export interface WebOptions {
  publicUrl: string;
  /** Whether a page opened from an email needs its box ticked. */
  emailLinkTick: boolean;
  log: Log;
}

export function webRoutes(broker: Broker, options: WebOptions): Router {
  return Router()
    .use(assetRoutes())
    .use(answerRoutes(broker, options))
    .use(inboxRoutes(broker, options.publicUrl));
}
