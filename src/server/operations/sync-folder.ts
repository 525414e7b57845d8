import { open } from 'node:fs/promises';
import { dirname } from 'node:path';

/** A new file's name survives a power cut only once its folder is synced. Windows has no such step. */
export async function syncFolderOf(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(dirname(path));
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}
