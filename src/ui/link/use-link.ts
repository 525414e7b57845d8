import { useEffect, useState } from 'preact/hooks';
import type { LinkView } from '../../protocol/questions.js';
import type { DraftChange } from '../form/draft.js';
import { type FormReply, ReplyError } from '../form/reply.js';
import { readLink, sendDraft, sendReply } from './client.js';
import { follow } from './follow.js';
import { isOwnVote } from './news.js';
import { isClosed } from './standing.js';

export interface Link {
  url: string;
  view: LinkView | undefined;
  /** Why the question cannot be read just now. */
  fault: ReplyError | undefined;
  isSending: boolean;
  /** How many replies from here have been recorded. */
  recorded: number;
  late: FormReply | undefined;
  /** Why the last send failed. */
  failure: ReplyError | undefined;
  submit(reply: FormReply, ticked: boolean): Promise<void>;
  sendMessage(text: string, ticked: boolean): Promise<unknown>;
  handOver(name: string): Promise<unknown>;
  saveDraft(change: DraftChange, ticked: boolean): Promise<unknown>;
  reload(): void;
}

/** The live question behind an `answerUrl`. It is for one URL, so key its component by that. */
export function useLink(
  answerUrl: string,
  first?: LinkView,
  onSendError?: (error: ReplyError) => void,
): Link {
  const [view, setView] = useState(first);
  const [fault, setFault] = useState<ReplyError>();
  const [isSending, setSending] = useState(false);
  const [recorded, setRecorded] = useState(0);
  const [late, setLate] = useState<FormReply>();
  const [failure, setFailure] = useState<ReplyError>();
  const [loads, setLoads] = useState(0);
  const urlFor = (ticked: boolean): string => (ticked ? `${answerUrl}?ticked` : answerUrl);

  function onView(next: LinkView): void {
    setFault(undefined);
    // A poll and a send can cross on the way.
    setView((now) => (now && progressOf(now) > progressOf(next) ? now : next));
  }

  useEffect(() => {
    const stop = new AbortController();
    void follow(answerUrl, { onView, onError: setFault, signal: stop.signal });
    return () => stop.abort();
  }, [loads]);

  function onRecorded(): void {
    setLate(undefined);
    setFailure(undefined);
    setRecorded((count) => count + 1);
  }

  // A send whose response was lost may turn up among the votes.
  const hasTurnedUp = view !== undefined && late !== undefined && isOwnVote(view, late);
  useEffect(() => {
    if (hasTurnedUp) onRecorded();
  }, [hasTurnedUp]);

  async function submit(reply: FormReply, ticked: boolean): Promise<void> {
    setSending(true);
    setFailure(undefined);
    try {
      onView(await sendReply(urlFor(ticked), reply));
      onRecorded();
    } catch (error) {
      // Should the question prove closed, now or later, the person must learn what became of this.
      if (error instanceof ReplyError && error.details.length === 0) setLate(reply);
      if (error instanceof ReplyError && error.code === 'already_settled')
        return onView(await readLink(answerUrl));
      if (error instanceof ReplyError) {
        setFailure(error);
        onSendError?.(error);
      }
      throw error;
    } finally {
      setSending(false);
    }
  }

  return {
    ...{ view, fault, isSending, recorded, late, failure, submit },
    url: answerUrl,
    sendMessage: async (message, ticked) => onView(await sendReply(urlFor(ticked), { message })),
    // A colleague's name shows as well as the tick that a person is there.
    handOver: async (handOver) => onView(await sendReply(urlFor(true), { handOver })),
    saveDraft: async (change, ticked) => onView(await sendDraft(urlFor(ticked), change)),
    reload: () => setLoads((count) => count + 1),
  };
}

function progressOf(view: LinkView): number {
  if (view.status !== 'pending') return Number.POSITIVE_INFINITY;
  return isClosed(view) ? Number.MAX_SAFE_INTEGER : view.votes.length + (view.messages?.length ?? 0);
}
