import { hash } from 'node:crypto';
import { chmod, lstat, mkdir, realpath, symlink } from 'node:fs/promises';
import { join } from 'node:path';

/** A socket's path holds 103 bytes on macOS and 107 on Linux. The rest is left for its name. */
const LONGEST_FOLDER = 85;

export interface RedisFolder {
  path: string;
  /** The same folder, by a path short enough to hold sockets. It is the same on every start. */
  shortPath: string;
}

export async function prepareFolder(dataDir: string): Promise<RedisFolder> {
  await mkdir(join(dataDir, 'redis'), { recursive: true, mode: 0o700 });
  const path = await realpath(join(dataDir, 'redis'));
  await chmod(path, 0o700);
  return { path, shortPath: Buffer.byteLength(path) <= LONGEST_FOLDER ? path : await shortcutTo(path) };
}

// Not TMPDIR, which may itself be long, and differs between a shell and a service.
async function shortcutTo(path: string): Promise<string> {
  const uid = process.getuid?.();
  const shortcuts = `/tmp/askwire-${uid}`;
  await mkdir(shortcuts, { recursive: true, mode: 0o700 });
  const found = await lstat(shortcuts);
  if (!found.isDirectory() || found.uid !== uid || found.mode & 0o077) {
    throw new Error(`${shortcuts} is not private to you. Remove it, or set a shorter ASKWIRE_DATA_DIR.`);
  }
  const shortcut = join(shortcuts, hash('sha256', path).slice(0, 24));
  await symlink(path, shortcut).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EEXIST') throw error;
  });
  return shortcut;
}
