import type { Database } from './database.js';

/** Raise it only together with a tested migration from every earlier format. */
export const FORMAT = 1;

/** The stored data is not something that this server can work with. */
export class IncompatibleDataError extends Error {
  override readonly name = 'IncompatibleDataError';
}

/**
 * Marks a new namespace with the format and the secret, and refuses one that this server could not read.
 * `fingerprints` are those of the server's secrets, the current one first.
 */
export async function claimNamespace(db: Database, fingerprints: string[]): Promise<void> {
  const key = db.keys.meta();
  const fields = fingerprints.map((fingerprint) => `secret:${fingerprint}`);
  const current = fields[0] ?? '';
  let meta = await db.run((redis) => redis.hgetall(key));
  if (!meta.format) {
    // Of two first servers with different secrets, only the one whose mark lands goes on.
    await db.run((redis) => redis.multi().hsetnx(key, 'first', current).hsetnx(key, 'format', FORMAT).exec());
    meta = await db.run((redis) => redis.hgetall(key));
  }
  if (Number(meta.format) > FORMAT) {
    throw new IncompatibleDataError(
      `This Redis holds askwire data in format ${meta.format}, and this version reads up to format ${FORMAT}. Upgrade askwire.`,
    );
  }
  if (!fields.some((field) => field === meta.first || field in meta)) {
    throw new IncompatibleDataError(
      'This Redis was written with another secret, so its links and stored secrets would not work. ' +
        'Set ASKWIRE_SECRET to that secret, or list it in ASKWIRE_OLD_SECRETS.',
    );
  }
  if (!(current in meta)) await db.run((redis) => redis.hset(key, current, '1'));
}
