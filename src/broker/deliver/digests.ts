import { z } from 'zod';
import type { Copy } from '../../channel/index.js';
import { digestIdOf, firstCopyOf } from '../../model/digest.js';
import type { QuestionRecord } from '../../store/record.js';
import { copyOf } from '../copy-view.js';
import type { Core, Rules } from '../core.js';
import { type CopyRef, parseCopyId } from '../ids.js';

// Nothing is stored for a digest while it waits. Each copy has its own timer, and the first to be due takes the others along.

/** The rest go in a digest of their own. */
const MOST_IN_A_DIGEST = 100;
/** Longer than a provider takes to report on a message. */
const REPORTS_MS = 30 * 86_400_000;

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

/** A digest as its channel sees it: its oldest copy, under an id and a token that answer no question. */
export function digestOf(first: Copy, ref: CopyRef, { tokens }: Rules): Copy {
  return { ...first, id: digestIdOf(first.id), replyToken: tokens.issue('digest', ref) };
}

/** So that a provider's report on the one message reaches each of its copies. */
export function keepCopiesOf({ store }: Core, digestId: string, copyIds: string[]): Promise<void> {
  return store.state('_digests').set(`copies:${digestId}`, JSON.stringify(copyIds), { ttlMs: REPORTS_MS });
}

/** The copies of a digest, or the one copy with this id. */
export async function copiesOf({ store }: Core, id: string): Promise<CopyRef[]> {
  const first = firstCopyOf(id);
  const stored = first && (await store.state('_digests').get(`copies:${id}`));
  const ids = stored ? z.array(z.string()).parse(JSON.parse(stored)) : [first ?? id];
  return ids.flatMap((each) => parseCopyId(each) ?? []);
}
