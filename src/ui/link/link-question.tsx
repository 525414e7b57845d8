import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { LinkView } from '../../protocol/questions.js';
import { Attachments } from '../attachments.js';
import { FileStorage } from '../form/file-box.js';
import { HandOver } from '../form/hand-over.js';
import { QuestionForm } from '../form/question-form.js';
import { describeFailure } from '../form/reply.js';
import { talkOf } from '../form/talk.js';
import type { Input } from '../form/use-input.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';
import { Thread } from '../thread.js';
import { sendFile } from './client.js';
import { isFinal } from './follow.js';
import { News } from './news.js';
import { isClosed, Standing } from './standing.js';
import type { Link } from './use-link.js';

interface LinkQuestionProps {
  link: Link;
  view: LinkView;
  needsTick?: boolean;
  deviceKey?: string;
  start?: Input;
  /** The way to the server's root, on its own page. */
  root?: string;
  /** The context. */
  children?: ComponentChildren;
}

/** The live part of a question: its form while it is open, and then its outcome. */
export function LinkQuestion({
  link,
  view,
  needsTick,
  deviceKey,
  start,
  root,
  children,
}: LinkQuestionProps): VNode {
  const t = useTranslator();
  const box = useRef<HTMLDivElement>(null);
  // The pressed button is gone, and the keyboard's focus with it.
  useEffect(() => {
    const hasReplied = link.recorded > 0 || link.late;
    if (hasReplied && view.closure && document.activeElement === document.body) {
      box.current?.querySelector<HTMLElement>('.news')?.focus();
    }
  }, [link.recorded, link.late, view.closure?.kind]);

  return (
    <div class="stack" ref={box}>
      <News view={view} late={link.late}>
        {link.fault && isFinal(link.fault) && (
          <Notice tone="warning">{describeFailure(link.fault, t)}</Notice>
        )}
      </News>
      {children}
      <Attachments files={view.attachments} root={root} />
      <Thread view={view} />
      <Standing view={view}>
        <FileStorage.Provider value={(file) => sendFile(link.url, file)}>
          <QuestionForm
            questionKey={link.url}
            isClosed={isClosed(view)}
            request={view.request}
            draft={view.draft}
            offer={view}
            vote={view.vote}
            deviceKey={deviceKey}
            needsTick={needsTick}
            start={start}
            onSubmit={link.submit}
            talk={talkOf(view)}
            onMessage={link.sendMessage}
            onDraft={link.saveDraft}
          />
        </FileStorage.Provider>
        <HandOver view={view} onSend={link.handOver} />
      </Standing>
    </div>
  );
}
