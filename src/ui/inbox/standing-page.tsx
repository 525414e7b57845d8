import type { VNode } from 'preact';
import { standingSchema } from '../../model/standing.js';
import { Scope } from '../form/always.js';
import { useTranslator } from '../language.js';
import { ignoreSecondClick } from '../second-click.js';
import { readPages, send } from './api.js';
import { useAction, useLive } from './live.js';
import { Blank, Failure, Loading, useTitle } from './parts.js';

/** What a person always allows, to read and to revoke. */
export function StandingPage(): VNode {
  const t = useTranslator();
  const { data: page, error } = useLive(() => readPages(standingSchema, 'inbox/standing'), []);
  const revoking = useAction();
  useTitle(t('standing.title'));
  if (!page) return <Loading error={error} />;
  return (
    <div class="column page">
      <h1>{t('standing.title')}</h1>
      <Failure error={revoking.error ?? error} />
      {page.data.length === 0 && <Blank icon="check" title={t('standing.none')} />}
      {page.data.map(({ id, owner, scope, expiresAt }) => (
        <section key={id} class="card panel always">
          <div id={id}>
            <p>{t('standing.entry', { owner, until: { moment: expiresAt } })}</p>
            <Scope scope={scope} />
          </div>
          <button
            type="button"
            class="button small"
            aria-describedby={id}
            aria-disabled={revoking.isBusy}
            onClick={(event) => {
              ignoreSecondClick(event);
              if (!event.defaultPrevented) revoking.run(() => send('DELETE', `inbox/standing/${id}`));
            }}
          >
            {t('standing.revoke')}
          </button>
        </section>
      ))}
    </div>
  );
}
