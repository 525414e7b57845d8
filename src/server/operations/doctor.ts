import { join } from 'node:path';
import pTimeout from 'p-timeout';
import type { Finding } from '../../channel/index.js';
import { isLoopback } from '../../model/loopback.js';
import { messageOf } from '../../model/text.js';
import { checkMeta, readMeta } from '../../store/redis/format.js';
import { skewFinding } from '../clock.js';
import { defaultToProblems } from '../default-to.js';
import { SPACE_FIX, spaceFault } from '../embedded-redis/index.js';
import { weakCredentials } from '../weak-credentials.js';
import { checkDatabase } from './database.js';
import type { OfflineContext } from './offline.js';
import { checkRedisSetup } from './redis-setup.js';

const CHECK_MS = 20_000;

export interface Diagnosis extends Finding {
  subject: string;
}

/** Checks the settings, Redis, the database, the public URL, sign-in and each channel. In Redis it changes only a refresh token that it has spent. */
export async function diagnose(context: OfflineContext): Promise<Diagnosis[]> {
  const { core } = context;
  // A channel may keep a credential in Redis. If that is down, its own check says so.
  const connected = context.ready().catch(() => {});
  const checks: [string, () => Promise<Finding[] | undefined>][] = [
    ['settings', () => checkSettings(context)],
    ['disk', () => checkDisk(context)],
    ['redis', () => checkRedis(context)],
    ['database', () => checkDatabase(context)],
    ['public URL', () => checkPublicUrl(context)],
    ['sign-in', () => checkSignIn(context)],
    ...[...core.channels].map(([name, channel]): (typeof checks)[number] => [
      name,
      () => connected.then(() => channel.check?.()),
    ]),
    ...[...core.unsetChannels].map(([name, needs]): (typeof checks)[number] => [
      name,
      async () => [{ ok: true, message: `Off. To use it, set ${needs}.` }],
    ]),
  ];
  const results = await Promise.all(
    checks.map(async ([subject, check]) =>
      (await findingsOf(check)).map((finding) => ({ subject, ...finding })),
    ),
  );
  return results.flat();
}

async function findingsOf(check: () => Promise<Finding[] | undefined>): Promise<Finding[]> {
  const failed = (error: unknown): Finding[] => [{ ok: false, message: messageOf(error) }];
  const timedOut = (): Finding[] => [
    {
      ok: false,
      message: `No answer in ${CHECK_MS / 1000} seconds.`,
      fix: 'Check the address, and any firewall on the way.',
    },
  ];
  return (await pTimeout(check().catch(failed), { milliseconds: CHECK_MS, fallback: timedOut })) ?? [];
}

async function checkSettings({ channelProblems, core, settings }: OfflineContext): Promise<Finding[]> {
  // A channel whose settings are wrong is missing, so its addresses would be blamed too.
  const problems = channelProblems.length > 0 ? channelProblems : await defaultToProblems(core);
  const findings = [
    ...problems.map((message) => ({ ok: false, message })),
    ...weakCredentials(settings).map((weakness) => ({ ok: true, warning: true, ...weakness })),
  ];
  return findings.length > 0 ? findings : [{ ok: true, message: 'All are valid.' }];
}

async function checkSignIn({ broker }: OfflineContext): Promise<Finding[]> {
  const message = 'Off. To use it, set OIDC_ISSUER, OIDC_CLIENT_ID and OIDC_CLIENT_SECRET.';
  return broker.signIn?.provider.check() ?? [{ ok: true, message }];
}

async function checkDisk({ settings, folder }: OfflineContext): Promise<Finding[]> {
  const message = settings.redisUrl ? null : await spaceFault(join(folder, 'redis'));
  return message ? [{ ok: false, message, fix: SPACE_FIX }] : [];
}

async function checkRedis({ core, db, settings, ready }: OfflineContext): Promise<Finding[]> {
  await ready();
  const time = await core.store.time();
  const skew = time === null ? null : skewFinding(Date.now() - time);
  return [
    ...(skew ? [skew] : []),
    ...(await checkRedisSetup(core.store, settings.waitReplicas)),
    ...(await findingsOf(async () => void checkMeta(await readMeta(db), core.keyring.fingerprints))),
  ];
}

async function checkPublicUrl({ settings: { publicUrl = '' }, core }: OfflineContext): Promise<Finding[]> {
  const findings: Finding[] = [];
  const { hostname, protocol } = new URL(publicUrl);
  const isLocal = isLoopback(hostname);
  const linking = [...core.channels.keys()].filter((name) => name !== 'webhook');
  if (isLocal && linking.length > 0) {
    // Telegram's messages hold a link only for a secret or a very long text.
    const canDoWithout = linking.every((name) => name === 'telegram');
    findings.push({
      ...(canDoWithout ? { ok: true, warning: true } : { ok: false }),
      message: `Links to ${publicUrl} open only on this machine.`,
      fix: 'Set ASKWIRE_PUBLIC_URL to an address that people can reach.',
    });
  } else if (!isLocal && protocol === 'http:') {
    findings.push({
      ok: false,
      message: 'Links are not encrypted, and whoever sees one can answer.',
      fix: 'Put askwire behind HTTPS.',
    });
  }
  const response = await fetch(`${publicUrl}/healthz`, {
    redirect: 'manual',
    signal: AbortSignal.timeout(CHECK_MS / 2),
  }).catch(() => null);
  if ((await response?.text()) === '{"status":"ok"}')
    return [...findings, { ok: true, message: `askwire answers at ${publicUrl}.` }];
  const seen = response ? `answers ${response.status}, and not as askwire does` : 'does not answer';
  return [
    ...findings,
    {
      ok: false,
      message: `${publicUrl}/healthz ${seen}.`,
      fix: 'Start `askwire serve`, and check ASKWIRE_PUBLIC_URL and any proxy.',
    },
  ];
}
