import type { ReplyContent } from '../../channel/index.js';
import type { Translator } from '../../messages/index.js';
import { describeVerdict, type Verdict } from '../../present/verdict.js';
import type { LinkView } from '../../protocol/questions.js';
import type { BulkAnswer, BulkResult } from '../../protocol/review.js';

/** What a reply did, and the question as its writer now sees it. */
export interface Applied {
  verdict: Verdict;
  view: LinkView;
}

/**
 * Gives one yes or no to each question in turn, each in a write of its own. `apply` gives null for a question that
 * is gone or out of reach. If it throws, the same answer can be sent again.
 */
export async function answerInBulk(
  { ids, value, comment }: BulkAnswer,
  t: Translator,
  apply: (id: string, content: ReplyContent, batch: number) => Promise<Applied | null>,
): Promise<BulkResult[]> {
  const results: BulkResult[] = [];
  for (const id of ids) {
    const applied = await apply(id, { kind: 'value', value, comment }, ids.length);
    results.push({
      id,
      kind: applied ? kindOf(applied, value) : 'refused',
      prompt: applied?.view.request.prompt ?? null,
      message: applied ? describeVerdict(applied.verdict, applied.view, t) : t('review.gone'),
    });
  }
  return results;
}

function kindOf({ verdict, view }: Applied, value: boolean): BulkResult['kind'] {
  if (verdict.kind === 'accepted' || verdict.kind === 'vote-counted') return 'recorded';
  return verdict.kind === 'closed' && view.answer?.value === value ? 'same' : 'refused';
}
