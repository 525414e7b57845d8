import { randomUUID } from 'node:crypto';
import type { Cluster, Redis } from 'ioredis';

const IF_OURS = "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end";
const RENEW = `${IF_OURS} return redis.call('PEXPIRE', KEYS[1], ARGV[2])`;
const RELEASE = `${IF_OURS} return redis.call('DEL', KEYS[1])`;

/** The holder stops trusting its lease a little before Redis lets anyone else take it. */
const TRUSTED_SHARE = 0.9;
const RENEWALS_PER_LEASE = 4;

/** The sole right to one key, renewed until it is released. `signal` aborts if it is lost. */
export class Lease {
  readonly #token = randomUUID();
  readonly #lost = new AbortController();
  readonly signal: AbortSignal = this.#lost.signal;
  #renewals: NodeJS.Timeout | undefined;
  #expiry: NodeJS.Timeout | undefined;

  constructor(
    private readonly redis: Redis | Cluster,
    private readonly key: string,
    private readonly milliseconds: number,
  ) {}

  /** False if another holds it. */
  async take(): Promise<boolean> {
    const sentAt = performance.now();
    if ((await this.redis.set(this.key, this.#token, 'PX', this.milliseconds, 'NX')) === null) return false;
    this.#renewals = setInterval(() => void this.#renew(), this.milliseconds / RENEWALS_PER_LEASE);
    this.#trustFrom(sentAt);
    return true;
  }

  /** Does not wait for Redis: a lease that cannot be released expires by itself. */
  release(): void {
    this.#stopTimers();
    this.redis.eval(RELEASE, 1, this.key, this.#token).catch(() => undefined);
  }

  async #renew(): Promise<void> {
    const sentAt = performance.now();
    // A failed renewal proves nothing. The next may succeed, and otherwise the expiry fires.
    const renewed = await this.redis
      .eval(RENEW, 1, this.key, this.#token, this.milliseconds)
      .catch(() => null);
    if (!this.#renewals) return;
    if (renewed === 1) this.#trustFrom(sentAt);
    else if (renewed === 0) this.#lose();
  }

  #trustFrom(sentAt: number): void {
    clearTimeout(this.#expiry);
    const left = sentAt + this.milliseconds * TRUSTED_SHARE - performance.now();
    if (left > 0) this.#expiry = setTimeout(() => this.#lose(), left);
    else this.#lose();
  }

  #lose(): void {
    this.#stopTimers();
    this.#lost.abort(new Error("The worker lost this job's lease, so the outcome will be handled again."));
  }

  #stopTimers(): void {
    clearInterval(this.#renewals);
    clearTimeout(this.#expiry);
    this.#renewals = undefined;
  }
}
