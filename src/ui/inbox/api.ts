import { z } from 'zod';
import { english, type Region, type Translator } from '../../messages/index.js';
import { errorEnvelopeSchema, MAX_PAGE_SIZE, type Page, pageOf } from '../../protocol/common.js';
import { SESSION_HEADER, signedInSchema, type Viewer, viewerSchema } from '../../protocol/inbox.js';
import { describeFailure, ReplyError } from '../form/reply.js';
import { readPageData } from '../page-data.js';
import { recall, remember, slotOf } from './storage.js';

const page = readPageData(
  z.object({
    kind: viewerSchema.shape.kind,
    root: z.string(),
    locale: z.string(),
    signInUrl: z.string().optional(),
  }),
);
/** Where signing in through the identity provider starts, if one is set up. */
export const { signInUrl, root } = page;
export const isAdmin = page.kind === 'admin';

/** Where the viewer is. What they have not set, or until they are known, the browser says. */
export function regionOf(viewer?: Viewer): Region {
  return {
    locale: viewer?.locale ?? page.locale,
    timezone: viewer?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** Longer than the server's long poll. */
const TIMEOUT_MS = 35_000;

/** Dispatched on `window` when the server no longer accepts the session or link. */
export const ACCESS_ENDED = 'askwire-access-ended';

/** Only `takeUpSession` changes it, so that an answer always goes out as the person whom the page names. */
let linkToken = isAdmin ? null : takeToken('link', 'tab');
if (isAdmin) takeToken('proof', 'browser');
const hasSession = (): boolean => isAdmin || Boolean(linkToken?.startsWith('aws_'));

/**
 * Moves a link's token, or the page's half of a new session, out of the address bar, so that a copied
 * address or a screenshot does not carry it.
 */
function takeToken(name: string, scope: 'tab' | 'browser'): string | null {
  const given = (isAdmin ? /^#(aws_\w*)/ : /^#(aw[is]_\w*)/).exec(location.hash)?.[1];
  const token = given ?? recall(name, scope);
  if (token) remember(name, token, scope);
  if (given) history.replaceState(null, '', location.pathname + (recall('place') ?? ''));
  remember('place', null);
  return token;
}

// For the way back from the identity provider.
addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement && target.href === signInUrl) remember('place', location.hash);
});

/** Uses the session that another tab has just begun, if that is what changed. The caller must check whose it is. */
export function takeUpSession({ key, newValue }: StorageEvent): boolean {
  if (key !== slotOf(isAdmin ? 'proof' : 'link') || !newValue?.startsWith('aws_')) return false;
  if (isAdmin) return true;
  linkToken = newValue;
  remember('link', newValue, 'tab');
  return true;
}

export function hasCredential(): boolean {
  return (isAdmin ? recall('proof') : linkToken) !== null;
}

type Query = Record<string, string | number | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** Rejects with a `ReplyError` whose message is English. A `key` goes in place of the session. */
export async function send(
  method: string,
  path: string,
  body?: unknown,
  { signal, key = linkToken }: { signal?: AbortSignal; key?: string | null } = {},
): Promise<unknown> {
  const proof = recall('proof');
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(page.root + path, {
    method,
    headers:
      hasSession() && key === linkToken
        ? { [SESSION_HEADER]: linkToken ?? proof ?? 'none' }
        : { Authorization: `Bearer ${key}` },
    body: body instanceof File ? body : JSON.stringify(body),
    signal: body instanceof File ? signal : signal ? AbortSignal.any([signal, timeout]) : timeout,
  }).catch(() => {
    throw new ReplyError('unreachable', english('inbox.unreachable'));
  });
  const json: unknown = await response.json().catch(() => null);
  // A proxy's own page, such as its sign-in, must not pass for an answer that was taken.
  if (response.status === 204 || (response.ok && json !== null)) return json;
  const { error } = errorEnvelopeSchema.safeParse(json).data ?? {};
  if (!error)
    throw new ReplyError('unreachable', `askwire did not answer properly (HTTP ${response.status}).`);
  if (error.code === 'unauthorized' && key === linkToken && proof === recall('proof'))
    dispatchEvent(new Event(ACCESS_ENDED));
  throw new ReplyError(error.code, error.message, error.details);
}

export async function read<T>(
  schema: z.ZodType<T>,
  path: string,
  query: Query = {},
  signal?: AbortSignal,
): Promise<T> {
  return schema.parse(await send('GET', withQuery(path, query), undefined, { signal }));
}

/** Up to `pages` pages of a list as one, starting from `query.cursor`. */
export async function readPages<T>(
  item: z.ZodType<T>,
  path: string,
  query: Query = {},
  pages = Infinity,
): Promise<Page<T>> {
  const data: T[] = [];
  let { cursor } = query;
  for (let count = 1; ; count++) {
    const page = await read(pageOf(item), path, { limit: MAX_PAGE_SIZE, ...query, cursor });
    data.push(...page.data);
    if (!page.nextCursor || count >= pages) return { data, nextCursor: page.nextCursor };
    cursor = page.nextCursor;
  }
}

export async function signIn(key: string): Promise<void> {
  remember('proof', signedInSchema.parse(await send('POST', 'session', { key })).proof);
}

export async function signOut(): Promise<void> {
  if (hasSession()) await send('DELETE', 'session');
  remember(isAdmin ? 'proof' : 'link', null, 'tab');
  history.replaceState(null, '', location.pathname);
  location.reload();
}

/** An admin gets the API's own words. */
export function messageOf(error: unknown, t: Translator): string {
  if (!isAdmin) {
    const isUnreachable = error instanceof ReplyError && error.code === 'unreachable';
    return isUnreachable ? t('inbox.unreachable') : describeFailure(error, t);
  }
  return error instanceof ReplyError ? error.message : 'The page could not read the reply. Reload it.';
}
