import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type FileInfo, fileSchema } from '../../../model/file.js';
import type { InboxQuestion, Viewer } from '../../../protocol/inbox.js';
import { Attachments } from '../../attachments.js';
import { FileStorage } from '../../form/file-box.js';
import { HandOver } from '../../form/hand-over.js';
import { QuestionForm } from '../../form/question-form.js';
import { type FormReply, ReplyError } from '../../form/reply.js';
import { talkOf } from '../../form/talk.js';
import { Sentence, useTranslator } from '../../language.js';
import { News } from '../../link/news.js';
import { needsSignIn } from '../../link/sign-in-gate.js';
import { isClosed, Standing } from '../../link/standing.js';
import { Context } from '../../markdown.js';
import { QuestionHeading } from '../../question.js';
import { Thread } from '../../thread.js';
import { isAdmin, messageOf, root, send, withQuery } from '../api.js';
import { refreshAll } from '../live.js';
import { hrefOf, listPlace } from '../place.js';
import { NextQuestion } from './next-question.js';
import { VoterPicker } from './voter-picker.js';

interface AnswerProps {
  question: InboxQuestion;
  viewer: Viewer;
  reload(): Promise<void>;
}

const NO_VOTER = { field: 'by', rule: 'required', message: 'Choose whose vote this is.' };

/** A question with its form, or with how it ended. Give it a `key` for each question. */
export function Answer({ question, viewer, reload }: AnswerProps): VNode {
  const t = useTranslator();
  const { id, request, draft, locale, quorum, votes } = question;
  const [voter, setVoter] = useState('');
  /** The last reply, if it may not have arrived in time. */
  const [late, setLate] = useState<FormReply>();
  const [sent, setSent] = useState(0);
  const area = useRef<HTMLElement>(null);
  const needsVoter = isAdmin && quorum !== null;
  const vote = question.vote ?? votes.find(({ by }) => by === voter);
  const isOpen = !isClosed(question) && !viewer.isReadOnly;

  async function submit(reply: FormReply): Promise<void> {
    if (needsVoter && !voter) {
      area.current?.querySelector('select')?.focus();
      throw new ReplyError('invalid_answer', NO_VOTER.message, [NO_VOTER]);
    }
    setLate(undefined);
    try {
      await sendReply(id, reply, voter || undefined);
    } catch (error) {
      if (error instanceof ReplyError && error.details.length === 0) setLate(reply);
      throw error;
    } finally {
      refreshAll();
    }
    await reload();
    // A fresh form, so that one voter's comment is not sent with the next vote.
    setSent(sent + 1);
    setVoter('');
    area.current?.focus({ preventScroll: true });
  }

  return (
    <div class="stack">
      <QuestionHeading question={question} level={2} />
      <News view={{ ...question, vote }} late={late} />
      <Attachments files={question.answerFiles} root={root} />
      {question.replacedBy && (
        <p>
          <a href={hrefOf(listPlace('pending', {}, question.replacedBy))}>{t('page.openChanged')}</a>
        </p>
      )}
      {!isAdmin && question.closure && !question.replacedBy && <NextQuestion after={id} />}
      <Context text={question.context} />
      <Attachments files={question.attachments} root={root} />
      <Thread view={question} />
      <section class="answer stack" aria-label={t('inbox.yourAnswer')} ref={area} tabIndex={-1}>
        <Standing view={question}>
          {needsVoter && isOpen && <VoterPicker question={question} voter={voter} onChange={setVoter} />}
          <FileStorage.Provider value={(file) => sendFile(id, file)}>
            <QuestionForm
              key={sent}
              questionKey={id}
              {...{ request, draft, locale }}
              isClosed={!isOpen}
              offer={isAdmin ? undefined : question}
              vote={vote}
              onSubmit={submit}
              talk={talkOf(question)}
              onMessage={(message) => sendReply(id, { message }, voter || undefined).then(reload)}
              describeFailure={messageOf}
              onDraft={
                isAdmin
                  ? undefined
                  : (change) => send('PUT', `inbox/questions/${id}/draft`, change).then(reload)
              }
            />
          </FileStorage.Provider>
          {!isAdmin && (
            <HandOver
              view={question}
              onSend={(handOver) => sendReply(id, { handOver }).then(reload).then(refreshAll)}
            />
          )}
        </Standing>
        {isOpen && !needsVoter && !needsSignIn(question) && (
          <p class="hint">
            <Sentence text="inbox.answerAs" parts={{ name: <bdi>{viewer.name}</bdi> }} />
          </p>
        )}
      </section>
    </div>
  );
}

async function sendFile(id: string, file: File): Promise<FileInfo> {
  return fileSchema.parse(
    await send('POST', withQuery(`inbox/questions/${id}/files`, { name: file.name }), file),
  );
}

function sendReply(
  id: string,
  reply: FormReply | { message: string } | { handOver: string },
  voter?: string,
): Promise<unknown> {
  return isAdmin
    ? send('POST', `api/questions/${id}/answer`, { ...reply, channel: 'web', by: voter })
    : send('POST', `inbox/questions/${id}/answer`, reply);
}
