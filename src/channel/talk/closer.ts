import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Copy } from '../../model/copy.js';
import { gistOf } from '../../reading/small-talk.js';
import { formsOf, type Talk } from './talk.js';

// Someone who closed a question themselves is not still answering it, wherever on the channel it shows.

const KEPT_MS = 30 * 86_400_000;

const closerSchema = z.object({ user: z.string(), at: z.number(), digest: z.string().optional() });
/** Who closed a question on this channel, when, and with which typed words. */
type Closer = z.infer<typeof closerSchema>;

export function keepCloser({ host }: Talk, copy: Copy, closer: Closer): Promise<void> {
  return host.state.set(`closer:${copy.question.id}`, JSON.stringify(closer), { ttlMs: KEPT_MS });
}

/** Null unless it was closed by someone who could answer this copy. */
export async function closerOf(talk: Talk, copyId: string, copy: Copy | null): Promise<Closer | null> {
  const json = await talk.host.state.get(`closer:${copyId.split('.')[0]}`);
  const closer = closerSchema.nullable().parse(JSON.parse(json ?? 'null'));
  return closer && copy && (copy.shared || formsOf(talk, copy.to).includes(closer.user)) ? closer : null;
}

export function digestOf(reply: string): string {
  return hash('sha256', gistOf(reply), 'base64url').slice(0, 12);
}
