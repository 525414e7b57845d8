import { z } from 'zod';
import { attachmentSchema } from '../model/file.js';

/** The media type that stands for a file's bytes in the table of routes. */
export const BYTES = 'application/octet-stream';

export const uploadQuerySchema = z.object({
  name: z.string().trim().min(1).max(1000).describe("The file's name, such as receipt.pdf"),
});

export const linkedFilesSchema = z.object({ data: z.array(attachmentSchema) });
