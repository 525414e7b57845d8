import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { InboxQuestion, Viewer } from '../../../protocol/inbox.js';
import { QuestionForm } from '../../form/question-form.js';
import { type FormReply, ReplyError } from '../../form/reply.js';
import { Context } from '../../markdown.js';
import { Notice } from '../../notice.js';
import { Outcome, QuestionFacts, QuestionHeading } from '../../question.js';
import { isAdmin, send } from '../api.js';
import { refreshAll } from '../live.js';
import { timezone } from '../time.js';
import { VoterPicker } from './voter-picker.js';

interface AnswerProps {
  question: InboxQuestion;
  viewer: Viewer;
  reload(): Promise<void>;
}

/** A question with its form, or with how it ended. Give it a `key` for each question. */
export function Answer({ question, viewer, reload }: AnswerProps): VNode {
  const { id, request, closure, draft, locale, quorum, votes } = question;
  const [voter, setVoter] = useState('');
  // Once the user has begun, the form stays even if the question closes elsewhere. This is no state,
  // since a render between a checkbox's `input` and `change` events would undo the tick.
  const hasBegun = useRef(false);
  const [isSending, setSending] = useState(false);
  const [sent, setSent] = useState(0);
  const area = useRef<HTMLDivElement>(null);
  const needsVoter = isAdmin && quorum !== null;
  const isClosed = closure !== null && closure.kind !== 'voted';
  const hasForm = !isClosed || hasBegun.current;
  const begin = (): void => {
    hasBegun.current = true;
  };

  async function submit(reply: FormReply): Promise<void> {
    if (needsVoter && !voter) {
      area.current?.querySelector('select')?.focus();
      throw new ReplyError('invalid_answer', 'Choose whose vote this is.');
    }
    begin();
    setSending(true);
    try {
      if (isAdmin)
        await send('POST', `api/questions/${id}/answer`, {
          ...reply,
          channel: 'web',
          by: voter || undefined,
        });
      else await send('POST', `inbox/questions/${id}/answer`, reply);
    } catch (error) {
      setSending(false);
      throw error;
    } finally {
      refreshAll();
    }
    await reload();
    // A fresh form, so that one voter's comment is not sent with the next vote.
    setSent(sent + 1);
    setVoter('');
    setSending(false);
    hasBegun.current = false;
    area.current?.focus({ preventScroll: true });
  }

  return (
    <div class="stack">
      <QuestionHeading question={question} level={2} />
      <Context text={question.context} />
      {!isClosed && <QuestionFacts question={question} timezone={timezone} />}
      <div class={isClosed ? 'answer stack closed' : 'answer stack'} ref={area} tabIndex={-1}>
        <div class="ending" role="status">
          {closure && <Outcome question={question} closure={closure} timezone={timezone} />}
        </div>
        {isClosed && hasForm && !isSending && (
          <Notice tone="warning">
            This question closed while you were answering, with the outcome above. What you entered is kept
            here.
          </Notice>
        )}
        {needsVoter && !isClosed && <VoterPicker question={question} voter={voter} onChange={setVoter} />}
        {hasForm && (
          <div onInput={begin}>
            <QuestionForm
              key={sent}
              {...{ request, draft, locale }}
              hasApproved={closure?.kind === 'voted' || votes.some(({ by }) => by === voter)}
              onSubmit={submit}
              onDraft={
                isAdmin ? undefined : (values) => send('PUT', `inbox/questions/${id}/draft`, { values })
              }
            />
          </div>
        )}
        {!isClosed && !needsVoter && (
          <p class="hint">
            You answer as <bdi>{viewer.name}</bdi>.
          </p>
        )}
      </div>
    </div>
  );
}
