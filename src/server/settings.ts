import type { Limits } from '../broker/core.js';
import type { Env } from '../channel/index.js';
import { canonicalLocale, isTimezone, type Region } from '../questions/calendar.js';
import { DEFAULT_MAX_REQUEST_BYTES } from '../questions/parse-request.js';
import { redisUrlFault } from '../sdk/redis-url.js';

const ROLES = ['all', 'api', 'worker'] as const;
const LOG_LEVELS = ['info', 'debug', 'warn', 'error', 'silent'] as const;

export const KEYS_MUST_DIFFER =
  'ASKWIRE_ADMIN_KEY and ASKWIRE_AGENT_KEY must differ, or agents could answer their own questions.';

export interface Settings {
  port: number;
  host: string;
  redisUrl: string | undefined;
  waitReplicas: number;
  namespace: string;
  role: (typeof ROLES)[number];
  publicUrl: string | undefined;
  adminKey: string | undefined;
  agentKey: string | undefined;
  secret: string | undefined;
  oldSecrets: string[];
  defaultTo: string[];
  allowedOrigins: string[];
  emailLinkTick: boolean;
  logLevel: (typeof LOG_LEVELS)[number];
  region: Region;
  limits: Limits;
}

/** The server cannot start as it is set up. Each problem names its cause and its fix. */
export class SettingsError extends Error {
  override readonly name = 'SettingsError';

  constructor(readonly problems: string[]) {
    super(problems.join('\n'));
  }
}

/** Trims each value, and takes an empty one as not set. */
export function cleanEnv(env: Env): Env {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
}

/** Reads every setting, so that one start reports all the mistakes. No problem repeats a value. */
export function readSettings(env: Env): { settings: Settings; problems: string[] } {
  const problems: string[] = [];
  const read = <T>(name: string, fallback: T, parse: (text: string) => T | null, expected: string): T => {
    const text = env[name];
    const value = text === undefined ? fallback : parse(text);
    if (value === null) problems.push(`${name} must be ${expected}.`);
    return value ?? fallback;
  };
  const count = (name: string, fallback: number, min = 1, max = 1e9): number =>
    read(
      name,
      fallback,
      (text) => (/^\d+$/.test(text) && +text >= min && +text <= max ? +text : null),
      `a whole number from ${min} to ${max}`,
    );
  const oneOf = <T extends string>(name: string, choices: readonly [T, ...T[]]): T =>
    read(
      name,
      choices[0],
      (text) => choices.find((choice) => choice === text.toLowerCase()) ?? null,
      `one of: ${choices.join(', ')}`,
    );
  const key = (name: string): string | undefined =>
    read<string | undefined>(
      name,
      undefined,
      (text) => (/^[!-~]+$/.test(text) ? text : null),
      'printable ASCII, with no spaces',
    );

  const settings: Settings = {
    port: count('PORT', 8787, 0, 65535),
    host: env.HOST ?? '127.0.0.1',
    redisUrl: env.REDIS_URL,
    waitReplicas: count('ASKWIRE_WAIT_REPLICAS', 0, 0, 9),
    namespace: read(
      'ASKWIRE_NAMESPACE',
      'askwire',
      (text) => (/^[\w.-]{1,64}$/.test(text) ? text : null),
      'up to 64 letters, digits, dots, hyphens or underscores',
    ),
    role: oneOf('ASKWIRE_ROLE', ROLES),
    publicUrl: read<string | undefined>(
      'ASKWIRE_PUBLIC_URL',
      undefined,
      baseUrlOf,
      'a URL with no query, such as https://ask.example.com',
    ),
    adminKey: key('ASKWIRE_ADMIN_KEY'),
    agentKey: key('ASKWIRE_AGENT_KEY'),
    secret: env.ASKWIRE_SECRET,
    oldSecrets: listOf(env.ASKWIRE_OLD_SECRETS),
    defaultTo: listOf(env.ASKWIRE_DEFAULT_TO),
    allowedOrigins: read(
      'ASKWIRE_ALLOWED_ORIGINS',
      [],
      originsOf,
      'origins with commas between, such as https://app.example.com',
    ),
    emailLinkTick: read('EMAIL_LINK_TICK', true, booleanOf, 'true or false'),
    logLevel: oneOf('ASKWIRE_LOG_LEVEL', LOG_LEVELS),
    region: {
      locale: read('ASKWIRE_LOCALE', 'en', canonicalLocale, 'a locale, such as en-GB or de'),
      timezone: read(
        'ASKWIRE_TIMEZONE',
        'UTC',
        (text) => (isTimezone(text) ? text : null),
        'an IANA time zone, such as Europe/Berlin',
      ),
    },
    limits: {
      requestBytes: count('ASKWIRE_MAX_REQUEST_BYTES', DEFAULT_MAX_REQUEST_BYTES),
      answerBytes: count('ASKWIRE_MAX_ANSWER_BYTES', 10 * 1024),
      pendingPerJob: count('ASKWIRE_MAX_PENDING_PER_JOB', 50),
      perAddressPerHour: count('ASKWIRE_MAX_PER_ADDRESS_PER_HOUR', 60),
    },
  };
  return { settings, problems: [...problems, ...conflictsOf(settings)] };
}

function conflictsOf({ redisUrl, secret, adminKey, agentKey, role, waitReplicas }: Settings): string[] {
  return [
    redisUrl && redisUrlFault(redisUrl),
    redisUrl &&
      !secret &&
      'With REDIS_URL, set ASKWIRE_SECRET too, the same on every server. `openssl rand -hex 32` makes one.',
    adminKey && adminKey === agentKey && KEYS_MUST_DIFFER,
    !redisUrl &&
      role !== 'all' &&
      'ASKWIRE_ROLE splits the work between servers, so they need a shared REDIS_URL.',
    !redisUrl &&
      waitReplicas > 0 &&
      'ASKWIRE_WAIT_REPLICAS needs a REDIS_URL with replicas: the private Redis has none.',
  ].filter((problem) => typeof problem === 'string');
}

function listOf(text = ''): string[] {
  return text.split(',').flatMap((item) => item.trim() || []);
}

function booleanOf(text: string): boolean | null {
  if (/^(true|yes|on|1)$/i.test(text)) return true;
  return /^(false|no|off|0)$/i.test(text) ? false : null;
}

function baseUrlOf(text: string): string | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash || url.username) return null;
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function originsOf(text: string): string[] | null {
  const origins = listOf(text).map((item) => (item === '*' ? item : baseUrlOf(item) && new URL(item).origin));
  return origins.every((origin) => origin !== null) ? origins : null;
}
