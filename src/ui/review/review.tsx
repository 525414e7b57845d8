import type { ComponentChildren, VNode } from 'preact';
import { describeClosure } from '../../model/closure.js';
import type { BulkResult, Review, ReviewItem } from '../../protocol/review.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';

interface ReviewViewProps {
  review: Review;
  /** Of the answer that was just sent. */
  results: BulkResult[];
  /** A question's own page. */
  hrefOf(item: ReviewItem): string | undefined;
  /** Draws the form for those that can be ticked. */
  children(tickable: ReviewItem[]): ComponentChildren;
}

interface Line {
  id: string;
  prompt: string | null;
  words: string;
  href?: string;
}

/** What went wrong comes first, then what is left to do, and last what is done. */
export function ReviewView({
  review: { items, hasMore },
  results,
  hrefOf,
  children,
}: ReviewViewProps): VNode {
  const t = useTranslator();
  const open = items.filter(({ closure }) => !closure);
  const tickable = open.filter(({ whyAlone }) => !whyAlone);
  const linesOf = (...kinds: BulkResult['kind'][]): Line[] =>
    results.filter(({ kind }) => kinds.includes(kind)).map((each) => ({ ...each, words: each.message }));
  const lineOf = (item: ReviewItem, words: string): Line => ({
    ...{ id: item.id, prompt: item.request.prompt, words },
    href: hrefOf(item),
  });
  const earlier = items.filter(({ id }) => !results.some((result) => result.id === id));
  return (
    <>
      {results.length > 0 && <Summary results={results} />}
      <Lines title={t('review.refused')} lines={linesOf('refused')} />
      <p class="description">
        {t('review.waiting', { count: open.length })} {hasMore && t('review.more')}
      </p>
      {tickable.length > 0 && children(tickable)}
      <Lines
        title={t('review.alone')}
        lines={open.flatMap((item) => (item.whyAlone ? lineOf(item, item.whyAlone) : []))}
      />
      <Lines title={t('review.answered')} lines={linesOf('recorded', 'same')} />
      <Lines
        title={t('review.earlier')}
        lines={earlier.flatMap((item) =>
          item.closure ? lineOf(item, describeClosure(item, item.closure, t)) : [],
        )}
      />
    </>
  );
}

function Summary({ results }: { results: BulkResult[] }): VNode {
  const t = useTranslator();
  const kinds = (['recorded', 'same', 'refused'] as const)
    .map((kind) => ({ kind, count: results.filter((result) => result.kind === kind).length }))
    .filter(({ count }) => count > 0);
  return (
    <Notice tone={kinds.some(({ kind }) => kind === 'refused') ? 'warning' : 'success'}>
      {kinds.map((each) => (
        <p key={each.kind}>{t('review.result', each)}</p>
      ))}
    </Notice>
  );
}

function Lines({ title, lines }: { title: string; lines: Line[] }): VNode | null {
  if (lines.length === 0) return null;
  return (
    <section class="review-lines">
      <h2 class="eyebrow">{title}</h2>
      <ul>
        {lines.map(({ id, prompt, words, href }) => (
          <li key={id}>
            <p dir="auto">{href ? <a href={href}>{prompt}</a> : prompt}</p>
            <p class="hint">{words}</p>
          </li>
        ))}
      </ul>
    </section>
  );
}
