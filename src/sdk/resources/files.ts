import { type FileInfo, fileSchema, MAX_ATTACHMENTS, MAX_FILE_BYTES } from '../../model/file.js';
import { AskwireError } from '../error.js';
import { type Abortable, asHeader, path, type Transport } from '../transport.js';

export { isFile } from '../../model/file.js';

/** Time for the largest file on a slow line. */
const TRANSFER_MS = 90_000;

/** A `File`, or a name with its content. */
export type NewFile =
  (Blob & { name: string }) | { name: string; data: Blob | Uint8Array | ArrayBuffer | string };

/** A file to store, or one that is stored, whole or by its id. */
export type AttachmentInput = NewFile | FileInfo | string;

export class Files {
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** With the same key, name and content, it is the same file. One that no question uses goes after a day. */
  async upload(
    file: NewFile,
    { idempotencyKey, signal }: { idempotencyKey?: string } & Abortable = {},
  ): Promise<FileInfo> {
    const data = 'data' in file ? file.data : file;
    const isContent =
      data instanceof Blob ||
      data instanceof ArrayBuffer ||
      ArrayBuffer.isView(data) ||
      typeof data === 'string';
    if (!file.name || !isContent)
      throw new AskwireError(
        'invalid_request',
        'Give a file as a File, or as {name, data} with bytes or text in "data".',
      );
    const body = new Blob([data instanceof Uint8Array ? new Uint8Array(data) : data]);
    if (body.size > MAX_FILE_BYTES)
      throw new AskwireError('too_large', `${JSON.stringify(file.name)} is over 10 MB. Send a smaller file.`);
    const headers = {
      'content-type': 'application/octet-stream',
      'idempotency-key': await asHeader(idempotencyKey || crypto.randomUUID()),
    };
    return this.#transport.json(fileSchema, {
      ...{ method: 'POST', path: '/api/files', query: { name: file.name }, body, headers, signal },
      repeatable: true,
      heldMs: TRANSFER_MS,
    });
  }

  /** The content of a file that this key's name stored or asked for, such as the value of a `file` answer. */
  async download(file: Pick<FileInfo, 'id'> | string, { signal }: Abortable = {}): Promise<Uint8Array> {
    const route = path`/api/files/${typeof file === 'string' ? file : file?.id}`;
    return this.#transport.send(
      { method: 'GET', path: route, signal, heldMs: TRANSFER_MS },
      async (response) => new Uint8Array(await response.arrayBuffer()),
    );
  }
}

/** Stores those that are new. The key makes a repeated asking name the same files, so that it is seen to be a repeat. */
export async function idsOf(
  transport: Transport,
  attachments: readonly AttachmentInput[],
  options: Parameters<Files['upload']>[1],
): Promise<string[]> {
  if (!(attachments.length <= MAX_ATTACHMENTS) || typeof attachments === 'string')
    throw new AskwireError(
      'invalid_request',
      `attachments: Give a list of at most ${MAX_ATTACHMENTS} files.`,
    );
  const ids: string[] = [];
  for (const each of attachments) {
    if (typeof each === 'string') ids.push(each);
    else ids.push('id' in each ? each.id : (await new Files(transport).upload(each, options)).id);
  }
  return ids;
}
