import { readFileSync } from 'node:fs';

/** Reads text however an editor saved it: with a byte-order mark, as UTF-16, in Windows-1252, or with CRLF. */
export function readTextFile(path: string | number): string {
  return decode(readFileSync(path)).replace(/\r\n?/g, '\n');
}

function decode(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe' || bytes[1] === 0) return new TextDecoder('utf-16le').decode(bytes);
  if (mark === 'feff' || bytes[0] === 0) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
