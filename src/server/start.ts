import type { Router } from 'express';
import pTimeout from 'p-timeout';
import type { ChannelDefinition, Env, Log } from '../channel/index.js';
import { dataDir } from '../sdk/local-server.js';
import { createApp } from './app.js';
import { assemble, type ServerDeps, type ServerParts } from './assemble.js';
import { startBackground } from './background.js';
import { chooseChannels } from './channels.js';
import { Clock } from './clock.js';
import { Connections } from './connections.js';
import { credentialsOf, writeLocalServer } from './data-folder.js';
import { databaseOf } from './database.js';
import { defaultToProblems } from './default-to.js';
import { startEmbeddedRedis } from './embedded-redis/index.js';
import { Listener } from './listener.js';
import { createLog } from './log.js';
import { cleanEnv, readSettings, SettingsError } from './settings.js';
import { weakCredentials } from './weak-credentials.js';

/** How long any one part may take to stop. What it leaves undone is picked up after the next start. */
const STOP_MS = 20_000;

export interface ServerOptions {
  /** The settings, by their names in the environment. Default: `process.env`. */
  env?: Env;
  /** Channels of your own, beside the built-in ones. */
  channels?: ChannelDefinition[];
  log?: Log;
  /** Takes the plain lines that say what starting up is doing. Default: standard error. */
  say?: (line: string) => void;
  /** The clock for timeouts, reminders, escalations, quiet hours and the hourly cap. Default: Redis's. */
  now?: () => number;
}

export interface RunningServer {
  /** Where this machine reaches it. */
  url: string;
  publicUrl: string;
  adminKey: string;
  agentKey: string;
  /** The names of the channels that are set up. */
  channels: string[];
  /** Finishes the work in hand, then stops. */
  close(): Promise<void>;
}

export interface LaunchedServer extends RunningServer {
  redisUrl: string;
  namespace: string;
}

type OnClose = (stop: () => unknown) => void;

/** Starts a broker. It throws a `SettingsError` that lists every mistake in the settings. */
export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const { url, publicUrl, adminKey, agentKey, channels, close } = await launch(options);
  return { url, publicUrl, adminKey, agentKey, channels, close };
}

/** What the sandbox needs beyond `startServer`: routes of its own, and the way to Redis. */
export async function launch(options: ServerOptions, moreRoutes?: Router): Promise<LaunchedServer> {
  const stops: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  const stopAll = async (): Promise<void> => {
    for (const stop of stops)
      await pTimeout((async () => stop())(), { milliseconds: STOP_MS }).catch(() => {});
  };
  const close = (): Promise<void> => {
    closing ??= stopAll();
    return closing;
  };
  try {
    // Parts stop in the reverse of the order that they started in.
    return { ...(await start(options, moreRoutes, (stop) => stops.unshift(stop))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function start(
  options: ServerOptions,
  moreRoutes: Router | undefined,
  onClose: OnClose,
): Promise<Omit<LaunchedServer, 'close'>> {
  const clock = new Clock();
  const { say = console.error, now = clock.now } = options;
  const env = cleanEnv(options.env ?? process.env);
  const { settings, problems } = readSettings(env);
  const channels = chooseChannels(env, options.channels ?? []);
  if (problems.length + channels.problems.length > 0)
    throw new SettingsError([...problems, ...channels.problems]);
  const log = options.log ?? createLog(settings.logLevel);
  const folder = dataDir(env);
  const credentials = credentialsOf(settings, folder);
  for (const { message, fix } of weakCredentials(settings)) log.warn({ fix }, message);

  const listener = new Listener();
  const port = await listener.listen(settings.host, settings.port);
  onClose(() => listener.close());
  const url = localUrl(settings.host, port);
  const publicUrl = settings.publicUrl ?? `http://localhost:${port}`;

  const redis = settings.redisUrl
    ? { url: settings.redisUrl, stop: () => {} }
    : await startEmbeddedRedis({ dataDir: folder, say, env });
  onClose(() => redis.stop());
  const connections = new Connections(redis.url, log);
  onClose(() => connections.close());
  await connections.ready();
  const database = databaseOf(settings, folder, log);
  onClose(() => database?.close());

  const deps: ServerDeps = { settings, credentials, channels, connections, database, publicUrl, log, now };
  const parts = await assemble(deps);
  onClose(() => parts.core.queues.close());
  onClose(await clock.follow(parts.core.store, log));
  await watchForLoss(parts, deps, folder, onClose);
  const unusable = await defaultToProblems(parts.core);
  if (unusable.length > 0) throw new SettingsError(unusable);
  await run(parts, deps, onClose);
  listener.serve(createApp(parts, deps, moreRoutes));
  onClose(() => {
    // Long polls and streams end first, or the listener would wait for them.
    void parts.hub.stop();
    return listener.close();
  });

  const { adminKey, agentKey } = credentials;
  const address = { url, adminKey, agentKey, namespace: settings.namespace, redisUrl: redis.url };
  try {
    if (settings.role !== 'worker') writeLocalServer(folder, { ...address, pid: process.pid });
  } catch {
    say(`${folder} cannot be written, so commands on this machine need ASKWIRE_URL and ASKWIRE_KEY.`);
  }
  return { ...address, publicUrl, channels: [...parts.core.channels.keys()] };
}

/** Redis may come back from an older snapshot, a lagging replica or a damaged file. */
async function watchForLoss(
  { core, hub, watermark }: ServerParts,
  { settings, connections }: ServerDeps,
  folder: string,
  onClose: OnClose,
): Promise<void> {
  const runId = async (): Promise<string | undefined> => (await core.store.info()).get('run_id');
  await watermark.start(folder, settings.namespace, await runId());
  onClose(() => watermark.stop());
  // If Redis is away again, this is tried when it is next back.
  const check = (): void =>
    void watermark
      .check()
      .then(async () => watermark.check(await runId()))
      .catch(() => {});
  connections.main.on('ready', check);
  hub.listen({
    event: ({ position }) => watermark.raise({ events: position }),
    interrupted: () => hub.isStopping || check(),
  });
}

async function run(parts: ServerParts, deps: ServerDeps, onClose: OnClose): Promise<void> {
  const { core, hub } = parts;
  for (const [name, channel] of core.channels) {
    onClose(() => channel.stop?.());
    await channel
      .start?.()
      .catch((error: unknown) =>
        core.log.error({ channel: name, err: error }, 'the channel could not start'),
      );
  }
  // The timers rely on hearing of every event from their start on.
  await hub.start();
  if (deps.settings.role !== 'api') onClose(startBackground(parts, deps).stop);
}

function localUrl(host: string, port: number): string {
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}
