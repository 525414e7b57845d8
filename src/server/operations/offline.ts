import type { Env } from '../../channel/index.js';
import { dataDir, runningServer } from '../../sdk/local-server.js';
import { DatabaseUnavailableError } from '../../store/unavailable.js';
import { type ServerParts, wire } from '../assemble.js';
import { chooseChannels } from '../channels.js';
import { Connections } from '../connections.js';
import { credentialsOf } from '../data-folder.js';
import { databaseOf } from '../database.js';
import { startEmbeddedRedis } from '../embedded-redis/index.js';
import { createLog } from '../log.js';
import { cleanEnv, readSettings, type Settings, SettingsError } from '../settings.js';

export type Say = (line: string) => void;

/** A server's parts with nothing running, for commands that work on Redis directly. */
export interface OfflineContext extends ServerParts {
  settings: Settings;
  /** The data folder. */
  folder: string;
  /** These stop a server from starting, but not a backup. */
  channelProblems: string[];
  /** Resolves once Redis can be used, and says why if it cannot. */
  ready(): Promise<void>;
}

/** Uses `REDIS_URL`, else the embedded Redis of a running server, else starts that Redis for the while. */
export async function runOffline<T>(
  given: Env,
  say: Say,
  work: (context: OfflineContext) => Promise<T>,
): Promise<T> {
  const env = cleanEnv(given);
  const { settings, problems } = readSettings(env);
  const channels = chooseChannels(env, []);
  // A mistyped setting must not lead to another namespace's data.
  if (problems.length > 0) throw new SettingsError([...problems, ...channels.problems]);
  const folder = dataDir(env);
  const log = createLog('silent');
  const running = settings.redisUrl ? null : runningServer(folder);
  const url = settings.redisUrl ?? running?.redisUrl;
  const embedded = url ? null : await startEmbeddedRedis({ dataDir: folder, say, env });
  const connections = new Connections(url ?? embedded?.url ?? '', log);
  const database = databaseOf(settings, folder, log);
  try {
    const publicUrl =
      settings.publicUrl ?? `http://localhost:${running ? new URL(running.url).port : settings.port}`;
    const parts = wire({
      settings,
      credentials: credentialsOf(settings, folder),
      channels,
      connections,
      database,
      publicUrl,
      log,
      now: Date.now,
    });
    return await work({
      ...parts,
      settings: { ...settings, publicUrl },
      folder,
      channelProblems: channels.problems,
      ready: () => connections.ready(),
    });
  } catch (error) {
    throw error instanceof DatabaseUnavailableError
      ? new Error(`The database cannot be used: ${error.cause}`)
      : error;
  } finally {
    connections.close();
    await database?.close();
    await embedded?.stop();
  }
}
