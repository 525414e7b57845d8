import type { LinkedReview } from '../../broker/reply/by-review-link.js';
import type { MessageKey } from '../../messages/index.js';
import type { BulkResult } from '../../protocol/review.js';
import { Tick } from '../../ui/form/form-view.js';
import { Notice } from '../../ui/notice.js';
import { renderPage, rootFrom } from '../../ui/page.js';
import { ReviewView } from '../../ui/review/review.js';
import { NO_INPUT, ReviewForm, type ReviewInput } from '../../ui/review/review-form.js';
import { Sheet } from './pages.js';

export interface ReviewShowing {
  input?: ReviewInput;
  /** The box against mail scanners. Undefined where there is none. */
  isSelf: boolean | undefined;
  results?: BulkResult[];
  /** Why nothing was recorded. */
  problem?: MessageKey;
}

export async function reviewPage(
  path: string,
  review: LinkedReview,
  showing: ReviewShowing,
): Promise<string> {
  const { t } = review;
  const { input = NO_INPUT, isSelf, results = [], problem } = showing;
  const body = (
    <Sheet t={t}>
      <h1 class="prompt">{t('review.title')}</h1>
      {problem && <Notice tone="danger">{t(problem)}</Notice>}
      <ReviewView review={await review.show()} results={results} hrefOf={({ pageUrl }) => pageUrl}>
        {(items) => (
          <ReviewForm items={items} input={input} root={rootFrom(path)}>
            {isSelf !== undefined && <Tick ticked={isSelf} error={undefined} live={undefined} />}
          </ReviewForm>
        )}
      </ReviewView>
    </Sheet>
  );
  return renderPage({ path, title: t('review.title'), language: t.language, body });
}
