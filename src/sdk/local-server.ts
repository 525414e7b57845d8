import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { z } from 'zod';
import type { Env } from '../model/env.js';
import { systemCodeOf } from '../model/text.js';

/** The file in the data folder where a server says how to reach it. */
export const LOCAL_SERVER_FILE = 'server.json';

const localServerSchema = z.object({
  url: z.string(),
  adminKey: z.string(),
  agentKey: z.string(),
  namespace: z.string(),
  redisUrl: z.string(),
  pid: z.int().positive(),
});
export type LocalServer = z.infer<typeof localServerSchema>;

/** The data folder. The sandbox keeps its own inside it, so that trying things out touches no real question. */
export function dataDir(env: Env, { sandbox = false }: { sandbox?: boolean } = {}): string {
  const folder = env.ASKWIRE_DATA_DIR ? resolve(env.ASKWIRE_DATA_DIR) : join(stateDir(env), 'askwire');
  return sandbox ? join(folder, 'sandbox') : folder;
}

function stateDir(env: Env): string {
  if (env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME)) return env.XDG_STATE_HOME;
  if (process.platform === 'win32') return env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  const home = env.HOME || homedir();
  if (process.platform === 'darwin') return join(home, 'Library', 'Application Support');
  return join(home, '.local', 'state');
}

/** The server on this machine: a running one first, and the plain one before the sandbox. Null if none has run. */
export function findLocalServer(env: Env): LocalServer | null {
  const servers = [false, true].flatMap((sandbox) => readLocalServer(dataDir(env, { sandbox })) ?? []);
  return servers.find(({ pid }) => isRunning(pid)) ?? servers[0] ?? null;
}

/** The server that is running on this data folder, if one is. */
export function runningServer(folder: string): LocalServer | null {
  const server = readLocalServer(folder);
  return server && isRunning(server.pid) ? server : null;
}

function readLocalServer(folder: string): LocalServer | null {
  try {
    return localServerSchema.parse(JSON.parse(readFileSync(join(folder, LOCAL_SERVER_FILE), 'utf8').trim()));
  } catch {
    // Missing, another user's, or half written: there is no server to use there.
    return null;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === 'EPERM';
  }
}
