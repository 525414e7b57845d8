import type { z } from 'zod';

export const PAGE_DATA_ID = 'page-data';

/** The `data` that the server gave to `renderPage`. */
export function readPageData<T>(schema: z.ZodType<T>): T {
  return schema.parse(JSON.parse(document.getElementById(PAGE_DATA_ID)?.dataset.json ?? 'null'));
}
