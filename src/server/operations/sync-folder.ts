import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { systemCodeOf } from '../../model/text.js';

/** What Windows, some mounts and write-only folders say. The file itself is synced all the same. */
const CANNOT = ['EACCES', 'EPERM', 'EINVAL', 'ENOTSUP', 'EISDIR'];

/** A new file's name survives a power cut only once its folder is synced. */
export async function syncFolderOf(path: string): Promise<void> {
  try {
    const folder = await open(dirname(path));
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    if (!CANNOT.includes(systemCodeOf(error) ?? '')) throw error;
  }
}
