import express, { type Request, type Response } from 'express';
import { PAGE_HEADERS } from '../../ui/page.js';

export const readForm: ReturnType<typeof express.text> = express.text({
  type: 'application/x-www-form-urlencoded',
  limit: '1mb',
});

export function postedOf({ body }: Request): URLSearchParams {
  return new URLSearchParams(typeof body === 'string' ? body : '');
}

export function sendPage(res: Response, status: number, html: string): void {
  res.status(status).set(PAGE_HEADERS).send(html);
}
