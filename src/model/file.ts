import { z } from 'zod';

export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_ATTACHMENTS = 10;

/** A stored file. `type` is judged by its content, and `name` is whatever its sender called it. */
export const fileSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  size: z.number(),
  sha256: z.string(),
});
export type FileInfo = z.infer<typeof fileSchema>;

/** A file as one recipient reaches it. The link shows the question's files and answers nothing, so a room may see it. */
export const attachmentSchema = fileSchema.extend({ url: z.string() });
export type Attachment = z.infer<typeof attachmentSchema>;

/** What every browser shows, and none runs. An SVG can hold a script, so it is no picture here. */
export function isPicture({ type }: Pick<FileInfo, 'type'>): boolean {
  return ['image/png', 'image/jpeg', 'image/gif', 'image/webp'].includes(type);
}
