import type { NotifyingChannel } from '../channel/broker-host.js';
import type { Log } from '../channel/index.js';
import type { Region } from '../messages/formats.js';
import type { Queues } from '../queue/queues.js';
import type { Store } from '../store/redis/index.js';
import type { SqlDatabase } from '../store/sql/database.js';
import type { Keyring } from './auth/keyring.js';
import type { Tokens } from './auth/tokens.js';

export interface Limits {
  requestBytes: number;
  answerBytes: number;
  pendingPerJob: number;
  perAddressPerHour: number;
}

export interface SignInSettings {
  issuer: string;
  clientId: string;
  clientSecret: string;
  adminGroup: string | undefined;
  publicUrl: string;
}

/** What transitions need. It does no I/O, so they can be run again. */
export interface Rules {
  limits: Limits;
  /** For recipients with no locale or time zone of their own. */
  region: Region;
  keyring: Keyring;
  tokens: Tokens;
  channels: ReadonlyMap<string, NotifyingChannel>;
  /** When Redis was last found to have lost data, or 0. */
  lostAt(): number;
}

/** What each part of the broker is handed. */
export interface Core extends Rules {
  store: Store;
  /** Absent with a shared Redis and no ASKWIRE_DATABASE_URL. */
  database?: SqlDatabase;
  queues: Queues;
  /** For each built-in channel that is not set up, the settings that it needs. */
  unsetChannels: ReadonlyMap<string, string>;
  defaultTo: string[];
  /** Absent unless an identity provider is set up. */
  signIn?: SignInSettings;
  log: Log;
  now(): number;
  /** Brings `lostAt` up to date. */
  checkForLoss(): Promise<void>;
}

/** Splits `sms:+12025550123` at its first colon. */
export function splitAddress(address: string): { channel: string; to: string } {
  const colon = address.indexOf(':');
  return { channel: address.slice(0, colon), to: address.slice(colon + 1) };
}
