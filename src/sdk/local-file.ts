import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { MAX_FILE_BYTES } from '../model/file.js';
import { AskwireError } from './error.js';
import type { NewFile } from './resources/files.js';

// For the command line and MCP. The SDK's own entry point must not load this, since it needs Node.

/** Refuses what could not be stored before reading any of it. */
export async function readLocalFile(path: string, name = basename(path)): Promise<NewFile> {
  const refuse = (why: string): never => {
    throw new AskwireError('invalid_request', `${JSON.stringify(name)} ${why}.`);
  };
  const unreadable = ({ code }: NodeJS.ErrnoException): never =>
    refuse(code === 'ENOENT' ? 'does not exist. Check its path' : `cannot be read (${code})`);
  const found = await stat(path).catch(unreadable);
  if (!found.isFile()) refuse('is not a file. Name one file');
  if (found.size === 0) refuse('is empty');
  if (found.size > MAX_FILE_BYTES) refuse('is over 10 MB. Send a smaller file');
  return { name, data: await readFile(path).catch(unreadable) };
}
