import { webhookChannel } from '../../channels/webhook/index.js';
import { Keyring } from '../broker/auth/keyring.js';
import { Tokens } from '../broker/auth/tokens.js';
import type { Core } from '../broker/core.js';
import { EventHub } from '../broker/events/hub.js';
import { Broker } from '../broker/index.js';
import type { BrokerHost } from '../channel/broker-host.js';
import { noneIfDatabaseDown } from '../channel/errors.js';
import type { Channel, Log } from '../channel/index.js';
import { Queues } from '../queue/queues.js';
import { Database } from '../store/redis/database.js';
import { EventLog } from '../store/redis/events.js';
import { claimNamespace } from '../store/redis/format.js';
import { Store } from '../store/redis/index.js';
import type { SqlDatabase } from '../store/sql/database.js';
import type { ChannelChoice } from './channels.js';
import type { Connections } from './connections.js';
import type { Credentials } from './data-folder.js';
import { claimDatabase } from './database.js';
import { versionFault } from './redis-version.js';
import { type Settings, SettingsError, signInOf } from './settings.js';
import { Watermark } from './watermark.js';

export interface ServerDeps {
  settings: Settings;
  credentials: Credentials;
  channels: ChannelChoice;
  connections: Connections;
  database: SqlDatabase | undefined;
  publicUrl: string;
  log: Log;
  now(): number;
}

export interface ServerParts {
  core: Core;
  broker: Broker;
  hub: EventHub;
  db: Database;
  watermark: Watermark;
}

/** The parts, once Redis is known to be new enough, and the stored data is known to be theirs to read. */
export async function assemble(deps: ServerDeps): Promise<ServerParts> {
  const parts = wire(deps);
  const tooOld = versionFault(await parts.core.store.info());
  if (tooOld) throw new SettingsError([`${tooOld.message} ${tooOld.fix}`]);
  await claimNamespace(parts.db, parts.core.keyring.fingerprints);
  await claimDatabase(parts.db, parts.core.store.archive);
  // So that a backup holds the public key, even if it is made before the first attestation.
  await parts.broker.attestations.keys();
  return parts;
}

/** Wires the store, the broker and the channels together. Nothing is running yet. */
export function wire({
  settings,
  credentials,
  channels: choice,
  connections,
  database,
  publicUrl,
  log,
  now,
}: ServerDeps): ServerParts {
  const db = new Database(connections.main, settings);
  const keyring = new Keyring(credentials.secret, settings.oldSecrets);

  const store = new Store(db, now, database);
  const watermark = new Watermark({
    db,
    log,
    now,
    reclaim: () => claimNamespace(db, keyring.fingerprints),
    // If the database is down, this is done once it is back.
    onLoss: async () => void (await store.archive?.questions.dropReopened().catch(noneIfDatabaseDown)),
  });
  const channels = new Map<string, Channel>();
  const core: Core = {
    store,
    database,
    queues: new Queues(connections.queues, db.keys),
    keyring,
    tokens: new Tokens(keyring, publicUrl),
    channels,
    unsetChannels: choice.unset,
    limits: settings.limits,
    region: settings.region,
    defaultTo: settings.defaultTo,
    signIn: signInOf(settings, publicUrl),
    log,
    now,
    lostAt: () => watermark.lostAt,
    checkForLoss: async () => void (await watermark.check()),
  };
  const hub = new EventHub(
    new EventLog(new Database(connections.events, settings)),
    core.store.questions,
    log,
  );
  const broker = new Broker(core, hub, { admin: credentials.adminKey, agent: credentials.agentKey });

  for (const definition of [
    ...choice.ready,
    webhookChannel((name) => broker.webhooks.find(name, 'questions')),
  ]) {
    const { name } = definition;
    const host: BrokerHost = {
      ...broker.endOf(name),
      state: core.store.state(name),
      seal: (secret) => keyring.seal(secret, `channel:${name}`),
      unseal: (sealed) => String(keyring.unseal(sealed, `channel:${name}`)),
      log,
      publicUrl,
      now,
      forgottenMs: () => watermark.check(),
      countCode: () => watermark.countCode(),
    };
    channels.set(name, definition.create(host));
  }
  return { core, broker, hub, db, watermark };
}
