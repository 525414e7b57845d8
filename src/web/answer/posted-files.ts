import { pipeline } from 'node:stream/promises';
import { Busboy } from '@fastify/busboy';
import type { Request } from 'express';
import type { Files } from '../../broker/files/index.js';
import { chunksUpTo } from '../../model/bytes.js';
import { maxBytesOf } from '../../model/check-field.js';
import { type Field, fileFieldsOf } from '../../model/request.js';
import { FILE_STATES, nameOf, uploadNameOf } from '../../reading/entries.js';
import type { Visit } from './pages.js';

const MAX_TEXT_BYTES = 1024 * 1024;
const MOST_PARTS = 2000;

/** A plain form that has file inputs, written as any other is posted. Each file is stored, and becomes its field's entry. */
export async function readMultipart(files: Files, { token, view }: Visit, req: Request): Promise<string> {
  const waiting = new Map(fileFieldsOf(view.request).map((field) => [uploadNameOf(field), field]));
  const posted = new URLSearchParams();
  const entries: Promise<[string, string]>[] = [];
  let room = MAX_TEXT_BYTES;

  async function entryOf(field: Field, name: string, stream: AsyncIterable<Uint8Array>): Promise<string> {
    const chunks = await chunksUpTo(stream, maxBytesOf(field));
    if (!chunks) return FILE_STATES.tooLarge;
    const read = async (): Promise<Buffer> => Buffer.concat(chunks);
    return JSON.stringify(await files.storeByLink(token, { name, read }));
  }

  try {
    const headers = { 'content-type': req.get('content-type') ?? '' };
    const parser = new Busboy({ headers, limits: { fieldSize: MAX_TEXT_BYTES + 1, parts: MOST_PARTS } });
    const refuse = (): void => void parser.destroy(new Error('The form is too large.'));
    parser.on('partsLimit', refuse).on('field', (name, value) => {
      room -= Buffer.byteLength(name + value);
      if (room < 0) refuse();
      else posted.append(name, value);
    });
    parser.on('file', (input, stream, name) => {
      const field = waiting.get(input);
      waiting.delete(input);
      stream.on('error', () => {});
      // An input with no file chosen is posted with no name.
      if (!field || !name) return void stream.resume();
      const entry = entryOf(field, name, stream.iterator({ destroyOnReturn: false }))
        .catch(() => FILE_STATES.failed)
        .finally(() => stream.resume());
      entries.push(entry.then((text) => [nameOf(field), text]));
    });
    await pipeline(req, parser);
  } catch (error) {
    throw Object.assign(new Error('The form could not be read.', { cause: error }), { status: 400 });
  }
  for (const [name, entry] of await Promise.all(entries)) posted.set(name, entry);
  return posted.toString();
}
