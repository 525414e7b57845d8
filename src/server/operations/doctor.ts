import type { Finding } from '../../channel/index.js';
import { promptly } from '../../queue/queues.js';
import { checkMeta, readMeta } from '../../store/format.js';
import { defaultToProblems } from '../default-to.js';
import { weakCredentials } from '../weak-credentials.js';
import type { Workshop } from './workshop.js';

const CHECK_MS = 20_000;

export interface Diagnosis extends Finding {
  subject: string;
}

/** Checks the settings, Redis, the public URL and each channel. It changes nothing in Redis. */
export async function diagnose(workshop: Workshop): Promise<Diagnosis[]> {
  const { core } = workshop;
  const checks: [string, () => Promise<Finding[] | undefined>][] = [
    ['settings', () => checkSettings(workshop)],
    ['redis', () => checkRedis(workshop)],
    ['public URL', () => checkPublicUrl(workshop)],
    ...[...core.channels].map(([name, channel]): (typeof checks)[number] => [
      name,
      async () => channel.check?.(),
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
  const failed = (error: unknown): Finding[] => [
    { ok: false, message: error instanceof Error ? error.message : String(error) },
  ];
  const timedOut = (): Finding[] => [
    {
      ok: false,
      message: `No answer in ${CHECK_MS / 1000} seconds.`,
      fix: 'Check the address, and any firewall on the way.',
    },
  ];
  return (await promptly(check().catch(failed), CHECK_MS).catch(timedOut)) ?? [];
}

async function checkSettings({ channelProblems, core, settings }: Workshop): Promise<Finding[]> {
  // A channel whose settings are wrong is missing, so its addresses would be blamed too.
  const problems = channelProblems.length > 0 ? channelProblems : await defaultToProblems(core);
  const faults = [...problems.map((message) => ({ message })), ...weakCredentials(settings)];
  if (faults.length === 0) return [{ ok: true, message: 'All are valid.' }];
  return faults.map((fault) => ({ ok: false, ...fault }));
}

async function checkRedis({ core, db, settings, ready }: Workshop): Promise<Finding[]> {
  await ready();
  const info = await core.store.info();
  const version = info.get('redis_version') ?? 'unknown';
  const [major = 0, minor = 0] = version.split('.').map(Number);
  const name = info.has('valkey_version') ? `Valkey ${info.get('valkey_version')}` : `Redis ${version}`;
  const policy = info.get('maxmemory_policy');
  const [used, limit] = [Number(info.get('used_memory')), Number(info.get('maxmemory'))];
  const replicas = Number(info.get('connected_slaves'));
  const finding = (ok: boolean, good: string, bad: string, fix: string): Finding =>
    ok ? { ok, message: good } : { ok, message: bad, fix };

  const findings = [
    finding(
      major > 6 || (major === 6 && minor >= 2),
      `${name} answers.`,
      `${name} is too old.`,
      'Upgrade to Redis 6.2 or later, or to Valkey.',
    ),
    await checkPersistence(info.get('aof_enabled') === '1', () => core.store.setting('appendfsync')),
    finding(
      policy === 'noeviction',
      'It evicts nothing.',
      `Its eviction policy is ${policy}, so it can delete questions.`,
      'Set `maxmemory-policy noeviction`.',
    ),
  ];
  if (limit > 0) {
    const share = `It uses ${Math.round((100 * used) / limit)}% of its memory limit.`;
    findings.push(finding(used < 0.9 * limit, share, share, 'Raise `maxmemory`, or run `askwire purge`.'));
  }
  if (settings.waitReplicas > 0) {
    const count = `It has ${replicas} replicas, and ASKWIRE_WAIT_REPLICAS is ${settings.waitReplicas}.`;
    findings.push(
      finding(
        replicas >= settings.waitReplicas,
        count,
        count,
        'Start the missing replicas, or lower the setting.',
      ),
    );
  }
  return [
    ...findings,
    ...(await findingsOf(async () => void checkMeta(await readMeta(db), core.keyring.fingerprints))),
  ];
}

async function checkPersistence(
  isLogging: boolean,
  syncSetting: () => Promise<string | null>,
): Promise<Finding> {
  const fix = 'Set `appendonly yes` and `appendfsync always`.';
  if (!isLogging)
    return { ok: false, message: 'It keeps no log of writes, so a crash can lose answers.', fix };
  const sync = await syncSetting();
  if (sync === null)
    return {
      ok: true,
      message:
        'It logs writes, and does not say how often it syncs them. Ask its operator for `appendfsync always`.',
    };
  if (sync === 'always') return { ok: true, message: 'It syncs every write.' };
  return {
    ok: false,
    message: `It syncs with \`appendfsync ${sync}\`, so a power cut can lose answers that were acknowledged.`,
    fix,
  };
}

async function checkPublicUrl({ settings: { publicUrl = '' }, core }: Workshop): Promise<Finding[]> {
  const findings: Finding[] = [];
  const { hostname, protocol } = new URL(publicUrl);
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname);
  if (isLocal && [...core.channels.keys()].some((name) => name !== 'webhook')) {
    findings.push({
      ok: false,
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
