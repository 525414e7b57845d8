import type { VNode } from 'preact';
import { menuOf } from '../../model/menu.js';
import { type Field, type InputRequest, isCancelable, isRequired } from '../../model/request.js';
import { nameOf } from '../../reading/entries.js';
import { useTranslator } from '../language.js';
import { ignoreSecondClick } from '../second-click.js';

interface ActionsProps {
  request: InputRequest;
  /** A lone confirm, to be answered with one press. */
  confirm: Field | undefined;
  hasApproved: boolean;
  isBusy: boolean;
  /** Without a script, a form's progress is saved only when the person asks. */
  offersSave: boolean;
}

export function Actions({ request, confirm, hasApproved, isBusy, offersSave }: ActionsProps): VNode {
  const t = useTranslator();
  // On a confirm, the request's two labels belong to yes and no.
  const labels = request.type === 'confirm' ? undefined : request;
  // Not `disabled`, which would drop the keyboard's focus.
  const button = { type: 'submit', 'aria-disabled': isBusy, onClick: ignoreSecondClick } as const;
  const choices = confirm ? menuOf(confirm, t).filter(({ value }) => !(hasApproved && value)) : [];
  return (
    <div class="actions">
      {confirm ? (
        choices.map(({ key, label, value }) => (
          <button
            {...button}
            key={key}
            class={value ? 'button primary' : 'button'}
            name={nameOf(confirm)}
            value={key}
          >
            <bdi>{label}</bdi>
          </button>
        ))
      ) : (
        <button {...button} class="button primary">
          <bdi>{labels?.confirmText ?? t('page.send')}</bdi>
        </button>
      )}
      {confirm && !isRequired(confirm) && !hasApproved && (
        <button {...button} class="button" name={nameOf(confirm)} value="">
          {t('page.skip')}
        </button>
      )}
      {offersSave && (
        <button {...button} class="button" name="save" value="yes" formNoValidate>
          {t('page.saveForLater')}
        </button>
      )}
      <span class="hint progress" role="status">
        {isBusy && t('page.sending')}
      </span>
      {isCancelable(request) && !hasApproved && (
        <button {...button} class="button quiet" name="dismiss" value="yes" formNoValidate>
          <bdi>{labels?.cancelText ?? t('page.dismiss')}</bdi>
        </button>
      )}
    </div>
  );
}
