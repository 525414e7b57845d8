import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions } from 'ioredis';
import type { Log } from '../channel/index.js';
import { redisConnection } from '../sdk/redis-url.js';
import type { Connection } from '../store/redis/database.js';
import { describeConnectionFault } from './connection-fault.js';
import { SettingsError } from './settings.js';

const FIRST_CONNECT_MS = 10_000;
const retryStrategy = (tries: number): number => Math.min(tries * 50, 500);

/** A command fails at once while Redis is away, and is never sent twice, so a caller soon knows where it stands. */
const FAIL_FAST: RedisOptions = { enableOfflineQueue: false, maxRetriesPerRequest: 0, retryStrategy };

/** A server's connections. Their number does not grow with its callers. */
export class Connections {
  /** For the API and transitions. */
  readonly main: Connection;
  /** These two block while they wait. */
  readonly events: Connection;
  readonly outbox: Connection;
  /** BullMQ needs commands to wait out an outage. */
  readonly queues: Connection;
  private lastError = 'no answer';

  constructor(
    private readonly url: string,
    private readonly log: Log,
  ) {
    this.main = this.open({ ...FAIL_FAST, commandTimeout: 1800 });
    this.events = this.open({ ...FAIL_FAST, commandTimeout: 10_000 });
    this.outbox = this.open({ ...FAIL_FAST, commandTimeout: 10_000 });
    this.queues = this.open({ maxRetriesPerRequest: null, retryStrategy });
  }

  private get all(): Connection[] {
    return [this.main, this.events, this.outbox, this.queues];
  }

  /** Waits for a Redis that is still starting, and gives up on one that is not there. */
  async ready(): Promise<void> {
    let deadline = performance.now() + FIRST_CONNECT_MS;
    while (!this.all.every(({ status }) => status === 'ready')) {
      // Connected but not ready: it is loading its data, however long that takes.
      if (this.main.status === 'connect' && this.lastError === 'no answer') deadline += 9;
      if (performance.now() > deadline || /WRONGPASS|NOAUTH|certificate/.test(this.lastError)) {
        throw new SettingsError([await describeConnectionFault(this.url, this.lastError)]);
      }
      await sleep(10);
    }
    this.reportOutages();
  }

  close(): void {
    for (const connection of this.all) connection.removeAllListeners('close').disconnect();
  }

  private open(options: RedisOptions): Connection {
    const connection = redisConnection(this.url, options);
    // Every BullMQ queue listens to the connection that it shares.
    connection.setMaxListeners(0);
    connection.on('error', (error: Error) => {
      this.lastError = error.message || ('code' in error ? String(error.code) : error.name);
    });
    // ioredis listens for one error on a socket. A failed TLS handshake can give two, which would end the process.
    if (connection instanceof Redis) connection.on('connect', () => connection.stream.on('error', () => {}));
    return connection;
  }

  private reportOutages(): void {
    let isDown = false;
    this.main.on('close', () => {
      if (!isDown) this.log.error({}, 'Redis is not available; reconnecting');
      isDown = true;
    });
    this.main.on('ready', () => {
      if (isDown) this.log.info({}, 'Redis is back');
      isDown = false;
    });
  }
}
