import { chunksUpTo } from '../model/bytes.js';
import type { Download } from './transport.js';

const MOST_REDIRECTS = 4;
const TIMEOUT_MS = 20_000;

/** Null if it is over the limit. No error holds the address, which may have a token in it. */
export async function download(
  { url, headers, allows, type }: Download,
  maxBytes: number,
): Promise<Buffer | null> {
  const done = new AbortController();
  const timer = setTimeout(() => done.abort(), TIMEOUT_MS);
  const first = new URL(url);
  try {
    for (let at = first, redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      if (at.username || at.password || !allows(at))
        throw new Error(`${at.host} is not the provider's own host.`);
      const response = await fetch(at, {
        headers: at.origin === first.origin ? headers : undefined,
        redirect: 'manual',
        signal: done.signal,
      });
      const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
      if (!location) return await contentOf(response, type, maxBytes);
      at = new URL(location, at);
    }
    throw new Error('The provider redirects too often.');
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

async function contentOf(
  { status, headers, body }: Response,
  type: string | undefined,
  maxBytes: number,
): Promise<Buffer | null> {
  if (status !== 200 || !body) throw new Error(`The provider answered ${status}.`);
  if (type && !type.includes('html') && headers.get('content-type')?.startsWith('text/html'))
    throw new Error('The provider sent a page in place of the file. The app may lack a permission.');
  if (Number(headers.get('content-length')) > maxBytes) return null;
  const chunks = await chunksUpTo(body, maxBytes);
  return chunks && Buffer.concat(chunks);
}
