import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Translator } from '../../messages/index.js';
import type { FormDraft } from '../../model/form.js';
import type { Problem } from '../../model/problem.js';
import type { Vote } from '../../model/question.js';
import type { Field, InputRequest } from '../../model/request.js';
import type { ThreadMessage } from '../../model/thread.js';
import { FILE_STATES, nameOf, readEntries, startingEntries } from '../../reading/entries.js';
import { useTranslator } from '../language.js';
import { Notice } from '../notice.js';
import type { Offer } from './always.js';
import type { DraftChange } from './draft.js';
import { FormView } from './form-view.js';
import { describeFailure, type FormReply, ReplyError } from './reply.js';
import { type FormState, fromServer, stateWith, TICK_PROBLEM } from './state.js';
import { messageProblem, suggestedIn, UNSENT_PROBLEM } from './talk.js';
import { type Input, inputOf, useInput } from './use-input.js';
import { useProgress } from './use-progress.js';

export interface QuestionFormProps {
  /** Tells this question from any other in the page. Its input is kept under this. */
  questionKey: string;
  request: InputRequest;
  draft?: FormDraft;
  /** What the person may always allow. */
  offer?: Offer;

  /** For reading numbers such as `1.500`, where that is not the locale of the page. */
  locale?: string;
  /** Rejects to keep the input and offer a retry. A `ReplyError`'s details go beside their fields. */
  onSubmit(reply: FormReply, ticked: boolean): Promise<unknown>;
  /** The messages so far, where the person may write to the agent. */
  talk: ThreadMessage[] | undefined;
  /** Rejects as `onSubmit` does. */
  onMessage(text: string, ticked: boolean): Promise<unknown>;
  /** Words for a rejection, in place of the usual ones. */
  describeFailure?(error: unknown, t: Translator): string;
  /** Called as a form is filled in, never with a secret. */
  onDraft?(change: DraftChange, ticked: boolean): Promise<unknown>;
  /** What the draft cannot hold is kept in the browser under this. */
  deviceKey?: string;
  /** Nothing is sent until a box is ticked. */
  needsTick?: boolean;
  /** This person's yes, which is counted, so that only a no is left to give. */
  vote?: Vote;
  /** Nothing can be sent any more. The form stays only if it holds something unsent. */
  isClosed: boolean;
  /** Where a server-rendered form left off. */
  start?: Input;
}

