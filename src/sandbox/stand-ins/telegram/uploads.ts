import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Busboy } from '@fastify/busboy';
import type { RequestHandler } from 'express';

/** Reads a call with a file into `req.body`, where the file takes the place of its `attach://` name. */
export const readUploads: RequestHandler = async (req, _res, next) => {
  if (!req.is('multipart')) return next();
  const fields: [string, string][] = [];
  const files = new Map<string, Promise<object>>();
  const parser = new Busboy({ headers: { 'content-type': req.get('content-type') ?? '' } })
    .on('field', (name, value) => void fields.push([name, value]))
    .on(
      'file',
      (id, stream, name) =>
        void files.set(
          `attach://${id}`,
          buffer(stream).then((content) => ({ name, content })),
        ),
    );
  await pipeline(req, parser);
  req.body = Object.fromEntries(
    await Promise.all(fields.map(async ([name, value]) => [name, (await files.get(value)) ?? value])),
  );
  next();
};
