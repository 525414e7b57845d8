import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';

/** A path as it is typed, or as a terminal writes it when a file is dropped there: quoted, escaped, or as a URL. */
export function pathIn(typed: string): string {
  const text = typed.trim();
  if (existsSync(text)) return text;
  if (text.startsWith('file:///')) return fileURLToPath(text);
  const quoted = /^(['"])(.*)\1$/.exec(text)?.[2]?.replaceAll("'\\''", "'");
  const path = quoted ?? (process.platform === 'win32' ? text : text.replace(/\\(.)/g, '$1'));
  return path.replace(/^~(?=[/\\])/, homedir);
}
