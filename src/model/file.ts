import { z } from 'zod';

export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_ATTACHMENTS = 10;
export const FILE_ID = /^f_[0-9a-v]{26}$/;

/** A stored file. `type` is judged by its content, and `name` is whatever its sender called it. */
export const fileSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  size: z.number(),
  sha256: z.string(),
});
export type FileInfo = z.infer<typeof fileSchema>;

export function isFile(value: unknown): value is FileInfo {
  return typeof value === 'object' && fileSchema.safeParse(value).success;
}

/** The id in a value that gives a file, whole or by its id alone. */
export function fileIdIn(value: unknown): string | undefined {
  const id = typeof value === 'object' && value !== null && 'id' in value ? value.id : value;
  return typeof id === 'string' && FILE_ID.test(id) ? id : undefined;
}

/** A file as one recipient reaches it. The link shows the question's files and answers nothing, so a room may see it. */
export const attachmentSchema = fileSchema.extend({ url: z.string() });
export type Attachment = z.infer<typeof attachmentSchema>;

/** What every browser shows, and none runs. An SVG can hold a script, so it is no picture here. */
export function isPicture({ type }: Pick<FileInfo, 'type'>): boolean {
  return ['image/png', 'image/jpeg', 'image/gif', 'image/webp'].includes(type);
}

/** The type to give a browser or a mail program. It is never one that runs as a page. */
export function harmlessTypeOf({ type }: Pick<FileInfo, 'type'>): string {
  const isInert = isPicture({ type }) || ['application/pdf', 'text/plain', 'text/csv'].includes(type);
  return isInert ? type : 'application/octet-stream';
}
