import { z } from 'zod';
import type { SignInSettings } from '../broker/core.js';
import type { Env } from '../channel/index.js';
import { canonicalLocale, isTimezone } from '../model/calendar.js';
import { parseDuration } from '../model/duration.js';
import { isLoopback } from '../model/loopback.js';
import { DEFAULT_MAX_REQUEST_BYTES } from '../model/parse-request.js';
import { baseOf, webUrlSchema } from '../protocol/web-url.js';
import { redisUrlFault } from '../sdk/redis-url.js';
import { parseDatabaseUrl } from '../store/sql/address.js';

export const KEYS_MUST_DIFFER =
  'ASKWIRE_ADMIN_KEY and ASKWIRE_AGENT_KEY must differ, or agents could answer their own questions.';

function count(fallback: number, min = 1, max = 1e9): z.ZodType<number> {
  const digits = z.string().regex(/^\d+$/).transform(Number);
  return digits
    .pipe(z.int().min(min).max(max))
    .default(fallback)
    .describe(`a whole number from ${min} to ${max}`);
}

/** The first choice is the default. */
function oneOf<const T extends string>(...choices: [T, ...T[]]): z.ZodType<T> {
  return z
    .string()
    .toLowerCase()
    .prefault(choices[0])
    .pipe(z.enum(choices))
    .describe(`one of: ${choices.join(', ')}`);
}

const list = z
  .string()
  .prefault('')
  .transform((text) => text.split(',').flatMap((item) => item.trim() || []));
const duration = z.string().transform(parseDuration).pipe(z.number());
const key = z
  .string()
  .regex(/^[!-~]+$/)
  .optional()
  .describe('printable ASCII, with no spaces');
const plainUrl = webUrlSchema.refine(({ search, hash }) => !search && !hash);
const origin = z.union([z.literal('*'), plainUrl.transform((url) => url.origin)]);
const issuerUrl = plainUrl
  .refine(({ protocol, hostname }) => protocol === 'https:' || isLoopback(hostname))
  .transform(({ href, origin }) => (href === `${origin}/` ? origin : href));

/** Each description ends the sentence "NAME must be". zod's own messages are not shown, since they may hold a value. */
// biome-ignore format: one setting a line
const envSchema = z.object({
  PORT: count(8787, 0, 65535),
  HOST: z.string().default('127.0.0.1'),
  REDIS_URL: z.string().optional(),
  ASKWIRE_DATABASE_URL: z.string().transform(parseDatabaseUrl).refine((address) => address !== null).optional().describe('postgres://USER:PASSWORD@HOST/DATABASE or sqlite:PATH'),
  ASKWIRE_ARCHIVE_AFTER: z.union([z.string().regex(/^0(ms|[smhdw])?$/).transform(() => 0), duration]).prefault('1d').describe('a duration such as 10m, 1d or 2w'),
  ASKWIRE_RETENTION: duration.optional().describe('a duration such as 90d or 365d, up to ten years'),
  ASKWIRE_WAIT_REPLICAS: count(0, 0, 9),
  ASKWIRE_NAMESPACE: z.string().regex(/^[\w.-]{1,64}$/).default('askwire').describe('up to 64 letters, digits, dots, hyphens or underscores'),
  ASKWIRE_ROLE: oneOf('all', 'api', 'worker'),
  ASKWIRE_PUBLIC_URL: plainUrl.transform(baseOf).optional().describe('a URL with no query, such as https://ask.example.com'),
  ASKWIRE_ADMIN_KEY: key,
  ASKWIRE_AGENT_KEY: key,
  ASKWIRE_SECRET: z.string().optional(),
  ASKWIRE_OLD_SECRETS: list,
  ASKWIRE_DEFAULT_TO: list,
  ASKWIRE_ALLOWED_ORIGINS: list.pipe(z.array(origin)).describe('origins with commas between, such as https://app.example.com'),
  OIDC_ISSUER: issuerUrl.optional().describe('an https URL with no query, such as https://accounts.google.com'),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  ASKWIRE_ADMIN_GROUP: z.string().optional(),
  EMAIL_LINK_TICK: z.stringbool().default(true).describe('true or false'),
  ASKWIRE_LOG_LEVEL: oneOf('info', 'debug', 'warn', 'error', 'silent'),
  ASKWIRE_LOCALE: z.string().transform(canonicalLocale).pipe(z.string()).default('en').describe('a locale, such as en-GB or de'),
  ASKWIRE_TIMEZONE: z.string().refine(isTimezone).default('UTC').describe('an IANA time zone, such as Europe/Berlin'),
  ASKWIRE_MAX_REQUEST_BYTES: count(DEFAULT_MAX_REQUEST_BYTES),
  ASKWIRE_MAX_ANSWER_BYTES: count(10 * 1024),
  ASKWIRE_MAX_PENDING_PER_JOB: count(50),
  ASKWIRE_MAX_PER_ADDRESS_PER_HOUR: count(60),
});

