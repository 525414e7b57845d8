import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, LogLevel, WebClient, type WebClientOptions } from '@slack/web-api';
import type { TransportHost } from '../../src/channel/index.js';
import type { SlackConfig } from './config.js';
import { deliveryErrorOf, describeFailure, rateLimited } from './errors.js';

const TIMEOUT_MS = 10_000;
const FINISH_MS = 2000;

/** The SDKs log whole payloads, which hold replies and links. */
export const SILENT: Logger = {
  debug() {},
  info() {},
  warn() {},
  error() {},
  setLevel() {},
  setName() {},
  getLevel: () => LogLevel.ERROR,
};

/** What every part of the channel works with. */
export class Slack {
  readonly api: WebClient;
  private readonly fetching = new Map<string, Promise<string>>();
  private readonly stopper = new AbortController();
  /** Aborts when the server stops. */
  readonly stopping = this.stopper.signal;
  private readonly unfinished = new Set<Promise<void>>();
  private lastTurn = Promise.resolve();

  constructor(
    readonly config: SlackConfig,
    readonly host: TransportHost,
  ) {
    this.api = new WebClient(config.botToken, this.clientOptions());
  }

  /** One try with a time limit, since the broker owns retries. */
  clientOptions(): WebClientOptions {
    return {
      slackApiUrl: this.config.apiUrl,
      logger: SILENT,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      fetch: (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }),
    };
  }

  /** Once Slack has asked for a pause in these calls, no server makes one until it is over. */
  async politely<T>(calls: string, work: () => Promise<T>): Promise<T> {
    const { state } = this.host;
    const pauseLeft = Number(await state.get(`pause:${calls}`)) - Date.now();
    if (pauseLeft > 0) throw rateLimited(pauseLeft);
    try {
      return await work();
    } catch (thrown) {
      const error = deliveryErrorOf(thrown);
      const ttlMs = error?.retryAfterMs;
      if (ttlMs) await state.set(`pause:${calls}`, String(Date.now() + ttlMs), { ttlMs });
      throw error ?? thrown;
    }
  }

  /** Callers who want the same thing at once share one request for it. */
  shared(key: string, request: () => Promise<string>): Promise<string> {
    const result = this.fetching.get(key) ?? request().finally(() => this.fetching.delete(key));
    this.fetching.set(key, result);
    return result;
  }

  /** Runs work that Slack's acknowledgement must not wait for. */
  later(work: () => Promise<unknown>): void {
    const running: Promise<void> = work()
      .then(
        () => {},
        (error: unknown) => this.warn('a call to Slack failed', error),
      )
      .finally(() => this.unfinished.delete(running));
    this.unfinished.add(running);
  }

  /** As `later`, but one after another, so that a question to many people holds one file in memory at a time. */
  inTurn(work: () => Promise<void>): void {
    const turn = this.lastTurn.then(work, work);
    this.lastTurn = turn;
    this.later(() => turn);
  }

  warn(what: string, error: unknown): void {
    this.host.log.warn({ channel: 'slack', error: describeFailure(error) }, what);
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    // Work that is cut short goes on to tell the person so.
    const finish = async (): Promise<void> => {
      while (this.unfinished.size > 0) await Promise.all(this.unfinished);
    };
    await Promise.race([finish(), sleep(FINISH_MS, undefined, { ref: false })]);
  }
}
