import { hash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ImapFlow } from 'imapflow';
import {
  type ChannelHost,
  DeliveryError,
  type Finding,
  isDatabaseDown,
  oneLine,
} from '../../../src/channel/index.js';
import { type MailServer, withoutCredentials } from '../config.js';
import type { AccessTokens } from '../oauth.js';
import { LARGEST_MAIL, type ReadMail } from './source.js';

const RECONNECT_DELAYS = [250, 1000, 2000, 5000, 15_000, 30_000];
/** Providers lock an account that keeps trying a wrong password. */
const LOGIN_RETRY_MS = 300_000;
/** IDLE tells of new mail at once. This catches a server without it, and a connection that died silently. */
const POLL_MS = 30_000;
/** IMAP searches by whole days, in a time zone of the server's choosing. */
const SEARCH_MARGIN_MS = 2 * 86_400_000;
const MOST_CRASHES = 2;

/** Follows one mailbox, on whichever server holds the lease. It changes nothing in it, not even a flag. */
export class ImapFolder {
  private readonly stopping = new AbortController();
  private running: Promise<void> | undefined;
  private failures = 0;
  private readonly folder: string;
  private readonly key: string;

  constructor(
    private readonly server: MailServer,
    private readonly tokens: AccessTokens | null,
    private readonly host: ChannelHost,
    private readonly read: ReadMail,
  ) {
    this.folder = decodeURIComponent(server.url.pathname.slice(1)) || 'INBOX';
    const name = JSON.stringify([server.host, server.user, this.folder]);
    this.key = `imap:${hash('sha256', name).slice(0, 16)}`;
  }

  start(): void {
    this.running = this.run();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.running;
  }

  async check(): Promise<Finding> {
    try {
      await this.connected(this.stopping.signal, async () => {});
      return { ok: true, message: `The IMAP folder ${this.folder} at ${this.server.host} can be read.` };
    } catch (error) {
      const loginFix = this.tokens
        ? 'Check the user in IMAP_URL, that the app may read that mailbox, and that it has IMAP turned on.'
        : 'Check the user and password in IMAP_URL. Many providers need an app password, or OAuth.';
      const fix = isRefusedLogin(error)
        ? loginFix
        : 'Check the host, port and folder in IMAP_URL: imaps:// is for port 993, and imap:// for 143.';
      return { ok: false, message: `The mailbox cannot be read: ${this.describe(error)}`, fix };
    }
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    const { state, log, now } = this.host;
    while (!signal.aborted) {
      try {
        // Noted before the first login, so that replies which come while that fails are read later.
        const since = Number(await state.setIfAbsent(`${this.key}:since`, String(now())));
        const follow = (lost: AbortSignal): Promise<void> =>
          this.connected(AbortSignal.any([signal, lost]), (client, ended) =>
            this.follow(client, since, ended),
          );
        await state.withLease(this.key, follow, { waitMs: Number.POSITIVE_INFINITY, signal });
      } catch (error) {
        if (signal.aborted) return;
        const backOff = RECONNECT_DELAYS[Math.min(this.failures++, RECONNECT_DELAYS.length - 1)];
        const isRefused = isRefusedLogin(error) || (error instanceof DeliveryError && !error.retryable);
        const retryInMs = isRefused && this.failures > 3 ? LOGIN_RETRY_MS : backOff;
        log.warn({ error: this.describe(error), retryInMs }, 'reading the mailbox failed');
        await sleep(retryInMs, undefined, { signal }).catch(() => {});
      }
    }
  }

