import { Router } from 'express';

import type { Broker } from '../broker/index.js';
import { type AnswerOptions, answerRoutes } from './answer/index.js';
import { assetRoutes } from './assets.js';
import { inboxRoutes } from './inbox/index.js';
import { signInRoutes } from './sign-in/index.js';

export function webRoutes(broker: Broker, options: AnswerOptions): Router {
  return Router()
    .use(assetRoutes())
    .use(broker.signIn ? signInRoutes(broker, broker.signIn, options) : Router())
    .use(answerRoutes(broker, options))
    .use(inboxRoutes(broker, options.publicUrl, options.region));
}