const settingsSchema = envSchema.transform((env) => ({
  port: env.PORT,
  host: env.HOST,
  redisUrl: env.REDIS_URL,
  database: env.ASKWIRE_DATABASE_URL,
  archiveAfterMs: env.ASKWIRE_ARCHIVE_AFTER,
  retentionMs: env.ASKWIRE_RETENTION,
  waitReplicas: env.ASKWIRE_WAIT_REPLICAS,
  namespace: env.ASKWIRE_NAMESPACE,
  role: env.ASKWIRE_ROLE,
  publicUrl: env.ASKWIRE_PUBLIC_URL,
  adminKey: env.ASKWIRE_ADMIN_KEY,
  agentKey: env.ASKWIRE_AGENT_KEY,
  secret: env.ASKWIRE_SECRET,
  oldSecrets: env.ASKWIRE_OLD_SECRETS,
  defaultTo: env.ASKWIRE_DEFAULT_TO,
  allowedOrigins: env.ASKWIRE_ALLOWED_ORIGINS,
  signIn: {
    issuer: env.OIDC_ISSUER,
    clientId: env.OIDC_CLIENT_ID,
    clientSecret: env.OIDC_CLIENT_SECRET,
    adminGroup: env.ASKWIRE_ADMIN_GROUP,
  },
  emailLinkTick: env.EMAIL_LINK_TICK,
  logLevel: env.ASKWIRE_LOG_LEVEL,
  region: { locale: env.ASKWIRE_LOCALE, timezone: env.ASKWIRE_TIMEZONE },
  limits: {
    requestBytes: env.ASKWIRE_MAX_REQUEST_BYTES,
    answerBytes: env.ASKWIRE_MAX_ANSWER_BYTES,
    pendingPerJob: env.ASKWIRE_MAX_PENDING_PER_JOB,
    perAddressPerHour: env.ASKWIRE_MAX_PER_ADDRESS_PER_HOUR,
  },
}));
export type Settings = z.output<typeof settingsSchema>;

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
  const wrong = Object.entries(envSchema.shape).filter(
    ([name, schema]) => !schema.safeParse(env[name]).success,
  );
  const problems = wrong.map(([name, { description }]) => `${name} must be ${description}.`);
  const settings = settingsSchema.parse({
    ...env,
    ...Object.fromEntries(wrong.map(([name]) => [name, undefined])),
  });
  return { settings, problems: [...problems, ...conflictsOf(settings), ...signInProblems(env)] };
}

export function signInOf({ signIn }: Settings, publicUrl: string): SignInSettings | undefined {
  const { issuer, clientId, clientSecret, adminGroup } = signIn;
  return issuer && clientId && clientSecret
    ? { issuer, clientId, clientSecret, adminGroup, publicUrl }
    : undefined;
}

function signInProblems(env: Env): string[] {
  const needed = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'];
  const given = [...needed, 'ASKWIRE_ADMIN_GROUP'].find((name) => env[name]);
  const missing = needed.filter((name) => !env[name]);
  return given && missing.length > 0
    ? [`${given} is for sign-in, which also needs ${missing.join(' and ')}.`]
    : [];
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
      'ASKWIRE_WAIT_REPLICAS needs a REDIS_URL with replicas: the embedded Redis has none.',
  ].filter((problem) => typeof problem === 'string');
}
