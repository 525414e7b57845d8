import type { Region } from '../../messages/index.js';
import type { Copy } from '../../model/copy.js';
import type { Abilities } from '../../present/card.js';
import type { BrokerHost } from '../broker-host.js';
import { noneIfDatabaseDown } from '../errors.js';
import type { Transport } from '../transport.js';

/** One channel's two ends. */
export interface Talk {
  host: BrokerHost;
  transport: Transport;
  can: Abilities;
}

/** With no token and no buttons, only a code can tell one question from another. */
export function usesCodes({ can }: Talk): boolean {
  return !can.token && can.buttons === 0;
}

export function formsOf({ transport }: Talk, address: string): [string, ...string[]] {
  return transport.formsOf?.(address) ?? [address];
}

/** An opt-out is the person's, whichever form of their address it came from. */
export async function isOptedOut(talk: Talk, address: string): Promise<boolean> {
  const each = await Promise.all(formsOf(talk, address).map((form) => talk.host.inbox.isOptedOut(form)));
  return each.includes(true);
}

/** For a list, whose open questions must not wait for one that has moved to a database which is down. */
export function listedCopies({ host }: Talk, copyIds: string[]): Promise<(Copy | null)[]> {
  return Promise.all(copyIds.map((id) => host.inbox.get(id).catch(noneIfDatabaseDown)));
}

export async function openCopies(talk: Talk, copyIds: string[]): Promise<Copy[]> {
  const copies = await listedCopies(talk, copyIds);
  return copies.flatMap((copy) => (copy && !copy.closure ? copy : []));
}

/** A registered person's own settings come first, then those of a question that they were asked. */
export async function regionFor(
  { host }: Talk,
  from: string,
  asked: Region = host.notices.region,
): Promise<Region> {
  const { locale = asked.locale, timezone = asked.timezone } = await host.notices.regionOf(from);
  return { locale, timezone };
}