/** The live form for a request of any type. It reads `draft` once, so give it a `key` per question. */
export function QuestionForm(props: QuestionFormProps): VNode | null {
  const t = useTranslator();
  const { request, onSubmit, onDraft, needsTick = false, vote, isClosed, talk, locale = t.locale } = props;
  const draft = props.draft?.values ?? {};
  const blank = (): Input => inputOf(stateWith(startingEntries(request, draft, locale)));
  const kept = useInput(props.questionKey, () => props.start ?? blank());
  const { input, change, handOver } = kept;
  /** The fields that have stopped a send. It is a new list for each refusal. */
  const [refused, setRefused] = useState<string[]>([]);
  const [failure, setFailure] = useState<Failure>();
  const [isBusy, setBusy] = useState(false);
  const isSending = useRef(false);
  const form = useRef<HTMLFormElement>(null);

  const reading = useMemo(
    () => readEntries(request, input.entries, locale),
    [request, input.entries, locale],
  );
  const isAllowed = input.ticked || !needsTick;
  const isEdited = (id: string): boolean => input.edited.includes(id);
  const hasDraft = request.type === 'form' && onDraft !== undefined;
  const save =
    hasDraft && isAllowed && !isClosed ? (part: DraftChange) => onDraft(part, input.ticked) : undefined;
  const progress = useProgress(kept, { request, draft, locale, save, deviceKey: props.deviceKey, isClosed });
  useEffect(() => {
    if (refused.length > 0) form.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
  }, [refused]);
  // The vote shows that a send got through, even if its response never came.
  useLayoutEffect(() => {
    if (!vote || input.comment.trim() !== (vote.comment ?? '')) return;
    change((now) => ({ ...blank(), ticked: now.ticked, message: now.message }));
    setFailure(undefined);
  }, [vote?.at]);

  function refuse(problems: Problem[]): void {
    change(() => ({ problems, isSent: false }));
    setRefused((now) => [...new Set([...now, ...problems.map(({ field }) => field)])]);
  }

  async function sendMessage(): Promise<void> {
    const sent = input.message;
    await props.onMessage(sent, input.ticked);
    // They may have typed on while it went.
    change(({ message }) => ({
      message: message.startsWith(sent) ? message.slice(sent.length) : message,
      problems: [],
    }));
  }

  async function press(button: HTMLElement | null): Promise<void> {
    if (isClosed || isSending.current || button?.hidden) return;
    const isMessage = button?.getAttribute('name') === 'ask';
    const { reply, problems } = isMessage ? { problems: [] } : replyOf(props, input, locale, button);
    setFailure(undefined);
    if (problems.length > 0 || !isAllowed) return refuse([...problems, ...(isAllowed ? [] : [TICK_PROBLEM])]);
    isSending.current = true;
    setBusy(true);

    try {
      await (reply ? handOver(() => onSubmit(reply, input.ticked)) : sendMessage());
    } catch (error) {
      if (error instanceof ReplyError && error.details.length > 0)
        refuse(reply ? fromServer(request, error.details, t) : [messageProblem(error.details)]);
      else setFailure({ message: (props.describeFailure ?? describeFailure)(error, t), button });
    } finally {
      isSending.current = false;
      setBusy(false);
    }
  }

  function onEntry(field: Field, entry: string[]): void {
    change((now) => ({
      entries: { ...now.entries, [nameOf(field)]: entry },
      edited: [...new Set([...now.edited, field.id])],
      unsaved: [...new Set([...now.unsaved, field.id])],
      isSent: false,
      // From here on, the live checks speak for the fields.
      problems: now.problems.filter(({ rule }) => rule === TICK_PROBLEM.rule),
    }));
  }

  if (
    isClosed &&
    (input.isSent || (input.edited.length === 0 && input.comment === '' && input.message === ''))
  )
    return null;
  const found = reading.checked.ok ? [] : reading.checked.problems;
  const problems = [
    ...input.problems.filter(({ rule }) => rule !== TICK_PROBLEM.rule || !input.ticked),
    // A field that is merely still blank is no mistake yet.
    ...found.filter(
      ({ field, rule }) =>
        (isEdited(field) && rule !== FILE_STATES.sending) ||
        refused.includes(field) ||
        Object.hasOwn(reading.values, field),
    ),
  ];
  const onChange = (part: Partial<FormState>): void => change(() => ({ ...part, isSent: false }));
  return (
    <>
      {isClosed && <Notice tone="warning">{t('page.closedMeanwhile')}</Notice>}
      <FormView
        {...{ request, reading, isClosed, talk }}
        offer={props.offer}
        hasApproved={vote !== undefined}
        needsTick={needsTick && !isClosed}
        state={{ ...input, problems: isClosed ? [] : problems }}
        live={{ form, isBusy, onEntry, onChange, onPress: press }}
      >
        {failure && <Retry {...failure} />}
        {hasDraft && (
          <p class="hint saved" aria-live="polite">
            {progress && t('page.saved', { state: progress })}
          </p>
        )}
      </FormView>
    </>
  );
}

interface Failure {
  message: string;
  /** The button that was pressed. */
  button: HTMLElement | null;
}

function Retry({ message, button }: Failure): VNode {
  const t = useTranslator();
  const pressAgain = (): void => {
    // This notice is about to go, and would take the keyboard's focus with it.
    button?.focus();
    button?.click();
  };
  return (
    <Notice tone="danger" comesIntoSight>
      <p>{message}</p>
      <button type="button" class="button small" onClick={pressAgain}>
        {t('page.retry')}
      </button>
    </Notice>
  );
}

/** What pressing this button would send, or why it cannot. */
function replyOf(
  { request, talk }: QuestionFormProps,
  state: FormState,
  locale: string,
  button: HTMLElement | null,
): { reply?: FormReply; problems: Problem[] } {
  const comment = state.comment.trim() || undefined;
  const name = button?.getAttribute('name');
  if (state.message.trim()) return { problems: [UNSENT_PROBLEM] };
  if (name === 'dismiss') return { reply: { dismiss: true, comment }, problems: [] };
  if (name === 'always') return { reply: { value: true, always: true, comment }, problems: [] };
  const value = suggestedIn(talk, name === 'suggested' ? button?.getAttribute('value') : null);
  if (value !== undefined) return { reply: { value, comment }, problems: [] };
  const pressed = name ? { [name]: [button?.getAttribute('value') ?? ''] } : {};
  const { checked } = readEntries(request, { ...state.entries, ...pressed }, locale);
  return checked.ok ? { reply: { value: checked.value, comment }, problems: [] } : checked;
}
