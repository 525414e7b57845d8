import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { checkValue } from '../../model/check-value.js';
import { asksSecret } from '../../model/secrets.js';
import type { LinkView } from '../../protocol/questions.js';
import type { FormReply } from '../form/reply.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';
import { Outcome, ValueView } from '../question.js';
import { isClosed } from './standing.js';

/** A reply that found the question closed. `unread` is one that was not valid either. */
export type LateReply = FormReply | 'unread';

interface NewsProps {
  view: LinkView;
  late?: LateReply | undefined;
  /** Any other notice. */
  children?: ComponentChildren;
}

/** What has become of a question. It stands above the context, which may be long, and comes into sight when it changes. */
export function News({ view, late, children }: NewsProps): VNode {
  const { closure } = view;
  const box = useRef<HTMLDivElement>(null);
  const unrecorded = late && isClosed(view) && !isOwnVote(view, late) ? late : undefined;
  const latest = [closure?.kind, Boolean(unrecorded), Boolean(children)].join();
  const seen = useRef(latest);
  useEffect(() => {
    if (seen.current === latest) return;
    seen.current = latest;
    // An element that is out of sight must not pull its host's page along.
    const card = box.current?.closest('.card')?.getBoundingClientRect();
    if (card && card.bottom > 0 && card.top < innerHeight) box.current?.scrollIntoView({ block: 'nearest' });
  }, [latest]);
  return (
    <div class="news stack" role="status" tabIndex={-1} ref={box}>
      {children}
      {unrecorded && <Late view={view} reply={unrecorded} />}
      {closure && <Outcome question={view} closure={closure} />}
    </div>
  );
}

/** The reply did arrive, though its response may not have. */
export function isOwnVote({ vote }: Pick<LinkView, 'vote'>, reply: LateReply): boolean {
  if (!vote || reply === 'unread' || !('value' in reply)) return false;
  return reply.value === vote.value && (!reply.comment || reply.comment === vote.comment);
}

function Late({ view, reply }: { view: LinkView; reply: LateReply }): VNode {
  const t = useTranslator();
  if (reply !== 'unread' && cameTrue(view, reply)) return <Notice tone="info">{t('page.lateSame')}</Notice>;
  return (
    <Notice tone="warning">
      <Verdict view={view} reply={reply} />
      {reply !== 'unread' && ('value' in reply || reply.comment) && (
        <div class="late">
          <p class="hint">{t('page.youSent')}</p>
          {'value' in reply && <ValueView request={view.request} value={reply.value} />}
          {reply.comment && <blockquote dir="auto">{reply.comment}</blockquote>}
        </div>
      )}
    </Notice>
  );
}

/** An earlier try may have arrived. The view would not show that of a dismissal, or of a masked secret. */
function Verdict({ view, reply }: { view: LinkView; reply: LateReply }): VNode {
  const t = useTranslator();
  if (reply !== 'unread' && 'dismiss' in reply) return <p>{t('page.lateDismissal')}</p>;
  if (view.answer && asksSecret(view.request)) return <p>{t('page.lateSecret')}</p>;
  return (
    <p>
      <b>{t('page.late')}</b> {t('page.lateWhy')}
    </p>
  );
}

/** True after a double click, or a retry of a send whose response was lost. */
function cameTrue({ request, closure, reason, answer, standing }: LinkView, reply: FormReply): boolean {
  if ('dismiss' in reply) return !reply.comment && (closure?.kind === 'dismissed' || reason === 'dismissed');
  if (!answer || asksSecret(request) || (reply.comment && reply.comment !== answer.comment)) return false;
  if (reply.always && !standing) return false;
  const sent = checkValue(request, reply.value);
  return sent.ok && JSON.stringify(sent.value) === JSON.stringify(answer.value);
}
