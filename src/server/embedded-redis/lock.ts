import { randomBytes, randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

type Release = () => Promise<void>;

/**
 * Takes the folder for this process, or returns null if another has it.
 *
 * The lock is a listening socket: it dies with its process, and no reused pid can pass for it.
 * Each contender listens first and looks second, so of two at once at least one sees the other.
 */
export async function lockFolder(folder: string): Promise<Release | null> {
  for (let attempt = 0; attempt < 5; attempt++) {
    const name = `lock-${randomBytes(4).toString('hex')}`;
    const release = await listen(join(folder, name));
    if (!(await hasRival(folder, name)) && existsSync(join(folder, name))) return release;
    await release();
    // Both may have backed off.
    await sleep(randomInt(10, 100));
  }
  return null;
}

async function listen(path: string): Promise<Release> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  return () => new Promise((closed) => server.close(() => closed()));
}

async function hasRival(folder: string, own: string): Promise<boolean> {
  for (const name of await readdir(folder)) {
    if (name === own || !name.startsWith('lock-')) continue;
    if (await isListening(join(folder, name))) return true;
    await rm(join(folder, name), { force: true });
  }
  return false;
}

function isListening(path: string): Promise<boolean> {
  return new Promise((answer) => {
    const socket = connect(path, () => {
      socket.destroy();
      answer(true);
    });
    socket.on('error', ({ code }: NodeJS.ErrnoException) =>
      answer(code !== 'ECONNREFUSED' && code !== 'ENOENT'),
    );
  });
}
