import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import type { Core } from '../../broker/core.js';
import { fileStoreOf, UNUSED_MS } from '../../broker/files/uses.js';
import { fileSchema } from '../../model/file.js';
import type { StoredFile } from '../../store/sql/files.js';
import { BATCH } from './batches.js';

/** A file in a backup. Its digest shows whether the line is damaged. */
export const savedFileSchema = z
  .object({
    kind: z.literal('file'),
    file: fileSchema.extend({
      owner: z.string(),
      due: z.number().nullable(),
      uses: z.array(z.object({ question: z.string(), owner: z.string() })),
    }),
    base64: z.string(),
  })
  .refine(({ file, base64 }) => hash('sha256', Buffer.from(base64, 'base64')) === file.sha256);
export type SavedFile = z.infer<typeof savedFileSchema>;

export async function* saveFiles(core: Core): AsyncGenerator<SavedFile> {
  if (!core.database) return;
  const store = fileStoreOf(core);
  let files: StoredFile[] = [];
  do {
    files = await store.list(files.at(-1)?.id ?? '', BATCH);
    for (const file of files) {
      const bytes = await buffer(store.parts(file));
      // Otherwise it was deleted meanwhile.
      if (bytes.length === file.size) yield { kind: 'file', file, base64: bytes.toString('base64') };
    }
  } while (files.length === BATCH);
}

/** Its day starts afresh, since its questions are restored after it. */
export async function loadFile(core: Core, { file, base64 }: SavedFile): Promise<void> {
  const due = file.due === null ? null : core.now() + UNUSED_MS;
  await fileStoreOf(core).put({ ...file, due }, Buffer.from(base64, 'base64'));
}
