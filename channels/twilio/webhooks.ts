import express, { type Request, type RequestHandler, type Response } from 'express';
import type { z } from 'zod';
import type { ChannelHost } from '../../src/channel/index.js';
import type { Connect } from './connect.js';

/** After a webhook's URL, this makes Twilio try again when a request fails. */
export const RETRIES = '#rc=3&rp=ct,rt,5xx';

const QUIET_MS = 60_000;
const BAD_SIGNATURE =
  'The Twilio signature does not match. Check TWILIO_AUTH_TOKEN, and that the webhook starts with ASKWIRE_PUBLIC_URL.';

/** Reads a webhook's form, and lets it pass only with Twilio's signature. */
export function signedForm(channel: string, host: ChannelHost, connect: Connect): RequestHandler {
  const logRefusal = refusalLog(channel, host);
  return express.Router().use(express.urlencoded({ limit: '100kb' }), async (req, res, next) => {
    const signature = req.get('x-twilio-signature') ?? '';
    // Twilio signs the URL that it called, which a proxy hides from this request.
    if ((await connect()).isSigned(host.publicUrl + req.originalUrl, req.body ?? {}, signature))
      return next();
    logRefusal();
    res.status(403).json({ error: { code: 'forbidden', message: BAD_SIGNATURE } });
  });
}

/** Refuses the request, and returns null, if a field is missing or wrong. */
export function fieldsOf<Fields>(schema: z.ZodType<Fields>, req: Request, res: Response): Fields | null {
  const parsed = schema.safeParse(req.body ?? {});
  if (parsed.success) return parsed.data;
  const details = parsed.error.issues.map(({ path, code, message }) => ({
    field: path.join('.'),
    rule: code,
    message,
  }));
  const message = `This is not a Twilio webhook: check ${details.map(({ field }) => field).join(', ')}.`;
  res.status(400).json({ error: { code: 'invalid_request', message, details } });
  return null;
}

/**
 * Anyone can send a request that is refused, so this warns at most once a minute.
 * `refused` counts the requests since the line before.
 */
function refusalLog(channel: string, { log, now }: ChannelHost): () => void {
  let refused = 0;
  let quietUntil = 0;
  return () => {
    refused++;
    if (now() < quietUntil) return;
    log.warn({ channel, refused }, BAD_SIGNATURE);
    refused = 0;
    quietUntil = now() + QUIET_MS;
  };
}
