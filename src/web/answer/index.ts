import { hash } from 'node:crypto';
import { type ErrorRequestHandler, type Request, type Response, Router } from 'express';
import { sendFile } from '../../api/file-routes.js';
import { type Log, Refusal, refusalOf } from '../../broker/errors.js';
import type { Broker } from '../../broker/index.js';
import { linkViewOf } from '../../broker/reply/by-link.js';
import { type Region, translator } from '../../messages/index.js';
import { ERROR_STATUSES } from '../../protocol/common.js';
import { startingEntries } from '../../reading/entries.js';
import { stateWith } from '../../ui/form/state.js';
import { browserLocale } from '../../ui/language.js';
import { PAGE_HEADERS, rootFrom } from '../../ui/page.js';
import { holderOf } from './holder.js';
import { postedOf, readForm, sendPage } from './http.js';
import { liveRoutes, type TickRule } from './live-routes.js';
import {
  questionPage,
  type Stranger,
  unavailablePage,
  unknownLinkPage,
  unreadablePage,
  type Visit,
} from './pages.js';
import { readMultipart } from './posted-files.js';
import { chosen, takePostedForm } from './posted-form.js';
import { onwardFrom, reviewRoutes } from './review-routes.js';

export interface AnswerOptions {
  /** Whether a page opened from an email needs its box ticked. */
  emailLinkTick: boolean;
  /** The server's own. */
  region: Region;
  publicUrl: string;
  log: Log;
}

/** The answer page, at `/a/{token}`, and the review page, at `/r/{token}`. */
export function answerRoutes(broker: Broker, options: AnswerOptions): Router {
  // A mail scanner cannot sign in.
  const needsTick: TickRule = (copy) =>
    options.emailLinkTick && copy.channel === 'email' && copy.signedInAs === undefined;

  async function open(req: Request<{ token: string }>): Promise<Visit | null> {
    const holder = await holderOf(broker, req);
    const copy = await holder.links.open(holder.token);
    if (!copy) return null;
    const deviceKey = hash('sha256', `${copy.question.id} ${copy.person ?? copy.to}`, 'base64url');
    return {
      ...holder,
      path: req.originalUrl,
      view: linkViewOf(copy),
      needsTick: needsTick(copy),
      deviceKey,
      onward: await onwardFrom(broker, req, holder.token, copy.person),
    };
  }

  function strangerOf(req: Request): Stranger {
    const locale = browserLocale(req.acceptsLanguages()) ?? options.region.locale;
    return { path: req.originalUrl, t: translator({ ...options.region, locale }) };
  }

  function sendUnknown(req: Request, res: Response): void {
    sendPage(res, 404, unknownLinkPage(strangerOf(req)));
  }

  const sendError: ErrorRequestHandler = (error: unknown, req, res, _next) => {
    if (error instanceof URIError || (error instanceof Refusal && error.code === 'not_found'))
      return sendUnknown(req, res);
    // The body reader marks what is the sender's fault with a status.
    const status = error instanceof Error && 'status' in error ? Number(error.status) : 500;
    if (status < 500) return sendPage(res, status, unreadablePage(strangerOf(req)));
    const page = unavailablePage(strangerOf(req), req.method === 'POST' ? postedOf(req) : null);
    sendPage(res, ERROR_STATUSES[refusalOf(error, options.log).code], page);
  };

  const pages = Router()
    .get('/:token', async (req, res) => {
      const visit = await open(req);
      if (!visit) return sendUnknown(req, res);
      if (req.method === 'GET') await visit.links.noteOpened(visit.token);
      const { request, draft, locale } = visit.view;
      const { choice } = req.query;
      const preselected =
        request.type !== 'form' && typeof choice === 'string' ? chosen(request, choice) : {};
      const form = stateWith({ ...startingEntries(request, draft.values, locale), ...preselected });
      sendPage(res, 200, questionPage(visit, { form }));
    })
    .post('/:token', readForm, async (req, res) => {
      const visit = await open(req);
      if (visit && req.is('multipart')) req.body = await readMultipart(broker.files, visit, req);
      const result = visit && (await takePostedForm(visit.links, visit, postedOf(req)));
      if (!result || result === 'unknown') return sendUnknown(req, res);
      // So that reloading the page sends nothing again.
      if (result === 'recorded')
        return res.set(PAGE_HEADERS).redirect(303, `${rootFrom(visit.path)}a/${visit.slug}`);
      sendPage(res, result.status, questionPage(result.visit, result.showing));
    })
    .use(sendUnknown)
    .use(sendError);

  const files = Router()
    .get('/:token/:position', async (req, res) => {
      // A link at the end of a sentence often takes the punctuation with it.
      const position = Number.parseInt(req.params.position, 10);
      await sendFile(res, await broker.files.openByLink(req.params.token, position));
    })
    .use(sendUnknown)
    .use(sendError);

  return Router()
    .use(liveRoutes(broker, needsTick))
    .use('/a', pages)
    .use('/f', files)
    .use('/r', reviewRoutes(broker, needsTick, options.publicUrl), sendUnknown, sendError);
}
