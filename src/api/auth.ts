import type { Request } from 'express';
import { Refusal } from '../broker/errors.js';
import type { Broker } from '../broker/index.js';
import type { Caller, Role } from '../protocol/directory.js';

/** The caller, if it holds at least this role. */
export async function authenticate(broker: Broker, req: Request, role: Role): Promise<Caller> {
  const key = /^Bearer +(\S+) *$/i.exec(req.get('authorization') ?? '')?.[1];
  if (!key) throw new Refusal('unauthorized', 'Send a key, as "Authorization: Bearer KEY".');
  const caller = await broker.access.identify(key);
  if (!caller) throw new Refusal('unauthorized', 'This key is not valid, or has been revoked.');
  if (role === 'admin' && caller.role !== 'admin')
    throw new Refusal('forbidden', 'This route needs an admin key.');
  return caller;
}
