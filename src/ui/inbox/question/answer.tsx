import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { InboxQuestion, Viewer } from '../../../protocol/inbox.js';
import { QuestionForm } from '../../form/question-form.js';
import { type FormReply, ReplyError } from '../../form/reply.js';
import { isClosed, Standing } from '../../link/standing.js';
import { Context } from '../../markdown.js';
import { Notice } from '../../notice.js';
import { QuestionHeading } from '../../question.js';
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
  /** The last reply, if sending it failed. */
  const [unsent, setUnsent] = useState<FormReply>();
  const [sent, setSent] = useState(0);
  const area = useRef<HTMLDivElement>(null);
  const needsVoter = isAdmin && quorum !== null;
  const isOpen = !isClosed(question);
  const hasVoted = closure?.kind === 'voted';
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
    setUnsent(undefined);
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
      setUnsent(reply);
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

  const form = (
    <div onInput={begin}>
      <QuestionForm
        key={sent}
        {...{ request, draft, locale }}
        hasApproved={hasVoted || votes.some(({ by }) => by === voter)}
        onSubmit={submit}
        onDraft={isAdmin ? undefined : (values) => send('PUT', `inbox/questions/${id}/draft`, { values })}
      />
    </div>
  );
  return (
    <div class="stack">
      <QuestionHeading question={question} level={2} />
      <Context text={question.context} />
      <div class={isOpen ? 'answer stack' : 'answer stack closed'} ref={area} tabIndex={-1}>
        <Standing view={{ ...question, timezone }} late={unsent}>
          {hasVoted && form}
        </Standing>
        {!isOpen && hasBegun.current && !isSending && !unsent && (
          <Notice tone="warning">
            This question closed while you were answering. What you entered was not sent, and is kept here.
          </Notice>
        )}
        {needsVoter && isOpen && <VoterPicker question={question} voter={voter} onChange={setVoter} />}
        {!hasVoted && (isOpen || hasBegun.current) && form}
        {isOpen && !needsVoter && (
          <p class="hint">
            You answer as <bdi>{viewer.name}</bdi>.
          </p>
        )}
      </div>
    </div>
  );
}
