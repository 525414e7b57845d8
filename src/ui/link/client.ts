import type { z } from 'zod';
import { type FileInfo, fileSchema } from '../../model/file.js';
import { errorEnvelopeSchema } from '../../protocol/common.js';
import { type LinkView, linkViewSchema } from '../../protocol/questions.js';
import type { DraftChange } from '../form/draft.js';
import { type FormReply, ReplyError } from '../form/reply.js';

// The calls of an `answerUrl`. Each throws a `ReplyError`.

const PATIENCE_MS = 20_000;

/** `after` is the last message seen, so that one written between two calls ends the wait too. */
export function readLink(
  answerUrl: string,
  waitSeconds = 0,
  signal?: AbortSignal,
  after?: string,
): Promise<LinkView> {
  const url = new URL(answerUrl, document.baseURI);
  url.searchParams.set('wait', String(waitSeconds));
  if (after !== undefined) url.searchParams.set('after', after);
  const timeout = AbortSignal.timeout(waitSeconds * 1000 + PATIENCE_MS);
  return call(url, { signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
}

export function sendReply(
  answerUrl: string,
  reply: FormReply | { message: string } | { handOver: string },
): Promise<LinkView> {
  return call(new URL(answerUrl, document.baseURI), withBody('POST', reply));
}

export function sendDraft(answerUrl: string, change: DraftChange): Promise<LinkView> {
  const url = new URL(answerUrl, document.baseURI);
  url.pathname += '/draft';
  // `keepalive` lets the last save finish after the tab has closed.
  return call(url, { ...withBody('PUT', change), keepalive: true });
}

/** It has no time limit, since a photo can take minutes on a slow line. */
export function sendFile(answerUrl: string, file: File): Promise<FileInfo> {
  const url = new URL(answerUrl, document.baseURI);
  url.pathname += '/files';
  url.searchParams.set('name', file.name);
  return request(fileSchema, url, { method: 'POST', body: file });
}

function withBody(method: string, body: object): RequestInit {
  const headers = { 'Content-Type': 'application/json' };
  return { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) };
}

function call(url: URL, init: RequestInit): Promise<LinkView> {
  return request(linkViewSchema, url, init);
}

async function request<T>(schema: z.ZodType<T>, url: URL, init: RequestInit): Promise<T> {
  const body: unknown = await fetch(url, { ...init, referrerPolicy: 'no-referrer', cache: 'no-store' })
    .then((response) => response.json())
    .catch(() => null);
  const view = schema.safeParse(body);
  if (view.success) return view.data;
  const refusal = errorEnvelopeSchema.safeParse(body).data?.error;
  if (refusal && refusal.code !== 'unavailable')
    throw new ReplyError(refusal.code, refusal.message, refusal.details);
  throw new ReplyError('unavailable', 'The server could not be reached, so this may not have gone through.');
}
