import { z } from 'zod';
import type { Copy } from '../../channel/index.js';
import { digestIdOf, firstCopyOf } from '../../model/digest.js';
import type { QuestionRecord } from '../../store/record.js';
import { copyOf } from '../copy-view.js';
import type { Core, Rules } from '../core.js';
import { type CopyRef, copyIdOf, parseCopyId } from '../ids.js';

// Nothing is stored for a digest while it waits. Each copy has its own timer, and the first to be due takes the others along.

/** The rest go in a digest of their own. */
const MOST_IN_A_DIGEST = 100;
/** As long as its review link lasts. */
const KEPT_MS = 90 * 86_400_000;

export interface Waiting extends CopyRef {
  record: QuestionRecord;
  view: Copy;
}

/** The copies that would go with this one, and itself, oldest first. None if it has gone or closed meanwhile. */
export async function waitingWith(core: Core, own: CopyRef, address: string): Promise<Waiting[]> {
  const { questions } = core.store;
  const slice = { order: 'oldest', limit: MOST_IN_A_DIGEST } as const;
  const oldest = await questions.ids({ by: 'digest', name: address }, ['pending'], slice);
  const ids = [...new Set([own.questionId, ...oldest])].slice(0, MOST_IN_A_DIGEST).sort();
  const records = await Promise.all((await questions.outlines(ids)).map((outline) => outline.whole()));
  const waiting = records.flatMap((record) =>
    record.progress.copies
      .flatMap((each, copy) => {
        const isMeant = record.id === own.questionId ? copy === own.copy : each.digestAt !== undefined;
        const view = isMeant && each.address === address && copyOf(record, copy, core);
        return view && view.status === 'queued' && !view.closure
          ? { questionId: record.id, copy, record, view }
          : [];
      })
      .slice(0, 1),
  );
  return waiting.some(({ questionId }) => questionId === own.questionId) ? waiting : [];
}

/** A digest as its channel sees it: one of its copies, under an id and a token that answer no question. */
export function digestOf(copy: Copy, oldest: CopyRef, { tokens }: Rules): Copy {
  return { ...copy, id: digestIdOf(copyIdOf(oldest)), replyToken: tokens.issue('digest', oldest) };
}

/** Keeps its copies' ids, so that a provider's report reaches each, and so that it outlasts the oldest. */
export async function beginDigest(core: Core, oldest: Copy, copies: Copy[]): Promise<Copy> {
  const ref = parseCopyId(oldest.id);
  if (!ref) throw new Error(`A digest cannot start with ${oldest.id}, which is no copy.`);
  const digest = digestOf(oldest, ref, core);
  const ids = JSON.stringify(copies.map(({ id }) => id));
  await core.store.state('_digests').set(`copies:${digest.id}`, ids, { ttlMs: KEPT_MS });
  return digest;
}

/** The copies of a digest, or the one copy with this id. */
export async function copiesOf({ store }: Core, id: string): Promise<CopyRef[]> {
  const first = firstCopyOf(id);
  const stored = first && (await store.state('_digests').get(`copies:${id}`));
  const ids = stored ? z.array(z.string()).parse(JSON.parse(stored)) : [first ?? id];
  return ids.flatMap((each) => parseCopyId(each) ?? []);
}
