import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Copy } from '../../model/copy.js';
import { goesWithOthers, type Listed } from '../../present/digest.js';
import { wasSent } from './line.js';
import { formsOf, type Talk } from './talk.js';

// What each list of questions showed, so that an answer for all of them covers those and no others.

const KEPT_MS = 90 * 86_400_000;
const SEND_WAITS = [50, 100, 200, 400, 800];

const codedSchema = z.object({ code: z.string(), copyId: z.string() });

const listSchema = z.object({
  /** Of the digest. A list that answers an unclear reply has none. */
  id: z.string().optional(),
  to: z.string(),
  shown: z.array(codedSchema).default([]),
  /** Those of them that one yes or no can be for. */
  covered: z.array(codedSchema),
  /** Its other copies, shown or not. */
  rest: z.array(z.string()),
  /** Those of them that it had no room for. */
  unlisted: z.array(z.string()).default([]),
  isSent: z.boolean(),
  ref: z.string().optional(),
});
export type List = z.infer<typeof listSchema>;

export function listOf(to: string, listed: Listed[], all: Copy[]): List {
  const covered = listed.flatMap(({ code, copy }) => (goesWithOthers(copy) ? { code, copyId: copy.id } : []));
  const shown = listed.map(({ code, copy }) => ({ code, copyId: copy.id }));
  const rest = all.map(({ id }) => id).filter((id) => !covered.some(({ copyId }) => copyId === id));
  const unlisted = rest.filter((id) => !listed.some(({ copy }) => copy.id === id));
  return { to, shown, covered, rest, unlisted, isSent: false };
}

/** Keeps it as the address's last list, under its id, and under the threads that it shows in. */
export async function keepList(talk: Talk, list: List, threads: string[] = []): Promise<void> {
  const names = [formsOf(talk, list.to)[0], list.id ?? [], threads].flat();
  const json = JSON.stringify(list);
  await Promise.all(names.map((name) => talk.host.state.set(`list:${name}`, json, { ttlMs: KEPT_MS })));
}

export async function keepListedIn({ host }: Talk, { id, shown }: List & { id: string }): Promise<void> {
  await Promise.all(shown.map(({ copyId }) => host.state.set(`listed:${copyId}`, id, { ttlMs: KEPT_MS })));
}

/** The digest that `keepListedIn` last noted for a copy. */
export function digestIdFor({ host }: Talk, copyId: string): Promise<string | null> {
  return host.state.get(`listed:${copyId}`);
}

/** A short list of open questions takes the place of the last one, unless it only repeats a part of that. */
export async function keepShortList(talk: Talk, to: string, listed: Listed[]): Promise<void> {
  const last = await read(talk, formsOf(talk, to)[0]);
  const known = last?.isSent ? [...last.covered.map(({ copyId }) => copyId), ...last.rest] : [];
  const copies = listed.map(({ copy }) => copy);
  // It shortens each question, so it vouches only for those whose own message went out.
  const sent = listed.filter(({ copy }) => wasSent(copy));
  if (!last?.id || copies.some(({ id }) => !known.includes(id)))
    await keepList(talk, { ...listOf(to, sent, copies), unlisted: [], isSent: true });
}

/** The list that went to this person under a digest's id or a thread, or without a name their last. */
export async function findList(talk: Talk, from: string, name?: string): Promise<List | null> {
  const forms = formsOf(talk, from);
  let list = await read(talk, name ?? forms[0]);
  // A reply can beat the provider's answer to the post.
  for (const wait of SEND_WAITS) {
    if (!list || list.isSent) break;
    await sleep(wait);
    list = await read(talk, name ?? forms[0]);
  }
  return list && forms.includes(list.to) ? list : null;
}

async function read({ host }: Talk, name: string): Promise<List | null> {
  return listSchema.nullable().parse(JSON.parse((await host.state.get(`list:${name}`)) ?? 'null'));
}
