import { oneLine, shorten } from '../../model/text.js';
import { textOf } from '../../saved/text.js';

const LONGEST_NAME = 200;
const LONGEST_EXTENSION = 12;
const SAMPLE_BYTES = 8192;
/** An export may leave a stray NUL. Of random bytes, about one in fifteen is no text. */
const MOST_NOISE = 0.04;
/** Formats that are written as text, and known by their first bytes all the same. */
const WRITTEN_AS_TEXT = ['application/pdf', 'application/rtf', 'application/postscript'];
/** Older Office files share one container. */
const OLD_OFFICE = /^application\/(?:msword|vnd\.ms-(?:excel|powerpoint|outlook))$/;

/** The type that the content shows. A name can only say which kind of text, or of old Office file, it is. */
export async function typeOf(bytes: Buffer, name: string): Promise<string> {
  const [{ fileTypeFromBuffer }, { lookup }] = await Promise.all([import('file-type'), import('mime-types')]);
  const named = (name.includes('.') && lookup(name)) || '';
  const found = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime;
  if (found === 'application/x-cfb' && OLD_OFFICE.test(named)) return named;
  // A CSV that starts with "BMW" has the first bytes of a bitmap.
  const noise = noiseIn(bytes);
  if (found && (noise > 0 || WRITTEN_AS_TEXT.includes(found))) return found;
  if (noise > MOST_NOISE) return 'application/octet-stream';
  if (named === 'image/svg+xml')
    return bytes.subarray(0, SAMPLE_BYTES).includes('<svg') ? named : 'text/plain';
  return /^text\/|^application\/(?:json|xml)$|^message\/rfc822$/.test(named) ? named : 'text/plain';
}

/** The share of its start that is no text, in any encoding that editors save. */
function noiseIn(bytes: Buffer): number {
  const text = textOf(bytes.subarray(0, SAMPLE_BYTES));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what no text holds
  return (text.match(/[\0-\x06\x10-\x19]/g)?.length ?? 0) / (text.length || 1);
}

/** The last part of a path, on one line, with nothing that hides or turns its extension. A picture by MMS has no name. */
export async function nameOf(given: string, type: string): Promise<string> {
  const name = oneLine(Buffer.from(given).toString().split(/[/\\]/).at(-1) ?? '');
  if (/^\.*$/.test(name)) return `file.${(await import('mime-types')).extension(type) || 'bin'}`;
  if (name.length <= LONGEST_NAME) return name;
  const extension = /\.\w+$/.exec(name.slice(-LONGEST_EXTENSION))?.[0] ?? '';
  return shorten(name, LONGEST_NAME, `…${extension}`);
}
