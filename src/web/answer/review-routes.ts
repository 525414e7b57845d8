import { type Request, type Response, Router } from 'express';
import { cookieOf } from '../../api/session.js';
import type { Broker } from '../../broker/index.js';
import type { LinkedReview } from '../../broker/reply/by-review-link.js';
import { bulkAnswerSchema } from '../../protocol/review.js';
import type { Onward } from '../../ui/link/onward.js';
import { rootFrom } from '../../ui/page.js';
import { inputOf, keptAfter } from '../../ui/review/review-form.js';
import { postedOf, readForm, sendPage } from './http.js';
import type { TickRule } from './live-routes.js';
import { type ReviewShowing, reviewPage } from './review-page.js';

/**
 * Tells a question's page which list this browser has opened. The page's address must not, since that may be passed on.
 * It holds the list's name and not its link, because a cookie goes to every port of a host.
 */
const COOKIE = 'askwire_review';

type ReviewRequest = Request<{ token: string }>;

/** The review page. It passes on a request whose link it does not know. */
export function reviewRoutes(broker: Broker, needsTick: TickRule, publicUrl: string): Router {
  const { pathname: path, protocol } = new URL(`${publicUrl}/a`);
  const cookie = { path, httpOnly: true, sameSite: 'lax', secure: protocol === 'https:' } as const;
  // A link at the end of a sentence often takes the punctuation with it.
  const tokenOf = (req: ReviewRequest): string => /^[a-z0-9]*/i.exec(req.params.token)?.[0] ?? '';

  async function send(
    req: ReviewRequest,
    res: Response,
    review: LinkedReview,
    showing: ReviewShowing,
  ): Promise<void> {
    const page = await reviewPage(req.originalUrl, review, showing);
    sendPage(res.cookie(COOKIE, review.name, cookie), showing.problem ? 422 : 200, page);
  }

  return Router()
    .get('/:token', async (req, res, next) => {
      const review = await broker.openReview(tokenOf(req));
      if (!review) return next();
      await send(req, res, review, { isSelf: needsTick(review) ? false : undefined });
    })
    .post('/:token', readForm, async (req, res, next) => {
      const review = await broker.openReview(tokenOf(req));
      if (!review) return next();
      const posted = postedOf(req);
      const input = inputOf(posted);
      const isSelf = needsTick(review) ? posted.get('tick') === 'yes' : undefined;
      if (input.value === undefined) return send(req, res, review, { input, isSelf });
      if (isSelf === false) return send(req, res, review, { input, isSelf, problem: 'page.tickFirst' });
      const answer = bulkAnswerSchema.safeParse(input);
      if (!answer.success) return send(req, res, review, { input, isSelf, problem: 'review.tickSome' });

      const results = await review.answer(answer.data);
      await send(req, res, (await broker.openReview(tokenOf(req))) ?? review, {
        results,
        isSelf,
        input: keptAfter(results, input),
      });
    });
}

/**
 * Where someone can go once they have answered on a question's page. That link opens no other question, so this is
 * only a list that the same browser has opened, or an inbox, which has a lock of its own.
 */
export async function onwardFrom(
  broker: Broker,
  req: Request,
  token: string,
  person: string | null,
): Promise<Onward> {
  const wayOn = await broker.wayOnFrom(cookieOf(req, COOKIE), token);
  if (wayOn) return wayOn;
  const hasInbox = person !== null && (broker.signIn !== undefined || (await broker.inboxLinks.has(person)));
  return hasInbox ? { inboxUrl: `${rootFrom(req.originalUrl)}me#/next` } : {};
}
