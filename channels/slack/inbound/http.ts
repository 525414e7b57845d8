import { type App, isValidSlackRequest } from '@slack/bolt';
import express, { type Request, type Router } from 'express';
import { z } from 'zod';

/** Bolt refuses an older timestamp, but would take any in the future. */
const MAX_AHEAD_SECONDS = 300;

const payloadSchema = z.record(z.string(), z.unknown());

/** `POST /events`. Without a signing secret nothing can be verified, so there is no route. */
export function httpRoutes(bolt: App, signingSecret: string | undefined): Router {
  const router = express.Router();
  if (!signingSecret) return router;
  return router.post(
    '/events',
    express.raw({ type: () => true, limit: '1mb', inflate: false }),
    async (req, res) => {
      const raw = String(req.body ?? '');
      if (!isSigned(req, raw, signingSecret)) return res.sendStatus(401);
      const body = payloadOf(req, raw);
      if (!body) return res.sendStatus(400);
      if (body.type === 'url_verification') return res.json({ challenge: body.challenge });

      const ack = async (response: unknown): Promise<void> =>
        void (response ? res.json(response) : res.end());
      const retryNum = Number(req.get('x-slack-retry-num') ?? 0);
      return bolt.processEvent({ body, ack, retryNum }).catch(() => res.sendStatus(503));
    },
  );
}

function isSigned(req: Request, body: string, signingSecret: string): boolean {
  const time = Number(req.get('x-slack-request-timestamp'));
  const headers = {
    'x-slack-signature': req.get('x-slack-signature') ?? '',
    'x-slack-request-timestamp': time,
  };
  return (
    time < Date.now() / 1000 + MAX_AHEAD_SECONDS && isValidSlackRequest({ signingSecret, body, headers })
  );
}

/** An event is JSON, an interaction is JSON in a form's `payload`, and a command is a form. */
function payloadOf(req: Request, raw: string): Record<string, unknown> | null {
  const form = req.is('urlencoded') ? Object.fromEntries(new URLSearchParams(raw)) : null;
  if (form && form.payload === undefined) return form;
  try {
    return payloadSchema.parse(JSON.parse(form?.payload ?? raw));
  } catch {
    return null;
  }
}
