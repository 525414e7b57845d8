import type { ComponentChildren, VNode } from 'preact';
import type { LinkView } from '../../protocol/questions.js';
import { checkValue } from '../../questions/check-value.js';
import { asksSecret } from '../../questions/secrets.js';
import type { FormReply } from '../form/reply.js';
import { Notice } from '../notice.js';
import { Outcome, QuestionFacts, ValueView } from '../question.js';

/** Someone who has approved may still say no, so a vote does not close the question for them. */
export function isClosed({ closure }: Pick<LinkView, 'closure'>): boolean {
  return closure !== null && closure.kind !== 'voted';
}

/** A reply that found the question closed. `unread` is one that was not valid either. */
export type LateReply = FormReply | 'unread';

interface StandingProps {
  view: LinkView;
  late?: LateReply | undefined;
  /** The form has come back with something to say. */
  isReturned?: boolean;
  /** The form. */
  children: ComponentChildren;
}

/** Where a question stands for the holder of a link. */
export function Standing({ view, late, isReturned, children }: StandingProps): VNode {
  const { closure, timezone } = view;
  const isOpen = !isClosed(view);
  return (
    <div class="stack standing">
      {isOpen && <QuestionFacts question={view} timezone={timezone} />}
      {late && !isOpen && <Late view={view} reply={late} />}
      <div class="news" role="status" tabIndex={-1}>
        {closure && <Outcome question={view} closure={closure} timezone={timezone} />}
      </div>
      {/* Folded away, or a double click on yes could land on no. */}
      {isOpen && closure ? (
        <details class="second-thoughts" open={isReturned}>
          <summary>Changed your mind?</summary>
          {children}
        </details>
      ) : (
        children
      )}
    </div>
  );
}

function Late({ view, reply }: { view: LinkView; reply: LateReply }): VNode | null {
  if (reply !== 'unread' && cameTrue(view, reply)) {
    return (
      <Notice tone="info">This question had already closed, with the same result as you just sent.</Notice>
    );
  }
  if (view.answer && asksSecret(view.request)) {
    return (
      <Notice tone="warning">
        This question had already been answered. Unless the answer below is yours, what you just sent was not
        recorded.
      </Notice>
    );
  }
  return (
    <Notice tone="warning">
      <p>
        <b>What you just sent was not recorded.</b> The question closed before it arrived.
      </p>
      {reply !== 'unread' && ('value' in reply || reply.comment) && (
        <div class="late">
          <p class="hint">You sent</p>
          {'value' in reply && <ValueView request={view.request} value={reply.value} />}
          {reply.comment && <blockquote dir="auto">{reply.comment}</blockquote>}
        </div>
      )}
    </Notice>
  );
}

/** True after a double click, or a retry of a send whose response was lost. Masked secrets cannot be compared. */
function cameTrue({ request, closure, reason, answer }: LinkView, reply: FormReply): boolean {
  if ('dismiss' in reply) return closure?.kind === 'dismissed' || reason === 'dismissed';
  if (!answer || asksSecret(request) || (reply.comment && reply.comment !== answer.comment)) return false;
  const sent = checkValue(request, reply.value);
  return sent.ok && JSON.stringify(sent.value) === JSON.stringify(answer.value);
}
