import { pipeline } from 'node:stream/promises';
import { create as disposition } from 'content-disposition';
import type { Request, Response } from 'express';
import { orRefuse, Refusal } from '../broker/errors.js';
import type { Download, Upload } from '../broker/files/index.js';
import type { Broker } from '../broker/index.js';
import { english } from '../messages/index.js';
import { chunksUpTo } from '../model/bytes.js';
import { harmlessTypeOf, isPicture } from '../model/file.js';
import { checkShape } from '../model/problem.js';
import { uploadQuerySchema } from '../protocol/files.js';
import type { Bind } from './bind.js';

export function bindFileRoutes(bind: Bind, { files }: Broker): void {
  bind('storeFile', async ({ req, res, caller, idempotencyKey }) => {
    const { file, isNew } = await files.store(caller, uploadIn(req), idempotencyKey);
    res.status(isNew ? 201 : 200);
    return file;
  });
  bind('storeLinkFile', async ({ req, res, param }) => {
    const file = await files.storeByLink(param, uploadIn(req));
    res.status(201);
    return file;
  });
  bind('getFile', async ({ res, caller, param }) => sendFile(res, await files.open(caller, param)));
  bind('listFiles', async ({ caller, param }) => ({ data: await files.list(caller, param) }));
}

/** A request whose body is a file, and whose query names it. */
export function uploadIn(req: Request): Upload {
  const { name } = orRefuse(checkShape(uploadQuerySchema, req.query));
  if (req.is('multipart') || (req.get('content-encoding') ?? 'identity') !== 'identity')
    throw Refusal.at('body', 'type', 'Send the file itself as the body, as curl --data-binary @FILE does.');
  return {
    name,
    async read(maxBytes) {
      const isOver = Number(req.get('content-length')) > maxBytes;
      const chunks = isOver
        ? null
        : await chunksUpTo(req.iterator({ destroyOnReturn: false }), maxBytes).catch(() => {
            throw Refusal.at('body', 'incomplete', 'The file did not arrive whole. Send it again.');
          });
      if (chunks) return Buffer.concat(chunks);
      // A sender that is still writing would otherwise never read the refusal.
      req.resume();
      throw Refusal.at(
        'body',
        'too_large',
        english('file.tooLarge', { max: { bytes: maxBytes } }),
        'too_large',
      );
    },
  };
}

/** Only a picture shows in a browser. Nothing can run, and the address, which may hold a token, goes nowhere. */
export async function sendFile(res: Response, { file, parts }: Download): Promise<void> {
  const fallback = file.name.replace(/[^ -~]|["%\\]/g, '_');
  res.writeHead(200, {
    'Content-Type': harmlessTypeOf(file),
    'Content-Length': file.size,
    'Content-Disposition': disposition(file.name, {
      type: isPicture(file) ? 'inline' : 'attachment',
      fallback,
    }),
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; sandbox",
    'Referrer-Policy': 'no-referrer',
    'Cache-Control': 'no-store',
    'X-Robots-Tag': 'noindex, nofollow',
  });
  // Whoever fails, the connection ends short of the length, which every client takes for a failure.
  if (res.req.method === 'HEAD') res.end();
  else await pipeline(whole(parts, file.size), res).catch(() => res.destroy());
}

async function* whole(parts: Download['parts'], size: number): AsyncGenerator<Buffer> {
  let left = size;
  for await (const part of parts) {
    left -= part.length;
    yield part;
  }
  if (left > 0) throw new Error('The file was erased while it was being sent.');
}
