import type { TargetedSubmitEvent, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { Translator } from '../../messages/index.js';
import type { LinkView } from '../../protocol/questions.js';
import { useTranslator } from '../language.js';
import { ignoreSecondClick } from '../second-click.js';
import { FieldError } from './field.js';
import { describeFailure, ReplyError } from './reply.js';

interface HandOverProps {
  view: Pick<LinkView, 'handOver' | 'closure'>;
  /** Without it, this is a plain form that posts to `action`. */
  onSend?(name: string): Promise<unknown>;
  action?: string;
}

/** A form of its own, so that Enter after a name cannot send an answer. */
export function HandOver({ view, onSend, action }: HandOverProps): VNode | null {
  const t = useTranslator();
  const id = useId();
  const [error, setError] = useState<string>();
  if (!view.handOver || view.closure) return null;

  function send(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setError(undefined);
    const name = String(new FormData(event.currentTarget).get('handOver'));
    onSend?.(name).catch((failure: unknown) => setError(whyNot(failure, t)));
  }

  return (
    <details class="second-thoughts">
      <summary>{t('handOver.open')}</summary>
      <form class="hand-over" method="post" action={action} onSubmit={send}>
        <label class="field">
          <span class="label">{t('handOver.name')}</span>
          <input
            class="input"
            name="handOver"
            required
            maxLength={400}
            dir="auto"
            autocomplete="off"
            aria-invalid={error !== undefined}
            aria-describedby={id}
          />
        </label>
        <FieldError id={id} error={error} />
        <button type="submit" class="button small" onClick={ignoreSecondClick}>
          {t('handOver.send')}
        </button>
      </form>
    </details>
  );
}

/** The API gives its reason only in English. */
function whyNot(failure: unknown, t: Translator): string {
  const problem = failure instanceof ReplyError ? failure.details[0] : undefined;
  if (!problem) return describeFailure(failure, t);
  return t.language === 'en' ? problem.message : t('handOver.unknown');
}
