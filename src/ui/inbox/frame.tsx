import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Viewer } from '../../protocol/inbox.js';
import { Brand } from '../icon.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';
import { isAdmin, signOut } from './api.js';
import { ChartsPage } from './charts-page.js';
import { AccessPage } from './directory/access-page.js';
import { PeoplePage } from './directory/people-page.js';
import { JobPage } from './job-page.js';
import { QuestionsPage } from './list/questions-page.js';
import { useAction, useChanges } from './live.js';
import { Failure } from './parts.js';
import { hrefOf, listPlace, type Place, usePlace } from './place.js';
import { GoToNext } from './question/next-question.js';
import { ReviewPage } from './review-page.js';
import { Shortcuts } from './shortcuts.js';
import { StandingPage } from './standing-page.js';

const SECTIONS: { label: string; place: Place; key?: string }[] = [
  { label: 'Questions', place: listPlace('pending') },
  { label: 'Charts', place: { page: 'charts' }, key: 'c' },
  { label: 'People', place: { page: 'people' } },
  { label: 'Access', place: { page: 'access' } },
];

function Page({ place, viewer }: { place: Place; viewer: Viewer }): VNode {
  if (place.page === 'questions') return <QuestionsPage place={place} viewer={viewer} />;
  if (!isAdmin && place.page === 'standing') return <StandingPage />;
  if (place.page === 'review')
    return <ReviewPage key={hrefOf(place)} filters={place.filters} viewer={viewer} />;
  if (place.page === 'next' && !isAdmin) return <GoToNext />;
  if (!isAdmin || place.page === 'standing' || place.page === 'next')
    return <QuestionsPage place={listPlace('pending')} viewer={viewer} />;
  if (place.page === 'jobs') return <JobPage key={place.id} jobId={place.id} viewer={viewer} />;
  return { charts: <ChartsPage />, people: <PeoplePage />, access: <AccessPage /> }[place.page];
}

/** The bar at the top, and the page that the address names. */
export function Frame({ viewer }: { viewer: Viewer }): VNode {
  const t = useTranslator();
  const place = usePlace();
  const isConnected = useChanges();
  const leaving = useAction();
  const main = useRef<HTMLElement>(null);
  const id = 'id' in place ? place.id : undefined;
  useLayoutEffect(() => {
    scrollTo(0, 0);
    // The link that led here may have gone with the last page, and the keyboard needs somewhere to go on from.
    if (!document.activeElement?.checkVisibility() || document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
  }, [place.page, id]);

  return (
    <>
      <header class="bar">
        <Brand />
        {isAdmin && (
          <nav aria-label="Sections">
            {SECTIONS.map(({ label, place: to, key }) => (
              <a
                key={label}
                href={hrefOf(to)}
                aria-current={to.page === place.page ? 'page' : undefined}
                aria-keyshortcuts={
                  key ?? (to.page === 'questions' && place.page !== 'questions' ? 'p' : undefined)
                }
              >
                {label}
              </a>
            ))}
          </nav>
        )}
        {!isAdmin && (
          <nav>
            <a
              href={hrefOf(listPlace('pending'))}
              aria-current={place.page === 'standing' ? undefined : 'page'}
            >
              {t('inbox.questions')}
            </a>
            <a
              href={hrefOf({ page: 'standing' })}
              aria-current={place.page === 'standing' ? 'page' : undefined}
            >
              {t('standing.title')}
            </a>
          </nav>
        )}
        <div class="bar-end">
          <bdi class="who">{viewer.name}</bdi>
          <Shortcuts />
          <button type="button" class="button quiet small" onClick={() => leaving.run(signOut)}>
            {t('inbox.signOut')}
          </button>
        </div>
        {/* These float, so that they move nothing on the page. */}
        <div class="toasts">
          {!isConnected && <Notice tone="warning">{t('inbox.outOfTouch')}</Notice>}
          <Failure error={leaving.error} />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Page place={place} viewer={viewer} />
      </main>
    </>
  );
}
