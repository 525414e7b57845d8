import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Viewer } from '../../protocol/inbox.js';
import { type BulkResult, bulkResultsSchema, type Review, reviewSchema } from '../../protocol/review.js';
import { Icon } from '../icon.js';
import { Sentence, useTranslator } from '../language.js';
import { ReviewView } from '../review/review.js';
import { keptAfter, NO_INPUT, ReviewForm, type ReviewInput } from '../review/review-form.js';
import { read, root, send } from './api.js';
import { useAction } from './live.js';
import { Failure, Loading, useTitle } from './parts.js';
import { type Filters, hrefOf, listPlace, queryOf } from './place.js';

/** It is not live: the list is read when it opens and after an answer, so nothing slips in under a tick. */
export function ReviewPage({ filters, viewer }: { filters: Filters; viewer: Viewer }): VNode {
  const t = useTranslator();
  const [review, setReview] = useState<Review>();
  const [results, setResults] = useState<BulkResult[]>([]);
  const [input, setInput] = useState(NO_INPUT);
  const { isBusy, error, run } = useAction();
  const title = useRef<HTMLHeadingElement>(null);
  useTitle(t('review.title'));
  const load = async (): Promise<void> =>
    setReview(await read(reviewSchema, 'inbox/review', queryOf(filters)));
  useEffect(() => void run(load), []);

  async function answer(given: ReviewInput): Promise<void> {
    const sent = bulkResultsSchema.parse(await send('POST', 'inbox/review', given));
    setResults(sent.results);
    setInput(keptAfter(sent.results, given));
    title.current?.focus();
    await load();
  }
  function onInput(given: ReviewInput): void {
    setInput(given);
    if (given.value !== undefined && given.ids.length > 0) run(() => answer(given));
  }

  const isEmpty = input.value !== undefined && input.ids.length === 0;
  return (
    <div class="column">
      <a class="back with-icon" href={hrefOf(listPlace('pending', filters))}>
        <Icon name="back" />
        {t('inbox.pending')}
      </a>
      <div class="card stack">
        <h1 class="prompt" tabIndex={-1} ref={title}>
          {t('review.title')}
        </h1>
        {review ? (
          <ReviewView {...{ review, results }} hrefOf={({ id }) => hrefOf(listPlace('pending', filters, id))}>
            {(items) => (
              <ReviewForm {...{ items, input, root }} live={{ isBusy, onInput }}>
                <p class="hint">
                  <Sentence text="inbox.answerAs" parts={{ name: <bdi>{viewer.name}</bdi> }} />
                </p>
                <Failure error={isEmpty ? t('review.tickSome') : error} />
              </ReviewForm>
            )}
          </ReviewView>
        ) : (
          <Loading error={error} />
        )}
      </div>
    </div>
  );
}
