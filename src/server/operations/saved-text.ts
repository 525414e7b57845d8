import { createReadStream } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LineSplitter } from '../../sdk/line-splitter.js';

const GZIP = '1f8b';
const ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** A file's lines, as it may have been saved: gzipped, in UTF-16, with a byte-order mark or any line ending. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  if (!(await stat(path)).isFile())
    throw new Error(
      `${path} is not a file. Name the file itself, which may be gzipped: a pipe cannot be read twice.`,
    );
  const mark = await firstBytesOf(path);
  const file = createReadStream(path);
  // Reading the result throws any error.
  const bytes: Readable = mark === GZIP ? pipeline(file, createGunzip(), () => {}) : file;
  const decoder = new TextDecoder(ENCODINGS[mark], { fatal: true });
  const splitter = new LineSplitter();
  try {
    for await (const chunk of bytes) yield* splitter.push(decoder.decode(chunk, { stream: true }));
    yield* splitter.end();
  } catch (cause) {
    throw new Error(
      `${path} is damaged, or is neither UTF-8 nor UTF-16 text. Use the file as askwire wrote it.`,
      { cause },
    );
  }
}

async function firstBytesOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    return (await file.read(Buffer.alloc(2))).buffer.toString('hex');
  } finally {
    await file.close();
  }
}
