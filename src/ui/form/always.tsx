import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { Question } from '../../model/question.js';
import { lengthOf, scopeOnPage } from '../../present/standing.js';
import { useTranslator } from '../language.js';
import { ignoreSecondClick } from '../second-click.js';

export type Offer = Pick<Question, 'remember' | 'owner'>;

/** Whole, and left to right, as a command is run. */
export function Scope({ scope }: { scope: string }): VNode {
  return (
    <pre class="scope" dir="ltr">
      {scopeOnPage(scope)}
    </pre>
  );
}

/** The button stands below all that it would allow. */
export function AlwaysAllow({ offer, isBusy }: { offer: Offer; isBusy: boolean }): VNode | null {
  const t = useTranslator();
  const id = useId();
  const { remember, owner = '' } = offer;
  if (!remember) return null;
  return (
    <div class="inset always">
      <div id={id}>
        <p>{t('standing.pageOffer', { owner, length: lengthOf(remember) })}</p>
        <Scope scope={remember.scope} />
      </div>
      <button
        type="submit"
        class="button"
        name="always"
        value="yes"
        formNoValidate
        aria-describedby={id}
        aria-disabled={isBusy}
        onClick={ignoreSecondClick}
      >
        {t('action.always')}
      </button>
    </div>
  );
}
