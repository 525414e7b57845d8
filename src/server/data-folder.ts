import { randomBytes } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { randomText } from '../broker/ids.js';
import { systemCodeOf } from '../model/text.js';
import { LOCAL_SERVER_FILE, type LocalServer } from '../sdk/local-server.js';
import { KEYS_MUST_DIFFER, type Settings, SettingsError } from './settings.js';

const CREDENTIALS_FILE = 'credentials.json';
const credentialsSchema = z.object({ adminKey: z.string(), agentKey: z.string(), secret: z.string() });
export type Credentials = z.infer<typeof credentialsSchema>;

/** The keys and secret from the settings. Any that are missing are generated once, into the data folder. */
export function credentialsOf({ adminKey, agentKey, secret }: Settings, folder: string): Credentials {
  const stored = adminKey && agentKey && secret ? { adminKey, agentKey, secret } : storedCredentials(folder);
  const credentials = {
    adminKey: adminKey ?? stored.adminKey,
    agentKey: agentKey ?? stored.agentKey,
    secret: secret ?? stored.secret,
  };
  if (credentials.adminKey === credentials.agentKey) throw new SettingsError([KEYS_MUST_DIFFER]);
  return credentials;
}

function storedCredentials(folder: string): Credentials {
  const path = join(folder, CREDENTIALS_FILE);
  try {
    if (!existsSync(path)) generate(folder, path);
    return credentialsSchema.parse(JSON.parse(readFileSync(path, 'utf8').trim()));
  } catch (error) {
    const cause = systemCodeOf(error) ?? 'it is damaged';
    throw new SettingsError([
      `${path} cannot be used (${cause}). Restore it, point ASKWIRE_DATA_DIR at a folder of your own, or set ASKWIRE_ADMIN_KEY, ASKWIRE_AGENT_KEY and ASKWIRE_SECRET.`,
    ]);
  }
}

function generate(folder: string, path: string): void {
  const credentials: Credentials = {
    adminKey: `awk_${randomText(40)}`,
    agentKey: `awk_${randomText(40)}`,
    secret: randomBytes(32).toString('hex'),
  };
  const draft = writeDraft(folder, credentials);
  try {
    // Unlike a rename, a link never replaces what another server has just written.
    linkSync(draft, path);
  } catch {
    if (!existsSync(path)) renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Tells the SDK and the command line on this machine how to reach the server. */
export function writeLocalServer(folder: string, server: LocalServer): void {
  renameSync(writeDraft(folder, server), join(folder, LOCAL_SERVER_FILE));
}

/** A whole, synced file that only this user can read, to be moved into place. */
function writeDraft(folder: string, content: object): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `.${randomText(10)}.tmp`);
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`, { mode: 0o600, flush: true });
  return path;
}
