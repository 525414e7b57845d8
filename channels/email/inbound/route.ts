import { createHash, timingSafeEqual } from 'node:crypto';
import express, { type Request, type Response, Router } from 'express';
import { LARGEST_MAIL, type ReadMail } from './source.js';

/** `POST /inbound` takes one raw mail. It answers 200 only once the mail's effect is stored. */
export function inboundRoute(secret: string, read: ReadMail): Router {
  return Router().post(
    '/inbound',
    (req, res, next) => {
      if (isSame(presented(req), secret)) return next();
      res.set('WWW-Authenticate', 'Basic realm="askwire"');
      refuse(
        res,
        401,
        'unauthorized',
        'Send EMAIL_INBOUND_SECRET as a bearer token or as the basic password.',
      );
    },
    express.raw({ type: () => true, limit: LARGEST_MAIL }),
    async (req, res) => {
      const isForm = req.is('multipart/form-data');
      const result = Buffer.isBuffer(req.body) && !isForm ? await read(req.body, true) : 'not-mail';
      if (result !== 'not-mail') return void res.json({ result });
      refuse(
        res,
        400,
        'invalid_request',
        'The body is not a mail. Post the raw MIME message, with its headers.',
      );
    },
  );
}

function presented(req: Request): string {
  const [, scheme = '', value = ''] = /^(\w+) +(.*)$/.exec(req.get('authorization') ?? '') ?? [];
  if (scheme.toLowerCase() === 'bearer') return value;
  const pair = scheme.toLowerCase() === 'basic' ? Buffer.from(value, 'base64').toString() : '';
  return pair.slice(pair.indexOf(':') + 1);
}

function isSame(given: string, secret: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(secret));
}

function refuse(res: Response, status: number, code: string, message: string): void {
  res.status(status).json({ error: { code, message } });
}
