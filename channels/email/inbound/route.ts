import express, { type Request, type Response, Router } from 'express';
import type { ChannelHost } from '../../../src/channel/index.js';
import { isSameSecret } from '../../../src/channel/index.js';
import { LARGEST_MAIL, type ReadMail } from './source.js';
import { NOT_MAIL, unwrap } from './unwrap.js';

/** A form can triple a mail's size. */
const LARGEST_POST = 4 * LARGEST_MAIL;

/** `POST /inbound` takes one mail, raw or as a service wraps it. It answers 200 only once the mail's effect is stored. */
export function inboundRoute(secret: string, read: ReadMail, { log }: ChannelHost): Router {
  return Router().post(
    // Mailgun sends the raw mail only to a URL that ends in "mime".
    ['/inbound', '/inbound/mime'],
    (req, res, next) => {
      if (isSameSecret(presented(req), secret)) return next();
      res.set('WWW-Authenticate', 'Basic realm="askwire"');
      refuse(
        res,
        401,
        'unauthorized',
        'Send EMAIL_INBOUND_SECRET as a bearer token or as the basic password.',
      );
    },
    express.raw({ type: () => true, limit: LARGEST_POST }),
    async (req, res) => {
      const body = Buffer.isBuffer(req.body) ? req.body : Buffer.alloc(0);
      const held = await unwrap(body, req.get('content-type') ?? '');
      if (!held && body.length > LARGEST_MAIL)
        return refuse(res, 413, 'too_large', 'Post a mail of at most 25 MB.');
      if (held?.kind === 'subscription') {
        // askwire fetches no URL that a post names.
        log.warn({ confirmUrl: held.confirmUrl }, 'open this URL to have Amazon SNS send mail here');
        return void res.json({ result: 'subscription' });
      }
      if (held?.kind === 'refused') {
        // A service shows the answer to nobody.
        log.warn({ error: held.message }, 'inbound mail was refused');
        return refuse(res, 400, 'invalid_request', held.message);
      }
      const { raw, isExact } = held ?? { raw: body, isExact: true };
      const result = await read(raw, isExact && raw.length <= LARGEST_MAIL);
      if (result === 'not-mail') refuse(res, 400, 'invalid_request', NOT_MAIL);
      else res.json({ result });
    },
  );
}

function presented(req: Request): string {
  const [, scheme = '', value = ''] = /^(\w+) +(.*)$/.exec(req.get('authorization') ?? '') ?? [];
  if (scheme.toLowerCase() === 'bearer') return value;
  const pair = scheme.toLowerCase() === 'basic' ? Buffer.from(value, 'base64').toString() : '';
  return pair.slice(pair.indexOf(':') + 1);
}

function refuse(res: Response, status: number, code: string, message: string): void {
  res.status(status).json({ error: { code, message } });
}
