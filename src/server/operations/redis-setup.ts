import type { Finding } from '../../channel/index.js';
import type { Store } from '../../store/index.js';

type Info = Map<string, string>;

/** Whether Redis is set up to keep what it is given. A host may refuse INFO, or leave fields out of it. */
export async function checkRedisSetup(store: Store, waitReplicas: number): Promise<Finding[]> {
  const info = await store.info();
  if (info.size === 0) {
    return [
      {
        ok: false,
        message: 'Could not check its version, persistence, eviction or memory: it refuses INFO.',
        fix: 'Allow the user in REDIS_URL to run it: `ACL SETUSER NAME +info`.',
      },
    ];
  }
  return [
    checkVersion(info),
    await checkPersistence(info, store),
    checkEviction(info),
    checkMemory(info),
    waitReplicas > 0 ? checkReplicas(info, waitReplicas) : null,
  ].filter((finding) => finding !== null);
}

function unchecked(what: string, field: string, wanted: string): Finding {
  return {
    ok: false,
    message: `Could not check its ${what}: INFO has no ${field}.`,
    fix: `Ask its operator to confirm ${wanted}.`,
  };
}

function checkVersion(info: Info): Finding {
  const [redis, valkey] = [info.get('redis_version'), info.get('valkey_version')];
  if (valkey) return { ok: true, message: `Valkey ${valkey} answers.` };
  if (!redis) return unchecked('version', 'redis_version', 'that it is Redis 6.2 or later, or Valkey');
  const [major = 0, minor = 0] = redis.split('.').map(Number);
  if (major > 6 || (major === 6 && minor >= 2)) return { ok: true, message: `Redis ${redis} answers.` };
  return {
    ok: false,
    message: `Redis ${redis} is too old.`,
    fix: 'Upgrade to Redis 6.2 or later, or to Valkey.',
  };
}

async function checkPersistence(info: Info, store: Store): Promise<Finding> {
  const wanted = '`appendonly yes` and `appendfsync always`';
  const fix = `Set ${wanted}.`;
  const logging = info.get('aof_enabled');
  if (!logging) return unchecked('persistence', 'aof_enabled', wanted);
  if (logging !== '1')
    return { ok: false, message: 'It keeps no log of writes, so a crash can lose answers.', fix };
  const sync = await store.setting('appendfsync');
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

function checkEviction(info: Info): Finding {
  const wanted = '`maxmemory-policy noeviction`';
  const policy = info.get('maxmemory_policy');
  if (!policy) return unchecked('eviction policy', 'maxmemory_policy', wanted);
  if (policy === 'noeviction') return { ok: true, message: 'It evicts nothing.' };
  return {
    ok: false,
    message: `Its eviction policy is ${policy}, so it can delete questions.`,
    fix: `Set ${wanted}.`,
  };
}

function checkMemory(info: Info): Finding | null {
  const [used, limit] = [info.get('used_memory'), Number(info.get('maxmemory'))];
  if (!limit) return null;
  if (!used) return unchecked('memory', 'used_memory', 'that it has room under `maxmemory`');
  const share = Number(used) / limit;
  const message = `It uses ${Math.round(100 * share)}% of its memory limit.`;
  if (share < 0.9) return { ok: true, message };
  return { ok: false, message, fix: 'Raise `maxmemory`, or run `askwire purge`.' };
}

function checkReplicas(info: Info, wanted: number): Finding {
  const replicas = info.get('connected_slaves');
  if (!replicas)
    return unchecked('replicas', 'connected_slaves', 'that it has as many as ASKWIRE_WAIT_REPLICAS');
  const message = `It has ${replicas} replicas, and ASKWIRE_WAIT_REPLICAS is ${wanted}.`;
  if (Number(replicas) >= wanted) return { ok: true, message };
  return { ok: false, message, fix: 'Start the missing replicas, or lower the setting.' };
}