  /** Runs `work` with the folder open. Its signal aborts when the connection ends, for whatever reason. */
  private async connected(
    signal: AbortSignal,
    work: (client: ImapFlow, ended: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const { ImapFlow } = await import('imapflow');
    const { url, host, user, password, secure, requireTLS } = this.server;
    const accessToken = await this.tokens?.get();
    const client = new ImapFlow({
      host,
      port: Number(url.port) || (secure ? 993 : 143),
      secure,
      doSTARTTLS: !secure && requireTLS ? true : undefined,
      auth: { user, pass: password, accessToken },
      logger: false,
      autoIdleDelay: 100,
      connectionTimeout: 15_000,
      socketTimeout: 4 * POLL_MS,
    });
    const ended = new AbortController();
    const end = (): void => {
      ended.abort(new Error('The connection closed.'));
      client.close();
    };
    client.on('error', end).on('close', end);
    signal.throwIfAborted();
    signal.addEventListener('abort', end);
    try {
      await client.connect();
      await client.mailboxOpen(this.folder, { readOnly: true });
      await work(client, ended.signal);
    } catch (error) {
      if (accessToken && isRefusedLogin(error)) this.tokens?.discard(accessToken);
      throw error;
    } finally {
      signal.removeEventListener('abort', end);
      client.close();
    }
  }

  private async follow(client: ImapFlow, since: number, ended: AbortSignal): Promise<never> {
    let hasNews = false;
    client.on('exists', () => {
      hasNews = true;
    });
    this.host.log.info({ folder: this.folder }, 'reading the mailbox');
    for (;;) {
      hasNews = false;
      await this.catchUp(client, since, ended);
      this.failures = 0;
      if (!hasNews) await nextNews(client, ended);
      ended.throwIfAborted();
    }
  }

  /** The cursor passes a mail only once its effect is stored. The broker ignores one that is read again. */
  private async catchUp(client: ImapFlow, since: number, ended: AbortSignal): Promise<void> {
    const { state } = this.host;
    if (!client.mailbox) throw new Error('The folder was closed.');
    const validity = String(client.mailbox.uidValidity);
    const [knownValidity, knownUid] = (await state.get(this.key))?.split(':') ?? [];
    // A new UIDVALIDITY means that the server has numbered its mail afresh.
    const last = knownValidity === validity ? Number(knownUid) : 0;
    const query = { uid: `${last + 1}:*`, ...(last === 0 && { since: new Date(since - SEARCH_MARGIN_MS) }) };
    const uids = await client.search(query, { uid: true });
    if (!uids) throw new Error('The search failed.');

    let isHeld = false;
    // A range that ends in * holds the newest mail even if that is below its start.
    for (const uid of uids.filter((each) => each > last).sort((left, right) => left - right)) {
      const found = await client.fetchOne(
        String(uid),
        { source: { maxLength: LARGEST_MAIL + 1 } },
        { uid: true },
      );
      ended.throwIfAborted();
      const raw = found ? found.source : undefined;
      try {
        if (raw) await this.readWarily(raw, `${this.key}:reading:${validity}:${uid}`);
        else await this.confirmGone(client, uid);
      } catch (error) {
        if (!isDatabaseDown(error)) throw error;
        // The next look starts at this mail again. Those behind it need not wait, and take effect only once.
        isHeld = true;
      }
      if (!isHeld) await state.set(this.key, `${validity}:${uid}`);
    }
  }

  /** A mail that ends the process would be fetched again by every start. A count that outlives its reading tells of one. */
  private async readWarily(raw: Buffer, key: string): Promise<void> {
    const { state, log } = this.host;
    const isFatal = (await state.increment(key, { ttlMs: SEARCH_MARGIN_MS })) > MOST_CRASHES;
    if (isFatal)
      log.error({ bytes: raw.length }, 'servers died reading this mail, so only its headers are read');
    try {
      await this.read(raw, !isFatal && raw.length <= LARGEST_MAIL);
    } finally {
      await state.delete(key);
    }
  }

  private async confirmGone(client: ImapFlow, uid: number): Promise<void> {
    await client.noop();
    const left = await client.search({ uid: String(uid) }, { uid: true });
    if (!left || left.length > 0) throw new Error('A mail could not be fetched.');
  }

  private describe(error: unknown): string {
    if (isRefusedLogin(error)) return 'The IMAP server refused the login.';
    if (!(error instanceof Error)) return 'Unknown error.';
    const said = 'responseText' in error && error.responseText ? String(error.responseText) : error.message;
    return oneLine(withoutCredentials(said, this.server));
  }
}

function isRefusedLogin(error: unknown): boolean {
  return error instanceof Error && 'authenticationFailed' in error && error.authenticationFailed === true;
}

async function nextNews(client: ImapFlow, ended: AbortSignal): Promise<void> {
  const waiting = new AbortController();
  const { signal } = waiting;
  const stop = (): void => waiting.abort();
  const timer = setTimeout(stop, POLL_MS);
  ended.addEventListener('abort', stop, { signal });
  if (!ended.aborted) await once(client, 'exists', { signal }).catch(() => {});
  clearTimeout(timer);
  stop();
}
