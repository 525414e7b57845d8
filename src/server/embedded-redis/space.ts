import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCodeOf } from '../../model/text.js';

/** More than any one write to Redis. */
const NEEDED_BYTES = 8 * 1024 * 1024;

/**
 * Says so if the folder's disk has no room for Redis. It finds out by writing, since a count of free blocks knows
 * nothing of quotas, and Redis cannot put the cause in a log on that same disk.
 */
export async function spaceFault(folder: string): Promise<string | null> {
  const path = join(folder, 'space-check');
  try {
    await writeFile(path, Buffer.alloc(NEEDED_BYTES, 1), { mode: 0o600 });
    return null;
  } catch (error) {
    return ['ENOSPC', 'EDQUOT'].includes(systemCodeOf(error) ?? '')
      ? `There is no space left on the disk that holds ${folder}, so Redis can store nothing.`
      : null;
  } finally {
    await writeFile(path, '').catch(() => {});
  }
}

export const SPACE_FIX = 'Free some space there, or move ASKWIRE_DATA_DIR to a larger disk.';
