import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Next, nextSchema } from '../../../protocol/review.js';
import { useTranslator } from '../../language.js';
import { read } from '../api.js';
import { type Live, useLive } from '../live.js';
import { Loading } from '../parts.js';
import { hrefOf, listPlace } from '../place.js';

function useNext(): Live<Next> {
  return useLive(() => read(nextSchema, 'inbox/next'), []);
}

/** Offered and never opened unasked, or a second click could land on its yes. */
export function NextQuestion({ after }: { after: string }): VNode | null {
  const t = useTranslator();
  const next = useNext().data?.next;
  if (!next || next.id === after) return null;
  return (
    <div class="inset">
      <p dir="auto">{next.prompt}</p>
      <div class="actions">
        <a class="button primary" href={hrefOf(listPlace('pending', {}, next.id))}>
          {t('review.next')}
        </a>
      </div>
    </div>
  );
}

/** Where the answer page sends a person: on to their next question, or to the empty list. */
export function GoToNext(): VNode {
  const { data, error } = useNext();
  useEffect(() => {
    if (data) location.replace(hrefOf(listPlace('pending', {}, data.next?.id)));
  }, [data]);
  return <Loading error={error} />;
}
